//! How far the stored tables, or a source, can be trusted.

mod census;
mod check;
mod health;
mod reconcile;

pub use census::Census;
pub use check::{Problem, Rule, check};
pub use health::{Headcount, Health, SourceHealth, health};
pub use reconcile::{Disagreement, DisagreementKind, Reconciliation, reconcile};
