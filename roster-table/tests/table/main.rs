//! The table reader, through its public API.
#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod limits;
mod packed;
mod text;
mod workbooks;

use std::io::Read;

use roster_table::{Table, TableError, TableSettings};

fn has_owner(cells: &[String]) -> bool {
    cells.iter().any(|cell| cell.trim().eq_ignore_ascii_case("owner"))
}

fn open<R: Read>(reader: R) -> Result<Table<R>, TableError> {
    Table::from_reader(reader, &TableSettings::default(), has_owner)
}

/// Each row as `line: cell|cell`.
fn rows(table: Table<impl Read>) -> Vec<String> {
    table.map(Result::unwrap).map(|row| format!("{}: {}", row.line, row.cells.join("|"))).collect()
}

#[track_caller]
fn assert_says(message: impl ToString, parts: &[&str]) {
    let message = message.to_string();
    for part in parts {
        assert!(message.contains(part), "{part:?} is not in: {message}");
    }
}
