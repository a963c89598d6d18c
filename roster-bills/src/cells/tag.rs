//! Finding one tag among those of a row.

use std::borrow::Cow;

use memchr::memmem::Finder;

use super::{Cell, pairs, plain};

/// The tag that `tag:KEY` names.
#[derive(Clone, Debug)]
pub(crate) struct Tag {
    key: String,
    /// Finds the key between quotes.
    finder: Finder<'static>,
}

/// How well a row's key fits the one that is wanted, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Exact,
    /// In another case, or with spaces around it.
    Loose,
    /// `user:Owner`.
    AwsExact,
    /// `user_cost_centre` for `CostCentre`, and `aws_created_by` for `aws:createdBy`.
    AwsLoose,
    /// `k8s-label/owner`.
    Prefixed,
}

impl Tag {
    pub(crate) fn new(key: &str) -> Self {
        let key = key.trim().to_owned();
        Self { finder: Finder::new(&format!("\"{key}\"")).into_owned(), key }
    }

    /// The value of the first key that fits best and has one. It is empty if there is none.
    pub(crate) fn value<'a>(&self, cell: Cell<'a>) -> Cow<'a, str> {
        let quick = match cell {
            Cell::Text(text) => self.in_plain_json(text, "\""),
            Cell::Quoted(text) => self.in_plain_json(text, "\"\""),
            _ => None,
        };
        if let Some(value) = quick {
            return value.into();
        }
        let mut best: Option<(Rank, String)> = None;
        let mut consider = |key: &str, value: &str| {
            if let Some(rank) = self.rank(key)
                && best.as_ref().is_none_or(|(best, _)| rank < *best)
                && !plain(value).is_empty()
            {
                best = Some((rank, plain(value).to_owned()));
            }
        };
        match cell {
            Cell::Tags(tags) => tags.into_iter().for_each(|(key, value)| consider(key, value)),
            _ => pairs::split(&cell.text(), |key, value| consider(key, &value)),
        }
        best.map(|(_, value)| value.into()).unwrap_or_default()
    }

    /// The usual case, without splitting the other tags: `"owner": "ada"` with the exact key and no escapes.
    fn in_plain_json<'a>(&self, text: &'a str, quote: &str) -> Option<&'a str> {
        let (before, after) = text.split_at(self.finder.find(text.as_bytes())? + 1);
        let starts_a_tag =
            matches!(before.strip_suffix(quote)?.trim_ascii_end().as_bytes(), [] | [.., b'{' | b',']);
        let after = after[self.key.len()..].strip_prefix(quote)?.strip_prefix(':')?;
        let after = after.trim_ascii_start().strip_prefix(quote)?;
        let (value, rest) = after.split_at(memchr::memchr2(b'"', b'\\', after.as_bytes())?);
        Some(plain(value)).filter(|value| starts_a_tag && rest.starts_with(quote) && !value.is_empty())
    }

    pub(crate) fn rank(&self, key: &str) -> Option<Rank> {
        if key == self.key {
            return Some(Rank::Exact);
        }
        let key = key.trim();
        if folded(key).eq(folded(&self.key)) {
            return Some(Rank::Loose);
        }
        let own = key.strip_prefix("user:").or(key.strip_prefix("user_"));
        if own == Some(&self.key) {
            return Some(Rank::AwsExact);
        }
        let fits = |key: &str| letters(key).eq(letters(&self.key));
        if own.is_some_and(fits) || (own.is_some() || key.starts_with("aws_")) && fits(key) {
            return Some(Rank::AwsLoose);
        }
        self.rank(key.rsplit_once('/')?.1).map(|_| Rank::Prefixed)
    }
}

fn folded(key: &str) -> impl Iterator<Item = char> {
    key.chars().flat_map(char::to_lowercase)
}

fn letters(key: &str) -> impl Iterator<Item = char> {
    folded(key).filter(|c| c.is_alphanumeric())
}
