//! What the directories share. They list accounts rather than employments.

use std::collections::{HashMap, HashSet};

use roster_core::{
    Finding, FindingKind, JoinKey, Loss, PersonId, PersonRecord, Request, SourceError, Status,
};

use super::{Row, require};

/// Refuses a meaning of "disabled" that would make a closed account active.
pub(crate) fn check_disabled_status(status: Status) -> Result<(), SourceError> {
    require(
        matches!(status, Status::Terminated | Status::OnLeave | Status::Pending | Status::Unknown),
        "a disabled account can mean terminated, on_leave, pending or unknown",
    )
}

/// A directory shows a field that it withholds as it shows an unset one, so this is the only sign.
pub(crate) fn blank_for_everybody(field: &str, advice: &str) -> Finding {
    let message = format!("No account has a value in {field}. {advice}");
    Finding::new(FindingKind::WithheldField, Vec::new(), message)
}

/// Reports `field`, if there are rows and none of them `has` a value from it.
pub(crate) fn withheld(
    rows: &[Row],
    field: &str,
    advice: &str,
    has: impl Fn(&PersonRecord) -> bool,
) -> Option<Finding> {
    (!rows.is_empty() && !rows.iter().any(|row| has(&row.record))).then(|| blank_for_everybody(field, advice))
}

/// Reports the GitHub field and each attribute's, if nobody has a value in it.
pub(crate) fn withheld_named(rows: &[Row], github_field: Option<&str>, request: &Request) -> Vec<Finding> {
    let advice = |what: &str| format!("Check that it is the field for {what}, and that roster may read it.");
    let login = github_field.and_then(|field| {
        withheld(rows, field, &advice("the GitHub login"), |record| record.github.is_some())
    });
    let attributes = request.attributes.iter().filter_map(|(name, field)| {
        withheld(rows, field, &advice(name), |record| record.attributes.contains_key(name))
    });
    login.into_iter().chain(attributes).collect()
}

/// A [likely cause](roster_core::Source::likely_cause): one for losing `people`, and one for losing `fields`.
pub(crate) fn cause(loss: Loss, github_field: Option<&str>, people: &str, fields: &str) -> String {
    match loss {
        Loss::People => people,
        Loss::GithubId if github_field.is_none() => {
            "the setting that names the GitHub field is no longer given"
        }
        _ => fields,
    }
    .to_owned()
}

/// Whether any of the `missing` is among `people`.
pub(crate) fn lists_any<'a>(
    people: impl IntoIterator<Item = &'a PersonRecord>,
    missing: &[PersonId],
) -> bool {
    let missing: HashSet<_> = missing.iter().map(PersonId::as_str).collect();
    people.into_iter().any(|person| missing.contains(person.id.as_str()))
}

/// Turns each manager who is given by an address, a sign-in name or an employee number into that account's id.
///
/// Somebody employed outranks a closed account with the same address. What still fits several, or nobody, is
/// left for the core to report. Unlike in a file, a name is never taken for a reference.
pub(crate) fn link_managers(people: &mut [PersonRecord]) {
    const RANKS: [fn(&PersonRecord) -> Vec<&String>; 3] = [
        |person| vec![&person.id],
        |person| person.email.iter().chain(&person.other_emails).chain(&person.other_names).collect(),
        |person| person.employee_no.iter().collect(),
    ];
    let mut holders = HashMap::<_, Vec<_>>::new();
    for (at, person) in people.iter().enumerate() {
        for (rank, labels) in RANKS.iter().enumerate() {
            for label in labels(person) {
                // Ids that differ only in case are different ids.
                let key = if rank == 0 { label.clone() } else { JoinKey::new(label).as_str().to_owned() };
                holders.entry((rank, key)).or_default().push(at);
            }
        }
    }
    let sole = |places: &Vec<usize>| {
        let employed: Vec<_> = places.iter().copied().filter(|&at| people[at].status.is_employed()).collect();
        let places = if employed.is_empty() { places } else { &employed };
        places.iter().all(|at| *at == places[0]).then(|| people[places[0]].id.clone())
    };
    let ids: HashMap<_, _> = holders.into_iter().map(|(key, places)| (key, sole(&places))).collect();
    for label in people.iter_mut().filter_map(|person| person.manager_id.as_mut()) {
        let folded = JoinKey::new(label).as_str().to_owned();
        let keys = [label.clone(), folded.clone(), folded];
        if let Some(Some(id)) = keys.into_iter().enumerate().find_map(|key| ids.get(&key)) {
            label.clone_from(id);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_manager_is_the_one_account_that_fits_best() {
        let account = |id: &str, email: &str, number: &str, status| {
            let mut record = PersonRecord::new(id, "Ada", status);
            (record.email, record.employee_no) = (Some(email.into()), Some(number.into()));
            record
        };
        let accounts = [
            account("old", "ada@example.com", "E1", Status::Terminated),
            account("new", "ada@example.com", "old", Status::Active),
            account("a", "desk@example.com", "E2", Status::Active),
            account("b", "desk@example.com", "E3", Status::Active),
        ];
        let cases = [
            ("old", "old"),
            ("ADA@example.com", "new"),
            ("e1", "old"),
            ("desk@example.com", "desk@example.com"),
            ("Ada", "Ada"),
        ];
        for (label, id) in cases {
            let mut people = accounts.clone();
            people[3].manager_id = Some(label.into());
            link_managers(&mut people);
            assert_eq!(people[3].manager_id.as_deref(), Some(id), "{label}");
        }
    }
}
