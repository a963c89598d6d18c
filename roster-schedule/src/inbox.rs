//! The hints that have yet to be acted on.

use std::collections::{BTreeSet, VecDeque};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use roster_core::{Hint, RecordId};
use tokio::sync::Notify;
use tokio::time::{Instant, sleep, timeout_at};

/// One edit often makes several events, which are better read and written together.
const GATHERING: Duration = Duration::from_millis(300);
/// A read may trail its event, so each record is read once more this much later.
const SECOND_LOOK: Duration = Duration::from_secs(10);
/// More records than this are a reorganisation, of which some events may well be lost.
const LARGE_BURST: usize = 500;

#[derive(Default)]
pub(crate) struct Inbox {
    pending: Mutex<Pending>,
    arrival: Notify,
}

#[derive(Default)]
struct Pending {
    wants_everything: bool,
    announced: BTreeSet<RecordId>,
    /// The earliest first.
    second_looks: VecDeque<(Instant, BTreeSet<RecordId>)>,
}

/// What to read next.
pub(crate) enum Errand {
    Everything,
    Announced(BTreeSet<RecordId>),
    SecondLook(BTreeSet<RecordId>),
}

impl Inbox {
    pub(crate) fn add(&self, hint: Hint) {
        let mut pending = self.pending();
        match hint {
            Hint::Disconnected(_) => {}
            Hint::Changed(id) if pending.announced.len() < LARGE_BURST || pending.announced.contains(&id) => {
                pending.announced.insert(id);
            }
            _ => pending.wants_everything = true,
        }
        self.arrival.notify_one();
    }

    /// Waits for a hint of any kind.
    pub(crate) async fn arrival(&self) {
        self.arrival.notified().await;
    }

    /// Waits until there is something to read. Nothing is lost if the future is dropped.
    pub(crate) async fn next(&self) -> Errand {
        loop {
            let (has_news, second_look) = {
                let pending = self.pending();
                (
                    pending.wants_everything || !pending.announced.is_empty(),
                    pending.second_looks.front().map(|(due, _)| *due),
                )
            };
            // A second look that is due goes first, or a steady stream of events would pile them up.
            if let Some((_, ids)) =
                self.pending().second_looks.pop_front_if(|(due, _)| *due <= Instant::now())
            {
                return Errand::SecondLook(ids);
            }
            if has_news {
                sleep(GATHERING).await;
                return self.take();
            }
            match second_look {
                Some(due) => _ = timeout_at(due, self.arrival()).await,
                None => self.arrival().await,
            }
        }
    }

    /// A whole fetch is about to start, and stands in for every read that is due.
    pub(crate) fn clear(&self) {
        self.pending().second_looks.retain(|(due, _)| *due > Instant::now());
        self.take();
    }

    fn take(&self) -> Errand {
        let mut pending = self.pending();
        let ids = std::mem::take(&mut pending.announced);
        if !ids.is_empty() {
            pending.second_looks.push_back((Instant::now() + SECOND_LOOK, ids.clone()));
        }
        if std::mem::take(&mut pending.wants_everything) {
            Errand::Everything
        } else {
            Errand::Announced(ids)
        }
    }

    fn pending(&self) -> MutexGuard<'_, Pending> {
        self.pending.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
