//! What a column can hold.

use strum::{Display, IntoStaticStr, VariantArray};

/// The text form is the one that `--map` takes, such as `hire_date`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Field {
    Id,
    Name,
    FirstName,
    LastName,
    PreferredName,
    EnName,
    Email,
    Github,
    EmployeeNo,
    /// A directory's own id, which is the person's id only for want of another.
    AccountId,
    /// A sign-in name or a distinguished name, by which others may name their manager.
    AccountName,
    /// Tells people from guests and devices.
    AccountType,
    Department,
    DepartmentId,
    Manager,
    ManagerFirstName,
    ManagerLastName,
    Status,
    HireDate,
    TerminationDate,
    /// The day from which the row's department, manager and other values hold.
    EffectiveDate,
    Title,
    EmploymentType,
    Location,
    WeeklyHours,
    UpdatedAt,
}

pub(super) const NAMES: [Field; 4] = [Field::Name, Field::LastName, Field::FirstName, Field::EnName];
