//! Bills as clouds and people write them.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail as the test does")]

mod amounts;
mod columns;
mod dates;
mod formats;
mod parquet;
mod tags;
mod threads;

use std::io::Cursor;

use roster_bills::{Bill, BillError, Settings};

/// Each charge as `amount|currency|time|labels`, or the first error.
fn charges(bill: Result<Bill, BillError>) -> Result<Vec<String>, String> {
    let mut lines = Vec::new();
    for batch in bill.map_err(|error| error.to_string())? {
        lines.extend(batch.map_err(|error| error.to_string())?.charges().map(|charge| {
            let at = charge.at.map(|at| at.naive_utc().to_string()).unwrap_or_default();
            format!(
                "{}|{}|{at}|{}",
                charge.amount,
                charge.currency,
                Vec::from_iter(charge.labels()).join("+")
            )
        }));
    }
    Ok(lines)
}

fn read_with(bytes: impl AsRef<[u8]>, change: impl FnOnce(&mut Settings)) -> Result<Vec<String>, String> {
    let mut settings = Settings::default();
    change(&mut settings);
    charges(Bill::from_reader(Cursor::new(bytes.as_ref().to_vec()), &settings))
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
