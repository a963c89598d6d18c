//! Pairing the stored groups with a new source's departments.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::people::Pairs;
use super::report::Pairing;
use crate::model::forest::Forest;
use crate::writing::plan::succession::Spares;
use crate::writing::snapshot::Department;
use crate::{Group, JoinKey, PairedBy, Roster};

/// Groups and departments are known by their places in their lists.
struct Matching {
    partners: Vec<Option<(usize, PairedBy)>>,
    is_taken: Vec<bool>,
}

impl Matching {
    fn add(&mut self, group: usize, department: usize, by: PairedBy) {
        if self.partners[group].is_none() && !std::mem::replace(&mut self.is_taken[department], true) {
            self.partners[group] = Some((department, by));
        }
    }

    /// Pairs each group with the department that has more than half of its votes, the strongest vote first.
    fn elect(&mut self, votes: impl Iterator<Item = (usize, usize)>) {
        let (mut tally, mut cast) = (BTreeMap::new(), HashMap::new());
        for (group, department) in votes {
            *tally.entry((group, department)).or_insert(0_usize) += 1;
            *cast.entry(group).or_insert(0) += 1;
        }
        let mut majorities: Vec<_> =
            tally.into_iter().filter(|((group, _), votes)| votes * 2 > cast[group]).collect();
        majorities.sort_by_key(|&(_, votes)| std::cmp::Reverse(votes));
        majorities
            .into_iter()
            .for_each(|((group, department), _)| self.add(group, department, PairedBy::Members));
    }
}

/// Gives the groups under their new ids, and what became of each that is paired or active.
pub(super) fn pair(
    roster: &Roster,
    departments: &[Department],
    people: &Pairs<'_>,
    is_same_source: bool,
) -> (Vec<Group>, Vec<Pairing>) {
    let groups = roster.groups();
    let places: HashMap<_, _> =
        departments.iter().enumerate().map(|(at, department)| (&department.id, at)).collect();
    let ours = Forest::of(groups);
    let theirs =
        Forest::new(departments.iter().map(|each| places.get(each.parent_id.as_ref()?).copied()).collect());
    let mut matching =
        Matching { partners: vec![None; groups.len()], is_taken: vec![false; departments.len()] };

    // A closed group must not take the department of the open one that its people have moved to.
    let (open, closed): (Vec<_>, Vec<_>) = by_path((groups, &ours), (departments, &theirs))
        .into_iter()
        .partition(|&(group, _)| groups[group].is_active);
    open.into_iter().for_each(|(group, department)| matching.add(group, department, PairedBy::Path));
    let members = roster.active_employees().filter_map(|row| {
        let group = groups.binary_search_by_key(&row.group_id?, |group| group.id).ok()?;
        Some((group, *places.get(people.get(&row.id)?.0.source_department_id.as_ref()?)?))
    });
    matching.elect(members);
    by_children(&mut matching, &ours, &theirs);
    closed.into_iter().for_each(|(group, department)| matching.add(group, department, PairedBy::Path));
    if is_same_source {
        let by_id: HashMap<_, _> =
            departments.iter().enumerate().map(|(at, each)| (each.id.key(), at)).collect();
        for (at, group) in groups.iter().enumerate() {
            by_id
                .get(&group.lark_group_id.key())
                .into_iter()
                .for_each(|&department| matching.add(at, department, PairedBy::Id));
        }
    }
    rename(roster, departments, &matching, is_same_source)
}

/// Numbers each path of names, so that comparing two costs the same however deep they are.
fn by_path(
    (groups, ours): (&[Group], &Forest),
    (departments, theirs): (&[Department], &Forest),
) -> Vec<(usize, usize)> {
    let mut numbers = HashMap::new();
    let mut gather = |forest: &Forest, names: Vec<&str>| {
        let (mut paths, mut holders) = (vec![None; names.len()], BTreeMap::<_, Vec<_>>::new());
        for at in forest.top_down() {
            let (above, next) = (forest.above(at).and_then(|above| paths[above]), numbers.len());
            let number = *numbers.entry((above, JoinKey::new(names[at]).into_owned())).or_insert(next);
            paths[at] = Some(number);
            holders.entry(number).or_default().push(at);
        }
        holders
    };
    let old = gather(ours, groups.iter().map(|group| group.name.as_str()).collect());
    let new = gather(
        theirs,
        departments.iter().map(|each| each.name.as_deref().unwrap_or(each.id.as_str())).collect(),
    );

    let mut pairs = Vec::new();
    for (path, mut holders) in old {
        if holders.len() > 1 {
            holders.retain(|&at| groups[at].is_active);
        }
        if let ([group], Some([department])) = (&holders[..], new.get(&path).map(Vec::as_slice)) {
            pairs.push((*group, *department));
        }
    }
    pairs
}

/// A group with no members of its own follows the groups under it.
fn by_children(matching: &mut Matching, ours: &Forest, theirs: &Forest) {
    let mut votes = vec![Vec::new(); matching.partners.len()];
    for group in ours.top_down().into_iter().rev() {
        matching.elect(std::mem::take(&mut votes[group]).into_iter().map(|department| (group, department)));
        if let Some((parent, (department, _))) = ours.above(group).zip(matching.partners[group]) {
            votes[parent].extend(theirs.above(department));
        }
    }
}

fn rename(
    roster: &Roster,
    departments: &[Department],
    matching: &Matching,
    is_same_source: bool,
) -> (Vec<Group>, Vec<Pairing>) {
    let partners = || roster.groups().iter().zip(&matching.partners);
    let keeps_id = |(group, partner): (&Group, &Option<(usize, _)>)| {
        partner.is_none_or(|(at, _)| departments[at].id.key() == group.lark_group_id.key())
    };
    let ids_stay = is_same_source && partners().all(keeps_id);
    let returned: HashSet<_> = departments.iter().map(|department| department.id.key()).collect();
    let mut spares = Spares(
        roster
            .groups()
            .iter()
            .map(|group| group.lark_group_id.key())
            .chain(returned.iter().cloned())
            .collect(),
    );

    let (mut groups, mut report) = (Vec::new(), Vec::new());
    for (group, partner) in partners() {
        let old_id = &group.lark_group_id;
        let new_id = match partner {
            Some((at, _)) => departments[*at].id.clone(),
            None if (ids_stay || old_id.as_str().starts_with("former:"))
                && !returned.contains(&old_id.key()) =>
            {
                old_id.clone()
            }
            None => spares.take(group.id).into(),
        };
        if partner.is_some() || group.is_active {
            let (name, paired_by) = (roster.readable_path(group), partner.map(|(_, by)| by));
            report.push(Pairing {
                id: group.id.0,
                name,
                old_id: old_id.to_string(),
                new_id: new_id.to_string(),
                paired_by,
            });
        }
        groups.push(Group { lark_group_id: new_id, ..group.clone() });
    }
    (groups, report)
}
