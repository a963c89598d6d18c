//! Stored bills, rules, budgets and closed months: the port that keeps them, and how they change.

mod adding;
mod bill;
mod budgeting;
mod closing;
mod draft;
mod envelope;
mod folios;
mod forecasting;
mod guard;
mod index;
mod intake;
mod keeper;
mod moves;
mod port;
mod reading;
mod review;
mod scrub;
mod scrubber;
mod shelf;
mod sources;

pub use self::adding::{Added, Outcome};
pub use self::budgeting::BudgetEntry;
pub use self::index::{BillEntry, ClosedSheet, Index, MonthEntry, StoredBill, Volume};
pub use self::intake::{Intake, Replaced};
pub use self::keeper::Bookkeeper;
pub use self::moves::Move;
pub use self::port::{Books, ClosedCost};
pub use self::reading::Costs;
pub use self::review::{Review, Tie};
