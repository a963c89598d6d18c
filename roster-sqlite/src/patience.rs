//! How long SQLite waits for a lock, and how it is told that nobody wants its answer any more.

use std::num::NonZeroU32;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use diesel::SqliteConnection;
use diesel::result::{DatabaseErrorKind, Error};
use diesel::sqlite::{BusyDecision, ProgressDecision};
use roster_core::{BoxError, StoreError};
use roster_sql::{Fault, LOCK_WAIT, failed};

/// A writer that waits for readers keeps all new readers out, so it does not wait long.
const WAIT_FOR_READERS: Duration = Duration::from_secs(10);

const PAUSE_BETWEEN_TRIES: Duration = Duration::from_millis(10);

/// So many of SQLite's instructions take about a millisecond.
const INSTRUCTIONS_BETWEEN_CHECKS: NonZeroU32 = NonZeroU32::new(100_000).expect("not zero");

/// Shared between a connection's owner and the thread that does its work.
#[derive(Default)]
pub(crate) struct Patience {
    /// In all. SQLite's own timeout would start afresh for each page that it fails to write.
    waited: Mutex<Duration>,
    /// Once other writers are locked out, only readers can be in the way.
    has_turn: AtomicBool,
    is_abandoned: AtomicBool,
}

impl Patience {
    pub(crate) fn govern(self: Arc<Self>, connection: &mut SqliteConnection) {
        let patience = Arc::clone(&self);
        connection.on_busy(move |_| patience.wait());
        connection.on_progress(INSTRUCTIONS_BETWEEN_CHECKS, move || {
            if self.is_abandoned.load(Relaxed) {
                ProgressDecision::Interrupt
            } else {
                ProgressDecision::Continue
            }
        });
    }

    pub(crate) fn has_turn(&self) -> bool {
        self.has_turn.load(Relaxed)
    }

    pub(crate) fn set_turn(&self, has_turn: bool) {
        self.has_turn.store(has_turn, Relaxed);
        *self.waited() = Duration::ZERO;
    }

    pub(crate) fn abandon(&self) {
        self.is_abandoned.store(true, Relaxed);
    }

    /// Says why SQLite failed, and who was in the way if anybody was.
    pub(crate) fn explain(&self, error: BoxError) -> Fault {
        // diesel passes on SQLite's words, and not its error number.
        let words = error.to_string();
        if let Some(Error::DatabaseError(DatabaseErrorKind::UniqueViolation, _)) = error.downcast_ref() {
            return Fault::duplicate(error);
        } else if words.starts_with("no such ") {
            return Fault::Missing(error);
        } else if !words.ends_with("database is locked") {
            return Fault::Database(error);
        }
        if !self.has_turn() {
            return Fault::Final(StoreError::Busy);
        }
        Fault::Final(failed("write the roster")(format!(
            "another program was still reading the file after {} seconds; end its transaction, or run \
             PRAGMA journal_mode = WAL on the file once, so that readers never block a write",
            WAIT_FOR_READERS.as_secs()
        )))
    }

    fn wait(&self) -> BusyDecision {
        let limit = if self.has_turn() { WAIT_FOR_READERS } else { LOCK_WAIT };
        if self.is_abandoned.load(Relaxed) || *self.waited() >= limit {
            return BusyDecision::GiveUp;
        }
        std::thread::sleep(PAUSE_BETWEEN_TRIES);
        *self.waited() += PAUSE_BETWEEN_TRIES;
        BusyDecision::Retry
    }

    fn waited(&self) -> MutexGuard<'_, Duration> {
        self.waited.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
