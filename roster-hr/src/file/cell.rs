//! What a cell says, without the marks that spreadsheets and exports leave on it.

use roster_table::text::trim;

use super::field::Field;

/// How exports write "nothing". Taken as text, `N/A` would be two departments.
const BLANK_MARKS: [&str; 10] = ["\\N", "N/A", "n/a", "-", "--", "–", "—", "/", "无", "暂无"];

/// The same in words, which can also be somebody's name.
const BLANK_WORDS: [&str; 5] = ["NULL", "null", "None", "NaN", "NaT"];

/// What people type for a missing e-mail or login. Elsewhere `NA` may be North America.
const NO_ACCOUNT: [&str; 3] = ["NA", "TBD", "TBA"];

const ERRORS: [&str; 10] =
    ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell<'a> {
    Blank,
    /// A formula that failed, or a value too wide for its column (`####`).
    Error(&'a str),
    Text(&'a str),
}

impl<'a> Cell<'a> {
    pub(super) fn read(field: Field, raw: &'a str) -> Self {
        let text = unquote(raw);
        if text.is_empty() || is_placeholder(field, text) {
            Self::Blank
        } else if ERRORS.contains(&text) || text.bytes().all(|byte| byte == b'#') {
            Self::Error(text)
        } else if matches!(field, Field::Id | Field::EmployeeNo | Field::Manager) {
            // Data frames write 1001 as 1001.0 as soon as its column has a gap.
            Self::Text(text.strip_suffix(".0").filter(|whole| is_digits(whole)).unwrap_or(text))
        } else {
            Self::Text(text)
        }
    }

    pub(super) fn text(self) -> Option<&'a str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Blank | Self::Error(_) => None,
        }
    }
}

fn is_placeholder(field: Field, text: &str) -> bool {
    match field {
        Field::Name | Field::FirstName | Field::LastName | Field::EnName => BLANK_MARKS.contains(&text),
        Field::Email | Field::Github => BLANK_MARKS
            .iter()
            .chain(&BLANK_WORDS)
            .chain(&NO_ACCOUNT)
            .any(|word| word.eq_ignore_ascii_case(text)),
        _ => BLANK_MARKS.contains(&text) || BLANK_WORDS.contains(&text),
    }
}

/// Whether the text is like `1.10101E+17`, as a spreadsheet writes a long number whose end it has lost.
pub(super) fn is_rounded(text: &str) -> bool {
    text.split_once(['E', 'e']).is_some_and(|(mantissa, exponent)| {
        mantissa.split(['.', ',']).all(is_digits) && exponent.strip_prefix('+').is_some_and(is_digits)
    })
}

/// Text pasted from a web page has no-break spaces, which look the same and which no search finds.
pub(super) fn with_plain_spaces(text: &str) -> String {
    text.replace(['\u{a0}', '\u{202f}'], " ")
}

/// Exports write `="007"` to keep the zeros, and CSV leaves the quotes on a cell that starts with a space.
fn unquote(raw: &str) -> &str {
    let text = trim(raw);
    let quoted = text.strip_prefix('=').or(raw.starts_with(' ').then_some(text));
    let inner = quoted.and_then(|quoted| quoted.strip_prefix('"')?.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).map_or(text, trim)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
