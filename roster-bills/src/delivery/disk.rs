//! Files on this machine.

use std::path::{MAIN_SEPARATOR, Path};
use std::sync::Arc;
use std::{fs, io};

use walkdir::WalkDir;

use super::file::{File, Listing};
use crate::input::Input;

pub(super) fn list(path: &Path) -> io::Result<Listing> {
    if path.as_os_str() == "-" {
        let (name, opener) =
            ("standard input".to_owned(), Arc::new(|| Ok(Input::Stream(Box::new(io::stdin())))));
        return Ok(Listing::One(File { name, key: String::new(), size: 0, version: None, opener }));
    }
    let metadata = path.metadata()?;
    // A pipe of the shell's has no other path.
    let whole = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if !metadata.is_dir() {
        return Ok(Listing::One(file(path, &whole, &metadata)));
    }
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(path).follow_links(true).into_iter().filter_entry(is_shown) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let inside = entry.path().strip_prefix(path).unwrap_or(entry.path());
            files.push(file(entry.path(), &whole.join(inside), &entry.metadata()?));
        }
    }
    files.sort_by(|one, other| one.key.cmp(&other.key));
    Ok(Listing::Folder(files))
}

fn file(path: &Path, whole: &Path, metadata: &fs::Metadata) -> File {
    let (owned, is_pipe) = (path.to_owned(), !metadata.is_file());
    let input = move |file| if is_pipe { Input::Stream(Box::new(file)) } else { Input::File(file) };
    File {
        name: path.to_string_lossy().into_owned(),
        key: whole.to_string_lossy().replace(MAIN_SEPARATOR, "/"),
        size: metadata.len(),
        version: metadata.modified().ok().filter(|_| !is_pipe).map(|time| format!("{time:?}")),
        opener: Arc::new(move || fs::File::open(&owned).map(input)),
    }
}
