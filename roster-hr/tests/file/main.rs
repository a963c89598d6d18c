//! The file source, through its public API.
#![cfg(feature = "file")]
#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod columns;
mod dates;
mod fixtures;
mod properties;
mod references;
mod rows;
mod support;
mod text;
mod workbooks;
