//! The JSON views and the chart, which roster's commands and its server share.
//!
//! **This crate is internal to roster.** Its API may change in any release, so do not depend on it. The JSON
//! that it gives is another matter: a released key stays.

pub mod chart;
mod profile;
mod standing;
mod tree;

pub use profile::Profile;
pub use standing::Standing;
pub use tree::TreeRow;
