//! Waiting for the lock. If the server did the waiting, it would seem silent.

use std::time::{Duration, Instant};

use roster_core::StoreError;

use crate::{Fault, LOCK_WAIT};

const PAUSE_BETWEEN_TRIES: Duration = Duration::from_millis(100);

/// A writer's wait for its turn.
#[derive(Debug)]
pub struct Waiting(Instant);

impl Waiting {
    /// Begins before the first try.
    pub fn begin() -> Self {
        Self(Instant::now())
    }

    /// Pauses after a try that failed, or gives up once [`LOCK_WAIT`] has passed.
    pub async fn pause(&self) -> Result<(), Fault> {
        if self.0.elapsed() >= LOCK_WAIT {
            return Err(Fault::Final(StoreError::Busy));
        }
        tokio::time::sleep(PAUSE_BETWEEN_TRIES).await;
        Ok(())
    }
}
