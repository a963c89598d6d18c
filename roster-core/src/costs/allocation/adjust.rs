//! The difference between a closed month and its bills as they are now.

use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};

use crate::costs::charge::{Amount, Month};
use crate::costs::sheet::{Line, Sheet, To};

impl Sheet {
    /// Turns a month that was worked out afresh into the adjustments that `booked` still lacks, to be booked in
    /// `month`. It must have been resumed from the last of `booked`, so that their payers are in its own places.
    pub(in crate::costs) fn less(self, booked: &[Self], month: Month) -> Self {
        let mut headings = IndexSet::<_, RandomState>::default();
        let mut items = IndexSet::<_, RandomState>::default();
        let mut pools = IndexSet::<_, RandomState>::default();
        let mut lines = IndexMap::<_, Line, RandomState>::default();
        for (sheet, is_booked) in [(&self, false)].into_iter().chain(booked.iter().map(|sheet| (sheet, true)))
        {
            let own_pools: Vec<_> = sheet.pools.iter().map(|pool| pools.insert_full(pool).0 as u32).collect();
            let own_headings: Vec<_> =
                sheet.headings.iter().map(|each| headings.insert_full(each).0 as u32).collect();
            for line in &sheet.lines {
                let (heading, item) =
                    (own_headings[line.heading as usize], items.insert_full(sheet.item(line)).0 as u32);
                let to =
                    if let To::Pool(pool) = line.to { To::Pool(own_pools[pool as usize]) } else { line.to };
                let sum = lines.entry((heading, item, to)).or_insert(Line {
                    heading,
                    item,
                    to,
                    amount: Amount::ZERO,
                    ..*line
                });
                sum.amount += if is_booked { -line.amount } else { line.amount };
            }
        }

        let mut lines: Vec<_> = lines.into_values().filter(|line| line.amount != Amount::ZERO).collect();
        let mut kept = IndexSet::<_, RandomState>::default();
        for line in &mut lines {
            line.item = kept.insert_full(items[line.item as usize].clone()).0 as u32;
        }
        let (headings, pools) =
            (headings.into_iter().cloned().collect(), pools.into_iter().cloned().collect());
        Self { booked_in: Some(month), headings, items: kept.into_iter().collect(), pools, lines, ..self }
    }
}
