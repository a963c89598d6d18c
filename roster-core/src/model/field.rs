//! The names by which overrides, fills and attributes refer to a person's values.

use strum::Display;

use crate::{Employee, Person};

pub(crate) const EMAIL: &str = "email";
pub(crate) const GITHUB: &str = "github";
pub(crate) const EMPLOYEE_NO: &str = "employee_no";
pub(crate) const MANAGER: &str = "manager";
pub(crate) const GROUP: &str = "group";
pub(crate) const TITLE: &str = "title";

/// The attributes that `roster_people` has a column for, and that so need no mapping.
pub(crate) const BUILT_IN_ATTRIBUTES: [&str; 3] = ["employment_type", "location", TITLE];

/// Words that mean something else in the history, or where an attribute can be named.
const RESERVED: [&str; 15] = [
    "active",
    "attribute",
    GITHUB,
    GROUP,
    "id",
    "lark_id",
    "left_at",
    MANAGER,
    "match",
    "none",
    "person",
    "source",
    "successor",
    "team",
    "valid_from",
];

/// Says why `name` cannot name an attribute.
pub(crate) fn check_attribute(name: &str) -> Result<(), String> {
    let is_allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    let is_column = Person::default().tracked_fields().iter().any(|(column, _)| *column == name);
    if !(name.len() <= 48
        && name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(is_allowed))
    {
        Err(format!(
            "{name:?} cannot name an attribute: use up to 48 lower-case letters, digits and `_`, such as cost_centre"
        ))
    } else if RESERVED.contains(&name) || is_column && !BUILT_IN_ATTRIBUTES.contains(&name) {
        Err(format!("{name:?} cannot name an attribute, since roster uses that word"))
    } else {
        Ok(())
    }
}

pub(crate) fn is_attribute(field: &str) -> bool {
    ![EMAIL, GITHUB, EMPLOYEE_NO, MANAGER, GROUP].contains(&field)
}

/// Whether `field` is an attribute that only a mapping, a fill or an override can bring about.
pub(crate) fn is_mapped(field: &str) -> bool {
    !BUILT_IN_ATTRIBUTES.contains(&field) && check_attribute(field).is_ok()
}

/// A column that no two rows may share a value of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub(crate) enum Key {
    #[strum(to_string = "e-mail")]
    Email,
    #[strum(to_string = "GitHub login")]
    Login,
}

impl Key {
    pub(crate) const BOTH: [Self; 2] = [Self::Email, Self::Login];

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::BOTH.into_iter().find(|key| key.field() == name)
    }

    pub(crate) fn field(self) -> &'static str {
        match self {
            Self::Email => EMAIL,
            Self::Login => GITHUB,
        }
    }

    pub(crate) fn of(self, row: &Employee) -> Option<&str> {
        match self {
            Self::Email => row.email.as_deref(),
            Self::Login => row.github_id.as_deref(),
        }
    }

    pub(crate) fn cell(self, row: &mut Employee) -> &mut Option<String> {
        match self {
            Self::Email => &mut row.email,
            Self::Login => &mut row.github_id,
        }
    }

    pub(crate) fn said_by(self, person: &Person) -> Option<&str> {
        match self {
            Self::Email => person.email.as_deref(),
            Self::Login => person.github_id.as_deref(),
        }
    }
}
