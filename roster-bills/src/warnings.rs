//! What a header shows to be missing from the sums.

use roster_table::text::{quoted, word};

use crate::columns::Header;
use crate::layout::{Columns, Currency};
use crate::{Settings, headers};

/// Each is the rest of a sentence that starts with the file's name.
pub(crate) fn of(columns: &Columns, settings: &Settings) -> Vec<String> {
    let unread = |stems: &[&str]| {
        let is_about = |header: &str| stems.iter().any(|stem| word(header).contains(&word(stem)));
        let mut headers = columns.header.iter().enumerate();
        let found =
            headers.find(|&(at, header)| is_about(header) && columns.positions().all(|read| read != at));
        found.map(|(_, header)| quoted(header))
    };
    let mut warnings = Vec::new();
    if columns.labels.is_empty() {
        warnings
            .push("has no column for the owner's tag, so none of it has an owner (see --owner)".to_owned());
    }
    if let (None, Some(header)) = (columns.date, unread(headers::ABOUT_DATES)) {
        warnings.push(format!("is charged as of today, since its column {header} was not read (see --date)"));
    }
    if matches!(&columns.currency, Currency::Always(code) if code.is_empty())
        && let Some(header) = unread(headers::ABOUT_CURRENCIES)
    {
        warnings.push(format!("may mix currencies, since its column {header} was not read (see --currency)"));
    }
    if settings.amount.is_none() && Header::new(&columns.header).has_any(headers::CREDITS) {
        warnings.push("has a column of credits, which is not in the sums (see --amount)".to_owned());
    }
    warnings
}
