//! Why a sync did not happen.

use std::error::Error;

use crate::{Refusal, Report, SourceError, StoreError};

/// Why [`sync`](crate::sync()) or [`preview`](crate::preview) stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SyncError {
    /// The fetch failed, and nothing was changed.
    #[error("the fetch failed")]
    Source(#[from] SourceError),
    /// The store failed. It holds the old roster, or the new one if only the commit's reply was lost.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The guard refused the plan, and nothing was changed.
    #[error("{refusal}")]
    #[non_exhaustive]
    Refused {
        /// The guard's reasons.
        refusal: Refusal,
        /// What the sync would have done.
        report: Box<Report>,
    },
    /// Another source drives this roster.
    #[error("this roster is driven by the source `{driver}`, so `{name}` cannot drive it too")]
    #[non_exhaustive]
    NotDriving {
        /// The source that was to be synced.
        name: String,
        /// The source whose ids the roster holds.
        driver: String,
    },
    /// The source drives this roster, which a people-only sync would leave behind.
    #[error("the source `{name}` drives this roster, so it cannot be synced for its people only")]
    #[non_exhaustive]
    Driving {
        /// The source that was to be synced.
        name: String,
    },
    /// The source's name cannot be stored.
    #[error("{name:?} cannot name a source: use 1 to 64 letters, digits, `-`, `_` or `.`")]
    #[non_exhaustive]
    InvalidName {
        /// The name that was given.
        name: String,
    },
    /// The options contradict each other or what is stored. Nothing was changed, or logged.
    #[error("{problem}")]
    #[non_exhaustive]
    InvalidOption {
        /// What is wrong, and what to do.
        problem: String,
    },
}

impl SyncError {
    pub(crate) fn invalid(problem: String) -> Self {
        Self::InvalidOption { problem }
    }

    /// The error and its causes.
    pub(super) fn for_the_log(&self) -> String {
        let chain = std::iter::successors(Some(self as &dyn Error), |&error| error.source());
        chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
    }
}
