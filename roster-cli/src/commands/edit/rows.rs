//! `split` and `merge`.

use anyhow::Result;
use roster_core::{Edit, When};

use super::DryRun;
use crate::commands::Global;

#[derive(Debug, clap::Args)]
pub(crate) struct Split {
    /// An e-mail, a GitHub login, an id or a name of whoever has the row now
    who: String,

    /// When the row became theirs. A bare date is the start of that day
    #[arg(long, value_name = "WHEN")]
    from: When,

    #[command(flatten)]
    plan: DryRun,
}

impl Split {
    pub(crate) async fn run(self, global: &Global) -> Result<()> {
        self.plan.run(&[Edit::Split { who: self.who, from: self.from.start() }], global).await
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct Merge {
    /// One row, as `id:7` or by an e-mail, a GitHub login or a name
    who: String,

    /// The other row. The later of the two stays, in whichever order they are given
    other: String,

    #[command(flatten)]
    plan: DryRun,
}

impl Merge {
    pub(crate) async fn run(self, global: &Global) -> Result<()> {
        self.plan.run(&[Edit::Merge { who: self.who, other: self.other }], global).await
    }
}
