//! Reading status words.

use std::collections::HashMap;

use roster_core::Status;
use roster_table::text::{trim, word, words};

use super::StatusMapping;
use super::vocabulary::{ABOUT_LEAVING, BLANK, Holds, STATUSES, StatusWords, YES_IS_EMPLOYED, YES_IS_GONE};

/// The words of one status column.
pub(super) struct Statuses {
    words: HashMap<String, Status>,
    is_account_control: bool,
}

impl Statuses {
    pub(super) fn new(holds: Holds, mappings: &[StatusMapping]) -> Self {
        let own = if let Holds::Words(own) = holds { own } else { &[] };
        let known = STATUSES
            .iter()
            .chain(own)
            .flat_map(|&(status, list)| words(list).map(move |word| (word, status)));
        let words = known.chain(mappings.iter().map(|mapping| (mapping.key(), mapping.status))).collect();
        Self { words, is_account_control: holds == Holds::AccountControl }
    }

    /// Also reads yes and no, for a column that `--map` names.
    pub(super) fn with_answers(mut self, header: &str) -> Self {
        for &(status, list) in answers(header) {
            words(list).for_each(|word| _ = self.words.entry(word).or_insert(status));
        }
        self
    }

    pub(super) fn read(&self, text: &str) -> Status {
        const DISABLED: u32 = 2;
        let text = trim(text);
        let flags = text.parse::<u32>().ok().filter(|_| self.is_account_control);
        let by_flag =
            flags.map(|flags| if flags & DISABLED == 0 { Status::Active } else { Status::Terminated });
        let key = status_key(if text.is_empty() { BLANK } else { text });
        by_flag.or_else(|| self.words.get(&key).copied()).unwrap_or(Status::Unknown)
    }
}

/// What yes and no mean under a header that is not listed.
pub(super) fn answers(header: &str) -> StatusWords {
    if is_about(header, ABOUT_LEAVING) { YES_IS_GONE } else { YES_IS_EMPLOYED }
}

pub(super) fn is_about(header: &str, stems: &str) -> bool {
    let header = word(header);
    words(stems).any(|stem| header.contains(&stem))
}

/// Codes keep their punctuation, so that `-1` is not `1`.
pub(super) fn status_key(text: &str) -> String {
    if text.chars().any(char::is_alphabetic) { word(text) } else { trim(text).to_owned() }
}
