//! The file source, through its public API.
#![cfg(feature = "file")]
#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod columns;
mod dates;
mod departments;
mod exports;
mod fixtures;
mod ids;
mod leavers;
mod memory;
mod properties;
mod references;
mod requests;
mod rows;
mod support;
mod text;
mod workbooks;
