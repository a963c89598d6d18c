//! Whether two files hold the same charges, as two issues of one month do.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use chrono::NaiveDate;
use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::charge::{Amount, Charge, Fields, Item, Month};

/// The distinct rows that are kept for each day. So a day's file can be compared with a month's.
const KEPT: usize = 256;
const HASHER: FixedState = FixedState::with_seed(0);

/// What a [`Sample`] needs to know of an [`Item`]. It is worked out once for all of the item's rows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mark {
    item: u64,
    account: Option<u64>,
}

/// Some of a file's rows, chosen by their hashes, so that two files keep the same ones of the rows that they share.
#[derive(Clone, Debug, Default)]
pub struct Sample {
    /// Whether it is known to be all that its accounts were billed in its months, as a manifest's parts are.
    pub is_whole: bool,
    rows: u64,
    days: BTreeMap<Option<NaiveDate>, Day>,
    /// The number of rows of each account in each month.
    accounts: HashMap<(u64, Option<Month>), u64>,
}

#[derive(Clone, Debug, Default)]
struct Day {
    rows: u64,
    /// The lowest hashes in order, and how many rows have each.
    lowest: Vec<(u64, u64)>,
}

impl Mark {
    /// The account's name is left out, since only some exports have it.
    pub fn of(item: &Item) -> Self {
        let Fields { provider, account, service, region, resource, kind, account_name: _ } = item.fields();
        let tags: Vec<_> = item.tags().collect();
        Self {
            item: HASHER.hash_one((provider, account, service, region, resource, kind, tags)),
            account: (!account.is_empty()).then(|| HASHER.hash_one((provider, account))),
        }
    }
}

impl Sample {
    /// Takes note of a row that starts at this `second`. One that costs nothing does no harm twice, and is left out.
    #[inline]
    pub fn add(&mut self, charge: &Charge<'_>, mark: Mark, second: i64) {
        let Charge { month, days, currency, amount, prepaid, .. } = *charge;
        if amount == Amount::ZERO && prepaid == Amount::ZERO {
            return;
        }
        self.rows += 1;
        if let Some(account) = mark.account {
            *self.accounts.entry((account, month)).or_default() += 1;
        }
        let hash = HASHER.hash_one((mark.item, second, currency, amount, prepaid));
        self.days.entry(days.map(|(first, _)| first)).or_default().add(hash);
    }

    /// Whether over half of the smaller one's rows are in the other, by their start, their fields and their amount.
    ///
    /// Two whole ones also repeat each other if over half of those rows are of an account and a month that both
    /// have, since two exports of one account need not have one row in common.
    pub fn repeats(&self, other: &Self) -> bool {
        let (small, large) = if self.rows <= other.rows { (self, other) } else { (other, self) };
        let in_both = small.accounts.iter().filter(|(key, _)| large.accounts.contains_key(key));
        if small.is_whole && large.is_whole && 2 * in_both.map(|(_, rows)| rows).sum::<u64>() > small.rows {
            return true;
        }
        let (mut shared, mut judged) = (0.0, 0.0);
        for (day, own) in &small.days {
            if let Some(share) = large.days.get(day).map_or(Some(0.0), |other| own.share_in(other)) {
                shared += share * own.rows as f64;
                judged += own.rows as f64;
            }
        }
        2.0 * shared > judged
    }
}

impl Day {
    #[inline]
    fn add(&mut self, hash: u64) {
        self.rows += 1;
        if hash > self.bound() {
            return;
        }
        match self.lowest.binary_search_by_key(&hash, |&(kept, _)| kept) {
            Ok(at) => self.lowest[at].1 += 1,
            Err(at) => {
                self.lowest.truncate(KEPT - 1);
                self.lowest.insert(at, (hash, 1));
            }
        }
    }

    /// Every row with a hash up to this is kept.
    fn bound(&self) -> u64 {
        self.lowest.get(KEPT - 1).map_or(u64::MAX, |&(hash, _)| hash)
    }

    /// `None` if the other would have kept none of these rows.
    fn share_in(&self, other: &Self) -> Option<f64> {
        let (mut shared, mut all) = (0, 0);
        for &(hash, rows) in self.lowest.iter().take_while(|&&(hash, _)| hash <= other.bound()) {
            let found = other.lowest.binary_search_by_key(&hash, |&(kept, _)| kept);
            shared += found.map_or(0, |at| other.lowest[at].1.min(rows));
            all += rows;
        }
        (all > 0).then(|| shared as f64 / all as f64)
    }
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use super::*;

    /// A row for each resource on each day of March.
    fn sample(days: Range<u32>, resources: Range<u32>, amount: &str) -> Sample {
        let mut sample = Sample::default();
        for resource in resources {
            let fields = Fields { account: "111", resource: &resource.to_string(), ..Fields::default() };
            let item = Item::new(fields, [("", ""); 0]);
            let (mark, amount) = (Mark::of(&item), amount.parse().unwrap());
            for day in days.clone().map(|day| NaiveDate::from_ymd_opt(2026, 3, day).unwrap()) {
                let (month, days, prepaid) = (Some(Month::of(day)), Some((day, day)), Amount::ZERO);
                let charge = Charge { item: &item, bill: "", month, days, currency: "USD", amount, prepaid };
                sample.add(&charge, mark, day.to_epoch_days().into());
            }
        }
        sample
    }

    #[test]
    fn over_half_of_the_smaller_file_has_to_be_in_the_other() {
        let month = sample(1..11, 0..2000, "1");
        for (days, resources, repeats) in [
            (1..11, 0..2000, true),
            (3..4, 0..2000, true),
            (1..11, 0..100, true),
            (1..11, 800..2800, true),
            (1..11, 1200..3200, false),
            (1..11, 2000..4000, false),
            (7..17, 0..2000, false),
        ] {
            let other = sample(days.clone(), resources.clone(), "1");
            assert_eq!(
                [month.repeats(&other), other.repeats(&month)],
                [repeats; 2],
                "{days:?} {resources:?}"
            );
        }
    }

    #[test]
    fn rows_of_other_amounts_or_of_none_are_no_repeats() {
        assert!(!sample(1..3, 0..9, "1").repeats(&sample(1..3, 0..9, "2")));
        assert!(!sample(1..3, 0..9, "0").repeats(&sample(1..3, 0..9, "0")));
    }

    #[test]
    fn two_whole_exports_of_one_account_repeat_each_other_whatever_their_rows() {
        let whole = |amount| Sample { is_whole: true, ..sample(1..3, 0..9, amount) };
        assert!(whole("1").repeats(&whole("2")));
    }
}
