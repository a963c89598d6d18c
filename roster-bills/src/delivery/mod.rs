//! From the paths that a user gives to the files that hold the current bills.

#[cfg(feature = "buckets")]
mod bucket;
mod current;
mod disk;
mod file;
mod manifest;
mod names;

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use self::current::Found;
use self::file::File;
pub(crate) use self::names::may_be_a_bill;
use crate::input::Input;
use crate::{BillError, Settings};

/// Files that are issued together.
///
/// That is one cloud's month, where a manifest or the cloud's own folder shows it. Any other manifest or file is a
/// delivery by itself, as only reading it tells what it holds.
#[derive(Clone, Debug)]
pub struct Delivery {
    name: String,
    found: Vec<Found>,
}

/// A file that is yet to be opened.
pub(crate) struct Part {
    pub(crate) name: String,
    /// The name of the manifest that lists it. Parts that were found together share the pointer.
    pub(crate) manifest: Option<Arc<str>>,
    pub(crate) open: Box<dyn FnOnce() -> io::Result<Input> + Send>,
}

impl Delivery {
    /// Finds the bills at each path: a file, `-` for standard input, a folder, a manifest, or with the feature
    /// `buckets` an address such as `s3://billing/exports`. It reads only manifests, with blocking calls.
    ///
    /// # Errors
    ///
    /// If a path cannot be read or has no bill, or a manifest lists a part that is missing.
    pub fn find(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Vec<Self>, BillError> {
        let (mut others, mut months) = (Vec::<Self>::new(), BTreeMap::new());
        for path in paths {
            let name = path.as_ref().to_string_lossy();
            for found in current::at(path.as_ref()).map_err(|error| error.within(&name))? {
                let is_listed_with =
                    |last: &&mut Self| is_one_issue(&last.found[0].manifest, &found.manifest);
                match (found.month, others.last_mut().filter(is_listed_with)) {
                    (Some(month), _) => {
                        let new = || Self { name: format!("{name} ({month})"), found: Vec::new() };
                        months.entry((month, found.cloud)).or_insert_with(new).found.push(found);
                    }
                    (None, Some(last)) => last.found.push(found),
                    (None, None) => others.push(Self { name: found.file.name.clone(), found: vec![found] }),
                }
            }
        }
        Ok(others.into_iter().chain(months.into_values()).collect())
    }

    /// For people: its first file, or the path that led to it and its month.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The size of its files, or 0 for a pipe.
    pub fn bytes(&self) -> u64 {
        self.found.iter().map(|found| found.file.size).sum()
    }

    /// 64 hexadecimal digits that stay the same until a file's name, size, time or ETag changes, or the
    /// settings or this crate's version do. A pipe has none.
    pub fn fingerprint(&self, settings: &Settings) -> Option<String> {
        let Settings { owners, amount, date, currency, date_format, decimal_mark, table, .. } = settings;
        let how =
            (env!("CARGO_PKG_VERSION"), owners, amount, date, currency, date_format, decimal_mark, table);
        let mut hash = Sha256::new_with_prefix(format!("{how:?}"));
        for File { key, size, version, .. } in self.found.iter().map(|found| &found.file) {
            hash.update(format!("\0{key}\0{size}\0{}", version.as_ref()?));
        }
        Some(hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
    }

    pub(crate) fn parts(&self) -> impl Iterator<Item = Part> {
        self.found.iter().cloned().map(|Found { file, manifest, .. }| Part {
            name: file.name.clone(),
            manifest,
            open: Box::new(move || file.open()),
        })
    }
}

impl Part {
    pub(crate) fn ready(name: String, manifest: Option<Arc<str>>, input: Input) -> Self {
        Self { name, manifest, open: Box::new(move || Ok(input)) }
    }
}

/// A manifest that was given twice makes two issues, which then repeat each other.
pub(crate) fn is_one_issue(one: &Option<Arc<str>>, other: &Option<Arc<str>>) -> bool {
    one.as_ref().zip(other.as_ref()).is_some_and(|(one, other)| Arc::ptr_eq(one, other))
}
