//! The JSON views, the metrics and the pages, which roster's commands and its server share.
//!
//! **This crate is internal to roster.** Its API may change in any release, so do not depend on it. The JSON
//! that it gives is another matter: a released key stays.
//!
//! The comments on a view's fields are also their descriptions in the server's OpenAPI document.

pub mod chart;
pub mod costs;
mod frame;
mod metrics;
pub mod pages;
mod profile;
mod resolved;
mod spreadsheet;
mod standing;
mod tree;

pub use frame::{Notice, Page, Section, Site};
pub use metrics::metrics;
pub use profile::{Profile, SHOWN_ATTRIBUTE, find_people};
pub use resolved::Resolved;
pub use spreadsheet::inert;
pub use standing::Standing;
pub use tree::TreeRow;
