//! Making way for a newcomer who comes with somebody else's id.

use std::collections::HashMap;

use super::succession::{Spares, Succession, former_id};
use crate::model::ledger::Spans;
use crate::model::likeness::{Identity, Likeness};
use crate::model::state::State;
use crate::model::{ByKey, Who};
use crate::writing::snapshot::Snapshot;
use crate::{Finding, FindingKind, Person, PersonId, Roster, Status, Time};

/// Somebody who comes with the id that a colleague had at the last sync.
pub(crate) struct Renumbered<'a> {
    pub(crate) person: &'a Person,
    pub(crate) old_id: PersonId,
}

/// Gives a spare id to each stored row and record whose id has gone to somebody else.
pub(super) fn make_way<'a>(
    snapshot: &'a Snapshot,
    state: &State,
    ledger: &mut Spans,
    time: Time,
    findings: &mut Vec<Finding>,
) -> (Option<Succession>, Vec<Renumbered<'a>>) {
    let last_said: HashMap<_, _> =
        state.driving_people().map(|person| (&person.source_person_id, person)).collect();
    let returned = || snapshot.people.iter().map(|sighting| &sighting.person);
    let pairs = returned().filter_map(|person| Some((*last_said.get(&person.source_person_id)?, person)));
    let renamed: Vec<_> = pairs
        .filter(|&(before, person)| Likeness::from(before).has_another_name_than(&person.into()))
        .collect();
    if renamed.is_empty() {
        return (None, Vec::new());
    }

    let mut rows = state.roster.employees().to_vec();
    let places: HashMap<_, _> = state.roster.employees().iter().map(|row| &row.lark_id).zip(0..).collect();
    let taken =
        places.keys().chain(last_said.keys()).copied().chain(returned().map(|each| &each.source_person_id));
    let mut spares = Spares(taken.map(PersonId::key).collect());
    let colleagues = Colleagues::new(state);
    let is_still_listed = |id: &PersonId, person: &Person| {
        snapshot.listed(id).is_some_and(|other| Likeness::from(&other.person).has_the_name_of(&person.into()))
    };
    let (mut new_ids, mut renumbered) = (HashMap::new(), Vec::new());

    for (before, person) in renamed {
        let id = &person.source_person_id;
        let row = places.get(id).map(|&at: &usize| &mut rows[at]);
        let has_left = before.status == Status::Terminated || row.as_ref().is_some_and(|row| !row.is_active);
        let identity = match colleagues.old_id_of(person).filter(|old_id| !is_still_listed(old_id, person)) {
            Some(old_id) => {
                renumbered.push(Renumbered { person, old_id: old_id.clone() });
                Identity::Other
            }
            None => Likeness::from(before).followed_by(&person.into(), has_left),
        };
        findings.extend(
            row.as_ref().and_then(|row| finding(identity, before.who(), person.who(), row.id.0, time)),
        );
        if identity == Identity::Other {
            ledger.links.push(former_id(&person.source, id, row.as_ref().map(|row| row.id), time));
            let new_id = PersonId::from(match &row {
                Some(row) => spares.take(row.id),
                None => spares.take(format_args!("record-{}", last_said.len() + new_ids.len())),
            });
            row.into_iter().for_each(|row| row.lark_id.clone_from(&new_id));
            new_ids.insert(id.clone(), new_id);
        }
    }

    let succession = Succession { roster: Roster::new(rows, state.roster.groups().to_vec()), new_ids };
    let source = state.driving_source().unwrap_or_default();
    succession.carry_over(&mut ledger.person_attributes, source);
    for link in ledger.links.iter_mut().filter(|link| link.is_open() && link.value.source == source) {
        if let Some(new_id) = succession.new_ids.get(&link.value.source_person_id) {
            link.amend().source_person_id.clone_from(new_id);
        }
    }
    (Some(succession), renumbered)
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

    fn old_id_of(&self, person: &Person) -> Option<&'a PersonId> {
        let mut alike = self
            .0
            .iter()
            .zip(Self::keys(person))
            .flat_map(|(by_key, key)| by_key.get(key.unwrap_or_default()));
        let same = alike.find(|&&colleague| Likeness::from(colleague).has_the_name_of(&person.into()));
        same.map(|colleague| &colleague.source_person_id)
    }
}

fn finding(identity: Identity, before: Who<'_>, now: Who<'_>, row: i64, time: Time) -> Option<Finding> {
    let (kind, message) = match identity {
        Identity::Same => return None,
        Identity::PresumablySame => (
            FindingKind::DoubtfulName,
            format!(
                "{before} is now {now}, and is taken for the same person; if not, split row {row} from {}",
                time.date_naive()
            ),
        ),
        Identity::Other => (
            FindingKind::ReusedId,
            format!(
                "{now} has the id of {before}, and is taken for somebody else; row {row} keeps its past and leaves"
            ),
        ),
    };
    Some(Finding::about(kind, &[now], message))
}
