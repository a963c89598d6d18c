//! The executable, run as an operator would run it.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail as the test does")]

/// Makes two tests of each function that takes a database: one on SQLite, and one on a MySQL server.
macro_rules! on_each_database {
    ($($case:ident),+ $(,)?) => {
        mod sqlite {
            $(#[test] fn $case() { super::$case(roster_testkit::Database::sqlite()) })+
        }
        mod mysql {
            $(#[test] #[ignore = "needs a MySQL server"] fn $case() { super::$case(roster_testkit::Database::mysql()) })+
        }
    };
}

mod files;
mod interruptions;
mod operating;
mod product;
mod questions;
mod recipes;
mod resolving;
mod settings;
mod sources;
mod status;
mod summaries;
mod syncing;
