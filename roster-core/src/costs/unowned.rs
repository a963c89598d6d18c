//! The costliest labels that found no owner, in bounded memory.
//!
//! This is the Space-Saving summary. When there are too many labels, the lighter half is forgotten, and
//! whatever comes next starts with the weight of the heaviest that was. So a label of many small charges
//! climbs back, however thinly they are spread.

use foldhash::HashMap;

use super::Amount;

/// The labels that are sure to be kept, for each currency.
const KEPT: usize = 10_000;
/// The bytes of a label that are kept. No alias is longer.
const LONGEST: usize = 1024;

/// The unowned labels of one currency.
#[derive(Debug, Default)]
pub(super) struct Unowned {
    labels: HashMap<Box<str>, Count>,
    /// The most that a forgotten label weighed.
    forgotten: Option<Amount>,
}

#[derive(Debug)]
struct Count {
    amount: Amount,
    /// At least the sum of the label's charges, with credits counted as costs.
    weight: Amount,
}

impl Unowned {
    pub(super) fn add(&mut self, label: &str, amount: Amount) {
        let label = &label[..label.floor_char_boundary(LONGEST)];
        if let Some(count) = self.labels.get_mut(label) {
            count.amount += amount;
            count.weight += amount.abs();
            return;
        }
        if self.labels.len() == 2 * KEPT {
            self.forget_the_lighter_half();
        }
        let weight = self.forgotten.unwrap_or_default() + amount.abs();
        self.labels.insert(label.into(), Count { amount, weight });
    }

    fn forget_the_lighter_half(&mut self) {
        let mut labels: Vec<_> = self.labels.drain().collect();
        // The label settles a tie, so that the order of a hash table decides nothing.
        let (_, (_, heaviest), _) = labels
            .select_nth_unstable_by(KEPT, |(a, of_a), (b, of_b)| (of_b.weight, a).cmp(&(of_a.weight, b)));
        self.forgotten = Some(heaviest.weight);
        self.labels.extend(labels.into_iter().take(KEPT));
    }

    pub(super) fn is_complete(&self) -> bool {
        self.forgotten.is_none()
    }

    pub(super) fn amounts(&self) -> impl Iterator<Item = (&str, Amount)> {
        self.labels.iter().map(|(label, count)| (&**label, count.amount))
    }
}
