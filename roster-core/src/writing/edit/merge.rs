//! Making one person of two rows that followed each other.

use super::desk::{Desk, describe};
use super::error::Unfit;
use crate::model::field;
use crate::model::ledger::{self, DAWN, Link, OPEN, Position, Span};
use crate::writing::plan::former_id;
use crate::{Employee, EmployeeId, Time, printable};

/// Which of the two rows stood for the person from each time on.
struct Turns(Vec<(Time, EmployeeId)>);

impl Turns {
    fn at(&self, time: Time) -> Option<EmployeeId> {
        self.0.iter().rfind(|&&(since, _)| since <= time).or(self.0.first()).map(|&(_, row)| row)
    }

    fn changes(&self) -> impl Iterator<Item = Time> {
        self.0.iter().skip(1).map(|&(since, _)| since)
    }
}

impl Desk<'_> {
    pub(super) fn merge(&mut self, who: &str, other: &str) -> Result<String, Unfit> {
        let rows = [self.employee(who)?, self.employee(other)?];
        if rows[0].id == rows[1].id {
            return Err(Unfit::Refused(format!("both are {}", printable(&describe(rows[0])))));
        }
        self.pick_values()?;
        let turns = self.turns(rows)?;
        let [kept, gone] = if turns.at(OPEN) == Some(rows[0].id) { rows } else { [rows[1], rows[0]] };

        self.join_positions(kept, gone, &turns);
        self.join_attributes(kept.id, gone.id, &turns);
        self.join_overrides(kept.id, gone.id);
        self.pass_on_past(gone.id, kept.id, OPEN);
        self.join_history(kept.id, gone);
        self.join_rows(kept.id, gone);
        Ok(format!(
            "{} is the same person as {}, whose row has the past of both",
            describe(gone),
            describe(kept)
        ))
    }

    /// A row's turn begins when it becomes active. The other may only be waiting out its grace period by then.
    fn turns(&self, rows: [&Employee; 2]) -> Result<Turns, Unfit> {
        let active = |row: &Employee| {
            let id = row.id;
            self.ledger
                .employees
                .iter()
                .filter(move |span| span.value.employee_id == id && span.value.is_active)
        };
        let mut starts = Vec::new();
        for (row, other) in [(rows[0], rows[1]), (rows[1], rows[0])] {
            let own = self.ledger.employees.iter().filter(|span| span.value.employee_id == row.id);
            let first = own.map(|span| span.began_at).min();
            let is_start =
                |&time: &Time| !active(row).any(|span| span.began_at < time && span.ended_at == time);
            for time in active(row).map(|span| span.began_at).filter(is_start).chain(first) {
                if active(other).any(|span| span.holds_at(time))
                    && other.last_seen_at >= Some(time.max(row.created_at))
                {
                    let both = format!(
                        "{} and {} were both employed at {time}",
                        describe(rows[0]),
                        describe(rows[1])
                    );
                    return Err(Unfit::Refused(format!("{}, so they are two people", printable(&both))));
                }
                starts.push((time, row.last_seen_at, row.id));
            }
        }
        // Whatever the spans say, the row that the source last listed is the one that it will list again.
        starts.sort_unstable();
        let latest = rows.into_iter().max_by_key(|row| (row.last_seen_at, row.id)).map(|row| row.id);
        let mut turns = Vec::from_iter(starts.into_iter().map(|(time, _, row)| (time, row)));
        turns.extend(latest.map(|row| (self.time, row)));
        turns.dedup_by_key(|&mut (_, row)| row);
        Ok(Turns(turns))
    }

    /// The spans of each turn become those of `kept`. The rest are blanked, and are all that `gone` has.
    fn join_positions(&mut self, kept: &Employee, gone: &Employee, turns: &Turns) {
        let spans = &mut self.ledger.employees;
        let is_theirs = |each: &Position| [kept.id, gone.id].contains(&each.employee_id);
        turns.changes().for_each(|time| ledger::cut(spans, time, is_theirs));
        let joined_at = spans
            .iter()
            .filter(|span| is_theirs(&span.value))
            .map(|span| span.value.joined_at)
            .min()
            .unwrap_or(DAWN);

        for span in spans.iter_mut().filter(|span| is_theirs(&span.value)) {
            let (is_its_turn, is_open) =
                (turns.at(span.began_at) == Some(span.value.employee_id), span.is_open());
            let position = span.amend();
            if !is_its_turn {
                *position = Position { employee_id: gone.id, joined_at, ..Position::default() };
                continue;
            }
            (position.employee_id, position.joined_at) = (kept.id, joined_at);
            // As in a take-over, a login that only the earlier row had is kept as if it had been entered.
            if is_open && position.github_id.is_none() && position.entered_github_id.is_none() {
                position.entered_github_id.clone_from(&gone.github_id);
            }
        }
    }

    fn join_attributes(&mut self, kept: EmployeeId, gone: EmployeeId, turns: &Turns) {
        let spans = &mut self.ledger.attributes;
        turns
            .changes()
            .for_each(|time| ledger::cut(spans, time, |each| [kept, gone].contains(&each.employee_id)));
        for span in spans.iter_mut().filter(|span| [kept, gone].contains(&span.value.employee_id)) {
            if turns.at(span.began_at) != Some(span.value.employee_id) {
                span.end(DAWN);
            }
            span.amend().employee_id = kept;
        }
    }

    /// Where both rows have an override of one field, that of `kept` stays in force.
    fn join_overrides(&mut self, kept: EmployeeId, gone: EmployeeId) {
        let own = ledger::open(&self.ledger.overrides).filter(|(_, each)| each.employee_id == kept);
        let fields: Vec<_> = own.map(|(_, each)| each.field.clone()).collect();
        for span in &mut self.ledger.overrides {
            if span.value.employee_id == gone {
                span.amend().employee_id = kept;
                if fields.contains(&span.value.field) {
                    span.end(DAWN);
                }
            }
            if span.value.field == field::MANAGER && span.value.value == Some(gone.to_string()) {
                span.amend().value = Some(kept.to_string());
            }
        }
    }

    /// The driving source's record of `gone`, and its history, are linked to `kept`.
    fn join_history(&mut self, kept: EmployeeId, gone: &Employee) {
        let links = &mut self.ledger.links;
        links
            .iter_mut()
            .filter(|span| span.value.employee_id == Some(gone.id))
            .for_each(|span| span.amend().employee_id = Some(kept));
        if let Some(source) = self.state.driving_source() {
            let former = former_id(source, &gone.lark_id, Some(kept), self.time);
            links.extend([Span::new(self.time, Link { was_driving: false, ..former.value.clone() }), former]);
        }
    }

    fn join_rows(&mut self, kept: EmployeeId, gone: &Employee) {
        for row in self.employees.iter_mut().filter(|row| row.manager_id == Some(gone.id)) {
            row.manager_id = Some(kept).filter(|&kept| kept != row.id);
        }
        for group in self.groups.iter_mut().filter(|group| group.manager_id == Some(gone.id)) {
            group.manager_id = Some(kept);
        }
        let &Employee { id, last_seen_at, created_at, updated_at, .. } = gone;
        let (lark_id, name) = (Employee::merged_id(id, kept), format!("Merged into row {kept}"));
        *self.row_mut(id) =
            Employee { id, lark_id, name, last_seen_at, created_at, updated_at, ..Employee::default() };
    }
}
