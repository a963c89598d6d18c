//! The questions that people keep a roster for.

mod hierarchy;
mod history;
mod lookup;
mod order;
mod pairing;
mod resolver;

pub use hierarchy::Branch;
pub use history::{Moment, Subject};
pub use order::name_order;
pub(crate) use pairing::{Pair, pair_up};
pub use resolver::{MatchKind, Resolution, Resolver};
