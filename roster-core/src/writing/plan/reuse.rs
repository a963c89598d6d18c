//! Making way for a newcomer who comes with somebody else's id.

use std::collections::HashMap;

use super::succession::{Spares, Succession, former_id};
use crate::model::ledger::Spans;
use crate::model::likeness::{Identity, Likeness};
use crate::model::state::State;
use crate::model::{ByKey, Row, Who};
use crate::writing::snapshot::{Sighting, Snapshot};
use crate::{Employee, EmployeeId, Finding, FindingKind, Person, PersonId, Roster, Status, Time};

/// Somebody who comes with the id that a colleague had at the last sync.
pub(crate) struct Renumbered<'a> {
    pub(crate) person: &'a Person,
    pub(crate) old_id: PersonId,
}

/// Gives a spare id to each stored row and record whose id has gone to somebody else, and follows one that was
/// only retyped in other letters.
pub(super) fn make_way<'a>(
    snapshot: &'a Snapshot,
    state: &State,
    ledger: &mut Spans,
    time: Time,
    findings: &mut Vec<Finding>,
) -> (Option<Succession>, Vec<Renumbered<'a>>) {
    let (source, stored) = (state.driving_source().unwrap_or_default(), state.roster.employees());
    let rows: HashMap<_, _> = stored.iter().map(|row| (&row.lark_id, row)).collect();
    let doubts = doubts(snapshot, state, &rows);
    if doubts.is_empty() {
        return (None, Vec::new());
    }
    let people = state.driving_people().chain(snapshot.people.iter().map(|sighting| &sighting.person));
    let taken = people.map(|person| &person.source_person_id).chain(rows.keys().copied());
    let (mut spares, colleagues) = (Spares(taken.map(PersonId::key).collect()), Colleagues::new(state));
    let (mut new_ids, mut renumbered) = (HashMap::new(), Vec::new());

    for (before, person) in doubts {
        let (old_id, id) = (&before.source_person_id, &person.source_person_id);
        let row = rows.get(old_id).copied();
        let has_left = before.status == Status::Terminated || row.is_some_and(|row| !row.is_active);
        let (who, likeness) = last_known(before, &rows);
        let mut identity =
            likeness.without(|key| colleagues.is_placeholder(key)).followed_by(&person.into(), has_left);
        if let Some(old_id) = colleagues.old_id_of(person, snapshot).filter(|&own| own != old_id) {
            renumbered.push(Renumbered { person, old_id: old_id.clone() });
            identity = Identity::Other;
        }
        findings.extend(row.and_then(|row| finding(identity, who, person.who(), row.id, time)));

        let new_id = match (identity, row) {
            (Identity::Other, Some(row)) => spares.take(row.id).into(),
            (Identity::Other, None) => {
                spares.take(format_args!("record-{}", state.people.len() + new_ids.len())).into()
            }
            _ if id != old_id => id.clone(),
            _ => continue,
        };
        // SQL finds the history of an id by either spelling.
        let spellings =
            [old_id].into_iter().chain((identity == Identity::Other && id != old_id).then_some(id));
        ledger.links.extend(spellings.map(|id| former_id(source, id, row.map(|row| row.id), time)));
        new_ids.insert(old_id.clone(), new_id);
    }

    for link in ledger.links.iter_mut().filter(|link| link.is_open() && link.value.source == source) {
        if let Some(new_id) = new_ids.get(&link.value.source_person_id) {
            link.amend().source_person_id.clone_from(new_id);
        }
    }
    let renamed = |row: &Employee| Employee {
        lark_id: new_ids.get(&row.lark_id).unwrap_or(&row.lark_id).clone(),
        ..row.clone()
    };
    let roster = Roster::new(stored.iter().map(renamed).collect(), state.roster.groups().to_vec());
    let succession = Succession { roster, new_ids };
    succession.carry_over(&mut ledger.person_attributes, source);
    (Some(succession), renumbered)
}

/// A record that has been blanked no longer says whose the id was, but its row still does.
fn last_known<'s>(record: &'s Person, rows: &HashMap<&PersonId, &'s Employee>) -> (Who<'s>, Likeness<'s>) {
    match record.name.is_none().then(|| rows.get(&record.source_person_id)).flatten() {
        Some(&row) => (row.who(), row.into()),
        None => (record.who(), record.into()),
    }
}

/// Each stored person whose id comes with another name or in other letters, and who comes with it.
fn doubts<'s, 'a>(
    snapshot: &'a Snapshot,
    state: &'s State,
    rows: &HashMap<&PersonId, &'s Employee>,
) -> Vec<(&'s Person, &'a Person)> {
    let (mut doubts, mut missing) = (Vec::new(), HashMap::new());
    for before in state.driving_people() {
        match snapshot.listed(&before.source_person_id).map(|sighting| &sighting.person) {
            Some(person) if last_known(before, rows).1.has_another_name_than(&person.into()) => {
                doubts.push((before, person))
            }
            Some(_) => {}
            None => _ = missing.insert(before.source_person_id.key(), before),
        }
    }
    for Sighting { person, .. } in &snapshot.people {
        doubts.extend(missing.remove(&person.source_person_id.key()).map(|before| (before, person)));
    }
    doubts.sort_unstable_by_key(|(_, person)| &person.source_person_id);
    doubts
}

/// Those whom the source listed at its last sync, by e-mail and by employee number.
struct Colleagues<'a>([ByKey<'a, &'a Person>; 2]);

impl<'a> Colleagues<'a> {
    fn new(state: &'a State) -> Self {
        let listed = || state.driving_people().filter(|person| person.status != Status::Absent);
        Self([0, 1].map(|at| ByKey::new(listed().map(|person| (Self::keys(person)[at], person)))))
    }

    fn keys(person: &Person) -> [Option<&str>; 2] {
        [person.email.as_deref(), person.employee_no.as_deref()]
    }

    fn is_placeholder(&self, key: &str) -> bool {
        self.0.iter().any(|by_key| by_key.few(Some(key)).len() < by_key.get(key).len())
    }

    /// The id that `person` had, unless `snapshot` still lists them under it too.
    fn old_id_of(&self, person: &Person, snapshot: &Snapshot) -> Option<&'a PersonId> {
        let mut alike = self.0.iter().zip(Self::keys(person)).flat_map(|(by_key, key)| by_key.few(key));
        let is_them = |other: &Person| Likeness::from(other).has_the_name_of(&person.into());
        let old_id = &alike.find(|colleague| is_them(colleague))?.source_person_id;
        snapshot.listed(old_id).is_none_or(|still| !is_them(&still.person)).then_some(old_id)
    }
}

fn finding(
    identity: Identity,
    before: Who<'_>,
    now: Who<'_>,
    row: EmployeeId,
    time: Time,
) -> Option<Finding> {
    let (kind, message) = match identity {
        Identity::Same => return None,
        Identity::PresumablySame => (
            FindingKind::DoubtfulName,
            format!(
                "{before} is now {now}, and is taken for the same person; if not, split id:{row} from {}",
                time.date_naive()
            ),
        ),
        Identity::Other => (
            FindingKind::ReusedId,
            format!(
                "{now} has the id of {before}, and is taken for somebody else; the past stays with id:{row}"
            ),
        ),
    };
    Some(Finding::about(kind, &[now], message))
}
