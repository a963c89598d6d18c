//! Reports of untidy data.

use std::fmt;

use serde::Serialize;
use strum::Display;

use crate::printable;

/// Something untidy in the data, and what was done about it. A finding never fails a sync.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// What sort of thing was found.
    pub kind: FindingKind,
    /// The source's ids of the people or departments concerned.
    pub ids: Vec<String>,
    /// A sentence that names each of them as `Name (id)` and says what was done.
    pub message: String,
}

impl Finding {
    /// A finding about `ids`, which may be empty.
    pub fn new(kind: FindingKind, ids: Vec<String>, message: impl Into<String>) -> Self {
        Self { kind, ids, message: message.into() }
    }

    pub(crate) fn about(kind: FindingKind, concerned: &[Who<'_>], message: String) -> Self {
        Self::new(kind, Who::ids(concerned), message)
    }
}

/// The sorts of [`Finding`], the weightiest first. The text form is the one in JSON, such as `shared_key`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, Serialize)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum FindingKind {
    /// The source shows signs of having returned only part of the company.
    IncompleteSource,
    /// The source left out a field that was asked for.
    WithheldField,
    /// An id came with the name of somebody else, who got a row of their own.
    ReusedId,
    /// An id came with another name, and nothing showed whether that is somebody else. It kept its row.
    DoubtfulName,
    /// A second source's record may be a leaver's or their heir's, so what it fills is neither's.
    DoubtfulLink,
    /// An e-mail or login passed from one row to another, as do past costs in a join without dates.
    KeyHandover,
    /// Several employed people have one e-mail or login, so none of them gets it.
    SharedKey,
    /// A record has no id, or one too long to store, and was set aside.
    UnusableId,
    /// A record's id cannot be told from another by the database, and it was set aside.
    ClashingId,
    /// Several records have one id, and one of them was used.
    RepeatedId,
    /// A status was not recognised, so the person does not count as employed.
    UnknownStatus,
    /// Managers or departments form a loop, which was cut.
    Cycle,
    /// A manager, group or parent is nobody that the roster knows, and is NULL.
    UnknownReference,
    /// A path is longer than its column, and is NULL.
    PathTooLong,
    /// The text given as a GitHub login is not one, and was not used.
    InvalidLogin,
    /// A value could not be read or does not fit its column, and is NULL.
    UnusableValue,
    /// A name is longer than its column, and was cut.
    NameCut,
    /// A record has no name, and the next best thing stands in.
    MissingName,
    /// Somebody counts as employed, although a date or another column suggests that they are not.
    DoubtfulStatus,
    /// Departments that the source tells apart became one group.
    MergedDepartments,
    /// An account has no address by which to find the person that it belongs to.
    MissingAddress,
    /// An override or a fill gives an e-mail or login that somebody else has a better claim to.
    OutrankedKey,
}

/// A person or department as messages name them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Who<'a> {
    pub(crate) id: &'a str,
    pub(crate) name: Option<&'a str>,
}

impl Who<'_> {
    /// How many people one message names. Its `ids` hold them all.
    pub(crate) const MOST_NAMED: usize = 20;

    pub(crate) fn ids(concerned: &[Self]) -> Vec<String> {
        concerned.iter().map(|who| who.id.to_owned()).collect()
    }
}

impl fmt::Display for Who<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name {
            Some(name) if name != self.id => write!(f, "{} ({})", printable(name), printable(self.id)),
            _ => f.write_str(&printable(self.id)),
        }
    }
}

/// Lists the first `most` items as a sentence would, and counts the rest.
pub(crate) fn list(items: &[impl ToString], most: usize) -> String {
    let mut named: Vec<_> = items.iter().take(most).map(ToString::to_string).collect();
    if items.len() > most {
        named.push(format!("{} more", items.len() - most));
    }
    match named.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => named.concat(),
    }
}
