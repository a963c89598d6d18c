//! The deliveries that a stored bill was read from, and those that it was read from before.
//!
//! Each is written `ID:BILLS`, with the number of bills that the delivery had, and has a `-` before it once another
//! has replaced it. They are parted by spaces.

use super::envelope;

/// The replaced deliveries that one bill remembers.
const MOST_REPLACED: usize = 1000;

/// One delivery, as a bill lists it.
pub(super) struct Source<'a> {
    pub(super) id: &'a str,
    pub(super) bills: usize,
    pub(super) is_replaced: bool,
}

/// The same files under another name are another delivery.
pub(super) fn id(fingerprint: &str, name: Option<&str>) -> String {
    envelope::digest(&envelope::seal(&(fingerprint, name)))[..32].to_owned()
}

pub(super) fn entry(id: &str, bills: usize) -> String {
    format!("{id}:{bills}")
}

pub(super) fn read(sources: &str) -> impl Iterator<Item = Source<'_>> {
    sources.split(' ').filter_map(|entry| {
        let (id, bills) = entry.trim_start_matches('-').split_once(':')?;
        Some(Source { id, bills: bills.parse().ok()?, is_replaced: entry.starts_with('-') })
    })
}

/// `new`, and then those of `old` that it replaces, the latest first.
pub(super) fn replace(old: &str, new: &str) -> String {
    let current: foldhash::HashSet<_> = read(new).map(|source| source.id).collect();
    let replaced = read(old).filter(|source| !current.contains(source.id)).take(MOST_REPLACED);
    let replaced = replaced.map(|source| format!("-{}", entry(source.id, source.bills)));
    Vec::from_iter(new.split_whitespace().map(str::to_owned).chain(replaced)).join(" ")
}
