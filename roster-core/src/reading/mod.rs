//! What the roster answers: owners, teams and managers on any date, and audits of the tables.

pub(crate) mod audit;
pub(crate) mod notice;
pub(crate) mod query;
pub(crate) mod timeline;
