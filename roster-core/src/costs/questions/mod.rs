//! The questions about cost. Each sums the same lines.

mod bridge;
mod budgets;
mod ending;
mod explain;
mod orphans;
mod question;
mod report;
mod suggest;
mod tally;

pub use self::bridge::{Bridge, Reason, Step, StepPart};
pub use self::budgets::{Budget, BudgetState};
pub(super) use self::budgets::{Pace, Spending};
pub(super) use self::ending::Ending;
pub(super) use self::explain::explain;
pub(super) use self::orphans::orphans;
pub use self::orphans::{Orphan, OrphanedResource};
pub use self::question::{By, Filter, InvalidQuestion, Key, Question};
pub use self::report::{CostReport, Total, UnownedLabel};
pub(super) use self::report::{report, report_up_to};
pub(super) use self::suggest::suggest;
pub use self::suggest::{Evidence, Suggestion};
pub use self::tally::CostRow;
pub(super) use self::tally::tally;
