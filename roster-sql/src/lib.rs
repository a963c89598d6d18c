//! The tables, rows and queries that roster's SQL stores share.
