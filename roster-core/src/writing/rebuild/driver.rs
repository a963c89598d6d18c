//! Telling whose ids a roster holds, where nothing has recorded that.

use std::collections::{BTreeMap, HashSet};

use crate::model::state::State;

/// The source that filled every database which roster adopts.
const ADOPTED_SOURCE: &str = "lark";

pub(super) fn infer(state: &State) -> Option<String> {
    let runs = state.last_applied.iter().filter(|run| !run.people_only);
    if let Some(run) = runs.max_by_key(|run| run.sequence) {
        return Some(run.source.clone());
    }
    // Rows that were all inserted by hand bind the database to no source.
    let synced = state.roster.employees().iter().filter(|row| row.last_seen_at.is_some());
    let ids: HashSet<_> = synced.map(|row| &row.lark_id).collect();
    // If the log was emptied, the people still show whose ids these are.
    let mut shared = BTreeMap::new();
    for person in state.people.iter().filter(|person| ids.contains(&person.source_person_id)) {
        *shared.entry(person.source.as_str()).or_insert(0) += 1;
    }
    shared.retain(|source, _| state.last_run_of(source).is_none());
    let owner = shared.into_iter().max_by_key(|&(_, people)| people);
    (!ids.is_empty()).then(|| owner.map_or(ADOPTED_SOURCE, |(source, _)| source).to_owned())
}
