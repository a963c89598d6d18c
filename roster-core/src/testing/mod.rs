//! Support for tests: a company that is easy to change, and the suite that stores must pass.
//!
//! Everything here panics when something unexpected happens, as a test should.

pub mod conformance;
mod scenario;

pub use scenario::{Scenario, generated_company};
