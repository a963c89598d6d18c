//! Reading the parts of a file on several threads, with the results in the file's order.
//!
//! So the caller sees the same batches and the same first error, however many threads there are.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;

use crate::cells::Row;
use crate::rows::RowReader;
use crate::rows::worker::Worker;
use crate::{Batch, BillError, Settings};

/// How many batches of one part may wait for the caller: a usual row group of Parquet, so that its thread need
/// not wait for those before it. It bounds memory, since as many parts wait as there are threads.
const BATCHES_AHEAD: usize = 64;

type Batches = Box<dyn Iterator<Item = Result<Batch, BillError>> + Send>;

/// A file whose threads have started.
pub(crate) struct Reading {
    pub(crate) batches: Batches,
    pub(crate) has_tags: bool,
}

/// How a file is to be read.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub(super) settings: &'a Settings,
    /// Whether other files are read too, which it must not repeat.
    pub(super) is_compared: bool,
}

impl Job<'_> {
    pub(super) fn reader(self, header: &[String]) -> Result<RowReader, BillError> {
        RowReader::new(header, self.settings, self.is_compared)
    }

    /// As many as the settings say, or one for each core up to `most`.
    pub(super) fn threads(self, most: usize) -> usize {
        let cores = || thread::available_parallelism().map_or(1, |cores| cores.get().min(most));
        self.settings.threads.map_or_else(cores, Into::into)
    }
}

/// Where the rows of one part go.
pub(super) struct Output<'o, 'r> {
    worker: &'o mut Worker<'r>,
    sender: &'o Sender,
}

type Sender = SyncSender<Result<Batch, BillError>>;

impl Output<'_, '_> {
    #[inline]
    pub(super) fn add(&mut self, row: &impl Row) -> Result<(), BillError> {
        self.worker.read(row)
    }

    /// Sends the rows so far, and says whether anybody still wants more.
    pub(super) fn send(&mut self) -> bool {
        self.sender.send(Ok(self.worker.take_batch())).is_ok()
    }
}

fn attempt<T>(sender: &Sender, work: impl FnOnce() -> Result<T, BillError>) -> Option<T> {
    without_panic(work).map_err(|error| sender.send(Err(error))).ok()
}

/// A decoder may panic on a damaged file, and a thread that ended unnoticed would leave its rows out of the sums.
pub(super) fn without_panic<T>(work: impl FnOnce() -> Result<T, BillError>) -> Result<T, BillError> {
    let panicked = |_| Err(io::Error::other("it could not be decoded, so it may be damaged").into());
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(panicked)
}

/// A `take` that first gives the part which was read ahead.
pub(super) fn after<Part>(
    first: Part,
    mut take: impl FnMut(&mut Part) -> Result<bool, BillError>,
) -> impl FnMut(&mut Part) -> Result<bool, BillError> {
    let mut first = Some(first);
    move |part| match first.take() {
        Some(first) => {
            *part = first;
            Ok(true)
        }
        None => take(part),
    }
}

/// Starts the threads, which end when the result is dropped.
///
/// They take turns at `take`, which fills the thread's own part and says whether there was one. Then they
/// `read` their parts at the same time.
pub(super) fn start<Part: Default>(
    threads: usize,
    reader: RowReader,
    take: impl FnMut(&mut Part) -> Result<bool, BillError> + Send + 'static,
    read: impl Fn(&Part, &mut Output<'_, '_>) -> Result<(), BillError> + Send + Sync + 'static,
) -> io::Result<Reading> {
    let has_tags = reader.has_tags();
    let (queue, parts) = sync_channel(threads);
    let shared = Arc::new((Mutex::new(Some((take, queue))), read, reader));
    for _ in 0..threads {
        let shared = Arc::clone(&shared);
        thread::Builder::new().name("bill".to_owned()).spawn(move || {
            let (turn, read, reader) = &*shared;
            let (mut part, mut worker) = (Part::default(), Worker::new(reader, threads));
            while let Ok(mut turn) = turn.lock()
                && let Some((take, queue)) = &mut *turn
            {
                let (sender, batches) = sync_channel(BATCHES_AHEAD);
                if queue.send(batches).is_err() || attempt(&sender, || take(&mut part)) != Some(true) {
                    *turn = None;
                    return;
                }
                drop(turn);
                let mut output = Output { worker: &mut worker, sender: &sender };
                attempt(&sender, || read(&part, &mut output).map(|()| output.send()));
            }
        })?;
    }
    Ok(Reading { batches: Box::new(parts.into_iter().flatten()), has_tags })
}
