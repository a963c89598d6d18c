//! The traits that adapters implement.

mod identity;
mod live;
mod notifier;
mod progress;
mod source;
mod store;

pub use identity::{Identity, IdentityProvider, SignInAttempt, SignInError};
pub use live::{Hint, LiveSource};
pub use notifier::{Message, Notifier, NotifyError};
pub use progress::Progress;
pub use source::{Loss, Request, Source, SourceError};
pub use store::{EventFilter, Reader, RunFilter, Store, StoreError};

/// The cause of an adapter's error, with the adapter's own types hidden.
pub type BoxError = Box<dyn std::error::Error + Send + Sync>;
