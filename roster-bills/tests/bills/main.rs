//! Bills as clouds and people write them.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail as the test does")]

mod amounts;
mod budgets;
mod clouds;
mod columns;
mod commitments;
mod dates;
mod deliveries;
mod formats;
mod json;
mod parquet;
mod tags;
mod threads;

use std::io::Cursor;

use roster_bills::{Bill, BillError, Charge, Settings, Wanted};
use roster_core::costs::Field;

/// What `show` makes of each charge, or the first error.
fn shown(bill: Result<Bill, BillError>, show: impl Fn(Charge<'_>) -> String) -> Result<Vec<String>, String> {
    let mut lines = Vec::new();
    for batch in bill.map_err(|error| error.to_string())? {
        lines.extend(batch.map_err(|error| error.to_string())?.charges().map(&show));
    }
    Ok(lines)
}

/// Each charge as `amount|currency|day|labels`, or the first error.
fn charges(bill: Result<Bill, BillError>, settings: &Settings) -> Result<Vec<String>, String> {
    let tags = if settings.owners.is_empty() { vec![Field::tag("owner")] } else { settings.owner_tags() };
    shown(bill, |charge| {
        let day = charge.days.map(|(first, _)| first.to_string()).unwrap_or_default();
        let labels = Vec::from_iter(tags.iter().map(|tag| charge.item.get(tag))).join("+");
        format!("{}|{}|{day}|{labels}", charge.amount, charge.currency)
    })
}

fn open(bytes: impl AsRef<[u8]>, settings: &Settings) -> Result<Bill, BillError> {
    Bill::from_reader(Cursor::new(bytes.as_ref().to_vec()), settings)
}

fn everything() -> Settings {
    let mut settings = Settings::default();
    settings.wanted = Wanted::All;
    settings
}

/// It is the same whether only the owner is wanted or everything is.
fn read_with(bytes: impl AsRef<[u8]>, change: impl Fn(&mut Settings)) -> Result<Vec<String>, String> {
    let [little, all] = [Settings::default(), everything()].map(|mut settings| {
        change(&mut settings);
        charges(open(&bytes, &settings), &settings)
    });
    assert!(little == all, "{little:?} with the owner alone, but {all:?} with everything");
    all
}

fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
    read_with(bytes, |_| {})
}

/// One part of each charge, joined by spaces.
fn part(charges: Result<Vec<String>, String>, position: usize) -> String {
    Vec::from_iter(charges.unwrap().iter().map(|charge| charge.split('|').nth(position).unwrap())).join(" ")
}

#[track_caller]
fn assert_refused(charges: Result<Vec<String>, String>, expected: &str) {
    let error = charges.unwrap_err();
    assert!(error.contains(expected), "{expected:?} is not in {error}");
}

fn quoted(cell: &str) -> String {
    format!("\"{}\"", cell.replace('"', "\"\""))
}
