//! What a bill does not say of itself.

use std::num::NonZeroUsize;
use std::str::FromStr;

use roster_core::InvalidSetting;
use roster_table::TableSettings;
use roster_table::dates::DateFormat;

/// How to read a bill. The default suits FOCUS, AWS and Azure.
///
/// A column is named by its header. One that is spelt exactly so beats one that differs in case.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// Where the owner's label is, best first: a column, or `tag:KEY` (`--owner`).
    ///
    /// With none it is `tag:owner`, or the column `owner` in a table that has no tags.
    pub owners: Vec<String>,
    /// The column of amounts (`--amount`).
    pub amount: Option<String>,
    /// The column of dates (`--date`).
    pub date: Option<String>,
    /// The column of currencies, or a code such as `USD` for every row (`--currency`).
    pub currency: Option<String>,
    /// How to read `03/04/2026`, if the first rows do not show it (`--date-format`).
    pub date_format: Option<DateFormat>,
    /// How to read `1,234`, if the first rows do not show it (`--decimal`).
    pub decimal_mark: Option<DecimalMark>,
    /// The encoding and the sheet.
    pub table: TableSettings,
    /// How many threads read at once, if not one for each core. The result is the same with any number.
    pub threads: Option<NonZeroUsize>,
}

/// What stands before the decimals of an amount. It is parsed from `point` or `comma`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    /// `1,234.5`.
    Point,
    /// `1.234,5`.
    Comma,
}

impl FromStr for DecimalMark {
    type Err = InvalidSetting;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "point" | "dot" | "." => Ok(Self::Point),
            "comma" | "," => Ok(Self::Comma),
            _ => Err(InvalidSetting("give point (1,234.5) or comma (1.234,5)".into())),
        }
    }
}
