//! From the keys that people have to the owner of each handle.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::model::label::{self, Inner, LONGEST_HANDLE};
use crate::model::ledger::{self, Digests, Handle, Mention, Position, Span, Spans, Standing, Update};
use crate::{JoinKey, MatchKind, Time};

/// The handles that one key gives.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    Address,
    AtSpeltOut,
    Login,
    LocalPart,
}

impl Form {
    const ALL: [Self; 4] = [Self::Address, Self::AtSpeltOut, Self::Login, Self::LocalPart];

    fn kind(self) -> MatchKind {
        match self {
            Self::Address | Self::AtSpeltOut => MatchKind::Email,
            Self::Login => MatchKind::Github,
            Self::LocalPart => MatchKind::LocalPart,
        }
    }

    fn of(self, position: &Position, is_shared: bool) -> Option<Cow<'_, str>> {
        let email = if is_shared { &position.shared_email } else { &position.email };
        let login = if is_shared { &position.shared_github_id } else { &position.github_id };
        match self {
            Self::Address => email.as_ref().map(Cow::from),
            Self::AtSpeltOut => email
                .as_ref()
                .filter(|email| email.contains('@'))
                .map(|email| email.replace('@', "_at_").into()),
            Self::Login => login.as_ref().map(Cow::from),
            Self::LocalPart => Some(email.as_ref()?.split_once('@')?.0.into()),
        }
    }
}

/// One person's claim to one handle. There are four a person, so it is kept small.
struct Claim<'a> {
    key: JoinKey<'a>,
    span: &'a Span<Position>,
    form: Form,
    is_shared: bool,
}

/// In order of handle and then of level.
fn claims<'a>(positions: impl Iterator<Item = &'a Span<Position>>) -> Vec<Claim<'a>> {
    let mut claims = Vec::with_capacity(positions.size_hint().1.unwrap_or_default() * Form::ALL.len());
    for span in positions {
        for (form, is_shared) in Form::ALL.into_iter().flat_map(|form| [(form, false), (form, true)]) {
            let key = match form.of(&span.value, is_shared) {
                Some(Cow::Borrowed(handle)) => label::key(handle),
                Some(Cow::Owned(handle)) => label::key(&handle).into_owned(),
                None => continue,
            };
            if !key.is_blank() {
                claims.push(Claim { key, span, form, is_shared });
            }
        }
    }
    claims.sort_unstable_by(|a, b| {
        (&a.key, a.form, a.span.value.employee_id).cmp(&(&b.key, b.form, b.span.value.employee_id))
    });
    claims
}

/// Every handle that `position` has a claim to, with its level.
pub(crate) fn claimed_by(position: &Position) -> impl Iterator<Item = (MatchKind, Cow<'_, str>)> {
    Form::ALL
        .into_iter()
        .flat_map(|form| [false, true].map(|is_shared| Some((form.kind(), form.of(position, is_shared)?))))
        .flatten()
}

/// What a handle is after it was `before`, given the claims that now hold. The first level decides.
fn judge<'a>(before: Option<&Handle>, mut claims: impl Iterator<Item = &'a Claim<'a>>) -> Option<Handle> {
    let Some(first) = claims.next() else {
        let standing = |held| if held == Standing::Held { Standing::Former } else { held };
        return before.map(|before| {
            continued(before, Handle { standing: standing(before.standing), ..before.clone() })
        });
    };
    let (kind, owner) = (first.form.kind(), first.span.value.employee_id);
    let mut rivals = claims.take_while(|claim| claim.form.kind() == kind);
    let is_sole =
        !first.is_shared && rivals.all(|claim| !claim.is_shared && claim.span.value.employee_id == owner);

    let handle = first.form.of(&first.span.value, first.is_shared)?.to_lowercase();
    let now = Handle {
        handle: Some(handle).filter(|handle| handle.chars().count() <= LONGEST_HANDLE)?,
        kind,
        standing: if is_sole { Standing::Held } else { Standing::Ambiguous },
        employee_id: is_sole.then_some(owner),
        reaches_back: is_sole,
    };
    Some(match before {
        Some(before) => continued(before, now),
        None => now,
    })
}

/// Only a handle's first span reaches back, and that alone does not make it differ from `now`.
fn continued(before: &Handle, now: Handle) -> Handle {
    let now = Handle { reaches_back: before.reaches_back, ..now };
    if now == *before { now } else { Handle { reaches_back: false, ..now } }
}

/// Makes the open handles follow from the open positions.
pub(crate) fn record(ledger: &mut Spans, time: Time) {
    let claims = claims(ledger.employees.iter().filter(|span| span.is_open()));
    let mut open: Vec<_> =
        ledger::open(&ledger.handles).map(|open| (label::key(&open.1.handle), open)).collect();
    open.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    let has_past = !open.is_empty() || !ledger.forgotten.is_empty();

    let mut update = Update::with_capacity(claims.len().saturating_sub(open.len()));
    let mut open = open.into_iter().peekable();
    let mut set = |open: Option<(usize, &Handle)>, claims: &[Claim<'_>]| {
        update.set(open, judge(open.map(|(_, before)| before), claims.iter()), time);
    };
    for claims in claims.chunk_by(|a, b| a.key == b.key) {
        while let Some((_, unclaimed)) = open.next_if(|(key, _)| *key < claims[0].key) {
            set(Some(unclaimed), &[]);
        }
        set(open.next_if(|(key, _)| *key == claims[0].key).map(|(_, open)| open), claims);
    }
    open.for_each(|(_, unclaimed)| set(Some(unclaimed), &[]));

    drop(claims);
    update.apply(&mut ledger.handles);
    if has_past {
        spare_earlier_answers(ledger);
    }
}

/// Makes all the spans of every handle from all the positions, for a past that is being rebuilt.
pub(crate) fn infer(ledger: &mut Spans) {
    for claims in claims(ledger.employees.iter()).chunk_by(|a, b| a.key == b.key) {
        let mut times: Vec<_> =
            claims.iter().flat_map(|claim| [claim.span.began_at, claim.span.ended_at]).collect();
        times.sort_unstable();
        times.dedup();

        let first = ledger.handles.len();
        for time in times.into_iter().filter(|&time| time < ledger::OPEN) {
            let before = ledger.handles[first..].last_mut();
            let held = before.as_ref().map(|span| &span.value);
            let now = judge(held, claims.iter().filter(|claim| claim.span.holds_at(time)));
            if let Some(now) = now.filter(|now| held != Some(now)) {
                before.into_iter().for_each(|span| span.end(time));
                ledger.handles.push(Span::new(time, now));
            }
        }
    }
    spare_earlier_answers(ledger);
}

/// A new handle does not reach back if the same text already had an answer, by way of another address or
/// of somebody who has been forgotten. SQL knows of neither, and would charge that past a second owner.
fn spare_earlier_answers(ledger: &mut Spans) {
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
