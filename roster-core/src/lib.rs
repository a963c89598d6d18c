//! The rules and ports that keep a company's people and departments in SQL.
#![allow(dead_code, unused_imports)]

mod model;
mod ports;

pub use model::*;
pub use ports::*;
