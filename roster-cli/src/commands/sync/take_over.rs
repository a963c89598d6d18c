//! Who was paired in a take-over, and who was not.

use std::collections::BTreeMap;

use roster_core::{Pairing, TakeOver};

use crate::output::{Page, or_dash};

/// Those left unpaired are always named. With `lists_all`, so are the others.
pub(super) fn write(page: &mut Page, take_over: &TakeOver, lists_all: bool) {
    for (noun, pairings) in [("People", &take_over.people), ("Groups", &take_over.groups)] {
        let (paired, unpaired): (Vec<_>, Vec<_>) = pairings.iter().partition(|each| each.paired_by.is_some());
        let mut counts = BTreeMap::new();
        paired.iter().filter_map(|each| each.paired_by).for_each(|by| *counts.entry(by).or_insert(0) += 1);
        let counts: Vec<_> = counts.iter().map(|(by, count)| format!("{count} by {by}")).collect();
        if !counts.is_empty() {
            page.heading(format_args!("{noun} paired: {}", counts.join(", ")));
        }
        if lists_all {
            let row = |each: &Pairing| {
                [each.name.clone(), format!("{} -> {}", each.old_id, each.new_id), or_dash(&each.paired_by)]
            };
            page.table("  ", paired.into_iter().map(row));
        }
        let title = format_args!("{noun} not paired, who go when the grace period ends");
        page.section(title, &unpaired, usize::MAX, |each| [each.name.clone(), each.old_id.clone()]);
    }
}
