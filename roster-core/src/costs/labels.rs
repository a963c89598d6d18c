//! Answers for the labels of many rows.

use foldhash::HashMap;

use crate::{Answer, Time, Timeline};

/// When the labels that are remembered take about this much memory, they are forgotten.
const MOST_BYTES: usize = 24 << 20;

/// Each answer that a label ever has, with the time from which it holds.
type Answers = Box<[(Time, Answer)]>;

/// Resolves row after row, and traces each distinct label only once.
#[derive(Debug)]
pub struct Labels<'t> {
    timeline: &'t Timeline,
    answers: HashMap<Box<str>, Answers>,
    bytes: usize,
}

impl<'t> Labels<'t> {
    /// Starts with no label known.
    pub fn new(timeline: &'t Timeline) -> Self {
        Self { timeline, answers: HashMap::default(), bytes: 0 }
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
        let time = self.timeline.instant(at);
        let pick = |answers: &Answers| {
            answers
                .iter()
                .rfind(|(from, _)| *from <= time)
                .map_or_else(Answer::default, |&(_, answer)| answer)
        };
        if let Some(answers) = self.answers.get(label) {
            return pick(answers);
        }
        if self.bytes > MOST_BYTES {
            self.answers.clear();
            self.bytes = 0;
        }
        let answers = self.timeline.trace(label).answers();
        // A hash table is up to twice as large as its entries.
        self.bytes += label.len() + size_of_val(&*answers) + 2 * size_of::<(Box<str>, Answers)>();
        pick(self.answers.entry(label.into()).or_insert(answers))
    }
}
