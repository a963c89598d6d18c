//! Naming the two groups of a move, so that a reader can tell them apart.

use crate::model::same_key;
use crate::{Event, Group, GroupId, IdPath, Roster};

impl Roster {
    /// The group that a move left and the one that it led to, as people read them.
    ///
    /// Two groups of one name are given by their paths, such as `Sales/QA`, in which the groups above have
    /// their names of today. If the paths read alike too, each is followed by its row id.
    pub fn groups_of_move(&self, event: &Event) -> [Option<String>; 2] {
        tell_apart(event, |id| self.group(id))
    }
}

pub(crate) fn tell_apart<'a>(
    event: &Event,
    group: impl Fn(GroupId) -> Option<&'a Group>,
) -> [Option<String>; 2] {
    let read_alike = |[from, to]: &[Option<String>; 2]| same_key(from.as_deref(), to.as_deref());
    let mut names = [event.previous_group_name.clone(), event.group_name.clone()];
    if !read_alike(&names) {
        return names;
    }

    let lineages = [&event.previous_group_path, &event.group_path].map(lineage);
    for (name, lineage) in names.iter_mut().flatten().zip(&lineages) {
        for above in lineage.iter().rev().skip(1).filter_map(|&id| group(id)) {
            *name = format!("{}/{name}", above.name);
        }
    }
    if read_alike(&names) {
        for (name, lineage) in names.iter_mut().flatten().zip(&lineages) {
            name.extend(lineage.last().map(|id| format!(" (id:{id})")));
        }
    }
    names
}

fn lineage(path: &Option<IdPath>) -> Vec<GroupId> {
    let steps = path.iter().flat_map(|path| path.as_str().split('/'));
    steps.filter_map(|id| id.parse().ok().map(GroupId)).collect()
}
