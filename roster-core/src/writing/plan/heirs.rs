//! Keeping a group whose department gains an id of its own in place of its path, or loses it.

use std::collections::{HashMap, HashSet};
use std::iter::successors;

use crate::writing::snapshot::Department;
use crate::{Group, JoinKey, Roster};

/// No source that makes ids of paths has longer ones.
const MOST_LEVELS: usize = 32;

/// Pairs the place of each group that is no longer returned with the new department at the same path.
///
/// One of the two ids has to be that path. Between two real ids, the source is saying that they differ.
pub(super) fn of<'a>(stored: &Roster, departments: &'a [Department]) -> Vec<(usize, &'a Department)> {
    let returned: HashMap<_, _> =
        departments.iter().map(|department| (department.id.key(), department)).collect();
    let path_of_group = |group| {
        let upwards = successors(Some(group), |group: &&Group| stored.group(group.parent_id?));
        path(upwards.map(|group| group.name.as_str()))
    };
    let groups = stored.groups().iter().enumerate();
    let mut gone: HashMap<_, _> = groups
        .filter(|(_, group)| group.is_active && !returned.contains_key(&group.lark_group_id.key()))
        .map(|(at, group)| (path_of_group(group), (at, group)))
        .collect();
    if gone.is_empty() {
        return Vec::new();
    }

    let known: HashSet<_> = stored.groups().iter().map(|group| group.lark_group_id.key()).collect();
    let new = departments.iter().filter(|department| !known.contains(&department.id.key()));
    let heirs = new.filter_map(|department| {
        let upwards =
            successors(Some(department), |each| returned.get(&each.parent_id.as_ref()?.key()).copied());
        let (at, group) = gone.remove(&path(upwards.map(|each| each.name.as_deref().unwrap_or_default())))?;
        let name = JoinKey::new(&group.name);
        let is_a_path = |id: JoinKey<'_>| id == name || id.as_str().ends_with(&format!("/{}", name.as_str()));
        (is_a_path(group.lark_group_id.key()) || is_a_path(department.id.key())).then_some((at, department))
    });
    heirs.collect()
}

fn path<'a>(names: impl Iterator<Item = &'a str>) -> Vec<JoinKey<'a>> {
    names.take(MOST_LEVELS).map(JoinKey::new).collect()
}
