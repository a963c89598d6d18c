//! Comparing and quoting what people type.

use roster_core::JoinKey;

/// What a workbook's formula reads as, if no result was saved with it. Taken as blank, a cost would vanish.
pub const UNCALCULATED: &str = "#UNCALCULATED!";

/// Reduces a header or status to its letters and digits, so that `Employee #` equals `employee_no`.
pub fn word(text: &str) -> String {
    let mut letters = text.replace('#', "no");
    letters.retain(char::is_alphanumeric);
    if letters.is_empty() {
        // A tick or a dash is a word of its own.
        return trim(text).to_owned();
    }
    JoinKey::new(&letters).as_str().to_owned()
}

/// The [`word`]s of a list that is separated by commas.
pub fn words(list: &str) -> impl Iterator<Item = String> {
    list.split(',').map(word).filter(|word| !word.is_empty())
}

/// Drops spaces from both ends, and the padding and invisible marks that exports leave there.
pub fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\0' | '\u{1a}' | '\u{200b}' | '\u{feff}'))
}

/// A full-width digit, letter or sign, as Chinese and Japanese keyboards type them, in ASCII.
pub fn half_width(c: char) -> char {
    match c {
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        _ => c,
    }
}

/// Quotes the file's text for a message, on one short line.
pub fn quoted(text: &str) -> String {
    const MOST: usize = 60;
    let text = trim(text);
    let shown: String = text.chars().take(MOST).map(|c| if c.is_control() { ' ' } else { c }).collect();
    let more = if text.chars().nth(MOST).is_some() { "…" } else { "" };
    format!("\"{shown}{more}\"")
}

/// Quotes the first few items, and counts the rest.
pub fn quoted_list(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const MOST: usize = 30;
    let mut items = items.into_iter();
    let shown = items.by_ref().take(MOST).map(|item| quoted(item.as_ref())).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        rest => format!("{shown} and {rest} more"),
    }
}
