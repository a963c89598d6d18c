//! Fake servers and scratch databases for roster's own tests.

pub mod lark;
mod server;

pub use server::Server;
