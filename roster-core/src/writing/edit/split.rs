//! Parting a row that two people have had in turn.

use chrono::{NaiveDate, NaiveTime, TimeDelta};

use super::desk::{Desk, describe};
use super::error::Unfit;
use crate::model::field::Key;
use crate::model::ledger::{self, Link, Position, Span};
use crate::model::same_key;
use crate::writing::plan::{Spares, former_id};
use crate::{Employee, EmployeeId, FieldChange, Person, PersonId, Status, Time, printable};

/// The id under which the history speaks of a row at some time.
struct Listing {
    source: String,
    id: PersonId,
    /// When a take-over gave the row another id, or else never.
    until: Time,
}

impl Listing {
    fn covers(&self, change: &FieldChange, from: Time) -> bool {
        change.source == self.source
            && change.source_person_id == self.id
            && (from..=self.until).contains(&change.changed_at)
    }
}

impl Desk<'_> {
    pub(super) fn split(&mut self, who: &str, from: Time) -> Result<Vec<String>, Unfit> {
        let row = self.employee(who)?;
        self.pick_values()?;
        let began_at = self.positions(row.id).map(|span| span.began_at).min().unwrap_or(self.time);
        let last_seen_at = row.last_seen_at.unwrap_or(self.time);
        if from <= began_at || from > last_seen_at {
            let row = printable(&describe(row)).into_owned();
            return Err(Unfit::Refused(format!(
                "{row} was listed from {began_at} to {last_seen_at}, so {from} does not part that time in two"
            )));
        }

        let listing = self.listing(row, from);
        let changes =
            self.log.history.iter().map(|(_, change)| change).filter(|change| listing.covers(change, from));
        let noticed_at = changes
            .filter(|change| change.field == "name")
            .map(|change| change.changed_at)
            .min()
            .unwrap_or(from);
        let mut earlier = self.earlier_self(row, &listing, from);

        // They were corrections about the other, and would put the newcomer in the wrong team.
        let ended = self.end_overrides(row, from);
        self.part_positions(row.id, earlier.id, from, noticed_at);
        self.drop_overridden_keys(row);
        self.keep_keys(&mut earlier, row, from);
        ledger::amend_before(
            &mut self.ledger.attributes,
            from,
            |each| each.employee_id == row.id,
            |each| each.employee_id = earlier.id,
        );
        ledger::amend_before(
            &mut self.ledger.overrides,
            from,
            |each| each.employee_id == row.id,
            |each| each.employee_id = earlier.id,
        );
        self.pass_on_past(row.id, earlier.id, from);
        self.part_history(row.id, &earlier, &listing, from, noticed_at);

        let note = format!("Before {from}, the row of {} was that of {}", describe(row), describe(&earlier));
        self.employees.push(earlier);
        Ok([note].into_iter().chain(ended).collect())
    }

    fn positions(&self, row: EmployeeId) -> impl Iterator<Item = &Span<Position>> {
        self.ledger.employees.iter().filter(move |span| span.value.employee_id == row)
    }

    fn listing(&self, row: &Employee, time: Time) -> Listing {
        let is_former = |span: &&Span<Link>| span.value.was_driving && span.value.employee_id == Some(row.id);
        match self
            .ledger
            .links
            .iter()
            .filter(is_former)
            .filter(|span| span.ended_at > time)
            .min_by_key(|span| span.ended_at)
        {
            Some(Span { value, ended_at, .. }) => {
                Listing { source: value.source.clone(), id: value.source_person_id.clone(), until: *ended_at }
            }
            None => {
                let source = self.state.driving_source().unwrap_or_default().to_owned();
                Listing { source, id: row.lark_id.clone(), until: ledger::OPEN }
            }
        }
    }

    /// A new row for whoever had `row` before `from`, as the history shows them. It has no keys yet.
    fn earlier_self(&self, row: &Employee, listing: &Listing, from: Time) -> Employee {
        let was = |field: &str| {
            let mut changes = self.log.history.iter().map(|(_, change)| change);
            changes
                .find(|change| change.field == field && listing.covers(change, from))
                .map(|change| change.old_value.clone())
        };
        let used = self
            .ledger
            .employees
            .iter()
            .map(|span| span.value.employee_id)
            .chain(self.employees.iter().map(|row| row.id));
        let id = EmployeeId(used.max().unwrap_or_default().0.saturating_add(1));
        let taken = self
            .employees
            .iter()
            .map(|row| &row.lark_id)
            .chain(self.state.people.iter().map(|person| &person.source_person_id));
        let hired_at = |day: String| Some(day.parse::<NaiveDate>().ok()?.and_time(NaiveTime::MIN).and_utc());

        let last =
            self.positions(row.id).filter(|span| span.began_at < from).max_by_key(|span| span.began_at);
        let active = self.positions(row.id).filter(|span| span.began_at < from && span.value.is_active);
        let left_at = active.map(|span| span.ended_at.min(from)).max().unwrap_or(from);
        let manager_id = last
            .and_then(|span| span.value.manager_id)
            .filter(|&id| self.state.roster.employee(id).is_some());
        let group_id =
            last.and_then(|span| span.value.group_id).filter(|&id| self.state.roster.group(id).is_some());
        Employee {
            id,
            lark_id: Spares(taken.map(PersonId::key).collect()).take(id).into(),
            name: was("name").flatten().unwrap_or_else(|| row.name.clone()),
            en_name: was("en_name").unwrap_or_else(|| row.en_name.clone()),
            employee_no: was("employee_no").unwrap_or_else(|| row.employee_no.clone()),
            join_time: was("hire_date").map_or(row.join_time, |day| day.and_then(hired_at)),
            manager_id,
            group_id,
            last_seen_at: Some(left_at - TimeDelta::seconds(1)),
            created_at: row.created_at,
            updated_at: row.updated_at,
            ..Employee::default()
        }
    }

    fn part_positions(&mut self, row: EmployeeId, earlier: EmployeeId, from: Time, noticed_at: Time) {
        let spans = &mut self.ledger.employees;
        ledger::amend_before(spans, from, |each| each.employee_id == row, |each| each.employee_id = earlier);
        // Until a sync saw the newcomer's name, the spans went on saying what was true of the other.
        let noticed =
            spans.iter().find(|span| span.value.employee_id == row && span.holds_at(noticed_at)).cloned();
        for span in spans.iter_mut().filter(|span| span.value.employee_id == row) {
            if let Some(noticed) = noticed.as_ref().filter(|noticed| span.began_at < noticed.began_at) {
                span.amend().clone_from(&noticed.value);
            }
            span.amend().joined_at = from;
        }
    }

    /// A key that the newcomer held even for an instant would go on naming them.
    fn drop_overridden_keys(&mut self, row: &Employee) {
        for key in Key::BOTH {
            let overridden = key.of(row).filter(|&held| !same_key(Some(held), key.of(self.row_mut(row.id))));
            let spans = self.ledger.employees.iter_mut().filter(|span| span.value.employee_id == row.id);
            spans
                .filter(|span| same_key(span.value.cells(key)[0], overridden))
                .for_each(|span| span.amend().set_cells(key, [None; 2]));
        }
    }

    /// Opens the span of `earlier` as a leaver, with the keys that nobody has had since, and the records linked by them.
    fn keep_keys(&mut self, earlier: &mut Employee, row: &Employee, from: Time) {
        let last = self
            .positions(earlier.id)
            .max_by_key(|span| span.began_at)
            .map(|span| span.value.clone())
            .unwrap_or_default();
        let mut left = Position { is_active: false, ..last.without_keys() };
        for key in Key::BOTH {
            let [held, _] = last.cells(key);
            let is_claimed = |span: &Span<Position>| {
                span.ended_at > from && span.value.cells(key).into_iter().any(|cell| same_key(cell, held))
            };
            let is_taken = self.ledger.employees.iter().any(is_claimed)
                || self.employees.iter().any(|row| same_key(key.of(row), held));
            let kept = held.filter(|_| !is_taken);
            left.set_cells(key, [kept, None]);
            *key.cell(earlier) = kept.map(str::to_owned);
            if key == Key::Email {
                self.keep_links(earlier, row);
            }
        }
        self.ledger.employees.push(Span::new(from, left));
    }

    /// A record with the address that `earlier` keeps was never about the newcomer, and nor was the login it filled.
    fn keep_links(&mut self, earlier: &Employee, row: &Employee) {
        let state = self.state;
        let given = state
            .driving_people()
            .find(|person| person.source_person_id == row.lark_id)
            .and_then(|said| said.github_id.as_deref());
        for record in
            state.people.iter().filter(|record| same_key(record.email.as_deref(), earlier.email.as_deref()))
        {
            let is_its = |Link { source, source_person_id, employee_id, was_driving }: &Link| {
                (source, source_person_id, *employee_id)
                    == (&record.source, &record.source_person_id, Some(row.id))
                    && !was_driving
            };
            let links = self.ledger.links.iter_mut().filter(|span| is_its(&span.value));
            let login = record.github_id.as_deref();
            if links.map(|span| span.amend().employee_id = Some(earlier.id)).count() == 0
                || same_key(given, login)
            {
                continue;
            }
            self.row_mut(row.id).github_id.take_if(|held| same_key(Some(held), login));
            for span in self.ledger.employees.iter_mut().filter(|span| span.value.employee_id == row.id) {
                span.amend().github_id.take_if(|held| same_key(Some(held), login));
            }
        }
    }

    /// Lets each have their own part of the history, so that either can be followed or forgotten alone.
    fn part_history(
        &mut self,
        row: EmployeeId,
        earlier: &Employee,
        listing: &Listing,
        from: Time,
        noticed_at: Time,
    ) {
        for span in &mut self.ledger.links {
            if span.value.was_driving && span.value.employee_id == Some(row) && span.ended_at <= from {
                span.amend().employee_id = Some(earlier.id);
            }
        }
        self.ledger.links.push(former_id(&listing.source, &listing.id, Some(earlier.id), noticed_at));
        for (at, change) in &mut self.log.history {
            let is_the_handover =
                change.changed_at == noticed_at && listing.covers(change, from) && change.field != "status";
            if is_the_handover && change.old_value.take().is_some() {
                self.redacted.history.push((*at, change.clone()));
            }
        }
        self.added_people.extend(self.state.driving_source().map(|source| Person {
            source: source.to_owned(),
            source_person_id: earlier.lark_id.clone(),
            status: Status::Absent,
            name: Some(earlier.name.clone()),
            en_name: earlier.en_name.clone(),
            email: earlier.email.clone(),
            employee_no: earlier.employee_no.clone(),
            hire_date: earlier.join_time.map(|time| time.date_naive()),
            ..Person::default()
        }));
    }
}
