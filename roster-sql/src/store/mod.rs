//! The store that every driver gets.

mod ledger;
mod migrate;
mod read;
mod write;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use roster_core::StoreError;
use tokio::runtime::{self, Handle};

use crate::{Driver, Fault, Session};

/// Well short of the time after which the server, or a firewall on the way, drops an idle connection.
const LONGEST_IDLE: Duration = Duration::from_secs(60);

/// A roster in the database that `D` reaches.
///
/// A call that succeeds leaves its connection for the next. A call that fails or is dropped takes its
/// connection with it, and so its lock and its transaction too.
#[derive(Clone)]
pub struct SqlStore<D> {
    driver: D,
    idle: Arc<Mutex<Option<Idle>>>,
}

struct Idle {
    session: Box<dyn Session>,
    since: Instant,
    /// A socket is served only by the runtime that opened it, which may have stopped.
    runtime: runtime::Id,
}

/// A connection in use.
struct Lease {
    session: Box<dyn Session>,
    is_reused: bool,
}

impl<D: Driver> SqlStore<D> {
    /// Nothing is connected to yet.
    pub fn new(driver: D) -> Self {
        Self { driver, idle: Arc::default() }
    }

    /// Where the database is.
    pub fn driver(&self) -> &D {
        &self.driver
    }

    async fn lease(&self) -> Result<Lease, StoreError> {
        let is_usable =
            |idle: &Idle| idle.since.elapsed() < LONGEST_IDLE && idle.runtime == Handle::current().id();
        let idle = self.idle().take().filter(is_usable);
        Ok(match idle {
            Some(Idle { session, .. }) => Lease { session, is_reused: true },
            None => Lease { session: self.driver.connect().await?, is_reused: false },
        })
    }

    fn keep(&self, session: Box<dyn Session>) {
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
    fn may_be_stale(&self, fault: &Fault) -> bool {
        self.is_reused && matches!(fault, Fault::Database(_))
    }
}

/// Makes a store of a tuple struct whose one field is an [`SqlStore`].
#[macro_export]
macro_rules! impl_store {
    ($store:ident) => {
        const _: () = {
            use std::fmt;

            use async_trait::async_trait;
            use roster_core::*;

            #[async_trait]
            impl Reader for $store {
                async fn roster(&self) -> Result<Roster, StoreError> {
                    self.0.roster().await
                }

                async fn people(&self, source: Option<&str>) -> Result<Vec<Person>, StoreError> {
                    self.0.people(source).await
                }

                async fn history(&self, source: &str, id: &PersonId) -> Result<Vec<FieldChange>, StoreError> {
                    self.0.history(source, id).await
                }

                async fn events(&self, filter: EventFilter) -> Result<Vec<Event>, StoreError> {
                    self.0.events(filter).await
                }

                async fn runs(&self, filter: RunFilter) -> Result<Vec<Run>, StoreError> {
                    self.0.runs(filter).await
                }

                fn ledger(&self) -> Option<&dyn ledger::Ledger> {
                    self.0.ledger()
                }
            }

            #[async_trait]
            impl Store for $store {
                async fn apply(&self, plan: &Plan, run: &Run) -> Result<(), StoreError> {
                    self.0.apply(plan, run).await
                }

                async fn record(&self, run: &Run) -> Result<(), StoreError> {
                    self.0.record(run).await
                }
            }

            /// Shows where the database is, and never a password.
            impl fmt::Display for $store {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    fmt::Display::fmt(self.0.driver(), f)
                }
            }

            impl fmt::Debug for $store {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    f.debug_tuple(stringify!($store)).field(&format_args!("{self}")).finish()
                }
            }
        };
    };
}
