//! The traits that adapters implement.

mod notifier;
mod source;

pub use notifier::{Message, Notifier, NotifyError};
pub use source::{Loss, Source, SourceError};

/// The cause of an adapter's error, with the adapter's own types hidden.
pub type BoxError = Box<dyn std::error::Error + Send + Sync>;
