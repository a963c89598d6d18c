//! Standard output and standard error. Nothing else in the program writes to either.

mod json;
pub(crate) mod overwriting;
mod page;

use std::io::{self, Write};

use anyhow::{Context, Result};
use roster_core::{Event, EventKind, Time, printable};
pub(crate) use roster_views::inert;

pub(crate) use self::json::{json_line, print_json, print_python_json};
pub(crate) use self::page::Page;

/// Writes a result. A reader that has gone, as `head` does, is no error.
pub(crate) fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    unless_closed(stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()))
}

/// Writes a result of one line.
pub(crate) fn print_line(text: impl std::fmt::Display) -> Result<()> {
    let mut page = Page::default();
    page.line(text);
    page.print()
}

pub(crate) fn unless_closed(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        _ => written.context("could not write the output"),
    }
}

/// Writes to standard error. If even that fails, there is nowhere left to say so.
pub(crate) fn remark(text: &str) {
    let mut stderr = io::stderr().lock();
    text.lines().try_for_each(|line| writeln!(stderr, "{}", printable(line))).ok();
}

/// Such as `1 person` or `3 people`.
pub(crate) fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

pub(crate) fn people(number: usize) -> String {
    count(number, "person", "people")
}

/// Such as `3 of 4 (75%)`. It rounds down, so that 100% means all.
pub(crate) fn share(part: usize, whole: usize) -> String {
    format!("{part} of {whole} ({}%)", (part * 100).checked_div(whole).unwrap_or(0))
}

pub(crate) fn or_dash(value: &Option<impl ToString>) -> String {
    value.as_ref().map_or("-".to_owned(), ToString::to_string)
}

/// The time in UTC, to the minute.
pub(crate) fn minute(time: Time) -> String {
    time.format("%Y-%m-%d %H:%M").to_string()
}

/// The group of a hire or a leave, or both `groups_of_move`.
pub(crate) fn group_or_move(event: &Event, groups_of_move: [Option<String>; 2]) -> String {
    match event.event_type {
        EventKind::GroupChange => old_and_new(&groups_of_move[0], &groups_of_move[1]),
        _ => or_dash(&event.group_name),
    }
}

pub(crate) fn old_and_new(old: &Option<String>, new: &Option<String>) -> String {
    let [old, new] = [old, new].map(|value| value.as_deref().unwrap_or("(none)"));
    format!("{old} -> {new}")
}
