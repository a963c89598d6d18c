//! From an event to a hint. Its values are never used, since they may be stale or spelt with other ids.

use roster_core::{Hint, RecordId};
use serde_json::Value;

/// Lark's ids have 35 characters.
const LONGEST_ID: usize = 128;

/// Nothing for an event about something other than the directory.
pub(super) fn hint(payload: &[u8]) -> Option<Hint> {
    let Ok(event) = serde_json::from_slice::<Value>(payload) else { return Some(Hint::Everything) };
    let (subject, _verb) = event["header"]["event_type"].as_str()?.rsplit_once('.')?;
    let id = |key: &str| {
        let id = event["event"]["object"][key].as_str()?;
        (1..=LONGEST_ID).contains(&id.len()).then(|| id.to_owned())
    };
    let changed = match subject {
        "contact.user" => id("union_id").map(RecordId::Person),
        "contact.department" => id("open_department_id").map(RecordId::Department),
        "contact.scope" => None,
        _ => return None,
    };
    Some(changed.map_or(Hint::Everything, Hint::Changed))
}
