//! Gathering the rows of deliveries into bills.

use std::collections::BTreeMap;

use super::bill::Bill;
use super::index::{Index, StoredBill, Volume};
use super::{envelope, guard};
use crate::costs::charge::{Charge, Month};
use crate::costs::error::{CostError, Doubt};
use crate::printable;

const LONGEST_NAME: usize = 128;

/// The bills of one import, which a [`Bookkeeper`](super::Bookkeeper) then stores all at once.
///
/// Give it one delivery after another. Each is packed when it ends, which takes about 15 bytes for a resource's day.
#[derive(Debug, Default)]
pub struct Intake {
    name: Option<String>,
    pub(super) force: bool,
    /// Those of the present delivery, by month and by the name that their rows give.
    open: BTreeMap<Month, BTreeMap<String, Bill>>,
    pub(super) packed: BTreeMap<(Month, String), Packed>,
}

/// A bill as it is stored. Its rows have no volume yet.
#[derive(Clone, Debug)]
pub(super) struct Packed {
    pub(super) bytes: Vec<u8>,
    pub(super) rows: Vec<StoredBill>,
}

impl Intake {
    /// Every bill gets `name`, if there is one. With `force`, the guard lets each through.
    ///
    /// # Errors
    ///
    /// If `name` is blank, too long or not printable.
    pub fn new(name: Option<&str>, force: bool) -> Result<Self, CostError> {
        Ok(Self { name: name.map(valid_name).transpose()?, force, ..Self::default() })
    }

    /// Whether the delivery with this fingerprint has to be read.
    ///
    /// One that is stored as it is does not, unless it is part of a bill of which another part has been read.
    pub fn wants(&self, fingerprint: &str, index: &Index) -> bool {
        let source = self.source(fingerprint);
        let (mut found, mut expected) = (0, None);
        for bill in index.each_bill().map(|currencies| &currencies[0]) {
            if let Some(bills) = bill.sources.split(' ').find_map(|each| each.strip_prefix(&source)) {
                if self.packed.contains_key(&(bill.month, bill.name.clone())) {
                    return true;
                }
                (found, expected) = (found + 1, bills.parse().ok());
            }
        }
        expected != Some(found)
    }

    /// Adds a row of the present delivery.
    ///
    /// # Errors
    ///
    /// If it has no date or no name, or its bill has too many distinct items.
    pub fn add(&mut self, charge: &Charge<'_>) -> Result<(), CostError> {
        let name = self.name.as_deref().unwrap_or(charge.bill);
        if name.is_empty() {
            return Err(CostError::Unnamed);
        }
        let Some(month) = charge.month else { return Err(CostError::Undated) };
        let bills = self.open.entry(month).or_default();
        match bills.get_mut(name) {
            Some(bill) => bill.add(charge, month),
            None => bills.entry(name.to_owned()).or_default().add(charge, month),
        }
    }

    /// Ends the present delivery. With a fingerprint, a later import can tell that it has not changed.
    ///
    /// # Errors
    ///
    /// If it repeats a bill of an earlier delivery.
    pub fn end_delivery(&mut self, fingerprint: Option<&str>) -> Result<(), CostError> {
        let open = std::mem::take(&mut self.open);
        let count: usize = open.values().map(BTreeMap::len).sum();
        let source = fingerprint.map(|fingerprint| format!("{}{count}", self.source(fingerprint)));
        for (month, name, mut bill) in open
            .into_iter()
            .flat_map(|(month, bills)| bills.into_iter().map(move |(name, bill)| (month, name, bill)))
        {
            let name = valid_name(&name)?;
            let mut sources = Vec::from_iter(source.clone());
            if let Some(earlier) = self.packed.remove(&(month, name.clone())) {
                let other = earlier.bill()?;
                let [mut one, mut two] = [&bill, &other].map(|bill| guard::sample(bill, month));
                (one.is_whole, two.is_whole) = (true, true);
                if !self.force && one.repeats(&two) {
                    return Err(CostError::Refused { name, month, doubt: Doubt::DeliveredTwice });
                }
                bill.merge(other, |item| item)?;
                sources.extend(earlier.rows[0].sources.split_whitespace().map(str::to_owned));
            }
            sources.sort_unstable();
            self.packed.insert((month, name.clone()), Packed::of(bill, month, &name, &sources.join(" ")));
        }
        Ok(())
    }

    /// The same files under another name are another delivery.
    fn source(&self, fingerprint: &str) -> String {
        format!("{}:", &envelope::digest(&envelope::seal(&(fingerprint, &self.name)))[..32])
    }
}

impl Packed {
    pub(super) fn of(mut bill: Bill, month: Month, name: &str, sources: &str) -> Self {
        bill.sort();
        let bytes = envelope::seal(&bill);
        let rows = bill.currencies.iter().map(|(currency, charges)| StoredBill {
            month,
            name: name.to_owned(),
            currency: currency.clone(),
            amount: charges.amount().into(),
            rows: charges.rows,
            last_day: bill.last_day,
            volume: Volume::default(),
            digest: envelope::digest(&bytes),
            issued_in: 0,
            sources: sources.to_owned(),
        });
        Self { rows: rows.collect(), bytes }
    }

    pub(super) fn bill(&self) -> Result<Bill, CostError> {
        envelope::open(&self.bytes).ok_or(CostError::Unreadable("bill"))
    }
}

/// In lower case, so that one bill is not stored twice.
pub(super) fn valid_name(name: &str) -> Result<String, CostError> {
    let plain = name.trim().to_lowercase();
    let is_valid = (1..=LONGEST_NAME).contains(&plain.chars().count()) && printable(&plain) == plain;
    if is_valid { Ok(plain) } else { Err(CostError::InvalidName(name.to_owned())) }
}
