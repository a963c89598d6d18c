//! The supervisory tree, pieced together from what each worker's row says about their organisation.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use roster_core::{DepartmentRecord, JoinKey};

use crate::remote::Row;
use crate::remote::departments::commonest;

/// A row whose `department_name` is the organisation's whole label, with the id of the organisation above.
pub(super) struct Worker {
    pub(super) row: Row,
    pub(super) parent_id: Option<String>,
}

/// Returns the organisations that have an id, and leaves the rows of the others with a name to be grouped by.
pub(super) fn resolve(workers: &mut [Worker]) -> Vec<DepartmentRecord> {
    let heads = heads_by_label(workers);
    let departments = with_ids(workers, &heads);

    // Without ids, only their managers' names tell two organisations called Sales apart. The name becomes
    // the id, so a leaver's old label must have no say in it.
    let mut labels_by_name = HashMap::<_, BTreeSet<_>>::new();
    let key = |name: &str| JoinKey::new(name).into_owned();
    for Worker { row, .. } in workers.iter_mut() {
        row.department_name.take_if(|_| row.record.department_id.is_some());
        if let Some(label) = row.department_name.as_ref().filter(|_| row.record.status.is_employed()) {
            let name = heads.get(label).map_or(label, |head| &head.organisation);
            labels_by_name.entry(key(name)).or_default().insert(key(label));
        }
    }
    for label in workers.iter_mut().filter_map(|worker| worker.row.department_name.as_mut()) {
        if let Some(head) = heads.get(label).filter(|head| {
            labels_by_name.get(&key(&head.organisation)).is_some_and(|labels| labels.len() == 1)
        }) {
            label.clone_from(&head.organisation);
        }
    }
    departments
}

/// What a label such as `Platform (Ada Okafor)` turned out to hold.
struct Head {
    organisation: String,
    id: String,
}

/// Takes apart the labels that end in the name of a member's manager. `Sales (EMEA)` stays as it is.
fn heads_by_label(workers: &[Worker]) -> HashMap<String, Head> {
    let records = workers.iter().map(|worker| &worker.row.record);
    let mut names = HashMap::<_, HashSet<_>>::new();
    for record in records {
        names.entry(&record.id).or_default().extend(record.name.as_deref());
    }
    let mut candidates = HashMap::<_, Vec<_>>::new();
    for Worker { row, .. } in workers {
        if let (Some(label), Some(manager)) = (&row.department_name, &row.record.manager_id)
            && (row.record.status.is_employed() || row.record.department_id.is_some())
            && let Some((organisation, heads)) = split(label)
            && names.get(manager).is_some_and(|names| names.iter().any(|name| is_among(name, heads)))
        {
            candidates.entry((label, organisation)).or_default().push(manager);
        }
    }
    let head = |((label, organisation), managers): ((&String, &str), Vec<&String>)| {
        Some((
            label.clone(),
            Head { organisation: organisation.to_owned(), id: commonest(managers)?.clone() },
        ))
    };
    candidates.into_iter().filter_map(head).collect()
}

/// Splits a label into the organisation and what its last brackets hold, which may be further brackets.
fn split(label: &str) -> Option<(&str, &str)> {
    let rest = label.trim_end_matches(" (Inherited)").strip_suffix(')')?;
    let mut depth = 1;
    let opening = rest.rfind(|character| {
        depth += i32::from(character == ')') - i32::from(character == '(');
        depth == 0
    })?;
    Some((rest[..opening].strip_suffix(' ')?, &rest[opening + 1..]))
}

/// Whether `heads` has every word of `name`. It may have the surname first, or list several people.
fn is_among(name: &str, heads: &str) -> bool {
    fn words(text: &str) -> HashSet<JoinKey<'_>> {
        text.split([' ', ',', ';', '(', ')']).map(JoinKey::new).filter(|word| !word.is_blank()).collect()
    }
    let name = words(name);
    !name.is_empty() && name.is_subset(&words(heads))
}

fn with_ids(workers: &[Worker], heads: &HashMap<String, Head>) -> Vec<DepartmentRecord> {
    let mut members = BTreeMap::<_, Vec<_>>::new();
    for worker in workers {
        if let Some(id) = &worker.row.record.department_id {
            members.entry(id).or_default().push(worker);
        }
    }
    let department = |(id, mut members): (&String, Vec<&Worker>)| {
        // A leaver's row can show the organisation as it was when they left.
        let is_employed = |worker: &&Worker| worker.row.record.status.is_employed();
        if members.iter().any(is_employed) {
            members.retain(is_employed);
        }
        let label = commonest(members.iter().filter_map(|worker| worker.row.department_name.as_ref()));
        let head = label.and_then(|label| heads.get(label));
        let mut department = DepartmentRecord::default();
        department.id.clone_from(id);
        department.name = head.map(|head| &head.organisation).or(label).cloned();
        department.manager_id = head.map(|head| head.id.clone());
        department.parent_id =
            commonest(members.iter().filter_map(|worker| worker.parent_id.as_ref())).cloned();
        department
    };
    members.into_iter().map(department).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_splits_at_its_last_brackets() {
        assert_eq!(split("Ops (EU) (Ada O)"), Some(("Ops (EU)", "Ada O")));
        assert_eq!(split("Ops (Ada O) (Inherited)"), Some(("Ops", "Ada O")));
        assert_eq!(split("Ops (Ada O (7) (Inherited))"), Some(("Ops", "Ada O (7) (Inherited)")));
        assert_eq!([split("Ops"), split("(Ada O)"), split("Ops Ada)")], [None; 3]);
    }

    #[test]
    fn a_head_is_known_by_every_word_of_the_name() {
        let heads = ["Okafor, Ada", "Bo L; Ada Okafor [C]", "Ada Okafor (Inherited)", "Ada", "Adam Okafor"];
        assert_eq!(heads.map(|heads| is_among("Ada Okafor", heads)), [true, true, true, false, false]);
    }
}
