//! What a charge is for.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::field::{Field, Kind};

/// Parts the values of an [`Item`].
const SEPARATOR: char = '\0';
const FIELDS: usize = 7;

/// All that a bill says about a charge, but for its time and its amount.
///
/// A bill has many rows for each, so it is one shared string that is cheap to compare, to clone and to store.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Item(Arc<str>);

/// An [`Item`]'s values apart from its tags. One that the bill lacks is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fields<'a> {
    /// See [`Field::Provider`].
    pub provider: &'a str,
    /// The account's id.
    pub account: &'a str,
    /// The account's name.
    pub account_name: &'a str,
    /// The service.
    pub service: &'a str,
    /// The region.
    pub region: &'a str,
    /// The resource.
    pub resource: &'a str,
    /// Why it was charged.
    pub kind: Kind,
}

impl Item {
    /// Of the tags that have one key, in whichever case, the first that has a value counts.
    pub fn new<K: AsRef<str>, V: AsRef<str>>(
        fields: Fields<'_>,
        tags: impl IntoIterator<Item = (K, V)>,
    ) -> Self {
        let tags = tags.into_iter().map(|(key, value)| (key.as_ref().trim().to_lowercase(), value));
        let mut tags: Vec<_> =
            tags.filter(|(key, value)| !key.is_empty() && !value.as_ref().trim().is_empty()).collect();
        tags.sort_by(|(one, _), (other, _)| one.cmp(other));
        tags.dedup_by(|(later, _), (first, _)| later == first);

        let Fields { provider, account, account_name, service, region, resource, kind } = fields;
        let fields: [&str; FIELDS] =
            [provider, account, account_name, service, region, resource, kind.into()];
        let tags = tags.iter().flat_map(|(key, value)| [key.as_str(), value.as_ref()]);
        let mut packed = String::with_capacity(256);
        for value in fields.into_iter().chain(tags) {
            packed.extend(value.trim().split(SEPARATOR));
            packed.push(SEPARATOR);
        }
        Self(packed.into())
    }

    /// Its values apart from its tags.
    pub fn fields(&self) -> Fields<'_> {
        let mut values = self.values();
        let [provider, account, account_name, service, region, resource, kind] =
            std::array::from_fn(|_| values.next().unwrap_or_default());
        let kind = kind.parse().unwrap_or_default();
        Fields { provider, account, account_name, service, region, resource, kind }
    }

    /// Its tags, in the order of their keys, which are in lower case.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        let mut values = self.values().skip(FIELDS);
        std::iter::from_fn(move || values.next().zip(values.next()))
    }

    /// Its value of `field`, which is empty if it has none. For an account that is the id, or else the name.
    pub fn get(&self, field: &Field) -> &str {
        let at = |place| self.values().nth(place).unwrap_or_default();
        match field {
            Field::Provider => at(0),
            Field::Account => {
                self.values().take(3).skip(1).find(|value| !value.is_empty()).unwrap_or_default()
            }
            Field::Service => at(3),
            Field::Region => at(4),
            Field::Resource => at(5),
            Field::Kind => at(6),
            Field::Tag(key) => self.tag(key),
        }
    }

    /// Failing the key itself, one with the same letters and digits will do: AWS turns `CostCentre` into `cost_centre`.
    pub(crate) fn tag(&self, key: &str) -> &str {
        fn letters(key: &str) -> impl Iterator<Item = char> {
            key.chars().filter(|c| c.is_alphanumeric())
        }
        let mut alike = None;
        for (held, value) in self.tags().filter(|(held, _)| letters(held).eq(letters(key))) {
            if held == key {
                return value;
            }
            alike.get_or_insert(value);
        }
        alike.unwrap_or_default()
    }

    /// Its value of `field`, and an account's name as well as its id. Either is empty if there is none.
    pub(in crate::costs) fn spellings(&self, field: &Field) -> [&str; 2] {
        [
            self.get(field),
            if *field == Field::Account { self.values().nth(2).unwrap_or_default() } else { "" },
        ]
    }

    /// The same for its clones, and for no other item while one of them lives.
    pub(in crate::costs) fn address(&self) -> usize {
        self.0.as_ptr().addr()
    }

    fn values(&self) -> impl Iterator<Item = &str> {
        self.0.split_terminator(SEPARATOR)
    }
}

impl Default for Item {
    fn default() -> Self {
        Self::new(Fields::default(), [("", ""); 0])
    }
}

impl fmt::Debug for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Item").field(&self.fields()).field(&Vec::from_iter(self.tags())).finish()
    }
}

impl Serialize for Item {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Item {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&str>::deserialize(deserializer).map(|packed| Self(packed.into()))
    }
}
