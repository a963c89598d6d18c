//! The same owners, charged where they stood on one day.

use chrono::NaiveDate;

use super::split::Splitter;
use crate::Timeline;
use crate::costs::days::end_of;
use crate::costs::payers::{Detail, Lookup, PayerId, Subject, Who};
use crate::costs::sheet::{Sheet, To};

impl Sheet {
    /// What the lines would be had everybody always stood where they did at the end of `day`.
    ///
    /// Each charge keeps its owner. Splits follow the cost and the people to where that puts them.
    #[must_use]
    pub fn as_organised_on(&self, day: NaiveDate, timeline: &Timeline, detail: Detail) -> Self {
        let mut lookup = Lookup::new(timeline, detail);
        let mut relocate = |who| match who {
            Who::Person(person) => lookup.on(Subject::Person(person), day),
            Who::Team(team) => lookup.on(Subject::Group(team), day),
        };
        let moved: Vec<PayerId> =
            self.payers.iter().map(|payer| payer.who().and_then(&mut relocate).unwrap_or_default()).collect();

        let mut sheet = Self {
            booked_in: self.booked_in,
            headings: self.headings.clone(),
            items: self.items.clone(),
            lines: self.lines.clone(),
            ..Self::new(self.rules.clone())
        };
        for line in &mut sheet.lines {
            if let To::Payer { payer, .. } = &mut line.to {
                *payer = moved[*payer as usize];
            }
        }
        let mut splitter = Splitter::new(&sheet, &mut lookup, Some(day));
        let mut pools = self.pools.clone();
        for pool in &mut pools {
            pool.shares.iter_mut().for_each(|(payer, _)| *payer = moved[*payer as usize]);
            // Adjustments are differences, which give a split nothing to follow.
            if let Some(shares) = self.booked_in.is_none().then(|| splitter.shares(&pool.key)).flatten() {
                pool.shares = shares;
            }
        }
        (sheet.pools, sheet.payers) = (pools, lookup.finish().0);
        sheet.add_names(timeline, |_| Some(end_of(day)));
        sheet
    }
}
