//! What the planner derives from the rows. Text is as wide as its twin in the roster, unless stated.

use strum::{Display, EnumString};

use crate::model::field::Key;
use crate::model::same_key;
use crate::{Employee, EmployeeId, GroupId, IdPath, MatchKind, Time};

/// Where an employee stood, and which keys they had.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The employee.
    pub employee_id: EmployeeId,
    /// Whether their row was active.
    pub is_active: bool,
    /// Their primary group.
    pub group_id: Option<GroupId>,
    /// Their direct manager.
    pub manager_id: Option<EmployeeId>,
    /// The address that their row held.
    pub email: Option<String>,
    /// The login that their row held.
    pub github_id: Option<String>,
    /// The address that their row was denied, since others had it too.
    pub shared_email: Option<String>,
    /// The login that their row was denied, since others had it too.
    pub shared_github_id: Option<String>,
    /// The login that was entered in SQL, even while an override or a fill hid it.
    pub entered_github_id: Option<String>,
    /// The earliest instant at which anything can be theirs. It never moves later.
    pub joined_at: Time,
    /// Whether this is their first span, which also stands for all the time before it.
    pub is_first: bool,
}

impl Position {
    pub(crate) fn has_login_of(&self, row: &Employee) -> bool {
        self.github_id == row.github_id || same_key(self.github_id.as_deref(), row.github_id.as_deref())
    }

    /// The `key` that the row held, and the one that it was denied.
    pub(crate) fn cells(&self, key: Key) -> [Option<&str>; 2] {
        match key {
            Key::Email => [self.email.as_deref(), self.shared_email.as_deref()],
            Key::Login => [self.github_id.as_deref(), self.shared_github_id.as_deref()],
        }
    }

    pub(crate) fn set_cells(&mut self, key: Key, cells: [Option<&str>; 2]) {
        let [held, shared] = cells.map(|cell| cell.map(str::to_owned));
        match key {
            Key::Email => (self.email, self.shared_email) = (held, shared),
            Key::Login => (self.github_id, self.shared_github_id) = (held, shared),
        }
    }

    pub(crate) fn without_keys(&self) -> Self {
        let &Self { employee_id, is_active, group_id, manager_id, joined_at, is_first, .. } = self;
        Self { employee_id, is_active, group_id, manager_id, joined_at, is_first, ..Self::default() }
    }
}

/// What a group was called, and where it stood.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Team {
    /// The group.
    pub group_id: GroupId,
    /// Its name.
    pub name: String,
    /// The group above it.
    pub parent_id: Option<GroupId>,
    /// Its head.
    pub manager_id: Option<EmployeeId>,
    /// The groups from the top down to it.
    pub path: Option<IdPath>,
    /// Whether its row was active.
    pub is_active: bool,
}

/// Whose a handle was. From its first span on, a handle has exactly one at every instant.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Handle {
    /// An address, its `_at_` form, its local part or a login: in lower case, and of up to 320 characters.
    /// It compares as a join key does. It is blank once forgotten.
    pub handle: String,
    /// The level at which the handle was known.
    pub kind: MatchKind,
    /// Whether it was anybody's.
    pub standing: Standing,
    /// The owner, if the handle was held or is a former one.
    pub employee_id: Option<EmployeeId>,
    /// Whether the owner is also the `later` answer for the time before this span.
    pub reaches_back: bool,
}

/// The states of a [`Handle`]. The text form is the stored one, such as `former`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Standing {
    /// One row had it.
    #[default]
    Held,
    /// Its holder had given it up and nobody else had it, or it was a former employee's who has no row.
    Former,
    /// Several people had it, or were the last to.
    Ambiguous,
    /// It was somebody's who has been forgotten.
    Forgotten,
}

/// The value that an employee had for an attribute, whatever its origin.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attribute {
    /// The employee.
    pub employee_id: EmployeeId,
    /// The attribute, such as `cost_centre`, in up to 64 characters.
    pub name: String,
    /// Its value, in up to 255 characters.
    pub value: String,
}
