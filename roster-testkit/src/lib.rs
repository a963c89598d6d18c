//! Fake servers and scratch databases for roster's own tests.

pub mod bamboohr;
mod database;
pub mod dingtalk;
pub mod directory;
pub mod entra;
pub mod github;
pub mod google;
mod hr;
pub mod lark;
pub mod okta;
mod relay;
mod server;
pub mod slack;
pub mod wecom;
pub mod workday;

pub use database::Database;
pub use hr::{Canned, FakeHr};
pub use relay::{Cut, Relay};
pub use server::Server;
