//! The questions that people keep a roster for.

mod hierarchy;
mod history;
mod lookup;
mod order;
mod pairing;
mod resolver;
mod rows;

pub use hierarchy::Branch;
pub(crate) use history::Tenure;
pub use history::{Moment, Subject};
pub(crate) use lookup::row_id;
pub use order::name_order;
pub use pairing::PairedBy;
pub(crate) use pairing::{Directory, Pair, differ, follow_links, pair_up, sharing_a_number};
pub use resolver::{Resolution, Resolver};
