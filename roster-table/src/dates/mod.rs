//! The dates of a table, and whether their day or their month comes first.

mod column;
mod format;

pub use column::{Date, DateProblem, Dates};
pub use format::{DateFormat, Epoch};
pub use roster_core::DateOrder as Order;
