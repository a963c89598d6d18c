//! Periods as people write them: `2026`, `Q1 2026`, `Mar 2026`, or a month that a spreadsheet made a date of.

use chrono::Datelike;
use roster_core::costs::{Month, Period};
use roster_table::dates::{DateFormat, Dates, Epoch};

use crate::cells::{months, narrow};

/// The error is a clause that follows the text.
pub(super) fn read(text: &str, epoch: Option<Epoch>) -> Result<Period, &'static str> {
    let text = narrow(text.into()).to_lowercase();
    // A day number in text counts from 1900, and one from 1904 would be no month's first day.
    let epoch = epoch.or(Some(Epoch::From1900));
    let orders = [DateFormat::DayFirst, DateFormat::MonthFirst];
    let dates: Vec<_> =
        orders.into_iter().filter_map(|order| Dates::new(Some(order), epoch).read(&text).ok()).collect();
    match dates.iter().find(|date| date.day.day() == 1) {
        // Of `01/03/2026` read in both orders, only one is a month's first day.
        Some(date) => Ok(Month::of(date.day).into()),
        None if dates.is_empty() => in_words(&text).ok_or("is no period such as 2026, 2026-Q1 or 2026-03"),
        None => Err("is a day, and not the first of a month; write the period like 2026, 2026-Q1 or 2026-03"),
    }
}

fn in_words(text: &str) -> Option<Period> {
    let text = text.trim_end_matches(".0").replace('第', "q").replace("quarter", "q");
    let runs = text.as_bytes().chunk_by(|a, b| {
        (a.is_ascii_digit(), a.is_ascii_alphabetic()) == (b.is_ascii_digit(), b.is_ascii_alphabetic())
    });
    let parts: Vec<_> = runs
        .filter(|run| run[0].is_ascii_alphanumeric())
        .filter_map(|run| str::from_utf8(run).ok())
        .collect();
    // Any other word, such as 上半年, would change the meaning.
    if text.contains(|c: char| c.is_alphabetic() && !c.is_ascii() && !"年月份度季".contains(c)) {
        return None;
    }
    match parts[..] {
        [whole] if whole.len() == 4 && !text.contains('季') => Period::year(year(whole)?),
        [number @ ("1" | "2" | "3" | "4"), "q", of] | ["q", number, of] | [of, "q", number] => {
            Period::quarter(year(of)?, number.parse().ok()?)
        }
        [of, number] if text.contains('季') => Period::quarter(year(of)?, number.parse().ok()?),
        // Excel saves a month as `Mar-26`.
        [name, of] if name.len() > 2 && name.starts_with(char::is_alphabetic) => {
            months::read(&format!("{} {}", if name == "sept" { "sep" } else { name }, year(of)?))
                .map(Period::from)
        }
        _ => months::read(&text).map(Period::from),
    }
}

fn year(digits: &str) -> Option<i32> {
    let year = digits.parse::<i32>().ok()? + if digits.len() == 2 { 2000 } else { 0 };
    (2000..2100).contains(&year).then_some(year)
}
