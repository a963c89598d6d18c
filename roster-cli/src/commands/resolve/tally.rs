//! The match rate and the commonest misses, in bounded memory.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use roster_core::Resolution;

use super::cells::outcome;
use crate::output::{Page, share};

const MOST_TRACKED: usize = 10_000;
const MOST_SHOWN: usize = 10;
const LONGEST_LABEL: usize = 100;

#[derive(Default)]
pub(super) struct Tally {
    outcomes: BTreeMap<&'static str, usize>,
    matched: usize,
    misses: HashMap<String, Miss>,
    is_approximate: bool,
}

struct Miss {
    rows: usize,
    why: String,
}

impl Tally {
    pub(super) fn add(&mut self, label: &str, resolution: &Resolution<'_>) {
        *self.outcomes.entry(outcome(resolution)).or_default() += 1;
        if resolution.employee().is_some() {
            self.matched += 1;
            return;
        }
        let label = label.trim().chars().take(LONGEST_LABEL).collect();
        self.misses.entry(label).or_insert_with(|| Miss { rows: 0, why: why(resolution) }).rows += 1;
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
                miss.why.clone(),
            ]
        };
        page.table("", misses.into_iter().take(MOST_SHOWN).map(row));
        page
    }
}

fn why(resolution: &Resolution<'_>) -> String {
    let Resolution::Ambiguous(candidates, _) = resolution else { return String::new() };
    let names: Vec<_> =
        candidates.iter().take(5).map(|row| row.email.as_deref().unwrap_or(&row.name)).collect();
    format!("fits {}: {}", candidates.len(), names.join(", "))
}
