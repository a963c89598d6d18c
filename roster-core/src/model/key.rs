//! Equality as the unique indexes see it.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

/// A value reduced to what `utf8mb4_unicode_ci` compares.
///
/// Two keys are equal exactly when a unique index would refuse the second value. Every store gets the
/// same rule, so a roster can move between them. A key is only for comparing: rows keep the spelling
/// that the source gave.
///
/// ```
/// use roster_core::JoinKey;
///
/// assert_eq!(JoinKey::new("José@example.com "), JoinKey::new("jose@example.com"));
/// assert_ne!(JoinKey::new("ada-l"), JoinKey::new("ada_l"));
/// assert!(JoinKey::new("\u{200b}").is_blank());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct JoinKey<'a>(Cow<'a, str>);

impl<'a> JoinKey<'a> {
    /// Folds `value`.
    pub fn new(value: &'a str) -> Self {
        let value = value.trim_end_matches(' ');
        if !value.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            Self(Cow::Owned(fold(value)))
        } else if value.bytes().any(|byte| byte.is_ascii_uppercase()) {
            Self(Cow::Owned(value.to_ascii_lowercase()))
        } else {
            Self(Cow::Borrowed(value))
        }
    }

    /// Whether the index takes the value for the empty string.
    pub fn is_blank(&self) -> bool {
        self.0.is_empty()
    }

    /// The folded text, which is the same for all spellings of the value and in every release.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Detaches the key from the value that it was made from.
    pub fn into_owned(self) -> JoinKey<'static> {
        JoinKey(Cow::Owned(self.0.into_owned()))
    }
}

/// Items gathered by the key of a value that each may have.
#[derive(Debug)]
pub(crate) struct ByKey<'a, T>(HashMap<Cow<'a, str>, Vec<T>>);

impl<'a, T> ByKey<'a, T> {
    pub(crate) fn new(items: impl IntoIterator<Item = (Option<&'a str>, T)>) -> Self {
        let items = items.into_iter();
        let mut gathered = Self(HashMap::with_capacity(items.size_hint().0));
        for (value, item) in items {
            if let Some(value) = value {
                gathered.insert(JoinKey::new(value), item);
            }
        }
        gathered
    }

    /// A blank key matches nothing, so it gathers nothing.
    pub(crate) fn insert(&mut self, key: JoinKey<'a>, item: T) {
        if !key.is_blank() {
            self.0.entry(key.0).or_insert_with(|| Vec::with_capacity(1)).push(item);
        }
    }

    /// Keeps, for each key, only the items that rank first.
    pub(crate) fn keep_least<R: Ord>(&mut self, rank: impl Fn(&T) -> R) {
        for items in self.0.values_mut().filter(|items| items.len() > 1) {
            let least = items.iter().map(&rank).min();
            items.retain(|item| Some(rank(item)) == least);
        }
    }

    /// The items whose value equals `value`, in the order in which they came.
    pub(crate) fn get(&self, value: &str) -> &[T] {
        self.0.get(JoinKey::new(value).as_str()).map_or(&[], Vec::as_slice)
    }

    /// As [`get`](Self::get), but none if there are so many that the value is a placeholder and tells nothing.
    pub(crate) fn few(&self, value: Option<&str>) -> &[T] {
        const MOST_HOLDERS: usize = 4;
        value.map(|value| self.get(value)).filter(|items| items.len() <= MOST_HOLDERS).unwrap_or_default()
    }

    /// The items of each key, in no particular order.
    pub(crate) fn all(&self) -> impl Iterator<Item = &[T]> {
        self.0.values().map(Vec::as_slice)
    }

    /// The items of each key that several have.
    pub(crate) fn shared(&self) -> impl Iterator<Item = &[T]> {
        self.all().filter(|items| items.len() > 1)
    }
}

/// Whether both values are present, and equal as keys.
pub(crate) fn same_key(left: Option<&str>, right: Option<&str>) -> bool {
    left.zip(right).is_some_and(|(left, right)| left == right || JoinKey::new(left) == JoinKey::new(right))
}

/// The collation gives all characters above U+FFFF one weight.
const ANY_SUPPLEMENTARY: char = '\u{10FFFD}';

fn fold(value: &str) -> String {
    let mut folded = String::with_capacity(value.len());
    for character in value.chars() {
        match EQUIVALENTS.get(&character) {
            Some(equivalent) => folded.push_str(equivalent),
            None if character > '\u{FFFF}' => folded.push(ANY_SUPPLEMENTARY),
            None => folded.push(character),
        }
    }
    folded.truncate(folded.trim_end_matches(' ').len());
    folded
}

/// Each line of the table is a code point and then those that it equals, if it is not ignored.
static EQUIVALENTS: LazyLock<HashMap<char, String>> = LazyLock::new(|| {
    let entries = include_str!("collation.txt").lines().filter(|line| !line.starts_with('#'));
    entries
        .filter_map(|line| {
            let mut characters = line.split(' ').map(|hex| {
                let character = u32::from_str_radix(hex, 16).ok().and_then(char::from_u32);
                character.expect("the generated table holds only code points")
            });
            Some((characters.next()?, characters.collect()))
        })
        .collect()
});

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_that_the_index_cannot_tell_apart_are_equal() {
        let pairs = [
            ("a@x", "A@X"),
            ("jose", "josé"),
            ("abc", "ａｂｃ"),
            ("ss", "ß"),
            ("fi", "ﬁ"),
            ("1", "①"),
            ("か", "カ"),
            ("a", "a\u{3000}"),
            ("ab", "a\u{1}\u{200b}b"),
            ("😀", "🍣"),
        ];
        for (left, right) in pairs {
            assert_eq!(JoinKey::new(left), JoinKey::new(right));
        }
    }

    #[test]
    fn values_that_the_index_tells_apart_differ() {
        for (left, right) in [("a", " a"), ("a", "a\t"), ("ae", "æ"), ("o", "ø"), ("i", "ı"), ("张", "張")]
        {
            assert_ne!(JoinKey::new(left), JoinKey::new(right));
        }
    }

    #[test]
    fn the_ascii_shortcut_agrees_with_the_table() {
        let printable: String = (' '..='~').collect();
        assert_eq!(JoinKey::new(&printable).as_str(), fold(&printable));
    }
}
