//! Seeing to it that a leaver is never silently active.

use std::collections::{BTreeSet, HashMap};

use roster_core::{Fetch, Finding, FindingKind, PersonRecord, Standing, Status, Time};
use roster_table::text::{quoted, quoted_list, trim, word, words};

use super::columns::Columns;
use super::dates::is_date;
use super::field::Field;
use super::findings::{flag, option};
use super::statuses::{Statuses, answers, is_about};
use super::vocabulary::{ABOUT_AN_END, ABOUT_LEAVING, ABOUT_WORKING, CLOSED_ACCOUNT, CONTRACTS, Holds};

/// Tells the core how much each status says, so that it can weigh it against the dates.
pub(super) fn settle(fetch: &mut Fetch, columns: &Columns<'_>, now: Time) {
    let (contracts, closed): (Vec<_>, Vec<_>) = (words(CONTRACTS).collect(), words(CLOSED_ACCOUNT).collect());
    let holds = columns.of(Field::Status).first().map(|claim| claim.meaning.holds);
    let is_account = matches!(holds, Some(Holds::Account(_) | Holds::AccountControl));
    for person in &mut fetch.people {
        let standing = match (person.raw_status.as_deref().map(word), person.status) {
            (Some(word), status @ Status::Terminated) if is_account || closed.contains(&word) => {
                Standing::Disabled(status)
            }
            (Some(_), status @ Status::Active) if is_account => Standing::Presumed(status),
            (Some(word), status) if !contracts.contains(&word) => Standing::Stated(status),
            (_, status @ Status::Terminated) => Standing::Stated(status),
            (_, status) => Standing::Presumed(status),
        };
        fetch.findings.extend(person.settle(standing, now));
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
