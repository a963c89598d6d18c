//! One department for each level of each path, with an id that lasts.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use roster_core::{DepartmentRecord, Fetch, Finding, FindingKind};
use roster_table::text::{quoted, quoted_list};

use super::paths::key;
use crate::file::error::FileError;
use crate::names::{ID_CHARACTERS, shortened_id};

/// The text of all paths together, which bounds the memory that the departments take.
const MOST_BYTES: usize = 32 << 20;

/// Where one row puts its person.
pub(super) struct Seat {
    /// The folded path.
    pub(super) path: Option<String>,
    /// The department's own id, if the file has those.
    pub(super) id: Option<String>,
}

#[derive(Default)]
pub(super) struct Tree {
    /// How many rows use each parent and spelling, by folded path. In that order, a parent precedes its children.
    levels: BTreeMap<String, BTreeMap<(Option<String>, String), usize>>,
    bytes: usize,
}

impl Tree {
    /// Returns the folded path.
    pub(super) fn add(&mut self, names: &[&str]) -> Result<Option<String>, FileError> {
        let mut path = None;
        for &name in names {
            let parent = path.take();
            let folded = path.insert(child_path(parent.as_deref(), &key(name)));
            let spellings = self.levels.entry(folded.clone()).or_default();
            self.bytes += if spellings.is_empty() { folded.len() } else { 0 };
            *spellings.entry((parent, name.to_owned())).or_default() += 1;
        }
        if self.bytes > MOST_BYTES { Err(FileError::TooManyDepartments(MOST_BYTES >> 20)) } else { Ok(path) }
    }

    /// A name such as `Sales-EMEA` that starts with that of another department, and the mark after that.
    pub(super) fn unparted(&self) -> Option<(&str, char)> {
        self.levels.iter().find_map(|(path, spellings)| {
            let (at, mark) = path.char_indices().rfind(|(_, c)| ['-', '\\', ':', '|'].contains(c))?;
            self.levels
                .contains_key(path[..at].trim_end())
                .then_some((commonest(spellings)?.1.as_str(), mark))
        })
    }

    pub(super) fn settle(&self, seats: &[Seat], fetch: &mut Fetch) {
        let homes = homes(seats, fetch);
        let mut ids_at = HashMap::<&str, Vec<&str>>::new();
        homes.iter().for_each(|(&id, &path)| ids_at.entry(path).or_default().push(id));

        // Without an id of its own, a department goes by its path from the nearest one above that has one.
        let mut known = HashMap::<&str, (String, String)>::new();
        for (folded, spellings) in &self.levels {
            let Some((parent, name)) = commonest(spellings) else { continue };
            let parent = parent.as_deref().map(|parent| known[parent].clone());
            let path = child_path(parent.as_ref().map(|(path, _)| path.as_str()), name);
            let ids: Vec<_> = match ids_at.get(folded.as_str()) {
                Some(ids) => ids.iter().map(|&id| (id.to_owned(), id.to_owned())).collect(),
                None => vec![(path.clone(), id_of(path))],
            };
            for (_, id) in &ids {
                let mut department = DepartmentRecord::new(id, name);
                department.parent_id = parent.as_ref().map(|(_, id)| id.clone());
                fetch.departments.push(department);
            }
            known.extend(ids.into_iter().next().map(|first| (folded.as_str(), first)));
            fetch.findings.extend(merged(spellings.keys().map(|(_, name)| name.as_str()), name));
        }
        for (person, Seat { path, id }) in fetch.people.iter_mut().zip(seats) {
            let id = id.as_ref().filter(|id| homes.contains_key(id.as_str()));
            person.department_id = id.or_else(|| Some(&known[path.as_deref()?].1)).cloned();
        }
    }
}

/// The path of each id. A leaver's row may hold an old one, so the employed count first.
fn homes<'a>(seats: &'a [Seat], fetch: &mut Fetch) -> BTreeMap<&'a str, &'a str> {
    let mut votes = BTreeMap::<&str, BTreeMap<&str, (usize, usize)>>::new();
    for (seat, person) in seats.iter().zip(&fetch.people) {
        if let Seat { path: Some(path), id: Some(id) } = seat {
            let (employed, rows) = votes.entry(id).or_default().entry(path).or_default();
            (*employed, *rows) = (*employed + usize::from(person.status.is_employed()), *rows + 1);
        }
    }
    for (id, paths) in &votes {
        let current: Vec<_> =
            paths.iter().filter(|(_, (employed, _))| *employed > 0).map(|(path, _)| path).collect();
        if current.len() > 1 {
            let message = format!(
                "The departments {} all have the id {}, and so are one group; `--map department_id=` keeps them apart.",
                quoted_list(current),
                quoted(id)
            );
            fetch.findings.push(Finding::new(FindingKind::MergedDepartments, Vec::new(), message));
        }
    }
    votes.iter().filter_map(|(&id, paths)| Some((id, *commonest(paths)?))).collect()
}

/// Case, accents and width are ways to spell one name. An emoji or a kana mark may well make another.
fn merged<'a>(spellings: impl Iterator<Item = &'a str>, shown: &str) -> Option<Finding> {
    let is_spelling =
        |c: &char| matches!(c, ..'\u{530}' | '\u{1e00}'..='\u{206f}' | '\u{3000}' | '\u{fe00}'..='\u{ff5e}');
    let rest = |name: &str| name.chars().filter(|c| !is_spelling(c)).collect::<String>();
    let others = quoted_list(spellings.filter(|&name| name != shown && rest(name) != rest(shown)));
    (!others.is_empty()).then(|| {
        let message = format!(
            "The database cannot tell the department {} from {others}, so they are one group; \
             rename one if they differ.",
            quoted(shown)
        );
        Finding::new(FindingKind::MergedDepartments, Vec::new(), message)
    })
}

/// Of the keys with the highest count, the first.
fn commonest<K, V: Ord>(counts: &BTreeMap<K, V>) -> Option<&K> {
    counts.iter().min_by_key(|&(_, count)| Reverse(count)).map(|(key, _)| key)
}

fn child_path(parent: Option<&str>, name: &str) -> String {
    parent.map_or_else(|| name.to_owned(), |parent| format!("{parent}/{name}"))
}

/// A long path's id is made from its folded form alone, so that a new spelling is not a new department.
fn id_of(path: String) -> String {
    let key = key(&path);
    if path.chars().count().max(key.chars().count()) <= ID_CHARACTERS { path } else { shortened_id(&key) }
}
