//! The ports [`Reader`](roster_core::Reader) and [`Store`](roster_core::Store), in SQL.

mod load;
mod migrate;
mod reader;
mod rename;
mod writer;
mod writes;
