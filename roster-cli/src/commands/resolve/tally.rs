//! The match rate and the commonest misses, in bounded memory.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use roster_core::{Answer, Timeline, Verdict};

use crate::output::{Page, share};

const MOST_TRACKED: usize = 10_000;
const MOST_SHOWN: usize = 10;
const LONGEST_LABEL: usize = 100;

pub(super) struct Tally<'t> {
    timeline: &'t Timeline,
    outcomes: BTreeMap<&'static str, usize>,
    matched: usize,
    misses: HashMap<String, Miss>,
    is_approximate: bool,
}

struct Miss {
    rows: usize,
    is_ambiguous: bool,
}

impl<'t> Tally<'t> {
    pub(super) fn new(timeline: &'t Timeline) -> Self {
        Self {
            timeline,
            outcomes: BTreeMap::new(),
            matched: 0,
            misses: HashMap::new(),
            is_approximate: false,
        }
    }

    pub(super) fn add(&mut self, label: &str, answer: Answer) {
        *self.outcomes.entry(answer.verdict.as_str()).or_default() += 1;
        if answer.is_owned() {
            self.matched += 1;
            return;
        }
        let label = label.trim().chars().take(LONGEST_LABEL).collect();
        self.misses
            .entry(label)
            .or_insert(Miss { rows: 0, is_ambiguous: answer.verdict == Verdict::Ambiguous })
            .rows += 1;
        // This is the Misra-Gries summary: taking one from every count forgets only the rare labels.
        if self.misses.len() > MOST_TRACKED {
            self.is_approximate = true;
            self.misses.retain(|_, miss| {
                miss.rows -= 1;
                miss.rows > 0
            });
        }
    }

    pub(super) fn page(&self) -> Page {
        let mut page = Page::default();
        let outcomes: Vec<_> =
            self.outcomes.iter().map(|(outcome, rows)| format!("{rows} {outcome}")).collect();
        let breakdown =
            if outcomes.is_empty() { "the table has no rows".to_owned() } else { outcomes.join(", ") };
        page.line(format_args!(
            "Rows matched: {}; {breakdown}",
            share(self.matched, self.outcomes.values().sum())
        ));

        let mut misses: Vec<_> = self.misses.iter().collect();
        misses.sort_unstable_by_key(|(label, miss)| (Reverse(miss.rows), *label));
        if !misses.is_empty() {
            page.line(if self.is_approximate {
                "Commonest misses, with at least these counts:"
            } else {
                "Commonest misses:"
            });
        }
        let row = |(label, miss): (&String, &Miss)| {
            [
                format!("{:>7}", miss.rows),
                if label.is_empty() { "(blank)".into() } else { label.clone() },
                if miss.is_ambiguous { fits(self.timeline, label) } else { String::new() },
            ]
        };
        page.table("", misses.into_iter().take(MOST_SHOWN).map(row));
        page
    }
}

/// Whom an ambiguous label fits.
pub(crate) fn fits(timeline: &Timeline, label: &str) -> String {
    let candidates = timeline.candidates(label);
    if candidates.len() < 2 {
        return "fitted several people".to_owned();
    }
    let rows = candidates.iter().take(5).filter_map(|&id| timeline.today().employee(id));
    let names: Vec<_> = rows.map(|row| row.email.as_deref().unwrap_or(&row.name)).collect();
    format!("fits {}: {}", candidates.len(), names.join(", "))
}
