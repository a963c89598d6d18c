//! The store that every driver gets: its connections, reads and transactions, whatever the tables.

mod connections;
mod read;
mod reading;
mod transaction;

pub use self::connections::SqlStore;
pub(crate) use self::read::Read;
pub(crate) use self::transaction::Transaction;
