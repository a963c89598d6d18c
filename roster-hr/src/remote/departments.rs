//! Departments that are only names, and the root of those that form a tree.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use roster_core::{DepartmentRecord, JoinKey};

use super::Row;
use crate::names::{ID_CHARACTERS, shortened_id};

/// The id of the company itself in DingTalk and WeCom. Its members are read, but it is no group.
pub(crate) const ROOT: &str = "1";

/// The id of a department that is stored. The root's parent is 0.
pub(crate) fn below_root(id: String) -> Option<String> {
    (id != ROOT && id != "0").then_some(id)
}

/// Makes one top-level department of each distinct name, and puts the rows in them.
pub(super) fn group_by_name(rows: &mut [Row]) -> Vec<DepartmentRecord> {
    let mut spellings = BTreeMap::<_, Vec<_>>::new();
    for row in rows {
        let Some(name) = row.department_name.take() else { continue };
        let Some(id) = id_of(&name) else { continue };
        row.record.department_id = Some(id.clone());
        spellings.entry(id).or_default().push(name);
    }
    spellings
        .into_iter()
        .filter_map(|(id, names)| Some(DepartmentRecord::new(id, commonest(names)?)))
        .collect()
}

/// The value that occurs most often, or the least of several such, so that their order does not matter.
pub(crate) fn commonest<T: Ord>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut counts = BTreeMap::<_, usize>::new();
    for value in values {
        *counts.entry(value).or_default() += 1;
    }
    counts.into_iter().min_by_key(|&(_, count)| Reverse(count)).map(|(value, _)| value)
}

/// The id is the folded name, so that a change of spelling moves nobody.
fn id_of(name: &str) -> Option<String> {
    let key = JoinKey::new(name);
    match key.as_str().trim() {
        "" => None,
        id if id.chars().count() <= ID_CHARACTERS => Some(id.to_owned()),
        id => Some(shortened_id(id)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn group(names: &[&str]) -> Vec<DepartmentRecord> {
        let row = |name: &&str| Row { department_name: Some((*name).into()), ..Row::default() };
        group_by_name(&mut names.iter().map(row).collect::<Vec<_>>())
    }

    #[test]
    fn spellings_of_one_name_are_one_group_under_the_commonest() {
        assert_eq!(group(&["CAFE", "Café", "Café", "\u{200b}"]), [DepartmentRecord::new("cafe", "Café")]);
    }

    #[test]
    fn order_does_not_settle_a_tie() {
        assert_eq!(group(&["sales", "Sales"]), group(&["Sales", "sales"]));
    }

    #[test]
    fn a_long_name_has_the_id_that_a_file_gives_it() {
        let groups = group(&[&format!("{}/Équipe", "X".repeat(128))]);
        assert_eq!(groups[0].id, format!("{}~9ef8ad3a222d5241", "x".repeat(111)));
    }

    #[test]
    fn long_names_that_start_alike_get_distinct_ids_that_fit() {
        let start = "部".repeat(200);
        let groups = group(&[&format!("{start}a"), &format!("{start}b"), &format!("{start}B")]);
        assert_eq!(groups.iter().map(|group| group.id.chars().count()).collect::<Vec<_>>(), [128, 128]);
    }
}
