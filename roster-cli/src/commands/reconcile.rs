//! `reconcile`.

use anyhow::Result;
use roster_core::{Disagreement, DisagreementKind, Reconciliation};

use super::Global;
use crate::output::{self, Page, count, or_dash};

pub(super) async fn run(global: &Global) -> Result<()> {
    let results = roster_core::reconcile(global.database()?.existing().await?).await?;
    if global.json {
        return output::print_json(&results);
    }

    let mut page = Page::default();
    if results.is_empty() {
        page.line(
            "There is no other source to compare with. Add one with `roster sync SOURCE --people-only`.",
        );
    }
    for Reconciliation { source, agreed, disagreements, .. } in &results {
        let disputes = count(disagreements.len(), "disagreement", "disagreements");
        page.heading(format_args!(
            "The roster and {source} agree on {}, with {disputes}.",
            output::people(*agreed)
        ));
        for same_kind in disagreements.chunk_by(|a, b| a.kind == b.kind) {
            page.section(title(same_kind[0].kind, source), same_kind, usize::MAX, |each| row(each, source));
        }
    }
    page.print()
}

fn title(kind: DisagreementKind, source: &str) -> String {
    match kind {
        DisagreementKind::TerminatedInSource => format!("Active in the roster, but terminated in {source}"),
        DisagreementKind::NotEmployedInSource => {
            format!("Active in the roster, but not known to be employed in {source}")
        }
        DisagreementKind::MissingFromRoster => format!("Employed in {source}, but missing from the roster"),
        DisagreementKind::UnknownToSource => format!("Active in the roster, but unknown to {source}"),
        DisagreementKind::GithubIdDiffers => "GitHub logins that differ".to_owned(),
        DisagreementKind::EmployeeNoDiffers => "Employee numbers that differ".to_owned(),
        DisagreementKind::EmailDiffers => "One employee number with two e-mails".to_owned(),
        DisagreementKind::StillAMember => format!("Left, but still a member of {source}"),
        _ => "Other disagreements".to_owned(),
    }
}

fn row(disagreement: &Disagreement, source: &str) -> [String; 3] {
    let Disagreement { name, email, in_roster, in_source, .. } = disagreement;
    let both = in_roster.as_ref().zip(in_source.as_ref());
    let detail = both.map(|(ours, theirs)| format!("{ours} in the roster, {theirs} in {source}"));
    [name.clone(), or_dash(email), detail.unwrap_or_default()]
}
