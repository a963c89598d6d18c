//! Fake servers and scratch databases for roster's own tests.

mod server;

pub use server::Server;
