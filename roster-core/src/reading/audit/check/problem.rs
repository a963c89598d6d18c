//! What a check can find.

use serde::Serialize;
use strum::Display;

use crate::model::Who;

/// A row, or a few, that break a [`Rule`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// The rule that is broken.
    pub rule: Rule,
    /// The source's ids of the rows concerned.
    pub ids: Vec<String>,
    /// A sentence that names them and says what is wrong.
    pub message: String,
}

impl Problem {
    pub(crate) fn new(rule: Rule, concerned: &[Who<'_>], message: String) -> Self {
        Self { rule, ids: Who::ids(concerned), message }
    }
}

/// What [`check`](crate::check()) looks for. The text form is the one in JSON, such as `wrong_path`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, Serialize)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Rule {
    /// Managers or parents form a loop.
    Cycle,
    /// A reference points at no row.
    DanglingReference,
    /// A path does not follow from the references.
    WrongPath,
    /// An id or join key is blank rather than NULL.
    BlankKey,
    /// A source has more than one row for a person.
    RepeatedPerson,
    /// A source gives a status that is not recognised.
    UnknownStatus,
    /// Several employed people in one source have the same e-mail or login.
    SharedKey,
    /// Several active people have the same employee number.
    SharedEmployeeNo,
    /// Somebody who has left still manages active people or groups.
    InactiveManager,
    /// An active person has no e-mail.
    MissingEmail,
    /// An active person has no GitHub login.
    MissingGithubId,
    /// An alias points at somebody who has left, or at a group that has closed.
    StaleAlias,
    /// The driving source now says what an override does.
    RedundantOverride,
    /// An override has no effect, since it would share a key or close a loop.
    IneffectiveOverride,
    /// An override keeps somebody active in a group that has closed.
    StaleOverride,
    /// A rule for cost names somebody who has left, or a group that has closed.
    StaleRule,
}

impl Rule {
    /// Whether breaking the rule makes queries give wrong answers. The others are warnings.
    pub fn is_error(self) -> bool {
        self <= Self::RepeatedPerson
    }
}
