//! Giving stored rows and records other ids, before a sync looks for its people among them.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;

use crate::model::ledger::{DAWN, Link, PersonAttribute, Span};
use crate::{EmployeeId, JoinKey, Person, PersonId, Roster, Time};

pub(crate) struct Succession {
    /// The stored rows, with their new ids.
    pub(crate) roster: Roster,
    /// What the stored people of the syncing source are called from now on, by their old ids.
    pub(super) new_ids: HashMap<PersonId, PersonId>,
}

impl Succession {
    /// The id that a stored `person` has from now on.
    pub(crate) fn id_of<'a>(succession: Option<&'a Self>, person: &'a Person) -> &'a PersonId {
        let id = &person.source_person_id;
        succession.and_then(|succession| succession.new_ids.get(id)).unwrap_or(id)
    }

    /// Takes what `source` said of its people along to their new ids.
    pub(super) fn carry_over(&self, said: &mut [Span<PersonAttribute>], source: &str) {
        for span in said.iter_mut().filter(|span| span.is_open() && span.value.source == source) {
            let id = &span.value.source_person_id;
            if let Some(id) = self.new_ids.get(id).filter(|&new_id| new_id != id) {
                span.amend().source_person_id = id.clone();
            }
        }
    }
}

/// Hands out ids that no source has, nor any row.
pub(crate) struct Spares<'a>(pub(crate) HashSet<JoinKey<'a>>);

impl Spares<'_> {
    pub(crate) fn take(&mut self, hint: impl Display) -> String {
        let mut id = format!("former:{hint}");
        while !self.0.insert(JoinKey::new(&id).into_owned()) {
            id.push('+');
        }
        id
    }
}

/// Says that the history and the events mean `row` by `id` up to the time `until`.
pub(crate) fn former_id(source: &str, id: &PersonId, row: Option<EmployeeId>, until: Time) -> Span<Link> {
    let link =
        Link { source: source.to_owned(), source_person_id: id.clone(), employee_id: row, was_driving: true };
    let mut span = Span::new(DAWN, link);
    span.end(until);
    span
}
