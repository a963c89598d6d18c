//! Answers for the labels of many rows.

use foldhash::HashMap;

use crate::{Answer, Time, Timeline, Trace};

/// When the labels that are remembered take about this much memory, they are forgotten.
const MOST_BYTES: usize = 24 << 20;

/// Resolves row after row, and traces each distinct label only once.
#[derive(Debug)]
pub struct Labels<'t> {
    timeline: &'t Timeline,
    traces: HashMap<Box<str>, Trace<'t>>,
    bytes: usize,
}

impl<'t> Labels<'t> {
    /// Starts with no label known.
    pub fn new(timeline: &'t Timeline) -> Self {
        Self { timeline, traces: HashMap::default(), bytes: 0 }
    }

    /// The first of a row's `labels` that has an owner at that time, or today, with its answer.
    ///
    /// If none has, it is the first that is not blank: the one for which an alias would be added.
    pub fn resolve<'l>(
        &mut self,
        labels: impl IntoIterator<Item = &'l str>,
        at: Option<Time>,
    ) -> (&'l str, Answer) {
        let mut first = None;
        for label in labels.into_iter().filter(|label| !label.is_empty()) {
            let answer = self.answer(label, at);
            if answer.is_owned() {
                return (label, answer);
            }
            first.get_or_insert((label, answer));
        }
        first.unwrap_or(("", Answer::default()))
    }

    fn answer(&mut self, label: &str, at: Option<Time>) -> Answer {
        if let Some(trace) = self.traces.get(label) {
            return trace.at(at);
        }
        if self.bytes > MOST_BYTES {
            self.traces.clear();
            self.bytes = 0;
        }
        // A hash table is up to twice as large as its entries.
        self.bytes += label.len() + 2 * size_of::<(Box<str>, Trace<'_>)>();
        self.traces.entry(label.into()).or_insert(self.timeline.trace(label)).at(at)
    }
}
