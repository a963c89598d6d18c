//! What the stores that talk to a server share: URLs, deadlines and waiting for the lock.

mod deadlines;
mod turn;
mod url;

pub use self::deadlines::Deadlines;
pub use self::turn::Waiting;
pub use self::url::{Address, unusable};
