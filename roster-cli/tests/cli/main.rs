//! The executable, run as an operator would run it.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail as the test does")]

/// Makes a test of each function that takes a database, for each kind of server.
macro_rules! on_each_server {
    ($($case:ident),+ $(,)?) => {
        mod mysql {
            $(#[test] #[ignore = "needs a MySQL server"] fn $case() { super::$case(roster_testkit::Database::mysql()) })+
        }
        mod postgres {
            $(#[test] #[ignore = "needs a PostgreSQL server"] fn $case() { super::$case(roster_testkit::Database::postgres()) })+
        }
    };
}

/// The same, and one on SQLite.
macro_rules! on_each_database {
    ($($case:ident),+ $(,)?) => {
        mod sqlite {
            $(#[test] fn $case() { super::$case(roster_testkit::Database::sqlite()) })+
        }
        on_each_server!($($case),+);
    };
}

mod bills;
mod books;
mod costs;
mod databases;
mod dates;
mod editing;
mod files;
mod following;
mod histories;
mod interruptions;
mod manual;
mod month_ends;
mod operating;
mod owners;
mod product;
mod questions;
mod recipes;
mod released;
mod resolving;
mod serving;
mod settings;
mod sources;
mod status;
mod summaries;
mod syncing;
