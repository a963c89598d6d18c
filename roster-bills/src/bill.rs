//! The charges of one or more files.

use std::collections::VecDeque;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::{fmt, mem};

use roster_core::costs::Sample;
use roster_table::TableError;

use crate::delivery::{Delivery, Part, is_one_issue};
use crate::formats::{self, Opened, Reading};
use crate::input::{Input, Progress};
use crate::rows::totals::LastRow;
use crate::{Batch, BillError, Settings};

/// Charges, in batches. The first error ends the iteration, and no sum is right unless it ends without one: only
/// the end of a file shows that its last row is a total, or that it repeats another.
///
/// The content of a file tells its format. Threads start reading when it is opened, stay a little ahead of the
/// caller, and end when it is dropped. So memory does not grow with a file, but for a workbook's sheet.
pub struct Bill {
    settings: Settings,
    waiting: VecDeque<Part>,
    current: Option<Current>,
    issue: Issue,
    /// Those of the issues that were read before, if there are several.
    samples: Vec<(String, Sample)>,
    is_compared: bool,
    /// The bytes of all files so far.
    progress: Progress,
    warnings: Vec<String>,
}

/// The file that is being read.
struct Current {
    name: String,
    manifest: Option<Arc<str>>,
    reading: Reading,
    last_row: LastRow,
}

/// What is known of the parts that one manifest lists, or of a file that none does.
#[derive(Default)]
struct Issue {
    sample: Sample,
    has_net_amounts: bool,
    /// Held back until it is known whether they count.
    discounts: Batch,
}

impl Bill {
    /// Opens a file, a folder or a manifest, and reads its first header.
    ///
    /// # Errors
    ///
    /// As [`Delivery::find`] and [`Bill::of`].
    pub fn open(path: impl AsRef<Path>, settings: &Settings) -> Result<Self, BillError> {
        Self::of(&Delivery::find([path])?, settings)
    }

    /// Reads a stream. Parquet and ZIP, which have their index at their end, are first copied to a temporary file.
    ///
    /// # Errors
    ///
    /// If it is no table, or lacks a column that is needed.
    pub fn from_reader(reader: impl Read + Send + 'static, settings: &Settings) -> Result<Self, BillError> {
        Self::new([Part::ready(String::new(), None, Input::Stream(Box::new(reader)))].into(), settings)
    }

    /// Reads deliveries one after the other. Unless the settings force it, two files that repeat each other
    /// give [`BillError::Repeated`].
    ///
    /// # Errors
    ///
    /// If the first file is no table, or lacks a column that is needed.
    pub fn of(deliveries: &[Delivery], settings: &Settings) -> Result<Self, BillError> {
        Self::new(deliveries.iter().flat_map(Delivery::parts).collect(), settings)
    }

    /// One that has nothing to read until it is told to [`go_on_with`](Self::go_on_with) some of `deliveries`, which it then
    /// holds against each other as [`of`](Self::of) does.
    pub fn of_some(deliveries: &[Delivery], settings: &Settings) -> Self {
        Self { is_compared: !settings.force && deliveries.len() > 1, ..Self::idle(VecDeque::new(), settings) }
    }

    /// Goes on with `delivery`, once all before it has been read.
    ///
    /// # Errors
    ///
    /// If its first file is no table, or lacks a column that is needed.
    pub fn go_on_with(&mut self, delivery: &Delivery) -> Result<(), BillError> {
        self.waiting.extend(delivery.parts());
        self.open_next()
    }

    fn new(waiting: VecDeque<Part>, settings: &Settings) -> Result<Self, BillError> {
        let mut bill = Self::idle(waiting, settings);
        bill.open_next()?;
        Ok(bill)
    }

    fn idle(waiting: VecDeque<Part>, settings: &Settings) -> Self {
        Self {
            settings: settings.clone(),
            waiting,
            current: None,
            issue: Issue::default(),
            samples: Vec::new(),
            is_compared: false,
            progress: Progress::default(),
            warnings: Vec::new(),
        }
    }

    /// As [`next`](Iterator::next), for a caller that knows who is an owner.
    ///
    /// A plain table's last row is refused if it is the sum of those above it, and has no label that `is_owner`.
    /// Without this, any label is taken for one.
    pub fn next_knowing(&mut self, is_owner: &dyn Fn(&str) -> bool) -> Option<Result<Batch, BillError>> {
        let next = self.advance(is_owner);
        if next.is_err() {
            self.current = None;
        }
        next.transpose()
    }

    /// What people should know of the files that have been opened so far, in sentences.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// About how many bytes have been read, for a progress bar.
    pub fn bytes_read(&self) -> u64 {
        self.progress.get()
    }

    fn advance(&mut self, is_owner: &dyn Fn(&str) -> bool) -> Result<Option<Batch>, BillError> {
        let Some(current) = &mut self.current else { return Ok(None) };
        if let Some(batch) = current.reading.batches.next() {
            let batch = batch.map_err(|error| error.within(&current.name))?;
            current.last_row.add(&batch);
            return Ok(Some(self.issue.add(batch, self.is_compared)));
        }
        let (name, manifest) = (mem::take(&mut current.name), current.manifest.take());
        mem::take(&mut current.last_row)
            .check(&self.settings, is_owner)
            .map_err(|error| error.within(&name))?;
        self.open_next()?;
        let goes_on = self.current.as_ref().is_some_and(|next| is_one_issue(&next.manifest, &manifest));
        Ok(Some(if goes_on { Batch::default() } else { self.end_issue(name, manifest.as_deref())? }))
    }

    /// Gives the rows that were held back.
    fn end_issue(&mut self, file: String, manifest: Option<&str>) -> Result<Batch, BillError> {
        let Issue { mut sample, discounts, .. } = mem::take(&mut self.issue);
        if self.is_compared {
            let other = manifest.map_or(file, str::to_owned);
            sample.is_whole = manifest.is_some();
            if let Some((one, _)) = self.samples.iter().find(|(_, earlier)| earlier.repeats(&sample)) {
                return Err(BillError::Repeated { one: one.clone(), other });
            }
            self.samples.push((other, sample));
        }
        Ok(discounts)
    }

    fn open_next(&mut self) -> Result<(), BillError> {
        self.current = None;
        while let Some(Part { name, manifest, open }) = self.waiting.pop_front() {
            let is_another = |part: &Part| !is_one_issue(&part.manifest, &manifest);
            self.is_compared |= !self.settings.force && self.waiting.iter().any(is_another);
            let opened = open().map_err(BillError::from);
            let opened = opened
                .and_then(|input| formats::open(input, &self.progress, &self.settings, self.is_compared));
            match opened.map_err(|error| error.within(&name))? {
                Opened::Rows(reading) => {
                    if !reading.has_tags && self.warnings.is_empty() {
                        let name = if name.is_empty() { "The bill" } else { &name };
                        self.warnings.push(format!("{name} has no tags that name an owner (see --owner)"));
                    }
                    self.current = Some(Current { name, manifest, reading, last_row: LastRow::default() });
                    break;
                }
                Opened::Archive(files) => {
                    for (inner, stream) in files.into_iter().rev() {
                        let name = if name.is_empty() { inner } else { format!("{name}/{inner}") };
                        self.waiting.push_front(Part::ready(name, manifest.clone(), Input::Packed(stream)));
                    }
                }
                // AWS empties the parts that a smaller issue no longer needs.
                Opened::Empty if manifest.is_some() => {}
                Opened::Empty => return Err(BillError::from(TableError::Empty).within(&name)),
            }
        }
        Ok(())
    }
}

impl Issue {
    fn add(&mut self, batch: Batch, is_compared: bool) -> Batch {
        self.has_net_amounts |= batch.has_net_amounts;
        if self.has_net_amounts {
            self.discounts = Batch::default();
        } else {
            batch.discounts.iter().for_each(|&row| self.discounts.adopt(&batch, row));
        }
        for row in batch.rows.iter().filter(|_| is_compared) {
            self.sample.add(&batch.charge(row), batch.subject(row).mark, row.when.second.into());
        }
        batch
    }
}

impl Iterator for Bill {
    type Item = Result<Batch, BillError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_knowing(&|_| true)
    }
}

impl fmt::Debug for Bill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bill").field("bytes_read", &self.bytes_read()).finish_non_exhaustive()
    }
}
