//! A file, wherever it is kept.

use std::sync::Arc;
use std::{fmt, io};

use crate::input::Input;

#[derive(Clone)]
pub(super) struct File {
    /// As the user would write it.
    pub(super) name: String,
    /// Its whole path or address, parted by `/`.
    pub(super) key: String,
    pub(super) size: u64,
    /// Its time or its ETag. A pipe has none.
    pub(super) version: Option<String>,
    pub(super) opener: Arc<dyn Fn() -> io::Result<Input> + Send + Sync>,
}

/// What is at a path.
pub(super) enum Listing {
    One(File),
    /// Every file under it, in the order of their keys.
    Folder(Vec<File>),
}

impl File {
    pub(super) fn open(&self) -> io::Result<Input> {
        (self.opener)()
    }
}

impl fmt::Debug for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}
