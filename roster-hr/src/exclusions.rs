//! Leaving out accounts that are not people.

use std::collections::HashSet;

use roster_core::{Fetch, PersonRecord, email_address, leave_out};
use wildmatch::WildMatch;

/// Which accounts of a source are not people, such as rooms and service accounts.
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
    /// Says why a record is not of a person, if it is not.
    pub(crate) fn judge(&self) -> impl Fn(&PersonRecord) -> Option<&'static str> {
        let patterns: Vec<_> =
            self.patterns.iter().map(|pattern| WildMatch::new_case_insensitive(pattern.trim())).collect();
        move |record| {
            let address = record.email.as_deref().filter(|_| !patterns.is_empty()).and_then(email_address);
            let names = record.other_names.iter().chain(&record.name).chain(&record.email).chain(&address);
            if names.chain([&record.id]).any(|name| patterns.iter().any(|pattern| pattern.matches(name))) {
                Some("accounts that match an exclusion pattern")
            } else if self.require_employee_number && record.employee_no.is_none() {
                Some("accounts without an employee number")
            } else {
                None
            }
        }
    }

    /// Removes the records that are not of people, and what was found about them alone.
    pub(crate) fn apply(&self, fetch: &mut Fetch) {
        let notes = leave_out(&mut fetch.people, self.judge());
        if !notes.is_empty() {
            let kept: HashSet<_> = fetch.people.iter().map(|person| &person.id).collect();
            fetch
                .findings
                .retain(|finding| finding.ids.is_empty() || finding.ids.iter().any(|id| kept.contains(id)));
            fetch.notes.extend(notes);
        }
    }
}

#[cfg(test)]
mod tests {
    use roster_core::Status;

    use super::*;

    #[test]
    fn patterns_match_whole_values_in_any_case() {
        let mut records =
            ["room", "service", "not-svc-ada"].map(|id| PersonRecord::new(id, "Name", Status::Active));
        records[0].email = Some("Oslo <Oslo@Rooms.example.com>".into());
        records[1].other_names.push("SVC-backup".into());
        let patterns = vec!["*@rooms.example.com".into(), " svc-*".into(), "ada".into()];
        let exclusions = Exclusions { patterns, ..Exclusions::default() };
        assert_eq!(records.map(|record| exclusions.judge()(&record).is_some()), [true, true, false]);
    }
}
