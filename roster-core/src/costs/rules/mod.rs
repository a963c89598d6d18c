//! The rules that give a charge its owner or its team.

mod condition;
mod matcher;
mod names;
mod read;
mod rule;
mod set;
mod stale;
mod write;

pub use self::condition::{Condition, InvalidCondition};
pub(super) use self::matcher::Matcher;
pub(crate) use self::names::find_person;
pub use self::names::{NotOne, find_team};
pub use self::rule::Rule;
pub(super) use self::rule::{Gives, Split};
pub use self::set::Rules;
