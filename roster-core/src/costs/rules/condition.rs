//! What a rule's `when` asks of one field.

use std::collections::BTreeSet;
use std::str::FromStr;

use wildmatch::WildMatchPattern;

use crate::costs::charge::{Field, Item, UnknownField};

/// `*` is any text. No value holds a NUL, so nothing stands for a single character.
type Pattern = WildMatchPattern<'*', '\0'>;

/// That a field has one of some values. Its text form is such as `account=data-*`.
///
/// Case is ignored, `*` is any text, and only an empty value fits a missing one. An account fits by its id or
/// by its name.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub(in crate::costs) field: Field,
    /// As they were written.
    pub(in crate::costs) values: Vec<String>,
    exact: BTreeSet<String>,
    patterns: Vec<Pattern>,
}

/// Text that is no [`Condition`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidCondition {
    /// It has no `=`.
    #[error("{0:?} is not of the form FIELD=VALUE")]
    NoValue(String),
    /// It names no field.
    #[error(transparent)]
    Field(#[from] UnknownField),
}

impl Condition {
    /// That `field` has any of `values`.
    pub fn new(field: Field, values: Vec<String>) -> Self {
        let folded = values.iter().map(|value| value.trim().to_lowercase());
        let (patterns, exact): (BTreeSet<_>, _) = folded.partition(|value| value.contains('*'));
        Self { field, values, exact, patterns: patterns.iter().map(|text| Pattern::new(text)).collect() }
    }

    pub(in crate::costs) fn fits(&self, item: &Item) -> bool {
        spellings(item, &self.field).any(|value| {
            self.exact.contains(&value)
                || (!value.is_empty() && self.patterns.iter().any(|each| each.matches(&value)))
        })
    }

    /// The only values that fit, in lower case, unless it has a `*`.
    pub(super) fn exact_values(&self) -> Option<&BTreeSet<String>> {
        self.patterns.is_empty().then_some(&self.exact)
    }
}

/// The item's values of `field` in lower case, or one empty value if it has none.
pub(super) fn spellings(item: &Item, field: &Field) -> impl Iterator<Item = String> {
    let [value, other] = item.spellings(field);
    std::iter::once(value).chain(Some(other).filter(|other| !other.is_empty())).map(str::to_lowercase)
}

impl FromStr for Condition {
    type Err = InvalidCondition;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (field, value) =
            text.split_once('=').ok_or_else(|| InvalidCondition::NoValue(text.to_owned()))?;
        Ok(Self::new(field.parse()?, vec![value.to_owned()]))
    }
}
