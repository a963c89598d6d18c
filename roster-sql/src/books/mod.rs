//! The books: stored bills, rules, budgets and closed months.

mod port;
mod rows;
mod schema;
