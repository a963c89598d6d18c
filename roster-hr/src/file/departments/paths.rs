//! From the text in a department's cell to the levels of one path.

use std::borrow::Cow;
use std::collections::HashSet;

use roster_core::JoinKey;
use roster_table::text::trim;

use crate::file::vocabulary::NAMES_WITH_A_SLASH;

/// The longer ones come first, since they hold the shorter.
const ARROWS: [&str; 6] = ["->", ">>", ">", "›", "»", "→"];
const SLASHES: [char; 2] = ['/', '／'];
/// These part several paths, but only if each part is known to be one.
const MARKS_IN_NAMES_TOO: [char; 3] = ['|', '、', '\n'];

/// How one file writes its paths.
pub(super) struct Paths<'a> {
    /// What parts the levels, if it was named. Nothing does if it is empty.
    separator: Option<&'a str>,
    /// The folded names that are at the top of some path.
    tops: HashSet<String>,
}

impl<'a> Paths<'a> {
    pub(super) fn new(separator: Option<&'a str>, cells: impl Iterator<Item = Cow<'a, str>>) -> Self {
        let mut paths = Self { separator, tops: HashSet::new() };
        let cells: HashSet<_> = cells.collect();
        paths.tops = cells.iter().filter_map(|cell| paths.levels(cell).first().map(|top| key(top))).collect();
        paths
    }

    /// The first of several paths, and whether there were more.
    pub(super) fn first<'t>(&self, cell: &'t str) -> (&'t str, bool) {
        let list = |text: &'t str, marks: &[char]| -> Vec<&'t str> {
            let parts =
                text.split(|c| marks.contains(&c) && !self.separator.is_some_and(|own| own.contains(c)));
            parts.map(trim).filter(|part| !part.is_empty()).collect()
        };
        let is_path = |part: &&str| self.levels(part).len() > 1 || self.tops.contains(&key(part));
        // The semicolon of `R&amp;D` parts nothing.
        let paths = list(cell, if cell.contains("&amp;") { &['；'] } else { &[';', '；'] });
        let path = paths.first().copied().unwrap_or_default();
        if let parts @ [first, _, ..] = &list(path, &MARKS_IN_NAMES_TOO)[..]
            && parts.iter().all(is_path)
        {
            return (first, true);
        }
        // In a name such as `Sales, Marketing and PR`, a comma has a space after it or brackets around it.
        let parts = list(path, &[',', '，']);
        let is_open = |part: &str| part.matches(['(', '（']).count() > part.matches([')', '）']).count();
        match parts[..] {
            [first, _, ..] if !is_open(first) && (!path.contains(", ") || parts.iter().all(is_path)) => {
                (first, true)
            }
            _ => (path, paths.len() > 1),
        }
    }

    /// Among arrows, a slash is part of a name. So it is in a name that is at the top of such a path.
    pub(super) fn levels<'t>(&self, path: &'t str) -> Vec<&'t str> {
        // `Accounts >1M` has no arrow.
        let is_arrow = |arrow: &&str| {
            path.split_once(arrow).is_some_and(|(a, b)| a.ends_with(' ') == b.starts_with(' '))
        };
        let mut levels: Vec<_> = match self.separator.or_else(|| ARROWS.into_iter().find(is_arrow)) {
            Some("") => vec![path],
            Some(separator) => path.split(separator).collect(),
            None if self.tops.contains(&key(path)) => vec![path],
            None => split_at_slashes(path),
        };
        levels.iter_mut().for_each(|name| *name = trim(name));
        levels.retain(|name| !JoinKey::new(name).is_blank());
        levels
    }
}

fn split_at_slashes(path: &str) -> Vec<&str> {
    let (mut levels, mut start) = (Vec::new(), 0);
    for (at, slash) in path.match_indices(SLASHES) {
        let from = path[..at].trim_end_matches(char::is_alphanumeric).len();
        let to = path.len() - path[at + slash.len()..].trim_start_matches(char::is_alphanumeric).len();
        if !NAMES_WITH_A_SLASH.split(", ").any(|name| name.eq_ignore_ascii_case(&path[from..to])) {
            levels.push(&path[start..at]);
            start = at + slash.len();
        }
    }
    levels.push(&path[start..]);
    levels
}

pub(super) fn key(name: &str) -> String {
    JoinKey::new(name).as_str().to_owned()
}
