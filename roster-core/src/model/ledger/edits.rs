//! What cannot be derived from the rows. Text is as wide as its twin in the roster, unless stated.

use std::collections::BTreeMap;

use crate::{EmployeeId, GroupId, PersonId, Time};

/// What a label was given to. The spans of one label cover all of time, without a gap or an overlap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Alias {
    /// The label: in lower case, and of up to 320 characters. It compares as a join key does.
    pub handle: String,
    /// Whose it was.
    pub target: Target,
}

/// What an [`Alias`] points at. It is stored as `target`, `employee_id` and `group_id`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Target {
    /// `person`.
    Person(EmployeeId),
    /// `group`.
    Group(GroupId),
    /// `nobody`: the label has no owner, whatever else it matches.
    Nobody,
    /// `unset`: the label is no alias for this time.
    #[default]
    Unset,
}

/// A value that outranks what the sources say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Override {
    /// Whose field it is.
    pub employee_id: EmployeeId,
    /// `email`, `github`, `manager`, `group` or an attribute, in up to 64 characters.
    pub field: String,
    /// The value, in up to 255 characters. For `manager` and `group` it is a row id. `None` blanks the field.
    pub value: Option<String>,
    /// Why, in up to 255 characters.
    pub reason: Option<String>,
}

/// Which row a source's person is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// The name of the source.
    pub source: String,
    /// The source's id for the person.
    pub source_person_id: PersonId,
    /// Their row, if one has been found.
    pub employee_id: Option<EmployeeId>,
    /// Whether the id was that row's `lark_id`, until a take-over ended the span.
    pub was_driving: bool,
}

/// What a source said for an attribute that `roster_people` has no column for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PersonAttribute {
    /// The name of the source.
    pub source: String,
    /// The source's id for the person.
    pub source_person_id: PersonId,
    /// The attribute, in up to 64 characters.
    pub name: String,
    /// Its value, in up to 255 characters.
    pub value: String,
}

/// What a source is used for. Each source has one open span, which is amended in place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceRules {
    /// The name of the source.
    pub source: String,
    /// Whether the roster holds its ids.
    pub is_driving: bool,
    /// Whether its ids are GitHub's numeric ones.
    pub is_github: bool,
    /// The fields that it supplies where the driving source has none. Stored as a JSON array.
    pub fills: Vec<String>,
    /// Its column or custom field for each attribute, and under keys that start with `.` what it
    /// [remembers](crate::Fetch::remember). Stored as a JSON object.
    pub attributes: BTreeMap<String, String>,
    /// The last sync at which it said anything new.
    pub changed_at: Time,
    /// The last sync of it that waived the guard.
    pub forced_at: Option<Time>,
}

impl SourceRules {
    /// No attribute's name starts so.
    const REMEMBERED: char = '.';

    /// Its column or custom field for each attribute.
    pub(crate) fn mappings(&self) -> BTreeMap<String, String> {
        let mut mappings = self.attributes.clone();
        mappings.retain(|name, _| !name.starts_with(Self::REMEMBERED));
        mappings
    }

    pub(crate) fn remembered(&self) -> BTreeMap<String, String> {
        let entries = self.attributes.iter();
        entries
            .filter_map(|(key, value)| Some((key.strip_prefix(Self::REMEMBERED)?.into(), value.clone())))
            .collect()
    }

    /// Replaces all that was remembered.
    pub(crate) fn remember(&mut self, entries: &BTreeMap<String, String>) {
        self.attributes = self.mappings();
        self.attributes
            .extend(entries.iter().map(|(key, value)| (format!("{}{key}", Self::REMEMBERED), value.clone())));
    }
}

/// A value of somebody who has been forgotten. The span begins when they were.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forgotten {
    /// The row that remains of them.
    pub employee_id: EmployeeId,
    /// The SHA-256 digest of the value, as 64 hexadecimal digits.
    pub digest: String,
}
