//! Erasing somebody from every table, while their row's id and spans stay.

mod kept;
mod labels;
mod spans;
mod values;

use std::collections::HashMap;

use self::values::{Values, covers};
use super::desk::{Desk, describe};
use super::error::{self, Unfit};
use crate::model::ledger::record::{self, Rows};
use crate::model::ledger::{Forgotten, Span};
use crate::model::{field, list};
use crate::writing::plan::forgotten::stand_in;
use crate::{Employee, EmployeeId, Event, FieldChange, Person, PersonId, Status, Subject, printable};

impl Desk<'_> {
    pub(super) fn forget(&mut self, who: &str) -> Result<Vec<String>, Unfit> {
        let found = Subject::among(self.state, &self.ledger, &self.before.find_for_edit(who), who);
        let mut subject = error::only(found, "person", who, name)?;
        match &subject.employee {
            Some(row) if row.is_active => {
                return Err(Unfit::Refused(format!(
                    "{} is active, and can be forgotten only after leaving",
                    printable(&describe(row))
                )));
            }
            Some(row) if row.lark_id == stand_in(row.id) => {
                return Ok(vec![format!("Row {} has been forgotten already", row.id)]);
            }
            Some(row) if row.merged_into().is_some() => {
                let kept = self.before.merged_into(row.id);
                return Err(Unfit::Refused(format!(
                    "row {} has been merged, so its past is that of id:{kept}",
                    row.id
                )));
            }
            _ => {}
        }
        let values = Values::gather(&mut subject, self.state, &self.ledger, &self.log);
        let row = subject.employee.as_ref().map(|row| row.id);
        // Somebody without a row has no id to stand in for theirs, so the place in the table of digests does.
        let id = row.map_or_else(|| format!("forgotten:-{}", self.ledger.forgotten.len()).into(), stand_in);

        let records = self.erase_people(&subject, &values, &id);
        let (changes, events) =
            (self.erase_history(&subject, &values, &id), self.erase_events(&subject, &values, &id));
        for (at, error) in &mut self.log.errors {
            if values.scrub(error) {
                self.redacted.errors.push((*at, error.clone()));
            }
        }
        if let Some(row) = row {
            self.erase_row(row);
        }
        let handles = spans::erase(&mut self.ledger, &self.before, row, &subject, &values, &id, self.time);
        let labels = self.retire_labels(&handles, row)?;
        let digests = values
            .digests(&labels)
            .map(|digest| Span::new(self.time, Forgotten { employee_id: row.unwrap_or_default(), digest }));
        self.ledger.forgotten.extend(digests);

        let mut notes = vec![format!("Person: {}", name(&subject))];
        notes.extend(values.listed().map(|(noun, values)| format!("{noun}: {}", list(&values, usize::MAX))));
        notes.push(format!("Rows: {records} of roster_people, {changes} of the history, {events} of the events, and their spans"));
        notes.extend(kept::notes(self.state, &self.ledger, &subject, &values));
        Ok(notes)
    }

    fn erase_row(&mut self, id: EmployeeId) {
        let row = self.row_mut(id);
        let blank = Employee { lark_id: stand_in(id), name: placeholder(id), ..Employee::default() };
        let Employee { lark_id, name, en_name, employee_no, email, github_id, join_time, .. } = blank;
        *row = Employee { lark_id, name, en_name, employee_no, email, github_id, join_time, ..row.clone() };

        let rows = Rows { employees: &self.employees, groups: &self.groups, hidden: None };
        record::record(&mut self.ledger, rows, self.time);
    }

    /// Blanks their records, and takes them out of everybody else's. Gives the number of rows changed.
    fn erase_people(&mut self, subject: &Subject, values: &Values, id: &PersonId) -> usize {
        let (mut taken, mut changed) = (HashMap::new(), 0);
        for (at, stored) in self.state.people.iter().enumerate() {
            let person = self.people.get(&at).unwrap_or(stored);
            let erased = if subject.people.contains(stored) {
                // One source may have several records of them.
                let source_person_id =
                    match *taken.entry(&stored.source).and_modify(|count| *count += 1).or_insert(1) {
                        1 => id.clone(),
                        count => format!("{id}:{count}").into(),
                    };
                Person {
                    source: person.source.clone(),
                    source_person_id,
                    status: Status::Absent,
                    ..Person::default()
                }
            } else {
                let mut erased = person.clone();
                if erased
                    .source_manager_id
                    .as_ref()
                    .is_some_and(|manager| values.is_reference(&person.source, manager.as_str()))
                {
                    erased.source_manager_id = subject.employee.as_ref().map(|_| id.clone());
                }
                erased.title.take_if(|title| values.is_named_by(field::TITLE, title));
                if erased == *person {
                    continue;
                }
                erased
            };
            self.people.insert(at, erased);
            changed += 1;
        }
        changed
    }

    fn erase_history(&mut self, subject: &Subject, values: &Values, id: &PersonId) -> usize {
        let (tenures, known) = (subject.tenures(), self.redacted.history.len());
        for (at, change) in &mut self.log.history {
            let before = change.clone();
            let FieldChange { source, source_person_id, field, old_value, new_value, changed_at } = change;
            let is_theirs =
                tenures.iter().any(|tenure| covers(tenure, Some(source), source_person_id, *changed_at));
            for cell in [old_value, new_value] {
                match cell.as_deref() {
                    _ if field == "status" => {}
                    _ if is_theirs => *cell = None,
                    Some(value) if field == "source_manager_id" && values.is_reference(source, value) => {
                        *cell = Some(id.to_string())
                    }
                    Some(value) if values.is_named_by(field, value) => *cell = None,
                    _ => {}
                }
            }
            if is_theirs {
                source_person_id.clone_from(id);
            }
            self.redacted.history.extend((*change != before).then(|| (*at, change.clone())));
        }
        self.redacted.history.len() - known
    }

    fn erase_events(&mut self, subject: &Subject, values: &Values, id: &PersonId) -> usize {
        let Some(row) = &subject.employee else { return 0 };
        let (tenures, known) = (subject.tenures(), self.redacted.events.len());
        for (at, event) in &mut self.log.events {
            let before = event.clone();
            if tenures.iter().any(|tenure| covers(tenure, None, &event.employee_lark_id, event.event_at)) {
                (event.employee_lark_id, event.employee_name, event.employee_email) =
                    (id.clone(), placeholder(row.id), None);
            }
            if was_managed_by_them(event, values) {
                (event.manager_name, event.manager_email) = (Some(placeholder(row.id)), None);
            }
            self.redacted.events.extend((*event != before).then(|| (*at, event.clone())));
        }
        self.redacted.events.len() - known
    }
}

/// A name and an address that are both theirs are theirs, even if a namesake or an heir has one of them.
fn was_managed_by_them(event: &Event, values: &Values) -> bool {
    let cells = [&event.manager_name, &event.manager_email].map(Option::as_deref);
    cells.iter().flatten().any(|value| values.is_theirs_alone(value))
        || cells.iter().all(|cell| cell.is_some_and(|value| values.is_theirs(value)))
}

fn placeholder(row: EmployeeId) -> String {
    format!("Forgotten ({row})")
}

fn name(subject: &Subject) -> String {
    match (&subject.employee, subject.people.first()) {
        (Some(row), _) => describe(row),
        (None, Some(person)) => format!("{} in {}", person.who(), person.source),
        (None, None) => String::new(),
    }
}
