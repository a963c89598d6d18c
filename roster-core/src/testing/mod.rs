//! Support for tests: a company that is easy to change, and the suites that stores must pass.
//!
//! Everything here panics when something unexpected happens, as a test should.

pub mod conformance;
pub mod ledger_conformance;
mod scenario;
mod spans;

pub use scenario::{Scenario, generated_company};
