//! The ways of writing a date that the text alone does not tell apart.

use std::fmt;
use std::str::FromStr;

use roster_core::InvalidSetting;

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
    /// The order that it names.
    #[doc(hidden)]
    pub fn order(self) -> Option<Order> {
        match self {
            Self::DayFirst => Some(Order::Dmy),
            Self::MonthFirst => Some(Order::Mdy),
            Self::YearFirst => Some(Order::Ymd),
            Self::Excel => None,
        }
    }

    /// Where its day numbers start.
    #[doc(hidden)]
    pub fn epoch(self) -> Option<Epoch> {
        (self == Self::Excel).then_some(Epoch::From1900)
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

/// The order of a date's three numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Day, month, year.
    Dmy,
    /// Month, day, year.
    Mdy,
    /// Year, month, day.
    Ymd,
}

impl Order {
    /// Each of them.
    pub const ALL: [Self; 3] = [Self::Dmy, Self::Mdy, Self::Ymd];
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Dmy => "day, month, year",
            Self::Mdy => "month, day, year",
            Self::Ymd => "year, month, day",
        })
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
