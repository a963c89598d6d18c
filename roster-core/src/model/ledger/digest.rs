//! Recognising a forgotten person's values without keeping them.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use sha2::{Digest, Sha256};

use super::{Forgotten, Span};
use crate::{EmployeeId, JoinKey};

/// A value by which a forgotten person may be mentioned again.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Mention<'a> {
    /// A handle, or a respelling of one, that led to them.
    Label(&'a str),
    /// A source, and its id for them.
    Id(&'a str, &'a str),
    /// An address or a login.
    Key(&'a str),
    Name(&'a str),
    Number(&'a str),
}

impl Mention<'_> {
    /// Stored digests depend on this, so it never changes.
    pub(crate) fn digest(self) -> String {
        let (kind, scope, value) = match self {
            Self::Label(label) => ("label", "", label),
            Self::Id(source, id) => ("id", source, id),
            Self::Key(key) => ("key", "", key),
            Self::Name(name) => ("name", "", name),
            Self::Number(number) => ("number", "", number),
        };
        let digest = Sha256::digest(format!("{kind}:{scope}:{}", JoinKey::new(value.trim()).as_str()));
        digest.iter().fold(String::new(), |mut hex, byte| {
            write!(hex, "{byte:02x}").expect("a string can be written to");
            hex
        })
    }
}

/// Everything that has been forgotten, by its digest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Digests(HashMap<String, Span<Forgotten>>);

impl Digests {
    pub(crate) fn new(forgotten: &[Span<Forgotten>]) -> Self {
        Self(forgotten.iter().map(|span| (span.value.digest.clone(), span.clone())).collect())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// The rows that remain of those who were forgotten.
    pub(crate) fn rows(&self) -> HashSet<EmployeeId> {
        self.0.values().map(|span| span.value.employee_id).collect()
    }

    /// The last time that `mention` was forgotten.
    pub(crate) fn find(&self, mention: Mention<'_>) -> Option<&Span<Forgotten>> {
        if self.is_empty() { None } else { self.0.get(&mention.digest()) }
    }
}

#[cfg(test)]
mod tests {
    use super::Mention;

    #[test]
    fn a_digest_is_that_of_the_folded_value() {
        // printf 'label::jose@example.com' | sha256sum
        let expected = "8901aff834abd87dcddc5fcea9d0bebfaa57c0770aa2b0070fa9b70754157e0d";
        assert_eq!(Mention::Label(" José@Example.com").digest(), expected);
    }
}
