//! From the keys that people have to the owner of each handle.

use foldhash::HashSet;

use super::claims::{self, Claim};
use super::reach;
use crate::model::label::{self, LONGEST_HANDLE};
use crate::model::ledger::{DAWN, Handle, Position, Span, Spans, Standing, Update};
use crate::{EmployeeId, JoinKey, Time};

/// What the sources say about keys, beyond who holds them.
#[derive(Debug, Default)]
pub(crate) struct Hearsay {
    /// The keys that former employees had, and until when.
    pub(crate) departed: Vec<(Position, Time)>,
    /// Logins that may be either of two people's.
    pub(crate) disputed: Vec<String>,
}

/// Makes the handles follow from the positions, whose keys have changed from `since` on in a run at `time`.
pub(crate) fn record(ledger: &mut Spans, since: Time, time: Time, hearsay: &Hearsay) {
    let claims = claims::of(ledger.employees.iter().filter(|span| span.ended_at >= since));
    let table = &ledger.handles;
    let mut known: Vec<_> = table.iter().map(|span| label::key(&span.value.handle)).zip(0..).collect();
    known.retain(|(key, _)| !key.is_blank());
    known.sort_unstable();
    let places: Vec<_> = known.iter().map(|&(_, place)| place).collect();
    let disputed: Vec<_> = hearsay.disputed.iter().map(|login| label::key(login)).collect();
    let changed = ledger.employees.iter().filter(|span| span.is_unwritten());
    let changed = changed.map(|span| span.value.employee_id).collect();
    let has_past = !known.is_empty() || !ledger.forgotten.is_empty() || since < time;

    let mut update = Update::with_capacity(claims.len().saturating_sub(known.len()));
    let (mut claims_left, mut at) = (&claims[..], 0);
    while let Some(key) =
        claims_left.first().map(|claim| &claim.key).into_iter().chain(known.get(at).map(|(key, _)| key)).min()
    {
        let own_claims;
        (own_claims, claims_left) =
            claims_left.split_at(claims_left.iter().take_while(|claim| claim.key == *key).count());
        let own_places = &places[at..][..known[at..].iter().take_while(|(known, _)| known == key).count()];
        at += own_places.len();
        let handle = Case {
            table,
            places: own_places,
            claims: own_claims,
            is_disputed: is_among(key, &disputed),
            changed: &changed,
        };
        handle.restate(&mut update, since, time);
    }

    drop((claims, known));
    update.apply(&mut ledger.handles);
    if has_past {
        reach::spare_earlier_firsts(&mut ledger.handles, since, time);
        reach::spare_earlier_answers(ledger);
    }
    if !hearsay.departed.is_empty() {
        reach::spare_former_employees(ledger, &hearsay.departed);
    }
}

fn is_among(key: &JoinKey<'_>, keys: &[JoinKey<'_>]) -> bool {
    keys.iter().any(|each| each.as_str() == key.as_str())
}

/// One handle: its spans, and the claims to it.
struct Case<'a> {
    table: &'a [Span<Handle>],
    places: &'a [usize],
    claims: &'a [Claim<'a>],
    is_disputed: bool,
    /// The rows whose positions this run has changed.
    changed: &'a HashSet<EmployeeId>,
}

impl Case<'_> {
    fn has_changed(&self, held: &Handle) -> bool {
        held.employee_id.is_some_and(|owner| self.changed.contains(&owner))
    }

    fn restate(&self, update: &mut Update<Handle>, since: Time, time: Time) {
        let last_began_at = self.places.iter().map(|&place| self.table[place].began_at).fold(DAWN, Time::max);
        let present = time.max(last_began_at);
        // A handle's past is left alone unless a position with a claim to it has changed.
        let changed = self.claims.iter().filter(|claim| claim.span.is_unwritten());
        let since = changed.map(|claim| claim.span.began_at.max(since)).min().unwrap_or(present);
        let bounds = self.claims.iter().flat_map(|claim| [claim.span.began_at, claim.span.ended_at]);
        let times = bounds.chain([time]).filter(|&bound| bound > since).chain([since]).collect();

        let mut before = None;
        update.restate(self.table, self.places, times, |at, held| {
            let mut claims = self.claims.iter().filter(|claim| claim.span.holds_at(at));
            let now = match claims.next() {
                _ if at < present && held.is_some_and(|held| held.standing == Standing::Forgotten) => {
                    held.cloned()
                }
                Some(first) => judge(first, claims),
                // Who had it last may have held it for no time at all, which leaves no claim to go by.
                None if held.is_some_and(|held| {
                    held.standing == Standing::Former && !self.has_changed(held) && !self.is_disputed
                }) =>
                {
                    held.cloned()
                }
                None => before
                    .take()
                    .or_else(|| held.cloned())
                    .map(|last| unclaimed(last, self.is_disputed && at >= time)),
            };
            // Most handles have one claim that still holds, and are spared the copy.
            if self.claims.iter().any(|claim| !claim.span.is_open()) {
                before.clone_from(&now);
            }
            now
        });
    }
}

/// What a handle is, given the `first` claim that holds and the `others`. The first level decides.
fn judge<'a>(first: &Claim<'_>, others: impl Iterator<Item = &'a Claim<'a>>) -> Option<Handle> {
    let (kind, owner) = (first.form.kind(), first.span.value.employee_id);
    let mut rivals = others.take_while(|claim| claim.form.kind() == kind);
    let is_sole =
        !first.is_shared && rivals.all(|claim| !claim.is_shared && claim.span.value.employee_id == owner);

    let handle = first.form.of(&first.span.value, first.is_shared)?.to_lowercase();
    Some(Handle {
        handle: Some(handle).filter(|handle| handle.chars().count() <= LONGEST_HANDLE)?,
        kind,
        standing: if is_sole { Standing::Held } else { Standing::Ambiguous },
        employee_id: is_sole.then_some(owner),
        reaches_back: is_sole,
    })
}

/// What a handle becomes when nobody has it any more.
fn unclaimed(last: Handle, is_disputed: bool) -> Handle {
    match last.standing {
        _ if is_disputed => Handle { standing: Standing::Ambiguous, employee_id: None, ..last },
        Standing::Held => Handle { standing: Standing::Former, ..last },
        _ => last,
    }
}
