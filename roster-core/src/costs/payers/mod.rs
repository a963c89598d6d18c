//! Who pays on a given day: the timeline's answers, in the form that lines keep.

mod findings;
mod lookup;
mod organisation;
mod payer;
mod team_names;

pub(super) use self::findings::{Findings, Subject};
pub(super) use self::lookup::Lookup;
pub use self::payer::{Detail, Who};
pub(super) use self::payer::{Payer, PayerId};
