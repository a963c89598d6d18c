//! Finding a manager by whatever a report's row calls them.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::{JoinKey, email_address};

/// The sorts of label, in the order in which they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Label {
    Id,
    Number,
    Email,
    Name,
    /// A name without its initials.
    ShortName,
}

/// People by their labels.
pub(crate) struct Labels<T> {
    holders: HashMap<(Label, JoinKey<'static>), Vec<T>>,
    keys: [Label; 3],
}

impl<T: Copy + PartialEq> Labels<T> {
    /// A label that is one person's id and another's employee number means the first, unless `by_number`.
    pub(crate) fn new(by_number: bool) -> Self {
        let [first, second] = if by_number { [Label::Number, Label::Id] } else { [Label::Id, Label::Number] };
        Self { holders: HashMap::new(), keys: [first, second, Label::Email] }
    }

    /// Adds one of somebody's labels. All of one person's are added together.
    pub(crate) fn add(&mut self, sort: Label, value: Option<&str>, holder: T) {
        let Some(value) = value else { return };
        if let Some(key) = key(sort, value) {
            let holders = self.holders.entry((sort, key)).or_default();
            holders.extend((holders.last() != Some(&holder)).then_some(holder));
        }
        if sort == Label::Name {
            self.add(Label::ShortName, without_initials(value).as_deref(), holder);
        }
    }

    /// Everybody whom `label` fits as the first sort of label that fits anybody.
    pub(crate) fn find(&self, label: &str) -> &[T] {
        let get = |sort, value: &str| self.holders.get(&(sort, key(sort, value)?));
        let by_key = |value| self.keys.iter().find_map(|&sort| get(sort, value));
        // One side may leave the initials out, but different ones are different people's.
        let by_name = |value| {
            let whole = get(Label::Name, value).or_else(|| get(Label::ShortName, value));
            whole.or_else(|| get(Label::Name, &without_initials(value)?))
        };
        let by_parts = || {
            let (name, inside) = parts(label)?;
            // The holder of an unknown number is not whoever else has the name.
            by_key(inside).or_else(|| by_name(name).filter(|_| !inside.contains(char::is_numeric)))
        };
        by_key(label).or_else(|| by_name(label)).or_else(by_parts).map_or(&[], Vec::as_slice)
    }
}

/// Each value that `label` may be giving: itself, an address, a name, or either part of `Name (id)`.
pub(crate) fn readings(label: &str) -> Vec<String> {
    let (name, inside) = parts(label).unzip();
    let texts = [Some(label), name, inside].into_iter().flatten();
    texts
        .flat_map(|text| {
            [Some(text.to_owned()), email_address(text), Some(plain_name(text)), without_initials(text)]
        })
        .flatten()
        .collect()
}

/// What may be a name, an address or an id within a longer `text`, such as `Assistant to Ada Okafor`.
///
/// A plain word or a number is too common to tell, so a name takes at least two words.
pub(crate) fn phrases(text: &str) -> Vec<String> {
    const MOST_WORDS: usize = 4;
    let words = text.split(|c: char| c.is_whitespace() || ",;:/()<>\"".contains(c));
    let words: Vec<_> =
        words.map(|word| word.trim_end_matches('.')).filter(|word| !word.is_empty()).collect();
    let is_telling =
        |word: &&&str| word.contains(char::is_alphabetic) && !word.chars().all(char::is_alphabetic);
    let names = (2..=MOST_WORDS).flat_map(|length| words.windows(length)).map(|words| words.join(" "));
    words.iter().filter(is_telling).map(|&word| word.to_owned()).chain(names).collect()
}

/// A name as it is compared.
pub(crate) fn plain_name(name: &str) -> String {
    words(name).collect::<Vec<_>>().join(" ")
}

/// The name and the key of `Ada (1001)`, `[1001] Ada`, `1001 - Ada`, `Ada | ada@example.com` and their like.
fn parts(label: &str) -> Option<(&str, &str)> {
    const OPENING: [char; 4] = ['(', '（', '[', '【'];
    const CLOSING: [char; 4] = [')', '）', ']', '】'];
    let label = label.trim();
    let key_last = || label.strip_suffix(CLOSING)?.rsplit_once(OPENING);
    let key_first = || label.strip_prefix(OPENING)?.split_once(CLOSING).map(|(key, name)| (name, key));
    let parted = || {
        let (left, right) =
            [" - ", " – ", " — ", " | ", " / ", ": "].iter().find_map(|mark| label.split_once(mark))?;
        let is_key =
            |part: &str| !part.trim().contains(' ') && part.contains(|c: char| c == '@' || c.is_numeric());
        [(right, left), (left, right)].into_iter().find(|(_, key)| is_key(key))
    };
    key_last().or_else(key_first).or_else(parted)
}

fn key(sort: Label, value: &str) -> Option<JoinKey<'static>> {
    let value = match sort {
        Label::Id | Label::Number => Cow::from(value.trim()),
        Label::Email => email_address(value)?.into(),
        Label::Name | Label::ShortName => plain_name(value).into(),
    };
    Some(JoinKey::new(&value).into_owned()).filter(|key| !key.is_blank())
}

/// A name that has initials, without them. "Ada O" has no such form, since it could be any Ada.
fn without_initials(name: &str) -> Option<String> {
    let (initials, kept): (Vec<_>, Vec<_>) =
        words(name).partition(|word| matches!(word.as_bytes(), [b'A'..=b'Z']));
    (!initials.is_empty() && kept.len() > 1).then(|| kept.join(" "))
}

/// The words of a name, with `Okafor, Ada` turned round.
fn words(name: &str) -> impl Iterator<Item = &str> {
    let (last, first) = name.split_once(',').unwrap_or(("", name));
    first.split_whitespace().chain(last.split_whitespace()).map(|word| word.trim_end_matches('.'))
}
