//! `alias`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::ArgGroup;
use roster_core::ledger::{Alias as Given, Span, Target};
use roster_core::{Edit, EditError, Employee, GroupId, Owner, Time, Timeline, When};
use roster_table::Encoding;
use serde::Serialize;

use super::{DryRun, bound, shown};
use crate::commands::resolve::alias_file;
use crate::commands::{Global, pick};
use crate::output::{self, Page};

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Alias {
    /// Give a label, such as a bot's name, to a person, a group or nobody
    Add(Add),
    /// End an alias
    Remove(Remove),
    /// List the aliases, past ones included
    List,
    /// Add all the aliases of a table, or none of them
    Import(Import),
}

#[derive(Debug, clap::Args)]
#[command(group = ArgGroup::new("target").required(true), override_usage = "roster alias add [OPTIONS] <LABEL> <OWNER|--group <GROUP>|--nobody>")]
pub(crate) struct Add {
    /// The label, as a bill or a commit has it
    label: String,

    /// Whose it is: an e-mail, a GitHub login, an id or a name
    #[arg(group = "target")]
    owner: Option<String>,

    /// Give it to this group instead
    #[arg(long, group = "target")]
    group: Option<String>,

    /// Give it to nobody, whatever else it matches
    #[arg(long, group = "target")]
    nobody: bool,

    #[command(flatten)]
    change: Change,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Remove {
    /// The label
    label: String,

    #[command(flatten)]
    change: Change,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Import {
    /// A table of two columns: a label, and its owner. An owner such as group:Engineering/Storage is a group
    file: PathBuf,

    /// The encoding of a file that is not UTF-8, such as gbk
    #[arg(long)]
    encoding: Option<Encoding>,

    #[command(flatten)]
    change: Change,
}

#[derive(Debug, clap::Args)]
struct Change {
    /// When the change begins to hold [default: always for a new alias, and else now]
    #[arg(long, value_name = "WHEN")]
    from: Option<When>,

    #[command(flatten)]
    plan: DryRun,
}

impl Change {
    fn start(&self) -> Option<Time> {
        self.from.map(When::start)
    }
}

impl Alias {
    pub(crate) async fn run(self, global: &Global) -> Result<()> {
        match self {
            Self::Add(Add { label, owner, group, change, .. }) => {
                let owner = owner.map(Owner::Person).or(group.map(Owner::Group)).unwrap_or(Owner::Nobody);
                change.plan.run(&[Edit::AddAlias { label, owner, from: change.start() }], global).await
            }
            Self::Remove(Remove { label, change }) => {
                change.plan.run(&[Edit::RemoveAlias { label, from: change.start() }], global).await
            }
            Self::List => list(global).await,
            Self::Import(import) => import.run(global).await,
        }
    }
}

impl Import {
    async fn run(&self, global: &Global) -> Result<()> {
        let unusable = || format!("could not use the aliases in {}", self.file.display());
        let rows =
            alias_file::read(&self.file, self.encoding, &global.timeline().await?).with_context(unusable)?;
        let edits = rows.iter().map(|row| {
            let owner = match row.owner.strip_prefix("group:") {
                Some(group) => Owner::Group(group.to_owned()),
                None => Owner::Person(row.owner.clone()),
            };
            Edit::AddAlias { label: row.label.clone(), owner, from: self.change.start() }
        });

        let (plan, database) = (&self.change.plan, global.database()?);
        match plan.perform(&Vec::from_iter(edits), &database).await? {
            Err(EditError::Unfit { index, problem, .. }) => {
                Err(problem).context(rows[index].place.clone()).with_context(unusable)
            }
            report => plan.show(&report?, &database, global),
        }
    }
}

#[derive(Serialize)]
struct Entry<'a> {
    label: &'a str,
    employee: Option<Employee>,
    group_id: Option<GroupId>,
    group: Option<String>,
    began_at: Option<Time>,
    ended_at: Option<Time>,
}

impl<'a> Entry<'a> {
    fn new(span: &'a Span<Given>, timeline: &Timeline) -> Self {
        let (employee, group_id) = match span.value.target {
            Target::Person(id) => (timeline.employee(id, None), None),
            Target::Group(id) => (None, Some(id)),
            Target::Nobody | Target::Unset => (None, None),
        };
        let group = group_id.map(|id| timeline.readable_path(id, None));
        Self {
            label: &span.value.handle,
            employee,
            group_id,
            group,
            began_at: bound(span.began_at),
            ended_at: bound(span.ended_at),
        }
    }

    fn cells(&self) -> [String; 4] {
        let group = self.group.as_ref().map(|path| format!("the group {path}"));
        let owner = self.employee.as_ref().map(pick::name).or(group).unwrap_or("nobody".into());
        [self.label.to_owned(), owner, shown(self.began_at), shown(self.ended_at)]
    }
}

async fn list(global: &Global) -> Result<()> {
    let timeline = global.timeline().await?;
    let entries: Vec<_> = timeline.aliases().into_iter().map(|span| Entry::new(span, &timeline)).collect();
    if global.json {
        return output::print_json(&entries);
    }
    let mut page = Page::default();
    if entries.is_empty() {
        page.line("There are no aliases. Add one with `roster alias add LABEL OWNER`.");
    } else {
        page.columns(["Label", "Owner", "From (UTC)", "Until"], entries.iter().map(Entry::cells));
    }
    page.print()
}
