//! How far the stored tables can be trusted.

mod check;
mod code_owner;
mod health;
mod reconcile;

pub use check::{Problem, Rule, check};
pub use code_owner::CodeOwner;
pub use health::{Headcount, Health, SourceHealth, health};
pub use reconcile::{Disagreement, DisagreementKind, Reconciliation, reconcile};
