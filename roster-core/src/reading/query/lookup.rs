//! Finding the group that somebody has typed. Every match is given, and none is preferred.

use crate::model::same_key;
use crate::{Group, Roster};

impl Roster {
    /// Every group that `group` could mean, in order of id.
    ///
    /// It may be a source id, a row id, a name, a stored path such as `/1/7/`, or the end of a readable
    /// path such as `Engineering/Storage`. A readable path that starts with `/` starts at the top.
    pub fn find_groups(&self, group: &str) -> Vec<&Group> {
        let typed = group.trim();
        let row_id = row_id(typed);
        let names: Vec<_> = typed.rsplit('/').map(str::trim).filter(|name| !name.is_empty()).collect();
        let ends_in_names = |row: &Group| {
            let mut lineage = self.lineage(row).map(|group| group.name.as_str());
            let all_match =
                !names.is_empty() && names.iter().all(|&name| same_key(lineage.next(), Some(name)));
            all_match && !(typed.starts_with('/') && lineage.next().is_some())
        };
        let is_meant = |row: &&Group| {
            let path = row.path.as_ref().map(|path| path.as_str());
            let labels = [Some(row.lark_group_id.as_str()), Some(&row.name), path];
            row_id == Some(row.id.0) || is_among(typed, labels) || ends_in_names(row)
        };
        self.groups().iter().filter(is_meant).collect()
    }
}

pub(super) fn is_among<const N: usize>(typed: &str, labels: [Option<&str>; N]) -> bool {
    labels.into_iter().any(|label| same_key(label, Some(typed)))
}

/// `007` is somebody's employee number rather than row 7.
pub(crate) fn row_id(typed: &str) -> Option<i64> {
    let digits = typed.strip_prefix("id:").unwrap_or(typed);
    digits.parse().ok().filter(|id: &i64| id.to_string() == digits)
}
