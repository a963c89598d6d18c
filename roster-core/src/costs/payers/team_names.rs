//! Finding the group that a team's tag names on one day.

use foldhash::HashMap;

use crate::{GroupId, Time, Timeline};

/// Each way to spell a group, with `None` where it fits several.
type Spellings = HashMap<String, Option<GroupId>>;

/// The groups of one moment, by their names and paths without case or punctuation.
#[derive(Debug, Default)]
pub(super) struct TeamNames {
    /// The ends of the open groups' paths, as `engineering/dataplatform` and `dataplatform`.
    paths: Spellings,
    /// The same without slashes, which Google's labels cannot hold.
    joined: Spellings,
    /// The names that groups no longer have, and those of closed groups.
    former: Spellings,
}

impl TeamNames {
    pub(super) fn at(timeline: &Timeline, time: Time) -> Self {
        let mut names = Self::default();
        for group in timeline.group_ids() {
            let spans = timeline.group_spans(group);
            let spans = &spans[..spans.partition_point(|span| span.began_at <= time)];
            spans.iter().for_each(|span| note(&mut names.former, plain(&span.value.name), group));

            let is_open = spans.last().is_some_and(|span| span.value.is_active);
            let lineage = if spans.is_empty() { Vec::new() } else { timeline.lineage(group, Some(time)) };
            let lineage: Vec<_> = lineage.into_iter().map(|(_, name)| plain(name)).collect();
            for end in (0..lineage.len()).map(|from| &lineage[from..]) {
                if is_open {
                    note(&mut names.paths, end.join("/"), group);
                }
                note(if is_open { &mut names.joined } else { &mut names.former }, end.concat(), group);
            }
        }
        names
    }

    /// The first level at which `label` is known decides. If several groups fit there, none does.
    pub(super) fn find(&self, label: &str) -> Option<GroupId> {
        let names: Vec<_> = label.split('/').map(plain).filter(|name| !name.is_empty()).collect();
        let joined = names.concat();
        *self.paths.get(&names.join("/")).or(self.joined.get(&joined)).or(self.former.get(&joined))?
    }
}

fn note(spellings: &mut Spellings, spelling: String, group: GroupId) {
    if !spelling.is_empty() {
        let known = spellings.entry(spelling).or_insert(Some(group));
        *known = known.filter(|&first| first == group);
    }
}

fn plain(name: &str) -> String {
    name.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
