//! The ways of writing a date that the text alone does not tell apart.

use std::fmt;
use std::str::FromStr;

use roster_core::{DateOrder, InvalidSetting};

use crate::text::word;

/// How to read a date such as `03/04/2021`. Those that can be read in one way only are not affected.
///
/// It is parsed from `dmy`, `mdy`, `ymd` or `excel`, or from a pattern such as `DD/MM/YYYY` or `%d.%m.%Y`, of
/// which only the order counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DateFormat {
    /// `14/03/2021`.
    DayFirst,
    /// `03/14/2021`.
    MonthFirst,
    /// `21/03/14`, which is never read this way unasked.
    YearFirst,
    /// `44269`: days as Excel counts them, from 1900.
    Excel,
}

impl DateFormat {
    pub(super) fn order(self) -> Option<DateOrder> {
        match self {
            Self::DayFirst => Some(DateOrder::Dmy),
            Self::MonthFirst => Some(DateOrder::Mdy),
            Self::YearFirst => Some(DateOrder::Ymd),
            Self::Excel => None,
        }
    }
}

impl fmt::Display for DateFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::DayFirst => "dmy",
            Self::MonthFirst => "mdy",
            Self::YearFirst => "ymd",
            Self::Excel => "excel",
        })
    }
}

impl FromStr for DateFormat {
    type Err = InvalidSetting;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let name = word(text);
        let mut letters: Vec<_> = name.chars().collect();
        letters.dedup();
        match (name.as_str(), &letters[..]) {
            ("dayfirst", _) | (_, ['d', 'm', 'y', ..]) => Ok(Self::DayFirst),
            ("monthfirst", _) | (_, ['m', 'd', 'y', ..]) => Ok(Self::MonthFirst),
            ("yearfirst", _) | (_, ['y', 'm', 'd', ..]) => Ok(Self::YearFirst),
            ("excel", _) => Ok(Self::Excel),
            _ => Err(InvalidSetting(
                "give dmy (14/03/2021), mdy (03/14/2021), ymd (21/03/14) or excel (44269)".into(),
            )),
        }
    }
}

/// Where a spreadsheet starts counting days.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Epoch {
    /// The usual system.
    From1900,
    /// That of old Macs.
    From1904,
}
