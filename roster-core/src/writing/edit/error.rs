//! Why an edit did not happen.

use crate::model::text::excerpt;
use crate::model::{Who, list};
use crate::{StoreError, printable};

/// Why [`edit`](crate::edit()) or [`preview_edit`](crate::preview_edit) stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// The store failed.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// One of the edits cannot be made, so none was.
    #[error("{problem}")]
    #[non_exhaustive]
    Unfit {
        /// The edit's place among those given, from 0.
        index: usize,
        /// What is wrong with it.
        problem: Unfit,
    },
}

/// What is wrong with one [`Edit`](crate::Edit).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unfit {
    /// A person or group was not found.
    #[error("no {noun} matches {typed:?}")]
    #[non_exhaustive]
    Unknown {
        /// `person` or `group`.
        noun: &'static str,
        /// What was given.
        typed: String,
    },
    /// Several people or groups fit equally well.
    #[error("more than one {noun} matches {typed:?}: {}; choose one by its id", printable(&list(candidates, Who::MOST_NAMED)))]
    #[non_exhaustive]
    Ambiguous {
        /// `person` or `group`.
        noun: &'static str,
        /// What was given.
        typed: String,
        /// A description of each, which starts with what picks it, such as `id:7`.
        candidates: Vec<String>,
    },
    /// A label, a field or a value is not one.
    #[error("{0}")]
    Invalid(String),
    /// The label that was to be no alias any more is none.
    #[error("{} is no alias", excerpt(.0))]
    NoAlias(String),
    /// The override that was to be cleared is not in force.
    #[error("the {field} of {} is not overridden", printable(name))]
    #[non_exhaustive]
    NoOverride {
        /// Whose field it is.
        name: String,
        /// The field.
        field: String,
    },
    /// The edit needs the driving source's latest word, which takes a sync.
    #[error("another job has synced these rows since roster did, so what the source says is not known")]
    SyncedElsewhere,
    /// The edit would do harm.
    #[error("{0}")]
    Refused(String),
}

pub(super) fn only<T>(
    mut found: Vec<T>,
    noun: &'static str,
    typed: &str,
    describe: impl Fn(&T) -> String,
) -> Result<T, Unfit> {
    let typed = typed.to_owned();
    match found.len() {
        0 => Err(Unfit::Unknown { noun, typed }),
        1 => Ok(found.remove(0)),
        _ => Err(Unfit::Ambiguous { noun, typed, candidates: found.iter().map(describe).collect() }),
    }
}
