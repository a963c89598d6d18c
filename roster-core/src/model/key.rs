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
