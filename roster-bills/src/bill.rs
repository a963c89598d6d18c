//! One file of charges.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fmt, thread};

use crate::layout::Columns;
use crate::ordered::Batches;
use crate::{Batch, BillError, Settings, text, warnings};

const PARQUET_MARK: &[u8] = b"PAR1";

/// The charges of one file, in batches and in order. The first error ends the iteration.
///
/// The content tells the format. Threads start reading when it is opened, stay a little ahead of the caller,
/// and end when it is dropped. So memory does not grow with the file, but for a workbook's sheet.
pub struct Bill {
    batches: Option<Batches>,
    progress: Progress,
    is_dated: bool,
    warnings: Vec<String>,
}

/// How many of a file's bytes have been read.
#[derive(Clone, Default)]
pub(crate) struct Progress(Arc<AtomicU64>);

impl Bill {
    /// Opens a file, and reads its header.
    ///
    /// # Errors
    ///
    /// If it is no table, or lacks a column that is needed.
    pub fn open(path: impl AsRef<Path>, settings: &Settings) -> Result<Self, BillError> {
        let (start, file) = peek(File::open(&path)?)?;
        #[cfg(feature = "parquet")]
        if start == PARQUET_MARK && file.metadata()?.is_file() {
            return crate::ordered::without_panic(|| crate::parquet::open(path.as_ref(), settings));
        }
        Self::from_reader(Cursor::new(start).chain(file), settings)
    }

    /// Reads a stream, which cannot be Parquet: that has its index at its end.
    ///
    /// # Errors
    ///
    /// If it is no table, or lacks a column that is needed.
    pub fn from_reader(reader: impl Read + Send + 'static, settings: &Settings) -> Result<Self, BillError> {
        let (start, reader) = peek(reader)?;
        if start == PARQUET_MARK {
            let why = if cfg!(feature = "parquet") {
                "it must be a file, not a pipe"
            } else {
                "the feature is off"
            };
            return Err(BillError::Parquet(why.to_owned()));
        }
        let progress = Progress::default();
        text::open(Counted(Cursor::new(start).chain(reader), progress.clone()), progress, settings)
    }

    pub(crate) fn new(batches: Batches, columns: &Columns, progress: Progress, settings: &Settings) -> Self {
        let (is_dated, warnings) = (columns.date.is_some(), warnings::of(columns, settings));
        Self { batches: Some(batches), progress, is_dated, warnings }
    }

    /// Whether its charges have times.
    pub fn is_dated(&self) -> bool {
        self.is_dated
    }

    /// What its header shows to be missing from the charges, such as a column of currencies that is not read.
    ///
    /// Each is for people to read, as the rest of a sentence that starts with the file's name.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// About how many of the file's bytes have been read, for a progress bar.
    pub fn bytes_read(&self) -> u64 {
        self.progress.0.load(Ordering::Relaxed)
    }
}

impl Iterator for Bill {
    type Item = Result<Batch, BillError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.batches.as_mut()?.next()?.inspect_err(|_| self.batches = None))
    }
}

impl fmt::Debug for Bill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bill").field("bytes_read", &self.bytes_read()).finish_non_exhaustive()
    }
}

/// As many as the settings say, or one for each core up to `most`.
pub(crate) fn threads(settings: &Settings, most: usize) -> usize {
    let cores = || thread::available_parallelism().map_or(1, |cores| cores.get().min(most));
    settings.threads.map_or_else(cores, Into::into)
}

fn peek<R: Read>(mut reader: R) -> io::Result<(Vec<u8>, R)> {
    let mut start = Vec::new();
    reader.by_ref().take(PARQUET_MARK.len() as u64).read_to_end(&mut start)?;
    Ok((start, reader))
}

impl Progress {
    pub(crate) fn add(&self, bytes: u64) {
        self.0.fetch_add(bytes, Ordering::Relaxed);
    }
}

struct Counted<R>(R, Progress);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&bytes| self.1.add(bytes as u64))
    }
}
