//! Telling people what happened: the summary of a period, and the alert after a bad sync.

mod digest;
mod message;
mod moves;
mod summary;
mod wording;

pub use digest::Digest;
pub use message::{Notice, Undelivered};
pub(crate) use moves::tell_apart;
pub use wording::Wording;
