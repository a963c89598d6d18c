//! Holding the roster against the sources that do not drive it.

use std::collections::HashSet;

use serde::Serialize;

use crate::model::ledger::{Extent, OPEN, Spans};
use crate::model::state::State;
use crate::reading::query::{Pair, differ, follow_links, sharing_a_number};
use crate::{Employee, EmployeeId, Person, PersonId, Reader, Roster, Status, StoreError};

/// The roster against one other source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reconciliation {
    /// The name of the source.
    pub source: String,
    /// How many people are active in the roster and employed in the source, with nothing in dispute.
    pub agreed: usize,
    /// Everything else, sorted by kind and then by name.
    pub disagreements: Vec<Disagreement>,
}

/// One point on which the roster and a source differ.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Disagreement {
    /// What they differ about.
    pub kind: DisagreementKind,
    /// The person's name, from the roster if it has them.
    pub name: String,
    /// The person's e-mail, from the roster if it has one.
    pub email: Option<String>,
    /// Their row in the roster.
    pub roster_id: Option<EmployeeId>,
    /// The source's id for them.
    pub source_person_id: Option<PersonId>,
    /// What the roster says: the disputed value, or else `active` or `inactive`.
    pub in_roster: Option<String>,
    /// What the source says: the disputed value, or else the status.
    pub in_source: Option<String>,
}

/// The sorts of [`Disagreement`], the weightiest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DisagreementKind {
    /// Active in the roster, but terminated in the source: an account that nobody closed.
    TerminatedInSource,
    /// Active in the roster, but pending or of unknown status in the source.
    NotEmployedInSource,
    /// Employed in the source, but without an active row in the roster.
    MissingFromRoster,
    /// Active in the roster, but not listed by the source.
    UnknownToSource,
    /// Both have a GitHub login, and they differ.
    GithubIdDiffers,
    /// Both have an employee number, and they differ.
    EmployeeNoDiffers,
    /// One employee number goes with two e-mails, so these may be two people.
    EmailDiffers,
    /// Has left, but is still a member of the GitHub organisation.
    StillAMember,
}

/// Compares the roster with each source that does not drive it, in order of name.
///
/// People are matched by their stored links, then by e-mail, and then by employee number unless their
/// e-mails differ. They are never matched by name.
pub async fn reconcile(store: &dyn Reader) -> Result<Vec<Reconciliation>, StoreError> {
    let (state, ledger) = State::load(store, Extent::Since(OPEN)).await?;
    let sources = state.other_sources().into_iter();
    Ok(sources.map(|(source, people)| compare(&state.roster, &ledger, source, people)).collect())
}

fn compare(roster: &Roster, ledger: &Spans, source: &str, mut people: Vec<&Person>) -> Reconciliation {
    let is_github = ledger.sources.iter().any(|rules| rules.value.is_github && rules.value.source == source);
    people.retain(|person| person.status != Status::Absent);
    let mut pairs = follow_links(roster, &people, &ledger.links);
    let paired: HashSet<_> = pairs.iter().map(|pair| &pair.person.source_person_id).collect();
    people.retain(|person| person.status.is_employed() && !paired.contains(&person.source_person_id));
    // Of several records for one row the most employed speaks, but each GitHub account is a seat.
    pairs.dedup_by(|a, b| a.employee.id == b.employee.id && (a.employee.is_active || !is_github));

    let (mut agreed, mut disagreements) = (0, Vec::new());
    for pair in &pairs {
        let found = within(pair, is_github);
        agreed += usize::from(found.is_empty() && pair.employee.is_active);
        disagreements.extend(found);
    }

    let paired: HashSet<_> = pairs.iter().map(|pair| pair.employee.id).collect();
    let mut rows: Vec<_> = roster.active_employees().filter(|row| !paired.contains(&row.id)).collect();
    let namesakes = sharing_a_number(rows.iter().copied(), people.iter().copied());
    let (ours, theirs): (HashSet<_>, HashSet<_>) =
        namesakes.iter().map(|pair| (pair.employee.id, &pair.person.source_person_id)).unzip();
    rows.retain(|row| !ours.contains(&row.id));
    people.retain(|person| !theirs.contains(&person.source_person_id));
    disagreements.extend(namesakes.iter().map(|&Pair { employee, person, .. }| Disagreement {
        in_roster: employee.email.clone(),
        in_source: person.email.clone(),
        ..about(DisagreementKind::EmailDiffers, Some(employee), Some(person))
    }));

    // Most companies have people who need no GitHub account.
    disagreements.extend(
        rows.into_iter()
            .filter(|_| !is_github)
            .map(|row| about(DisagreementKind::UnknownToSource, Some(row), None)),
    );
    disagreements
        .extend(people.iter().map(|person| about(DisagreementKind::MissingFromRoster, None, Some(person))));
    disagreements.sort_unstable();
    Reconciliation { source: source.to_owned(), agreed, disagreements }
}

fn within(&Pair { employee, person, .. }: &Pair<'_, '_>, is_github: bool) -> Vec<Disagreement> {
    let about = |kind| about(kind, Some(employee), Some(person));
    let dispute = |kind, ours: &Option<String>, theirs: &Option<String>| {
        differ(ours, theirs).then(|| Disagreement {
            in_roster: ours.clone(),
            in_source: theirs.clone(),
            ..about(kind)
        })
    };
    match (employee.is_active, person.status.is_employed()) {
        (true, true) => {
            let login = dispute(DisagreementKind::GithubIdDiffers, &employee.github_id, &person.github_id);
            let number =
                dispute(DisagreementKind::EmployeeNoDiffers, &employee.employee_no, &person.employee_no);
            login.into_iter().chain(number).collect()
        }
        (true, false) if person.status == Status::Terminated => {
            vec![about(DisagreementKind::TerminatedInSource)]
        }
        (true, false) => vec![about(DisagreementKind::NotEmployedInSource)],
        (false, true) if is_github => {
            vec![Disagreement {
                in_source: person.github_id.clone(),
                ..about(DisagreementKind::StillAMember)
            }]
        }
        (false, true) => vec![about(DisagreementKind::MissingFromRoster)],
        (false, false) => Vec::new(),
    }
}

fn about(kind: DisagreementKind, employee: Option<&Employee>, person: Option<&Person>) -> Disagreement {
    let source_name = person.map(|person| person.name.as_deref().unwrap_or(person.source_person_id.as_str()));
    Disagreement {
        kind,
        name: employee.map(|row| row.name.as_str()).or(source_name).unwrap_or_default().to_owned(),
        email: employee.and_then(|row| row.email.clone()).or_else(|| person?.email.clone()),
        roster_id: employee.map(|row| row.id),
        source_person_id: person.map(|person| person.source_person_id.clone()),
        in_roster: employee.map(|row| if row.is_active { "active" } else { "inactive" }.to_owned()),
        in_source: person.map(|person| person.status.to_string()),
    }
}
