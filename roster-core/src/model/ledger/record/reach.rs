//! How far back a new handle answers by the rule `later`.

use std::collections::{HashMap, HashSet};

use chrono::TimeDelta;

use super::claims::claimed_by;
use crate::Time;
use crate::model::label::{self, Inner};
use crate::model::ledger::{self, DAWN, Digests, Handle, Mention, Position, Span, Spans, Standing};

/// A new handle does not reach back if the same text already had an answer, by way of another address or
/// of somebody who has been forgotten. SQL knows of neither, and would charge that past a second owner.
pub(super) fn spare_earlier_answers(ledger: &mut Spans) {
    let (spans, forgotten) = (&ledger.handles, Digests::new(&ledger.forgotten));
    let mut answered = Vec::new();
    let (mut by_skeleton, mut by_inner) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
    for (place, span) in spans.iter().enumerate().filter(|(_, span)| span.id == 0 && span.value.reaches_back)
    {
        let key = label::key(&span.value.handle);
        answered.extend(forgotten.find(Mention::Label(key.as_str())).map(|_| place));
        if label::may_be_respelt(key.as_str()) {
            by_skeleton.entry(label::skeleton(key.as_str())).or_default().push(place);
        }
        for inner in label::unwrap(key.as_str()) {
            let inner = match inner {
                Inner::Address(address) => address,
                Inner::Github(_, login) => login.to_owned(),
            };
            by_inner.entry(inner).or_default().push(place);
        }
    }

    for known in spans {
        let key = label::key(&known.value.handle);
        let is_newer = |&&place: &&usize| known.id != 0 || known.began_at < spans[place].began_at;
        answered.extend(by_inner.get(key.as_str()).into_iter().flatten().filter(is_newer));
        if key.as_str().contains('@') && !by_skeleton.is_empty() {
            let alike =
                label::skeletons(key.as_str()).filter_map(|skeleton| by_skeleton.get(&skeleton)).flatten();
            // An owner's own address answers as the new handle would.
            let rivals = alike
                .filter(is_newer)
                .filter(|&&place| spans[place].value.employee_id != known.value.employee_id);
            answered.extend(rivals.filter(|&&place| {
                label::respellings(key.as_str())
                    .iter()
                    .any(|form| form == label::key(&spans[place].value.handle).as_str())
            }));
        }
    }
    for place in answered {
        ledger.handles[place].value.reaches_back = false;
    }
}

/// A new handle is nobody's up to the day on which a `departed` employee had its key.
pub(super) fn spare_former_employees(ledger: &mut Spans, departed: &[(Position, Time)]) {
    let mut held_until = HashMap::new();
    for (keys, until) in departed {
        for (_, handle) in claimed_by(keys) {
            let known = held_until.entry(label::key(&handle).into_owned()).or_insert(*until);
            *known = (*known).max(*until);
        }
    }
    let joined_at: HashMap<_, _> =
        ledger::open(&ledger.employees).map(|(_, open)| (open.employee_id, open.joined_at)).collect();

    // A respelling that a known address has too has been answered for those days already.
    let is_stored_address = |span: &&Span<Handle>| span.id != 0 && span.value.handle.contains('@');
    let wanted: HashSet<_> = held_until.keys().flat_map(|key| label::skeletons(key.as_str())).collect();
    let stored = ledger.handles.iter().filter(is_stored_address).map(|span| label::key(&span.value.handle));
    let alike =
        stored.filter(|key| label::skeletons(key.as_str()).any(|skeleton| wanted.contains(&skeleton)));
    let answered: HashSet<_> = alike.flat_map(|key| label::respellings(key.as_str())).collect();
    held_until.retain(|key, _| !label::respellings(key.as_str()).iter().any(|form| answered.contains(form)));

    let mut unowned = Vec::new();
    for span in ledger.handles.iter_mut().filter(|span| span.id == 0 && span.value.reaches_back) {
        let Some(&until) = held_until.get(&label::key(&span.value.handle)) else { continue };
        let joined_at = span.value.employee_id.and_then(|owner| joined_at.get(&owner).copied());
        span.began_at = until.max(joined_at.unwrap_or(until)).min(span.began_at);
        span.value.reaches_back = false;
        let mut before =
            Span::new(DAWN, Handle { standing: Standing::Former, employee_id: None, ..span.value.clone() });
        before.end(span.began_at);
        unowned.push(before);
    }
    ledger.handles.append(&mut unowned);
}

/// Of handles that are respelt alike, the first to begin answers for the time before both. So a new one that is
/// dated back from `time` begins after those that are known, and reaches back over the difference.
///
/// If that leaves two addresses in one second, the new one opens with an empty span that does not reach back.
pub(super) fn spare_earlier_firsts(handles: &mut Vec<Span<Handle>>, since: Time, time: Time) {
    let key = |span: &Span<Handle>| label::key(&span.value.handle).into_owned();
    let skeletons = |span: &Span<Handle>| Vec::from_iter(label::skeletons(key(span).as_str()));
    let mut known = HashMap::new();
    for span in
        handles.iter().filter(|span| span.id != 0 && span.value.reaches_back && span.began_at >= since)
    {
        for skeleton in skeletons(span) {
            let latest = known.entry(skeleton).or_insert(span.began_at);
            *latest = span.began_at.max(*latest);
        }
    }
    if known.is_empty() {
        return;
    }

    let mut seen = HashSet::new();
    for mut span in std::mem::take(handles) {
        let is_new = seen.insert(key(&span)) && span.id == 0;
        let alike = if is_new { skeletons(&span) } else { Vec::new() };
        if let Some(&rival) = alike.iter().filter_map(|skeleton| known.get(skeleton)).max() {
            span.began_at = (rival + TimeDelta::seconds(1)).min(time).min(span.ended_at).max(span.began_at);
            if span.began_at == rival && span.value.reaches_back && span.value.handle.contains('@') {
                let mut opening = Span::new(rival, Handle { reaches_back: false, ..span.value.clone() });
                opening.end(rival);
                handles.push(opening);
            }
        }
        handles.push(span);
    }
}
