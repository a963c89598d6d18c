//! What a cell says, without the marks that spreadsheets and exports leave on it.

use std::borrow::Cow;

use html_escape::decode_html_entities;
use roster_table::text::{UNCALCULATED, trim};

use super::field::Field;

/// How exports write "nothing". Taken as text, `N/A` would be two departments.
const BLANK_MARKS: [&str; 12] =
    ["\\N", "N/A", "n/a", "-", "--", "–", "—", "/", "无", "暂无", "NO_MANAGER", "(null)"];

/// The same in words, which can also be somebody's name.
const BLANK_WORDS: [&str; 5] = ["NULL", "null", "None", "NaN", "NaT"];

/// What people type for a missing e-mail or login. Elsewhere `NA` may be North America.
const NO_ACCOUNT: [&str; 3] = ["NA", "TBD", "TBA"];

const ERRORS: [&str; 10] =
    ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!"];

/// The digits of a number that a spreadsheet keeps.
pub(super) const KEPT_DIGITS: usize = 15;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Cell<'a> {
    Blank,
    /// The value was lost on its way, in the manner that this clause gives.
    Lost(&'static str),
    Text(Cow<'a, str>),
}

impl<'a> Cell<'a> {
    pub(super) fn read(field: Field, raw: &'a str) -> Self {
        let text = unquote(raw);
        // An id stays as it is written, since rosters already know people by it.
        if field != Field::Id && text.contains('&') && text.contains(';') {
            // Text that went through two web pages is escaped twice.
            let decoded = decode_html_entities(&decode_html_entities(text)).into_owned();
            return match Cell::of(field, trim(&decoded)) {
                Cell::Text(text) => Self::Text(text.into_owned().into()),
                Cell::Lost(how) => Self::Lost(how),
                Cell::Blank => Self::Blank,
            };
        }
        Self::of(field, text)
    }

    fn of(field: Field, text: &'a str) -> Self {
        let is_key = matches!(
            field,
            Field::Id | Field::EmployeeNo | Field::AccountId | Field::DepartmentId | Field::Manager
        );
        if text.is_empty() || is_placeholder(field, text) {
            Self::Blank
        } else if ERRORS.contains(&text) || text.bytes().all(|byte| byte == b'#') {
            Self::Lost("is a spreadsheet's error")
        } else if text == UNCALCULATED {
            Self::Lost("is a formula with no saved result; open the workbook in a spreadsheet, and save it")
        } else if is_type_name(text) {
            Self::Lost("is the name of a type, which a script wrote in place of a list or an object")
        } else if is_key && is_rounded(text) {
            Self::Lost("was rounded by a spreadsheet")
        } else if is_key && let Some(whole) = whole_number(text) {
            Self::Text(whole)
        } else {
            Self::Text(from_hex(text).map_or_else(|| with_plain_spaces(text), Cow::from))
        }
    }

    pub(super) fn text(self) -> Option<Cow<'a, str>> {
        match self {
            Self::Text(text) => Some(text),
            Self::Blank | Self::Lost(_) => None,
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

/// Whether the text is like `System.Object[]`, as PowerShell writes what is neither text nor a number.
fn is_type_name(text: &str) -> bool {
    let Some(rest) = text.strip_prefix("System.").or_else(|| text.strip_prefix("Microsoft.")) else {
        return text == "[object Object]";
    };
    let name = rest.split(['[', '`']).next().unwrap_or_default();
    !name.contains([' ', '@', '/']) && (rest.ends_with(']') || name.contains('.') || name == "Object")
}

/// Whether the text is like `1.10101E+17`, as a spreadsheet writes a long number whose end it has lost.
pub(super) fn is_rounded(text: &str) -> bool {
    scientific(text).is_some() && whole_number(text).is_none()
}

/// Reads `1001.0`, as a data frame writes a column that has a gap, and `1.001E+03` if it shows every digit.
pub(super) fn whole_number(text: &str) -> Option<Cow<'_, str>> {
    match scientific(text) {
        Some((digits, length)) => (digits.len() == length && length <= KEPT_DIGITS).then(|| digits.into()),
        None => text.strip_suffix(".0").filter(|whole| is_digits(whole)).map(Cow::from),
    }
}

/// The digits that `1.001E+03` shows, and how many the number has.
fn scientific(text: &str) -> Option<(String, usize)> {
    let (mantissa, exponent) = text.split_once(['E', 'e'])?;
    let exponent = exponent.strip_prefix('+').filter(|_| mantissa.split(['.', ',']).all(is_digits))?;
    let before_point = mantissa.find(['.', ',']).unwrap_or(mantissa.len());
    Some((mantissa.replace(['.', ','], ""), before_point + usize::from(exponent.parse::<u16>().ok()?)))
}

/// `csvde` writes text beyond ASCII as `X'5a6fc3ab'`. It writes a GUID so too, which is no text and stays as it is.
fn from_hex(text: &str) -> Option<String> {
    let digits = text.strip_prefix("X'")?.strip_suffix('\'')?;
    let byte = |at| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok();
    let text = String::from_utf8((0..digits.len()).step_by(2).map(byte).collect::<Option<_>>()?).ok()?;
    (!text.contains(char::is_control)).then_some(text)
}

/// Text pasted from a web page has no-break spaces, which look the same and which no search finds.
fn with_plain_spaces(text: &str) -> Cow<'_, str> {
    const SPACES: [char; 2] = ['\u{a0}', '\u{202f}'];
    if text.contains(SPACES) { text.replace(SPACES, " ").into() } else { text.into() }
}

/// Exports write `="007"` to keep the zeros.
fn unquote(raw: &str) -> &str {
    let text = trim(raw);
    let inner = text.strip_prefix("=\"").and_then(|quoted| quoted.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).map_or(text, trim)
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
