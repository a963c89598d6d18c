//! What speaks against storing a bill.

use chrono::NaiveDate;
use foldhash::HashSet;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::bill::Bill;
use crate::costs::charge::{Amount, Charge, Field, Item, Month, Sort};
use crate::costs::error::Doubt;
use crate::costs::figure::Figure;
use crate::costs::repeats::{Mark, Sample};

/// Why `new` should not replace `stored`: it is an old issue, one part, or another bill.
pub(super) fn against_replacing(stored: &Bill, new: &Bill) -> Option<Doubt> {
    if let Some((new, stored)) = new.last_day.zip(stored.last_day).filter(|(new, stored)| new < stored) {
        return Some(Doubt::EndsEarlier { new, stored });
    }
    let mut places = IndexSet::<_, RandomState>::default();
    let mut kept = HashSet::default();
    for (_, item, cells) in new.items() {
        let (place, _) = places.insert_full(place_of(item));
        kept.extend(cells.iter().map(|cell| (place, cell.day)));
    }
    let (mut all, mut lacking) = (Amount::ZERO, Amount::ZERO);
    for (_, item, cells) in stored.items() {
        let place = places.get_index_of(&place_of(item));
        for cell in cells.iter().filter(|cell| cell.sort != Sort::Prepaid) {
            all += cell.amount.abs();
            if !place.is_some_and(|place| kept.contains(&(place, cell.day))) {
                lacking += cell.amount.abs();
            }
        }
    }
    let (all, lacking) = (Figure::from(all), Figure::from(lacking));
    let percent = (lacking.share_of(&all).to_f64() * 100.0).round() as u8;
    (&lacking * &5.into() > all).then_some(Doubt::Lacks { percent })
}

fn place_of(item: &Item) -> [&str; 2] {
    [item.get(&Field::Account), item.get(&Field::Resource)]
}

/// Some of a bill's daily amounts, by which to tell whether another bill repeats it.
pub(super) fn sample(bill: &Bill, month: Month) -> Sample {
    let mut sample = Sample::default();
    for (currency, item, cells) in bill.items() {
        let mark = Mark::of(item);
        for cell in cells {
            let days = NaiveDate::from_num_days_from_ce_opt(cell.day).map(|day| (day, day));
            let (amount, prepaid) = (cell.amount, Amount::ZERO);
            sample.add(
                &Charge { item, bill: "", month: Some(month), days, currency, amount, prepaid },
                mark,
                cell.day.into(),
            );
        }
    }
    sample
}
