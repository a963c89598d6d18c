//! The handles that somebody's keys give them a claim to.

use std::borrow::Cow;

use crate::model::label;
use crate::model::ledger::{Position, Span};
use crate::{JoinKey, MatchKind};

/// The handles that one key gives.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    Address,
    AtSpeltOut,
    Login,
    LocalPart,
}

impl Form {
    const ALL: [Self; 4] = [Self::Address, Self::AtSpeltOut, Self::Login, Self::LocalPart];

    pub(super) fn kind(self) -> MatchKind {
        match self {
            Self::Address | Self::AtSpeltOut => MatchKind::Email,
            Self::Login => MatchKind::Github,
            Self::LocalPart => MatchKind::LocalPart,
        }
    }

    pub(super) fn of(self, position: &Position, is_shared: bool) -> Option<Cow<'_, str>> {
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
pub(super) struct Claim<'a> {
    pub(super) key: JoinKey<'a>,
    pub(super) span: &'a Span<Position>,
    pub(super) form: Form,
    pub(super) is_shared: bool,
}

/// In order of handle and then of level.
pub(super) fn of<'a>(positions: impl Iterator<Item = &'a Span<Position>>) -> Vec<Claim<'a>> {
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
