//! The vocabulary, for people to read.

use super::vocabulary::{HEADERS, Holds, NAMES_WITH_A_SLASH, NOT_STAFF, STATUSES, StatusWords};

/// One list of what a [`FileSource`](super::FileSource) recognises.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Glossary {
    /// What it lists.
    pub title: String,
    /// Each meaning, and words that have it. Of two headers, the one in the earlier entry is read.
    pub entries: Vec<(String, Vec<&'static str>)>,
}

/// The headers, status words and other words that are recognised.
pub fn glossaries() -> Vec<Glossary> {
    let list = |words: &'static str| words.split(',').map(str::trim).collect::<Vec<_>>();
    let statuses =
        |words: StatusWords| words.iter().map(|(status, words)| (status.to_string(), list(words))).collect();
    let headers = HEADERS.iter().map(|(field, _, headers)| (field.to_string(), list(headers))).collect();
    let own_words = HEADERS.iter().filter_map(|&(_, holds, headers)| {
        let (Holds::Words(words) | Holds::Account(words)) = holds else { return None };
        Some((format!("Status words under {}", list(headers).join(", ")), statuses(words)))
    });
    let others = [("not staff", NOT_STAFF), ("one department", NAMES_WITH_A_SLASH)];
    let others = others.map(|(meaning, words)| (meaning.to_owned(), list(words))).into();

    let general = [("Headers".to_owned(), headers), ("Status words".to_owned(), statuses(STATUSES))];
    let all =
        general.into_iter().chain(own_words).chain([("Account types and departments".to_owned(), others)]);
    all.map(|(title, entries)| Glossary { title, entries }).collect()
}
