//! The one rule for who owns a label. The timeline, a roster's resolver and the commands all ask it.

mod answer;
mod known;
mod lead;
mod trace;

pub use answer::{Answer, MatchKind, Place, Verdict};
pub(crate) use known::Owners;
pub use trace::Trace;
