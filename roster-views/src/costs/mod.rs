//! Cost in words and in CSV, for the commands and the pages alike.

mod csv;
mod money;
mod story;
mod suggested;

pub use self::csv::as_csv;
pub use self::money::{in_currency, money, month_name, percent, signed};
pub use self::story::{part_name, reason_name, story};
pub(crate) use self::suggested::evidence;
pub use self::suggested::suggested_rules;

/// The rows in one download or one answer of the server. Shared cost by team and resource could make millions.
pub const MOST_ROWS: usize = 100_000;
