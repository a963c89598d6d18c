//! Reading the parts of a file on several threads, with the results in the file's order.
//!
//! So the caller sees the same batches and the same first error, however many threads there are.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;

use crate::{Batch, BillError};

/// How many batches of one part may wait for the caller. It bounds memory, since as many parts wait as there
/// are threads.
const BATCHES_AHEAD: usize = 16;

pub(crate) type Batches = Box<dyn Iterator<Item = Result<Batch, BillError>> + Send>;

/// Where the batches of one part go.
pub(crate) struct Output(SyncSender<Result<Batch, BillError>>);

impl Output {
    /// Says whether anybody still wants more.
    pub(crate) fn send(&self, batch: Batch) -> bool {
        self.0.send(Ok(batch)).is_ok()
    }

    fn attempt<T>(&self, work: impl FnOnce() -> Result<T, BillError>) -> Option<T> {
        without_panic(work).map_err(|error| self.0.send(Err(error))).ok()
    }
}

/// A decoder may panic on a damaged file, and a thread that ended unnoticed would leave its rows out of the sums.
pub(crate) fn without_panic<T>(work: impl FnOnce() -> Result<T, BillError>) -> Result<T, BillError> {
    let panicked = |_| Err(io::Error::other("it could not be decoded, so it may be damaged").into());
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(panicked)
}

/// Starts the threads, which end when the result is dropped.
///
/// They take turns at `take`, which fills the thread's own part and says whether there was one. Then they
/// `read` their parts at the same time.
pub(crate) fn start<Part: Default>(
    threads: usize,
    take: impl FnMut(&mut Part) -> Result<bool, BillError> + Send + 'static,
    read: impl Fn(&Part, &Output) -> Result<(), BillError> + Send + Sync + 'static,
) -> io::Result<Batches> {
    let (queue, parts) = sync_channel(threads);
    let shared = Arc::new((Mutex::new(Some((take, queue))), read));
    for _ in 0..threads {
        let shared = Arc::clone(&shared);
        thread::Builder::new().name("bill".to_owned()).spawn(move || {
            let (turn, read) = &*shared;
            let mut part = Part::default();
            while let Ok(mut turn) = turn.lock()
                && let Some((take, queue)) = &mut *turn
            {
                let (sender, batches) = sync_channel(BATCHES_AHEAD);
                let output = Output(sender);
                if queue.send(batches).is_err() || output.attempt(|| take(&mut part)) != Some(true) {
                    *turn = None;
                    return;
                }
                drop(turn);
                output.attempt(|| read(&part, &output));
            }
        })?;
    }
    Ok(Box::new(parts.into_iter().flatten()))
}
