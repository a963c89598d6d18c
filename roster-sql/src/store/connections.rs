//! The connection that a store keeps between calls.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use roster_core::StoreError;
use tokio::runtime::{self, Handle};

use crate::{Dialect, Driver, Fault, Session};

/// Well short of the time after which the server, or a firewall on the way, drops an idle connection.
const LONGEST_IDLE: Duration = Duration::from_secs(60);

/// A roster in the database that a [`Driver`] reaches.
///
/// A call that succeeds leaves its connection for the next. A call that fails or is dropped takes its
/// connection with it, and so its lock and its transaction too.
#[derive(Clone)]
pub struct SqlStore {
    pub(crate) driver: Arc<dyn Driver>,
    idle: Arc<Mutex<Option<Idle>>>,
}

struct Idle {
    session: Box<dyn Session>,
    since: Instant,
    /// A socket is served only by the runtime that opened it, which may have stopped.
    runtime: runtime::Id,
}

/// A connection in use.
pub(super) struct Lease {
    pub(super) session: Box<dyn Session>,
    is_reused: bool,
}

impl SqlStore {
    /// Nothing is connected to yet.
    pub fn new(driver: impl Driver + 'static) -> Self {
        Self { driver: Arc::new(driver), idle: Arc::default() }
    }

    pub(crate) fn dialect(&self) -> &'static Dialect {
        self.driver.dialect()
    }

    pub(super) async fn lease(&self) -> Result<Lease, StoreError> {
        let is_usable =
            |idle: &Idle| idle.since.elapsed() < LONGEST_IDLE && idle.runtime == Handle::current().id();
        let idle = self.idle().take().filter(is_usable);
        Ok(match idle {
            Some(Idle { session, .. }) => Lease { session, is_reused: true },
            None => Lease { session: self.driver.connect().await?, is_reused: false },
        })
    }

    pub(super) fn keep(&self, session: Box<dyn Session>) {
        if session.is_worth_keeping() {
            *self.idle() = Some(Idle { session, since: Instant::now(), runtime: Handle::current().id() });
        }
    }

    fn idle(&self) -> MutexGuard<'_, Option<Idle>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Lease {
    /// Whether the first thing asked of it may have failed only because it was closed while idle.
    pub(super) fn may_be_stale(&self, fault: &Fault) -> bool {
        self.is_reused && matches!(fault, Fault::Database(_))
    }
}

/// Shows where the database is, and never a password.
impl fmt::Display for SqlStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.driver.fmt(f)
    }
}

impl fmt::Debug for SqlStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SqlStore").field(&format_args!("{self}")).finish()
    }
}
