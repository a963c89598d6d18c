//! Gathering the rows of deliveries into bills.

use std::collections::{BTreeMap, BTreeSet};

use super::bill::Bill;
use super::index::{Index, StoredBill, Volume};
use super::{envelope, sources};
use crate::costs::charge::{Charge, Month};
use crate::costs::error::CostError;
use crate::printable;

const LONGEST_NAME: usize = 128;

/// The bills of one import, which a [`Bookkeeper`](super::Bookkeeper) then stores all at once.
///
/// Give it one delivery after another. A bill is packed once a delivery has passed it by, and then takes about 15
/// bytes for each resource's day.
#[derive(Debug, Default)]
pub struct Intake {
    name: Option<String>,
    pub(super) force: bool,
    /// By month, and by the name that their rows give.
    open: BTreeMap<Month, BTreeMap<String, Open>>,
    packed: BTreeMap<(Month, String), Packed>,
}

#[derive(Debug, Default)]
struct Open {
    /// The one that it is stored under.
    name: String,
    bill: Bill,
    sources: BTreeSet<String>,
    is_in_this_delivery: bool,
}

/// How much an import makes of a delivery that is as it was when another replaced it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replaced {
    /// It is read again, since somebody has asked for it.
    Read,
    /// It is passed over, so that a nightly run does not undo a correction.
    Skip,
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
    pub fn wants(&self, fingerprint: &str, index: &Index, replaced: Replaced) -> bool {
        let (id, mut found, mut expected) = (sources::id(fingerprint, self.name.as_deref()), 0, None);
        for bill in index.each_bill().map(|currencies| &currencies[0]) {
            let Some(source) = sources::read(&bill.sources).find(|source| source.id == id) else { continue };
            if self.has(bill) || (source.is_replaced && replaced == Replaced::Read) {
                return true;
            }
            (found, expected) = (found + 1, Some(source.bills));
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
        let open = match bills.get_mut(name) {
            Some(open) => open,
            None => {
                bills.entry(name.to_owned()).or_insert(Open { name: valid_name(name)?, ..Open::default() })
            }
        };
        open.is_in_this_delivery = true;
        open.bill.add(charge, month)
    }

    /// Ends the present delivery. With a fingerprint, a later import can tell that it has not changed.
    ///
    /// # Errors
    ///
    /// If a bill has too many distinct items.
    pub fn end_delivery(&mut self, fingerprint: Option<&str>) -> Result<(), CostError> {
        self.pack(|open| !open.is_in_this_delivery)?;
        let bills =
            self.open.iter().flat_map(|(month, bills)| bills.values().map(move |open| (month, &open.name)));
        let bills = BTreeSet::from_iter(bills).len();
        let source = fingerprint
            .map(|fingerprint| sources::entry(&sources::id(fingerprint, self.name.as_deref()), bills));
        for open in self.open.values_mut().flat_map(BTreeMap::values_mut) {
            open.sources.extend(source.clone());
            open.is_in_this_delivery = false;
        }
        Ok(())
    }

    /// By month and name.
    pub(super) fn finish(mut self) -> Result<Vec<Packed>, CostError> {
        self.pack(|_| true)?;
        Ok(self.packed.into_values().collect())
    }

    fn has(&self, bill: &StoredBill) -> bool {
        let mut open = self.open.get(&bill.month).into_iter().flat_map(BTreeMap::values);
        open.any(|open| open.name == bill.name) || self.packed.contains_key(&(bill.month, bill.name.clone()))
    }

    fn pack(&mut self, is_done: impl Fn(&Open) -> bool) -> Result<(), CostError> {
        for (&month, bills) in &mut self.open {
            for (_, Open { name, mut bill, mut sources, .. }) in bills.extract_if(.., |_, open| is_done(open))
            {
                if let Some(earlier) = self.packed.remove(&(month, name.clone())) {
                    bill.merge(earlier.bill()?, |item| item)?;
                    sources.extend(earlier.rows[0].sources.split_whitespace().map(str::to_owned));
                }
                let packed = Packed::of(bill, month, &name, &Vec::from_iter(sources).join(" "));
                self.packed.insert((month, name), packed);
            }
        }
        Ok(())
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
