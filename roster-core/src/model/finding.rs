//! Reports of untidy data.

use std::fmt;

use serde::Serialize;
use strum::Display;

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
        Self::new(kind, concerned.iter().map(|who| who.id.to_owned()).collect(), message)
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
    /// An e-mail or login passed from one row to another, and past costs with it.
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
}

/// A person or department as messages name them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Who<'a> {
    pub(crate) id: &'a str,
    pub(crate) name: Option<&'a str>,
}

impl fmt::Display for Who<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name {
            Some(name) if name != self.id => write!(f, "{name} ({})", self.id),
            _ => f.write_str(self.id),
        }
    }
}

/// Joins the first `most` items with commas, and counts the rest.
pub(crate) fn list(items: &[impl ToString], most: usize) -> String {
    let named = items.iter().take(most).map(ToString::to_string).collect::<Vec<_>>().join(", ");
    match items.len().saturating_sub(most) {
        0 => named,
        rest => format!("{named} and {rest} more"),
    }
}
