//! What a question about a label gives.

use serde::{Serialize, Serializer};
use strum::{Display, EnumString, IntoStaticStr};

use crate::{EmployeeId, GroupId};

/// Whose a label was at one instant, and where they stood.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Answer {
    /// How the owner was found, or why there is none.
    pub verdict: Verdict,
    /// The owner, if that is a person. They may have left.
    pub employee: Option<EmployeeId>,
    /// The owner's group, or the group that an alias gives the label to.
    pub group: Option<GroupId>,
    /// The owner's direct manager.
    pub manager: Option<EmployeeId>,
}

impl Answer {
    /// Whether a person or a group owns the label.
    pub fn is_owned(&self) -> bool {
        self.employee.is_some() || self.group.is_some()
    }
}

/// How an [`Answer`] came about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The label was known in this way. An alias may give it to nobody.
    Match(MatchKind),
    /// The label fits several people equally well.
    Ambiguous,
    /// The label fits nobody.
    #[default]
    None,
}

impl Verdict {
    /// The text form: that of the [`MatchKind`], or `ambiguous`, or `none`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Match(kind) => kind.into(),
            Self::Ambiguous => "ambiguous",
            Self::None => "none",
        }
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

/// The ways in which a label can be known, the strongest first. The text form is such as `local_part`.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Display,
    EnumString,
    IntoStaticStr,
    Serialize,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum MatchKind {
    /// A label that an operator gave to a person, to a group or to nobody.
    Alias,
    /// An e-mail, also with `_at_` for its `@`.
    #[default]
    Email,
    /// A GitHub login, also as `@name` or a profile URL.
    Github,
    /// What comes before the `@` of an e-mail.
    LocalPart,
    /// An e-mail or its local part, respelt for a cloud label.
    Label,
    /// A label that was nobody's at the time, and had last been this person's.
    Former,
    /// A label that had been nobody's until then, and was next this person's.
    Later,
}

/// Where somebody stood at one instant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// Whether their row was active.
    pub is_active: bool,
    /// Their primary group.
    pub group: Option<GroupId>,
    /// Their direct manager.
    pub manager: Option<EmployeeId>,
}
