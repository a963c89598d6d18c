//! Roster's store for SQLite.
