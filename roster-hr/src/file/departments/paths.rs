//! From the text in a department's cell to the levels of one path.

use std::borrow::Cow;
use std::collections::HashSet;

use roster_core::JoinKey;
use roster_table::text::trim;

use crate::file::vocabulary::NAMES_WITH_A_SLASH;

// The limits of one path. `docs/files.md` states the same figures.
pub(super) const LEVELS: usize = 32;
pub(super) const CHARACTERS: usize = 2_000;

/// The longer ones come first, since they hold the shorter.
const ARROWS: [&str; 6] = ["->", ">>", ">", "›", "»", "→"];
const SLASHES: [char; 2] = ['/', '／'];
const SEMICOLONS: [char; 2] = [';', '；'];
/// These part several paths, but only if each part is known to be one.
const MARKS_IN_NAMES_TOO: [char; 3] = ['|', '、', '\n'];

/// How one file writes its paths.
pub(super) struct Paths<'a> {
    /// What parts the levels, if it was named. Nothing does if it is empty.
    separator: Option<&'a str>,
    /// The folded names that are at the top of some path.
    tops: HashSet<String>,
    /// The folded paths that end like the first half of a name with a slash, as `Data and AI` does.
    halves: HashSet<String>,
}

impl<'a> Paths<'a> {
    pub(super) fn new(separator: Option<&'a str>, cells: impl Iterator<Item = Cow<'a, str>>) -> Self {
        let mut paths = Self { separator, tops: HashSet::new(), halves: HashSet::new() };
        let cells: HashSet<_> = cells.collect();
        let listed = cells.iter().flat_map(|cell| cell.split(SEMICOLONS)).filter(|path| !is_too_long(path));
        paths.halves = listed.flat_map(|path| halves(&paths.levels(path))).collect();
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
        let paths = list(cell, &SEMICOLONS);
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
            None => self.split_at_slashes(path),
        };
        levels.iter_mut().for_each(|name| *name = trim(name));
        levels.retain(|name| !JoinKey::new(name).is_blank());
        levels
    }

    /// `AI/ML` is one name, unless what comes before its slash is itself a department.
    fn split_at_slashes<'t>(&self, path: &'t str) -> Vec<&'t str> {
        let (mut levels, mut start, is_too_long) = (Vec::new(), 0, is_too_long(path));
        for (at, slash) in path.match_indices(SLASHES) {
            let end = at + slash.len();
            let words = (last_word(&path[..at]), path[end..].split(|c: char| !c.is_alphanumeric()).next());
            let is_listed = names_with_a_slash().any(|(a, b)| {
                a.eq_ignore_ascii_case(words.0) && words.1.is_some_and(|word| b.eq_ignore_ascii_case(word))
            });
            levels.push(&path[start..at]);
            if is_listed && (is_too_long || !self.halves.contains(&path_key(&levels))) {
                levels.pop();
            } else {
                start = end;
            }
        }
        levels.push(&path[start..]);
        levels
    }
}

/// The departments along a path that end like the first half of a name with a slash.
fn halves(levels: &[&str]) -> Vec<String> {
    let is_half =
        |&at: &usize| names_with_a_slash().any(|(half, _)| half.eq_ignore_ascii_case(last_word(levels[at])));
    (0..levels.len().min(LEVELS)).filter(is_half).map(|at| path_key(&levels[..=at])).collect()
}

fn names_with_a_slash() -> impl Iterator<Item = (&'static str, &'static str)> {
    NAMES_WITH_A_SLASH.split(", ").filter_map(|name| name.split_once('/'))
}

fn last_word(text: &str) -> &str {
    &text[text.trim_end_matches(char::is_alphanumeric).len()..]
}

fn is_too_long(path: &str) -> bool {
    path.chars().nth(CHARACTERS).is_some()
}

fn path_key(levels: &[&str]) -> String {
    levels.iter().map(|name| key(trim(name))).filter(|name| !name.is_empty()).collect::<Vec<_>>().join("/")
}

pub(super) fn key(name: &str) -> String {
    JoinKey::new(name).as_str().to_owned()
}
