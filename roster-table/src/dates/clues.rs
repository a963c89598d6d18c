//! What a column's dates tell about the order of their day and month.

use std::fmt;

use super::{Order, Written};
use crate::text::quoted;

/// The few dates of a column that bear on its order, however many it has. The order is never guessed.
#[derive(Clone, Debug, Default)]
pub struct Clues {
    /// For each of [`Order::ALL`], the first date that cannot be read so.
    misfits: [Option<Sample>; 3],
    /// The first date that is another day with the month first than with the day first.
    ambiguous: Option<Sample>,
}

/// A date, and where it is.
#[derive(Clone, Debug)]
pub struct Sample {
    /// The line of its row.
    pub line: u64,
    text: String,
}

/// Why the dates do not tell their order.
#[derive(Clone, Debug, thiserror::Error)]
pub enum OrderError {
    /// Several orders fit them all.
    #[error(
        "{0} can be read in more than one way, and no other date settles it; \
         give `--date-format dmy`, `mdy` or `ymd`"
    )]
    Ambiguous(Sample),
    /// No order fits them all.
    #[error(
        "{0} has its day and month in another order than {1} on line {line}; \
         correct one of them, or give `--date-format dmy`, `mdy` or `ymd`",
        line = .1.line
    )]
    Mixed(Sample, Sample),
}

impl Clues {
    /// Takes note of a date that was parsed with no order given.
    pub fn add(&mut self, line: u64, text: &str, written: &Written) {
        let sample = || Sample { line, text: text.to_owned() };
        for order in Order::ALL.into_iter().filter(|&order| written.day(order).is_none()) {
            self.misfits[order as usize].get_or_insert_with(sample);
        }
        if written.day(Order::Dmy) != written.day(Order::Mdy) {
            self.ambiguous.get_or_insert_with(sample);
        }
    }

    /// Whether the order matters to any date.
    pub fn needs_order(&self) -> bool {
        self.ambiguous.is_some() || self.misfits.iter().any(Option::is_some)
    }

    /// An order that gives every date its one possible day.
    pub fn order(&self) -> Result<Order, OrderError> {
        // Year first is never chosen unasked, so it fits only where the other two fit as well.
        match (&self.misfits, &self.ambiguous) {
            ([Some(one), Some(other), _], _) => {
                let (first, last) = if one.line <= other.line { (one, other) } else { (other, one) };
                Err(OrderError::Mixed(last.clone(), first.clone()))
            }
            ([None, None, _], Some(sample)) => Err(OrderError::Ambiguous(sample.clone())),
            ([None, ..], _) => Ok(Order::Dmy),
            ([Some(_), None, _], _) => Ok(Order::Mdy),
        }
    }
}

impl OrderError {
    /// The line of the date that the message starts with.
    pub fn line(&self) -> u64 {
        let (Self::Ambiguous(sample) | Self::Mixed(sample, _)) = self;
        sample.line
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&quoted(&self.text))
    }
}
