//! Looking at a database that may be down.

use std::time::Duration;

use roster_core::{BoxError, causes};
use tokio::time::timeout;

/// How often the database is looked at, which is how another process's work is noticed.
pub(crate) const GLANCE_INTERVAL: Duration = Duration::from_secs(1);

/// A database that does not answer a glance within this time counts as down.
const GLANCE_TIME: Duration = Duration::from_secs(10);

pub(crate) async fn in_time<T>(glance: impl Future<Output = Result<T, BoxError>>) -> Result<T, BoxError> {
    timeout(GLANCE_TIME, glance).await.map_err(|_| "the database does not answer")?
}

/// Logs each cause once, and when it has passed.
pub(crate) struct Trouble {
    subject: &'static str,
    cause: Option<String>,
}

impl Trouble {
    pub(crate) fn with(subject: &'static str) -> Self {
        Self { subject, cause: None }
    }

    pub(crate) fn note<T>(&mut self, result: &Result<T, BoxError>) {
        let cause = result.as_ref().err().map(|error| causes(error.as_ref()));
        match &cause {
            _ if cause == self.cause => {}
            Some(cause) => tracing::warn!("Could not load {}, and will keep trying: {cause}", self.subject),
            None => tracing::info!("Loaded {}", self.subject),
        }
        self.cause = cause;
    }
}
