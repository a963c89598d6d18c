//! From paths such as `Engineering/Storage` to a tree of departments.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use roster_core::{DepartmentRecord, Fetch, JoinKey};
use roster_table::text::trim;

use super::field::Field;
use super::findings::unusable;
use super::limits::{DEPARTMENT_CHARACTERS, DEPARTMENT_LEVELS};
use crate::names::{ID_CHARACTERS, shortened_id};

/// Makes a department of each level of each path, and replaces people's paths by ids.
pub(super) fn build(fetch: &mut Fetch) {
    // By folded path, in which order a parent precedes its children.
    let mut tree = BTreeMap::<String, Level>::new();
    for person in &mut fetch.people {
        let Some(path) = person.department_id.take() else { continue };
        if path.chars().count() > DEPARTMENT_CHARACTERS || levels(&path).count() > DEPARTMENT_LEVELS {
            let problem =
                format!("has over {DEPARTMENT_LEVELS} levels or {DEPARTMENT_CHARACTERS} characters");
            fetch.findings.push(unusable(person, Field::Department, &path, &problem));
            continue;
        }
        for name in levels(&path) {
            let parent = person.department_id.take();
            let key = child_path(parent.as_deref(), JoinKey::new(name).as_str());
            let level = tree.entry(key.clone()).or_insert(Level { parent, spellings: BTreeMap::new() });
            *level.spellings.entry(name.to_owned()).or_default() += 1;
            person.department_id = Some(key);
        }
    }

    let mut paths = HashMap::<&str, String>::new();
    let mut ids = HashMap::<&str, String>::new();
    for (key, level) in &tree {
        let parent = level.parent.as_deref();
        let path = child_path(parent.map(|parent| paths[parent].as_str()), level.name());
        let mut department = DepartmentRecord::new(id(&path, key), level.name());
        department.parent_id = parent.map(|parent| ids[parent].clone());
        paths.insert(key, path);
        ids.insert(key, department.id.clone());
        fetch.departments.push(department);
    }
    for person in &mut fetch.people {
        person.department_id = person.department_id.as_deref().map(|key| ids[key].clone());
    }
}

struct Level {
    parent: Option<String>,
    /// How many rows use each spelling.
    spellings: BTreeMap<String, usize>,
}

impl Level {
    /// The commonest spelling, and of those the first in sorted order.
    fn name(&self) -> &str {
        self.spellings.iter().min_by_key(|&(_, &rows)| Reverse(rows)).map_or("", |(name, _)| name)
    }
}

fn levels(path: &str) -> impl Iterator<Item = &str> {
    path.split(['/', '／']).map(trim).filter(|name| !JoinKey::new(name).is_blank())
}

fn child_path(parent: Option<&str>, name: &str) -> String {
    parent.map_or_else(|| name.to_owned(), |parent| format!("{parent}/{name}"))
}

/// A long path's id is made from its folded form alone, so that a new spelling is not a new department.
fn id(path: &str, key: &str) -> String {
    if path.chars().count().max(key.chars().count()) <= ID_CHARACTERS {
        path.to_owned()
    } else {
        shortened_id(key)
    }
}
