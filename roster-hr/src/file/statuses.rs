//! Reading status words.

use std::collections::HashMap;

use roster_core::Status;
use roster_table::text::{trim, word, words};

use super::cell::whole_number;
use super::settings::{StatusMapping, status_key};
use super::vocabulary::{
    ABOUT_LEAVING, BLANK, Holds, NEGATIONS, STATUSES, StatusWords, YES_IS_EMPLOYED, YES_IS_GONE,
};

/// The words of one status column.
pub(super) struct Statuses {
    words: HashMap<String, Status>,
    is_account_control: bool,
}

impl Statuses {
    pub(super) fn new(holds: Holds, mappings: &[StatusMapping]) -> Self {
        let own = if let Holds::Words(own) | Holds::Account(own) = holds { own } else { &[] };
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
        let text = Some(trim(text)).filter(|text| !text.is_empty()).unwrap_or(BLANK);
        let plain = whole_number(text).unwrap_or(text.into());
        let by_flags = self.is_account_control.then(|| of_account_control(&plain)).flatten();
        let by_word = |text| self.words.get(&status_key(text)).copied();
        by_flags.or_else(|| by_word(text)).or_else(|| by_word(&plain)).unwrap_or(Status::Unknown)
    }
}

/// A spreadsheet may show the flags as `66,050`.
fn of_account_control(text: &str) -> Option<Status> {
    const DISABLED: u32 = 2;
    let is_whole = text.split([',', '.', ' ']).skip(1).all(|thousands| thousands.len() == 3);
    let flags: u32 = word(text).parse().ok().filter(|_| is_whole)?;
    Some(if flags & DISABLED == 0 { Status::Active } else { Status::Terminated })
}

/// What yes and no mean under a header that is not listed.
pub(super) fn answers(header: &str) -> StatusWords {
    let is_negation = |word: &str| NEGATIONS.iter().any(|negation| negation.eq_ignore_ascii_case(word));
    // `Active (Yes/No)` lists its answers, and asks nothing by them.
    let question = header.split(['(', '?', '/']).next().unwrap_or_default();
    let mut words =
        question.split(|c: char| !c.is_alphabetic()).rev().skip_while(|word| word.is_empty()).skip(1);
    if is_about(header, ABOUT_LEAVING) == words.any(is_negation) { YES_IS_EMPLOYED } else { YES_IS_GONE }
}

pub(super) fn is_about(header: &str, stems: &str) -> bool {
    let header = word(header);
    words(stems).any(|stem| header.contains(&stem))
}
