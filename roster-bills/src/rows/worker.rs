//! One thread's share of a file's rows.

use std::mem;

use super::RowReader;
use super::cache::Cache;
use super::money::Net;
use super::totals;
use crate::BillError;
use crate::batch::{Batch, Entry};
use crate::cells::Row;

/// For the caches of all threads: one holds up to 40,000 resources with their tags. Past that some cells are read
/// again, which only takes longer.
const CACHE_BYTES: usize = 96 << 20;

/// Gathers charges into batches.
pub(crate) struct Worker<'a> {
    reader: &'a RowReader,
    cache: Cache,
    cache_bytes: usize,
    batch: Batch,
}

impl<'a> Worker<'a> {
    /// It is one of so many `threads`.
    pub(crate) fn new(reader: &'a RowReader, threads: usize) -> Self {
        Self {
            reader,
            cache: Cache::default(),
            cache_bytes: CACHE_BYTES / threads.max(3),
            batch: Batch::default(),
        }
    }

    /// Adds the row's charge, unless it has no amount or repeats the header.
    #[inline]
    pub(crate) fn read(&mut self, row: &impl Row) -> Result<(), BillError> {
        let Self { reader, cache, batch, .. } = self;
        let cost = match reader.money.read(row) {
            Ok(Some(cost)) => cost,
            Err(error) if !reader.repeats_header(row) => return Err(error),
            _ => return Ok(()),
        };
        let when = reader.period.read(row)?;
        let currency = reader.currency.read(row, reader.money.column(), cost.unit.as_deref())?;
        let subject = reader.subjects.read(row, &currency, cache)?;
        if let Some((columns, labels)) = &reader.totals {
            let item = &cache.subjects.get(subject).item;
            totals::refuse_named(row, columns, labels, item, reader.period.is_dated())?;
            batch.last_place = reader.is_plain.then(|| row.place());
        }
        batch.has_net_amounts |= cost.net == Net::Given;
        let prepaid = batch.keep_prepaid(cost.prepaid);
        let rows = if cost.net == Net::MayInclude { &mut batch.discounts } else { &mut batch.rows };
        rows.push(Entry { subject, when, amount: cost.amount, prepaid });
        Ok(())
    }

    /// The charges since it was last asked.
    pub(crate) fn take_batch(&mut self) -> Batch {
        let next = Batch { rows: Vec::with_capacity(self.batch.rows.len() * 9 / 8), ..Batch::default() };
        Batch { subjects: self.cache.end_batch(self.cache_bytes), ..mem::replace(&mut self.batch, next) }
    }
}
