//! Months, runs of months, and the periods that budgets are set for.

use std::fmt;
use std::str::FromStr;

use chrono::{Datelike, NaiveDate};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A month of the calendar in UTC. Its text form is such as `2026-03`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Month {
    first_day: NaiveDate,
}

/// A run of months. Its text form is `2026-03` or `2026-01..2026-03`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Months {
    /// The first of them.
    pub first: Month,
    /// The last of them.
    pub last: Month,
}

/// What a budget is set for. Its text form is `2026`, `2026-Q1` or `2026-03`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Period {
    first: Month,
    length: u32,
}

/// Text that is no [`Month`], [`Months`] or [`Period`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is no {wanted}")]
pub struct InvalidPeriod {
    text: String,
    wanted: &'static str,
}

impl Month {
    /// The month of this `number`, from 1, in a year of four digits.
    pub fn new(year: i32, number: u32) -> Option<Self> {
        let first_day = NaiveDate::from_ymd_opt(year, number, 1)?;
        (1000..=9999).contains(&year).then_some(Self { first_day })
    }

    /// The month that `day` is in.
    pub fn of(day: NaiveDate) -> Self {
        Self { first_day: day.with_day(1).unwrap_or(day) }
    }

    /// Its first day.
    pub fn first_day(self) -> NaiveDate {
        self.first_day
    }

    /// Its last day.
    pub fn last_day(self) -> NaiveDate {
        self.first_day.with_day(self.days()).unwrap_or(self.first_day)
    }

    /// How many days it has.
    pub fn days(self) -> u32 {
        self.first_day.num_days_in_month().into()
    }

    /// The month after it.
    #[must_use]
    pub fn next(self) -> Self {
        self.last_day().succ_opt().map_or(self, Self::of)
    }

    /// The month before it.
    #[must_use]
    pub fn previous(self) -> Self {
        self.first_day.pred_opt().map_or(self, Self::of)
    }
}

impl Months {
    /// Each of them, in order.
    pub fn iter(self) -> impl Iterator<Item = Month> {
        let after = |&month: &Month| Some(month.next()).filter(|&next| next > month);
        std::iter::successors(Some(self.first), after).take_while(move |&month| month <= self.last)
    }

    /// Whether `month` is one of them.
    pub fn contains(self, month: Month) -> bool {
        (self.first..=self.last).contains(&month)
    }
}

impl Period {
    /// A year of four digits.
    pub fn year(year: i32) -> Option<Self> {
        Some(Self { first: Month::new(year, 1)?, length: 12 })
    }

    /// The quarter of this `number`, from 1.
    pub fn quarter(year: i32, number: u32) -> Option<Self> {
        Some(Self { first: Month::new(year, number.checked_mul(3)?.checked_sub(2)?)?, length: 3 })
    }

    /// The months that it has.
    pub fn months(self) -> Months {
        Months { first: self.first, last: (1..self.length).fold(self.first, |month, _| month.next()) }
    }
}

impl From<Month> for Months {
    fn from(month: Month) -> Self {
        Self { first: month, last: month }
    }
}

impl From<Month> for Period {
    fn from(month: Month) -> Self {
        Self { first: month, length: 1 }
    }
}

impl FromStr for Month {
    type Err = InvalidPeriod;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = |(year, number): (&str, &str)| Self::new(year.parse().ok()?, number.parse().ok()?);
        text.trim().split_once('-').and_then(read).ok_or_else(|| invalid(text, "month such as 2026-03"))
    }
}

impl FromStr for Months {
    type Err = InvalidPeriod;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        let months = Self { first: first.parse()?, last: last.parse()? };
        let is_in_order = months.first <= months.last;
        is_in_order
            .then_some(months)
            .ok_or_else(|| invalid(text, "run of months, since it ends before it begins"))
    }
}

impl FromStr for Period {
    type Err = InvalidPeriod;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = |text: &str| match text.split_once("-Q") {
            Some((year, number)) => Self::quarter(year.parse().ok()?, number.parse().ok()?),
            None => text.parse().map_or_else(|_| text.parse::<Month>().ok().map(Self::from), Self::year),
        };
        read(&text.trim().to_uppercase())
            .ok_or_else(|| invalid(text, "period such as 2026, 2026-Q1 or 2026-03"))
    }
}

fn invalid(text: &str, wanted: &'static str) -> InvalidPeriod {
    InvalidPeriod { text: text.to_owned(), wanted }
}

impl fmt::Display for Month {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}-{:02}", self.first_day.year(), self.first_day.month())
    }
}

impl fmt::Debug for Month {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Months {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, last } = self;
        if first == last { first.fmt(f) } else { write!(f, "{first}..{last}") }
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let day = self.first.first_day;
        match self.length {
            12 => day.year().fmt(f),
            3 => write!(f, "{}-Q{}", day.year(), day.quarter()),
            _ => self.first.fmt(f),
        }
    }
}

macro_rules! as_text {
    ($($name:ty),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
            }
        }
    )*};
}

as_text!(Month, Period);
