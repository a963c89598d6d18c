//! What the source gave each person at its last sync, beside what they would have after this one.

use std::collections::{HashMap, HashSet};

use crate::model::state::State;
use crate::model::{Row, Who, same_key};
use crate::writing::plan::{Proposal, Role, Succession};
use crate::{Employee, Loss, Person, Time, email_address};

/// What becomes of somebody who was employed at the last sync.
pub(super) struct Fate<'a> {
    pub(super) who: Who<'a>,
    pub(super) before: Facts<'a>,
    /// `None` if they are no longer seen.
    pub(super) after: Option<Facts<'a>>,
}

/// In order of source id.
///
/// Where there are rows, it is the rows that are compared. A value can also be lost on its way there,
/// as when every manager's id becomes unknown or every address is shared.
pub(super) fn fates<'a>(proposal: &'a Proposal<'_>, state: &'a State, role: &Role) -> Vec<Fate<'a>> {
    let returned = proposal.admitted.iter().map(|sighting| &sighting.person);
    let seen: HashMap<_, _> = returned
        .filter(|person| person.status.is_employed())
        .map(|person| (&person.source_person_id, person))
        .collect();
    let stored = proposal.succession.as_ref().map_or(&state.roster, |succession| &succession.roster);
    let rows = if role.drives() { stored.employees() } else { &[] };
    let rewritten: HashMap<_, _> = proposal.plan.employees.rewritten().map(|row| (row.id, row)).collect();
    let row_after = |row: &'a Employee| {
        seen.contains_key(&row.lark_id).then(|| Facts::of_row(rewritten.get(&row.id).unwrap_or(&row)))
    };

    let mut fates: Vec<_> = if role.takes_over() || role.drives() && state.was_synced_elsewhere() {
        // Nothing says which of the logins that another job or source stored are this source's.
        let synced = rows.iter().filter(|row| row.is_active && row.last_seen_at.is_some());
        let before = |row| Facts { login: None, ..Facts::of_row(row) };
        synced.map(|row| Fate { who: row.who(), before: before(row), after: row_after(row) }).collect()
    } else {
        let rows: HashMap<_, _> = rows.iter().map(|row| (&row.lark_id, row)).collect();
        let id = |said| Succession::id_of(proposal.succession.as_ref(), said);
        let fate = |said: &'a Person| match rows.get(id(said)) {
            Some(row) => Fate {
                who: Who { id: said.who().id, ..row.who() },
                before: Facts::of_row(row).given_by(said),
                after: row_after(row),
            },
            None => Fate {
                who: said.who(),
                before: Facts::of_person(said),
                after: seen.get(id(said)).map(|person| Facts::of_person(person)),
            },
        };
        state.people_of(role.source()).filter(|person| person.status.is_employed()).map(fate).collect()
    };
    fates.sort_unstable_by_key(|fate| fate.who.id);
    fates
}

/// Adds to `fates` whoever else was seen `since` then, as having gone if they are not seen now.
pub(super) fn remember<'a>(
    fates: &mut Vec<Fate<'a>>,
    proposal: &Proposal<'_>,
    state: &'a State,
    since: Time,
) {
    let seen = proposal
        .admitted
        .iter()
        .map(|sighting| &sighting.person)
        .filter(|person| person.status.is_employed());
    let counted: HashSet<_> =
        seen.map(|person| person.who().id).chain(fates.iter().map(|fate| fate.who.id)).collect();
    let gone = state
        .roster
        .employees()
        .iter()
        .filter(|row| row.last_seen_at >= Some(since) && !counted.contains(row.who().id));
    fates.extend(gone.map(|row| Fate { who: row.who(), before: Facts::of_row(row), after: None }));
}

/// The guarded fields of one person.
#[derive(Clone, Copy)]
pub(super) struct Facts<'a> {
    has_en_name: bool,
    has_employee_no: bool,
    has_manager: bool,
    has_group: bool,
    email: Option<&'a str>,
    login: Option<&'a str>,
}

impl<'a> Facts<'a> {
    pub(super) const GUARDED: [Loss; 6] =
        [Loss::Email, Loss::GithubId, Loss::EnName, Loss::EmployeeNo, Loss::Manager, Loss::Group];

    fn of_row(row: &'a Employee) -> Self {
        Self {
            has_en_name: row.en_name.is_some(),
            has_employee_no: row.employee_no.is_some(),
            has_manager: row.manager_id.is_some(),
            has_group: row.group_id.is_some(),
            email: row.email.as_deref(),
            login: row.github_id.as_deref(),
        }
    }

    fn of_person(person: &'a Person) -> Self {
        Self {
            has_en_name: person.en_name.is_some(),
            has_employee_no: person.employee_no.is_some(),
            has_manager: person.source_manager_id.is_some(),
            has_group: person.source_department_id.is_some(),
            email: person.email.as_deref(),
            login: person.github_id.as_deref(),
        }
    }

    /// Leaves out what was entered by hand.
    fn given_by(self, said: &Person) -> Self {
        let said = Facts::of_person(said);
        Self {
            has_en_name: self.has_en_name && said.has_en_name,
            has_employee_no: self.has_employee_no && said.has_employee_no,
            has_manager: self.has_manager && said.has_manager,
            has_group: self.has_group && said.has_group,
            email: self.email.filter(|_| same_key(self.email, said.email)),
            login: self.login.filter(|_| same_key(self.login, said.login)),
        }
    }

    pub(super) fn has(&self, field: Loss) -> bool {
        match field {
            Loss::EnName => self.has_en_name,
            Loss::EmployeeNo => self.has_employee_no,
            Loss::Manager => self.has_manager,
            Loss::Group => self.has_group,
            // What was stored before addresses were cleaned is no loss.
            Loss::Email => self.email.is_some_and(|email| email_address(email).as_deref() == Some(email)),
            Loss::GithubId => self.login.is_some(),
            Loss::People | Loss::ParentGroup | Loss::Attribute => false,
        }
    }

    /// A join key has to stay the same. Any other field only has to stay.
    pub(super) fn keeps(&self, before: &Facts<'_>, field: Loss) -> bool {
        match field {
            Loss::Email => same_key(self.email, before.email),
            Loss::GithubId => same_key(self.login, before.login),
            _ => self.has(field),
        }
    }
}
