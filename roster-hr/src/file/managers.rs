//! From a manager as written to a manager's id.

use std::collections::{BTreeMap, HashMap};

use roster_core::{Fetch, FindingKind, JoinKey, PersonRecord};
use roster_table::text::quoted;

use super::findings::{finding, who};

/// The people whom one value fits, by id. Rows without an id share the blank one.
type Matches<'a> = BTreeMap<&'a str, &'a PersonRecord>;

/// Replaces each e-mail, employee number or name that fits exactly one person by that person's id.
///
/// What fits nobody is passed on as an id, since the roster may know a manager who has left.
pub(super) fn resolve(fetch: &mut Fetch, is_column_of_numbers: bool) {
    let people = &fetch.people;
    // Only values that are somebody's manager are indexed.
    let written = people.iter().filter_map(|person| person.manager_id.as_deref());
    let mut index: HashMap<_, Candidates<'_>> =
        written.map(|manager| (JoinKey::new(manager), Candidates::default())).collect();
    for person in people {
        let number = person.employee_no.as_deref();
        let id = Some(person.id.as_str()).filter(|id| !id.is_empty());
        let (first, second) = if is_column_of_numbers { (number, id) } else { (id, number) };
        let others = [second, person.email.as_deref(), person.name.as_deref(), person.en_name.as_deref()];
        for (position, value) in [first].into_iter().chain(others).enumerate() {
            if let Some(candidates) = value.and_then(|value| index.get_mut(&JoinKey::new(value))) {
                let matches = if position == 0 { &mut candidates.preferred } else { &mut candidates.others };
                matches.entry(&person.id).and_modify(|kept| *kept = person.min(kept)).or_insert(person);
            }
        }
    }

    let mut resolved = Vec::new();
    for (position, person) in people.iter().enumerate() {
        let Some(written) = person.manager_id.as_deref() else { continue };
        let Some(Candidates { preferred, others }) = index.get(&JoinKey::new(written)) else { continue };
        if !is_column_of_numbers && !preferred.is_empty() {
            continue;
        }
        let matches = if preferred.is_empty() { others } else { preferred };
        if matches.len() > 1 {
            fetch.findings.push(finding(FindingKind::UnknownReference, person, &ambiguity(written, matches)));
            resolved.push((position, None));
        } else if let Some(&id) = matches.keys().find(|id| !id.is_empty()) {
            resolved.push((position, Some(id.to_owned())));
        }
    }
    for (position, manager_id) in resolved {
        fetch.people[position].manager_id = manager_id;
    }
}

#[derive(Default)]
struct Candidates<'a> {
    /// Those whose id is the value, or whose employee number is if the header says that it is one.
    preferred: Matches<'a>,
    others: Matches<'a>,
}

fn ambiguity(written: &str, matches: &Matches<'_>) -> String {
    const MOST: usize = 3;
    let named = matches.values().take(MOST).map(|person| who(person)).collect::<Vec<_>>().join(" or ");
    let more = if matches.len() > MOST { " or others" } else { "" };
    format!("is read with no manager: {} could be {named}{more}; write the manager's id.", quoted(written))
}
