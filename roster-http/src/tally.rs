//! Counting what calls bring, for a progress bar.

use std::sync::{Mutex, PoisonError};

use roster_core::Progress;

/// A count that concurrent calls add to. Each change is reported.
pub struct Tally<'a> {
    progress: Mutex<Progress>,
    report: &'a (dyn Fn(Progress) + Send + Sync),
}

impl<'a> Tally<'a> {
    pub(crate) fn new(unit: &'static str, report: &'a (dyn Fn(Progress) + Send + Sync)) -> Self {
        Self { progress: Mutex::new(Progress { unit, done: 0, total: None }), report }
    }

    /// So many more are there to be read.
    pub fn found(&self, more: usize) {
        self.change(|progress| *progress.total.get_or_insert(0) += more);
    }

    /// So many more have been read.
    pub fn read(&self, more: usize) {
        self.change(|progress| progress.done += more);
    }

    fn change(&self, change: impl FnOnce(&mut Progress)) {
        let mut progress = self.progress.lock().unwrap_or_else(PoisonError::into_inner);
        change(&mut progress);
        (self.report)(*progress);
    }
}
