//! Leaving out accounts that are not people.

use std::collections::{BTreeMap, HashMap};

use wildmatch::WildMatch;

use super::Row;

/// Which accounts of a remote source are not people, such as rooms and service accounts.
///
/// An id that comes in several rows is judged by the latest of them, and stays or goes with all of them.
/// [`Fetch::notes`](roster_core::Fetch::notes) says how many were left out.
///
/// ```
/// let mut exclusions = roster_hr::Exclusions::default();
/// exclusions.patterns = vec!["svc-*".into(), "*@rooms.example.com".into()];
/// exclusions.require_employee_number = true;
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Exclusions {
    /// Leaves out whoever's id, name, e-mail, sign-in name or distinguished name matches one of these in
    /// full. `*` stands for any text and `?` for one character, and case is ignored.
    pub patterns: Vec<String>,
    /// Leaves out whoever has no employee number.
    pub require_employee_number: bool,
}

impl Exclusions {
    /// Returns the rows that stay, and adds a note for each reason that others went.
    pub(super) fn apply(&self, mut rows: Vec<Row>, notes: &mut Vec<String>) -> Vec<Row> {
        let patterns: Vec<_> =
            self.patterns.iter().map(|pattern| WildMatch::new_case_insensitive(pattern.trim())).collect();
        let reason = |row: &Row| self.reason(row, &patterns);
        let reasons = reasons_by_id(&rows, reason);

        let mut counts = BTreeMap::<_, usize>::new();
        let mut count = |reason| *counts.entry(reason).or_default() += 1;
        reasons.values().copied().for_each(&mut count);
        rows.retain(|row| match row.record.id.as_str() {
            // Rows without an id have nothing to do with each other.
            "" => reason(row).map(&mut count).is_none(),
            id => !reasons.contains_key(id),
        });
        notes.extend(counts.iter().map(|(reason, count)| format!("Left out {reason}: {count}.")));
        rows
    }

    fn reason(&self, row: &Row, patterns: &[WildMatch]) -> Option<&'static str> {
        let record = &row.record;
        let mut names = row.account_names.iter().chain(&record.name).chain(&record.email).chain([&record.id]);
        if row.marked_as.is_some() {
            row.marked_as
        } else if names.any(|name| patterns.iter().any(|pattern| pattern.matches(name))) {
            Some("accounts that match an exclusion pattern")
        } else if self.require_employee_number && record.employee_no.is_none() {
            Some("accounts without an employee number")
        } else {
            None
        }
    }
}

/// The ids for which every row that could win in the core has a reason to go.
///
/// Dropping single rows would be wrong: a leaver's last row may have lost its employee number, and the
/// stale row before it would then keep them employed.
fn reasons_by_id(
    rows: &[Row],
    reason: impl Fn(&Row) -> Option<&'static str>,
) -> HashMap<String, &'static str> {
    let rows = rows.iter().filter(|row| !row.record.id.is_empty());
    let mut latest = HashMap::new();
    for Row { record, .. } in rows.clone() {
        let version = latest.entry((&record.id, &record.employment)).or_default();
        *version = record.version.max(*version);
    }
    let mut reasons = HashMap::new();
    for row in rows.filter(|Row { record, .. }| latest[&(&record.id, &record.employment)] == record.version) {
        // `None` is the least, so one row without a reason keeps the id.
        let reason = reason(row);
        let least = reasons.entry(&row.record.id).or_insert(reason);
        *least = reason.min(*least);
    }
    reasons.into_iter().filter_map(|(id, reason)| reason.map(|reason| (id.clone(), reason))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::remote::testing::at;

    fn row(id: &str, day: &str, employee_no: Option<&str>) -> Row {
        let mut row = Row::new(Some(id.into()), Some(format!("Name of {id}")));
        row.record.version = Some(at(day));
        row.record.employee_no = employee_no.map(Into::into);
        row
    }

    /// How many rows stay when a number is required, which has to be the same in either order.
    fn kept(mut rows: Vec<Row>) -> usize {
        let exclusions = Exclusions { require_employee_number: true, ..Exclusions::default() };
        let forwards = exclusions.apply(rows.clone(), &mut Vec::new()).len();
        rows.reverse();
        assert_eq!(exclusions.apply(rows, &mut Vec::new()).len(), forwards);
        forwards
    }

    #[test]
    fn a_stale_row_goes_with_the_newer_one() {
        assert_eq!(kept(vec![row("1", "2025-01-01", Some("E1")), row("1", "2026-01-01", None)]), 0);
    }

    #[test]
    fn a_stale_row_does_not_take_the_newer_one_with_it() {
        assert_eq!(kept(vec![row("1", "2025-01-01", None), row("1", "2026-01-01", Some("E1"))]), 2);
    }

    #[test]
    fn rows_of_one_age_that_disagree_all_stay() {
        assert_eq!(kept(vec![row("1", "2026-01-01", None), row("1", "2026-01-01", Some("E1"))]), 2);
    }

    #[test]
    fn a_later_edit_to_another_employment_removes_nobody() {
        let mut contract = row("1", "2026-01-01", None);
        contract.record.employment = Some("contingent".into());
        assert_eq!(kept(vec![row("1", "2025-01-01", Some("E1")), contract]), 2);
    }

    #[test]
    fn rows_without_an_id_are_judged_one_by_one() {
        assert_eq!(kept(vec![row("", "2025-01-01", Some("E1")), row("", "2026-01-01", None)]), 1);
    }

    #[test]
    fn patterns_match_whole_values_in_any_case_and_each_id_counts_once() {
        let mut room = row("room", "2026-01-01", None);
        room.record.email = Some("Oslo@Rooms.example.com".into());
        let mut service = row("service", "2026-01-01", None);
        service.account_names.push("SVC-backup".into());
        let rows = vec![room.clone(), room, service, row("not-svc-ada", "2026-01-01", None)];
        let patterns = vec!["*@rooms.example.com".into(), " svc-*".into(), "ada".into()];

        let mut notes = Vec::new();
        let rows = Exclusions { patterns, ..Exclusions::default() }.apply(rows, &mut notes);

        assert_eq!(rows.iter().map(|row| &row.record.id).collect::<Vec<_>>(), ["not-svc-ada"]);
        assert_eq!(notes, ["Left out accounts that match an exclusion pattern: 2."]);
    }
}
