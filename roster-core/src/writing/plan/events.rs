//! Noticing hires, leaves and moves.

use std::collections::HashMap;

use super::draft::Draft;
use crate::model::state::State;
use crate::{Employee, Event, EventKind, Time};

/// Hires and moves by source id, and then leaves by source id.
pub(super) fn detect(state: &State, draft: &Draft<'_>, now: Time) -> Vec<Event> {
    let (stored, mut last_said) = (&state.roster, None);
    let mut events = Vec::with_capacity(draft.employees.rows.len() - stored.employees().len());
    for (at, after) in draft.employees.rows.iter().enumerate() {
        let event = |kind| describe(kind, after, draft, now);
        let was_active = stored.employees().get(at).filter(|before| before.is_active);
        let is_seen = draft.employees.seen[at].is_some();
        events.push(match was_active {
            None if after.is_active => event(EventKind::Hire),
            Some(before) if !after.is_active => {
                // An heir may have taken the address during the grace period.
                let email = before.email.as_ref().or_else(|| {
                    let said = state.driving_people().map(|person| (&person.source_person_id, &person.email));
                    last_said
                        .get_or_insert_with(|| said.collect::<HashMap<_, _>>())
                        .get(&before.lark_id)?
                        .as_ref()
                });
                Event { employee_email: email.cloned(), ..event(EventKind::Leave) }
            }
            Some(before) if is_seen && before.group_id != after.group_id => Event {
                previous_group_name: stored.group_of(before).map(|group| group.name.clone()),
                previous_group_path: before.group_path.clone(),
                ..event(EventKind::GroupChange)
            },
            _ => continue,
        });
    }
    events.sort_unstable_by(|a, b| {
        let leaves = |event: &Event| event.event_type == EventKind::Leave;
        (leaves(a), &a.employee_lark_id).cmp(&(leaves(b), &b.employee_lark_id))
    });
    events
}

fn describe(kind: EventKind, employee: &Employee, draft: &Draft<'_>, now: Time) -> Event {
    let manager = employee.manager_id.and_then(|id| draft.employees.get(id));
    let group = employee.group_id.and_then(|id| draft.groups.get(id));
    Event {
        event_type: kind,
        employee_lark_id: employee.lark_id.clone(),
        employee_name: employee.name.clone(),
        employee_email: employee.email.clone(),
        manager_name: manager.map(|manager| manager.name.clone()),
        manager_email: manager.and_then(|manager| manager.email.clone()),
        group_name: group.map(|group| group.name.clone()),
        group_path: employee.group_path.clone(),
        previous_group_name: None,
        previous_group_path: None,
        event_at: now,
    }
}
