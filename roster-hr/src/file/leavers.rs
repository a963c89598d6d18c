//! Seeing to it that a leaver is never silently active.

use std::collections::{BTreeSet, HashMap};

use chrono::{Datelike, NaiveDate};
use roster_core::{Fetch, Finding, FindingKind, PersonRecord, Status, Time};
use roster_table::text::{quoted, quoted_list, trim, word, words};

use super::columns::Columns;
use super::dates::is_date;
use super::field::Field;
use super::findings::{finding, flag, option};
use super::statuses::{Statuses, answers, is_about};
use super::vocabulary::{ABOUT_AN_END, ABOUT_LEAVING, ABOUT_WORKING, CONTRACTS, Holds};

/// A past termination date ends an employment that no status vouches for. Against a status, it is reported.
pub(super) fn weigh_dates(fetch: &mut Fetch, now: Time) {
    let contracts: Vec<_> = words(CONTRACTS).collect();
    for person in fetch.people.iter_mut().filter(|person| person.status.is_employed()) {
        let hired = person.hired_at.map(|time| time.date_naive());
        // A day before the hire date ended an earlier employment, and 1970 or 1900 is a system's "never".
        let is_the_end =
            |day: &NaiveDate| day.year() > 1970 && hired <= Some(*day) && *day < now.date_naive();
        let doubt = match (person.termination_date.filter(is_the_end), &person.raw_status) {
            (Some(day), Some(status)) if !contracts.contains(&word(status)) => {
                format!(
                    "has the past termination date {day}, but counts as employed by the status {}.",
                    quoted(status)
                )
            }
            (Some(_), _) => {
                person.status = Status::Terminated;
                continue;
            }
            (None, _) => match hired.filter(|_| person.is_future_hire(now)) {
                Some(day) => format!("counts as employed, but has the future hire date {day}."),
                None => continue,
            },
        };
        fetch.findings.push(finding(FindingKind::DoubtfulStatus, person, &doubt));
    }
}

/// Gives the flags that would explain the status words that were not recognised.
pub(super) fn unknown_words(people: &[PersonRecord], columns: &Columns<'_>) -> Option<String> {
    let unknown = people.iter().filter(|person| person.status == Status::Unknown);
    let unknown: BTreeSet<_> = unknown.filter_map(|person| person.raw_status.as_deref()).collect();
    let (first, header) = (unknown.first()?, columns.header(*columns.of(Field::Status).first()?));
    let answers = Statuses::new(Holds::Words(answers(header)), &[]);
    let advice = if unknown.iter().all(|text| answers.read(text) != Status::Unknown) {
        format!("To read them as yes and no, give {}", flag(Field::Status, header))
    } else {
        format!("Give each a meaning, such as {}", option("--status", first, "active"))
    };
    Some(format!("Status words that are not known: {}. {advice}.", quoted_list(&unknown)))
}

/// Whether no status says more than what kind of contract somebody has.
pub(super) fn has_only_contracts(people: &[PersonRecord]) -> bool {
    let contracts: Vec<_> = words(CONTRACTS).collect();
    people
        .iter()
        .filter_map(|person| person.raw_status.as_deref())
        .all(|status| contracts.contains(&word(status)))
}

/// For a file whose statuses tell nothing, reports each unused column that seems to tell who has left.
pub(super) fn unread_columns(columns: &Columns<'_>) -> impl Iterator<Item = Finding> {
    let anywhere = Statuses::new(Holds::Plain, &[]);
    let has_last_days = columns.down(Field::TerminationDate).next().is_some();
    columns.unused().filter_map(move |(column, header)| {
        let mut rows_by_text = HashMap::<_, usize>::new();
        for text in columns.grid.column(column).map(trim).filter(|text| !text.is_empty()) {
            *rows_by_text.entry(text).or_default() += 1;
        }
        let mostly = |is: &dyn Fn(&str) -> bool| {
            let rows: usize = rows_by_text.iter().filter(|(text, _)| is(text)).map(|(_, rows)| rows).sum();
            rows > 0 && rows * 2 >= rows_by_text.values().sum()
        };
        let is_about_leaving = is_about(header, ABOUT_LEAVING);
        let asked = (is_about_leaving || is_about(header, ABOUT_WORKING))
            .then(|| Statuses::new(Holds::Words(answers(header)), &[]));
        let statuses = asked.as_ref().unwrap_or(&anywhere);
        let field = if mostly(&|text| statuses.read(text) != Status::Unknown)
            || rows_by_text.keys().any(|text| anywhere.read(text) == Status::Terminated)
        {
            Field::Status
        } else if has_last_days || rows_by_text.is_empty() {
            return None;
        } else if (is_about_leaving || is_about(header, ABOUT_AN_END)) && mostly(&is_date) {
            Field::TerminationDate
        } else if is_about_leaving && columns.grid.column(column).any(|text| trim(text).is_empty()) {
            // A reason for leaving is blank for those who stay.
            Field::Status
        } else {
            return None;
        };
        let (flag, header) = (flag(field, header), quoted(header));
        let message = format!(
            "The column {header} seems to tell who has left, but was not read, so leavers may count as employed. \
             Read it with {flag}, or give `--map status=` if it tells nothing of the kind."
        );
        Some(Finding::new(FindingKind::DoubtfulStatus, Vec::new(), message))
    })
}
