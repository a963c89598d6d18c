//! Dates as people write them, and settling whether the day or the month comes first.

mod clues;
mod format;
mod written;

pub use clues::{Clues, OrderError, Sample};
pub use format::{DateFormat, Epoch, Order};
pub use written::Written;
