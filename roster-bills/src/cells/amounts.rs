//! Amounts as clouds and people write them: `1.5E-7`, `1.234,56 €` or `($1,200.00)`.

use roster_core::costs::{Amount, InvalidAmount};

use super::currencies::{codes_of, is_code, is_currency};
use super::{Cell, Row, narrow};
use crate::header::Column;
use crate::{BillError, DecimalMark};

/// What may stand between thousands, apart from a point or a comma.
const GAPS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];
const MINUS: [char; 4] = ['-', '−', '–', '－'];

/// The amounts of one file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Amounts {
    /// `None` if nothing has shown it, so that only amounts with one meaning can be read.
    pub(crate) mark: Option<DecimalMark>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Problem {
    #[error(transparent)]
    Invalid(#[from] InvalidAmount),
    #[error("may have decimals or thousands; give `--decimal point` or `--decimal comma`")]
    Ambiguous,
    #[error("has another decimal mark than the other amounts; correct it, or see `--decimal`")]
    OtherMark,
}

impl Amounts {
    /// The amount in a row's cell, unless that is blank.
    #[inline]
    pub(crate) fn of(self, column: &Column, row: &impl Row) -> Result<Option<Amount>, BillError> {
        Ok(self.with_unit(column, row)?.map(|(amount, _)| amount))
    }

    /// The same, with the currency that is written beside it, or that its format in a workbook shows.
    #[inline]
    pub(crate) fn with_unit(
        self,
        column: &Column,
        row: &impl Row,
    ) -> Result<Option<(Amount, Option<String>)>, BillError> {
        let text = match column.cell(row) {
            Cell::Number(amount) => return Ok(Some((amount, None))),
            cell => narrow(cell.text()),
        };
        if text.is_empty() {
            return Ok(None);
        }
        let (amount, unit) = self.read(&text).map_err(|problem| column.fault(row, problem))?;
        let shown = || row.unit(column.position).filter(|unit| is_currency(unit));
        Ok(Some((amount, Some(unit).filter(|unit| !unit.is_empty()).or_else(shown).map(str::to_owned))))
    }

    /// The amount, and the currency written beside it, if any.
    pub(crate) fn read(self, text: &str) -> Result<(Amount, &str), Problem> {
        if self.mark == Some(DecimalMark::Point)
            && let Ok(amount) = text.parse()
        {
            return Ok((amount, ""));
        }
        let written = Written::new(text).ok_or(InvalidAmount::NotANumber)?;
        let [point, comma] = [DecimalMark::Point, DecimalMark::Comma].map(|mark| written.value(mark));
        let amount = match (self.mark, point, comma) {
            (Some(DecimalMark::Point), Ok(amount), _) | (Some(DecimalMark::Comma), _, Ok(amount)) => amount,
            (_, Err(InvalidAmount::NotANumber), Err(error))
            | (_, Err(error @ InvalidAmount::TooManyDigits), _)
            | (_, _, Err(error @ InvalidAmount::TooManyDigits)) => return Err(error.into()),
            (Some(_), ..) => return Err(Problem::OtherMark),
            (None, Ok(one), Ok(other)) if one != other => return Err(Problem::Ambiguous),
            (None, Ok(amount), _) | (None, _, Ok(amount)) => amount,
            (None, Err(error), _) => return Err(error.into()),
        };
        Ok((amount, written.currency))
    }
}

/// The decimal mark, if the amount can be read with only one.
pub(crate) fn mark_shown_by(text: &str) -> Option<DecimalMark> {
    let written = Written::new(text)?;
    match (written.value(DecimalMark::Point), written.value(DecimalMark::Comma)) {
        (Ok(_), Err(_)) => Some(DecimalMark::Point),
        (Err(_), Ok(_)) => Some(DecimalMark::Comma),
        _ => None,
    }
}

/// An amount with its sign and currency taken off.
struct Written<'a> {
    number: &'a str,
    is_negative: bool,
    currency: &'a str,
}

impl<'a> Written<'a> {
    fn new(text: &'a str) -> Option<Self> {
        // An apostrophe is how a cell is kept from being a formula.
        let text = text.strip_prefix('\'').unwrap_or(text);
        let start = text.find(|c: char| c.is_ascii_digit() || c == '.' || c == ',')?;
        let end = text.rfind(|c: char| c.is_ascii_digit()).filter(|&last| last >= start)? + 1;
        let (before, after) = (&text[..start], &text[end..]);

        let is_sign = |c: char| MINUS.contains(&c) || "+()".contains(c);
        let signs: Vec<_> =
            before.chars().chain(['0']).chain(after.chars()).filter(|&c| c == '0' || is_sign(c)).collect();
        let is_negative = match signs[..] {
            ['0'] | ['+', '0'] => false,
            ['(', '0', ')'] => true,
            [minus, '0'] | ['0', minus] if MINUS.contains(&minus) => true,
            _ => return None,
        };
        let currency =
            match [before, after].map(|side| side.trim_matches(|c: char| c.is_whitespace() || is_sign(c))) {
                ["", ""] => "",
                [only, ""] | ["", only] if is_code(only) || codes_of(only) != only => only,
                _ => return None,
            };
        Some(Self { number: &text[start..end], is_negative, currency })
    }

    fn value(&self, mark: DecimalMark) -> Result<Amount, InvalidAmount> {
        let (mark, other) = if mark == DecimalMark::Point { ('.', ',') } else { (',', '.') };
        let (whole, decimals) = self.number.split_once(mark).unwrap_or((self.number, ""));
        let groups: Vec<_> = whole.split(|c| c == other || GAPS.contains(&c)).collect();
        let has_two_kinds_of_gap = whole.contains(other) && whole.contains(GAPS);
        if has_two_kinds_of_gap || !are_thousands(&groups) {
            return Err(InvalidAmount::NotANumber);
        }
        let point = if decimals.is_empty() { "" } else { "." };
        let size: Amount = format!("{}{point}{decimals}", groups.concat()).parse()?;
        Ok(if self.is_negative { -size } else { size })
    }
}

/// Whether the digits are grouped as in `1,234,567` or India's `12,34,567`, or not at all.
fn are_thousands(groups: &[&str]) -> bool {
    let [first, middle @ .., last] = groups else { return true };
    let all_have = |digits: usize| first.len() <= digits && middle.iter().all(|group| group.len() == digits);
    first.starts_with(|c| matches!(c, '1'..='9'))
        && groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()))
        && last.len() == 3
        && (all_have(3) || all_have(2))
}
