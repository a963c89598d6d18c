//! What the stores that talk to a server share: URLs, deadlines and waiting for the lock.

mod connection;
mod deadlines;
mod url;

pub use self::connection::Remote;
pub use self::deadlines::Deadlines;
pub use self::url::{Address, unusable};
