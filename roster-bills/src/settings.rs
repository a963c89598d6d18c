//! What a bill does not say of itself.

use std::num::NonZeroUsize;
use std::str::FromStr;

use roster_core::InvalidSetting;
use roster_core::costs::Field;
use roster_table::TableSettings;
use roster_table::dates::DateFormat;

use crate::cells::strip_prefix;

/// How to read a bill. The default suits the clouds' own.
///
/// A column is named by its header. One that is spelt exactly so beats one that differs in case.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// What each charge's item has to hold.
    pub wanted: Wanted,
    /// Where the owner's label is, best first: a column, or `tag:KEY` (`--owner`). Each arrives as one of
    /// [`owner_tags`](Self::owner_tags).
    pub owners: Vec<String>,
    /// The column of amounts (`--amount`).
    pub amount: Option<String>,
    /// The column of dates, or `none` to read no dates (`--date`).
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
    /// Whether to add files that repeat each other (`--force`).
    pub force: bool,
}

/// What each charge's item has to hold. The less it is, the faster a bill is read. The default is `tag:owner`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// Every field and tag, and the bill's name.
    All,
    /// At least these. The bill's name is left empty.
    Only(Vec<Field>),
}

impl Settings {
    /// The tags that hold what [`owners`](Self::owners) names, in its order.
    pub fn owner_tags(&self) -> Vec<Field> {
        self.owners.iter().map(|owner| Field::tag(strip_prefix(owner, "tag:").unwrap_or(owner))).collect()
    }
}

impl Default for Wanted {
    fn default() -> Self {
        Self::Only(vec![Field::tag("owner")])
    }
}

impl Wanted {
    pub(crate) fn has(&self, field: &Field) -> bool {
        match self {
            Self::All => true,
            Self::Only(fields) => fields.contains(field),
        }
    }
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
