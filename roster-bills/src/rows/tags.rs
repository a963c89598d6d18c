//! A row's tags, from whichever columns hold them.

use roster_core::costs::Field;

use crate::BillError;
use crate::cells::{Row, add_text, pairs, plain, strip_prefix};
use crate::header::{Column, Header};
use crate::layouts::{ANY, Layout};

/// The tags of one row. The clouds allow 50 or 64 on a resource, and Kubernetes adds its labels.
const MOST_TAGS: usize = 1000;

/// What starts the header of a column that holds one of AWS's tags.
const COLUMN_PREFIXES: [&str; 2] = ["resourceTags/", "resource_tags_"];
/// What the clouds put before a key.
const KEY_PREFIXES: [(&str, Rank); 3] =
    [("resourceTags/", Rank::Resource), ("k8s-label/", Rank::Workload), ("accountTag/", Rank::Account)];
/// Columns that are tags even beside a cloud's own.
const ALWAYS_TAGS: [&str; 2] = ["owner", "team"];

/// Of two tags with one key, the first of these counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// A column that `--owner` names.
    Named,
    Resource,
    /// A label of a Kubernetes pod.
    Workload,
    /// A further column.
    Column,
    Account,
}

/// The columns that hold tags.
pub(crate) struct Tags(Vec<Source>);

struct Source {
    column: Column,
    rank: Rank,
    form: Form,
}

enum Form {
    /// The column is the tag with this key.
    One(String),
    /// Its cell holds many. AWS writes the key `owner` as `user_owner`.
    Many { is_aws: bool },
}

/// The keys of the tags that are needed.
#[derive(Clone)]
pub(crate) enum Keys {
    All,
    /// The letters and digits of each, which is how [`Item::get`](roster_core::costs::Item::get) compares keys.
    Only(Vec<String>),
}

impl Tags {
    /// Takes the columns that can hold one of the `keys`. `owners` are as `--owner` gives them.
    pub(crate) fn find(
        header: &mut Header<'_>,
        layout: &Layout,
        owners: &[String],
        keys: &Keys,
    ) -> Result<Self, BillError> {
        let mut sources = Vec::new();
        for owner in owners {
            let key = strip_prefix(owner, "tag:");
            if key.is_none() || header.find(owner)?.is_some() {
                let form = Form::One(key.unwrap_or(owner).to_owned());
                sources.push(Source { column: header.named(owner, "--owner")?, rank: Rank::Named, form });
            }
        }
        let mut own = layout.tags.to_vec();
        own.extend(
            ANY.tags.iter().filter(|name| !layout.tags.iter().any(|own| own.eq_ignore_ascii_case(name))),
        );
        for (names, rank) in [(&own[..], Rank::Resource), (layout.account_tags, Rank::Account)] {
            for column in header.all_known(names)? {
                let is_aws = layout.cloud == "aws" || strip_prefix(&column.header, "resource").is_some();
                sources.push(Source { column, rank, form: Form::Many { is_aws } });
            }
        }
        for Column { position, header: name } in header.further() {
            let is_tag = layout.is_plain() || ALWAYS_TAGS.iter().any(|key| key.eq_ignore_ascii_case(&name));
            let (key, rank) = match COLUMN_PREFIXES.iter().find_map(|prefix| strip_prefix(&name, prefix)) {
                Some(key) => own_key(key, true),
                None if is_tag => (name.as_str(), Rank::Column),
                None => continue,
            };
            if keys.has(key) {
                sources.push(Source { column: header.take(position), rank, form: Form::One(key.to_owned()) });
            }
        }
        Ok(Self(sources))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The tags that have one of the `keys` and a value. Of those with one key, the one that counts is first.
    pub(crate) fn read(&self, row: &impl Row, keys: &Keys) -> Result<Vec<(String, String)>, BillError> {
        let mut tags = Vec::new();
        self.each(row, keys, |rank, key, value| {
            let is_respelt =
                key.starts_with(' ') || key.ends_with(' ') || key.chars().any(char::is_uppercase);
            tags.push(((rank, is_respelt), (key.to_owned(), value.to_owned())));
        })?;
        tags.sort_by_key(|(rank, _)| *rank);
        Ok(tags.into_iter().map(|(_, tag)| tag).collect())
    }

    /// Adds bytes that are the same only for rows that [`read`](Self::read) gives the same for.
    #[inline]
    pub(super) fn add_to(&self, bytes: &mut Vec<u8>, row: &impl Row, keys: &Keys) -> Result<(), BillError> {
        if let Keys::All = keys {
            self.0.iter().for_each(|source| source.column.cell(row).add_to(bytes));
            return Ok(());
        }
        // Other tags may differ from row to row, so the whole cell would seldom have been seen before.
        self.each(row, keys, |rank, key, value| {
            bytes.push(rank as u8);
            add_text(bytes, key);
            add_text(bytes, value);
        })
    }

    #[inline]
    fn each(
        &self,
        row: &impl Row,
        keys: &Keys,
        mut each: impl FnMut(Rank, &str, &str),
    ) -> Result<(), BillError> {
        let mut count = 0;
        for Source { column, rank, form } in &self.0 {
            match form {
                Form::One(key) => {
                    let value = column.text(row);
                    count += usize::from(!value.is_empty());
                    if !value.is_empty() && keys.has(key) {
                        each(*rank, key, &value);
                    }
                }
                Form::Many { is_aws } => {
                    count += pairs::split(column.cell(row), |key, value| {
                        if keys.may_end(key)
                            && let (key, own_rank) = own_key(key, *is_aws)
                            && keys.has(key)
                            && !plain(value).is_empty()
                        {
                            each(own_rank.max(*rank), key, plain(value));
                        }
                    });
                }
            }
        }
        if count > MOST_TAGS {
            let problem = format!("has more than {MOST_TAGS} tags, which is the limit; export fewer");
            return Err(BillError::Row { place: row.place(), problem });
        }
        Ok(())
    }
}

/// The key without what a cloud has put before it, and the rank that this shows.
fn own_key(key: &str, is_aws: bool) -> (&str, Rank) {
    let prefixed = KEY_PREFIXES.iter().find_map(|&(prefix, rank)| Some((strip_prefix(key, prefix)?, rank)));
    let (key, rank) = prefixed.unwrap_or((key, Rank::Resource));
    let own = key.strip_prefix("user:").or_else(|| key.strip_prefix("user_").filter(|_| is_aws));
    (own.unwrap_or(key), rank)
}

impl Keys {
    /// Those of the tags among the `fields`.
    pub(crate) fn of<'a>(fields: impl IntoIterator<Item = &'a Field>) -> Self {
        let key =
            |field: &Field| if let Field::Tag(key) = field { Some(letters(key).collect()) } else { None };
        Self::Only(fields.into_iter().filter_map(key).collect())
    }

    #[inline]
    pub(super) fn has(&self, key: &str) -> bool {
        let Self::Only(keys) = self else { return true };
        keys.iter().any(|wanted| wanted == key) || keys.iter().any(|wanted| wanted.chars().eq(letters(key)))
    }

    /// A quick way to pass over most keys, whatever their prefix.
    #[inline]
    fn may_end(&self, key: &str) -> bool {
        match (self, key.as_bytes().last()) {
            (Self::Only(keys), Some(last)) if last.is_ascii_alphanumeric() => {
                keys.iter().any(|wanted| wanted.as_bytes().last() == Some(&last.to_ascii_lowercase()))
            }
            _ => true,
        }
    }
}

fn letters(key: &str) -> impl Iterator<Item = char> {
    key.chars().flat_map(char::to_lowercase).filter(|c| c.is_alphanumeric())
}
