//! What a report calls its columns.

use std::collections::BTreeMap;
use std::str::FromStr;

use roster_core::InvalidSetting;
use strum::{Display, EnumString, VariantArray};

use super::items;

/// Something that roster reads from a report. Its text form is in snake case, such as `hire_date`.
///
/// Each variant gives the alias that the column has unless [`Columns`] names another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, EnumString, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Column {
    /// `Employee_ID`, the worker's lasting id. It must not be the WID, which changes on a conversion.
    Id,
    /// `Worker_Status`.
    Status,
    /// `Display_Name`.
    Name,
    /// `First_Name`, which is used when there is no name.
    FirstName,
    /// `Last_Name`, which is used when there is no name.
    LastName,
    /// `Work_Email`.
    Email,
    /// `GitHub_Login`.
    Github,
    /// The same column as the id.
    EmployeeNo,
    /// `Business_Title`.
    Title,
    /// `Manager_Employee_ID`, which holds the manager's id.
    Manager,
    /// `Supervisory_Organization`, the organisation's label.
    Department,
    /// `Supervisory_Organization_ID`.
    DepartmentId,
    /// `Superior_Organization_ID`.
    ParentDepartmentId,
    /// `Worker_Type`.
    WorkerType,
    /// `Time_Type`.
    TimeType,
    /// `Location`.
    Location,
    /// `Country`, which is used when there is no location.
    Country,
    /// `Hire_Date`.
    HireDate,
    /// `Termination_Date`.
    TerminationDate,
    /// `Effective_Date`, the day from which the worker has had this organisation, manager and job.
    EffectiveDate,
    /// `Scheduled_Weekly_Hours`.
    WeeklyHours,
    /// `Primary_Job`, which is `0` in the row of an additional job.
    PrimaryJob,
    /// `Last_Functionally_Updated`.
    UpdatedAt,
}

/// The aliases of a report's columns, where they differ from the defaults in the manual.
///
/// It parses from text such as `id=Worker_ID,email=Email_-_Work`. A field inside a group is named by its own
/// alias, or as `Group.Field` if several groups have it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Columns(BTreeMap<Column, String>);

impl Columns {
    pub(super) fn is_set(&self, column: Column) -> bool {
        self.0.contains_key(&column)
    }

    pub(super) fn alias(&self, column: Column) -> &str {
        if let Some(alias) = self.0.get(&column) {
            return alias;
        }
        match column {
            Column::Id => "Employee_ID",
            Column::Status => "Worker_Status",
            Column::Name => "Display_Name",
            Column::FirstName => "First_Name",
            Column::LastName => "Last_Name",
            Column::Email => "Work_Email",
            Column::Github => "GitHub_Login",
            Column::EmployeeNo => self.alias(Column::Id),
            Column::Title => "Business_Title",
            Column::Manager => "Manager_Employee_ID",
            Column::Department => "Supervisory_Organization",
            Column::DepartmentId => "Supervisory_Organization_ID",
            Column::ParentDepartmentId => "Superior_Organization_ID",
            Column::WorkerType => "Worker_Type",
            Column::TimeType => "Time_Type",
            Column::Location => "Location",
            Column::Country => "Country",
            Column::HireDate => "Hire_Date",
            Column::TerminationDate => "Termination_Date",
            Column::EffectiveDate => "Effective_Date",
            Column::WeeklyHours => "Scheduled_Weekly_Hours",
            Column::PrimaryJob => "Primary_Job",
            Column::UpdatedAt => "Last_Functionally_Updated",
        }
    }
}

impl FromStr for Columns {
    type Err = InvalidSetting;

    fn from_str(text: &str) -> Result<Self, InvalidSetting> {
        let mut columns = Self::default();
        for item in items(text) {
            let pair = item.split_once('=').map(|(name, alias)| (name.trim(), alias.trim()));
            let Some((name, alias)) = pair.filter(|(_, alias)| !alias.is_empty()) else {
                return Err(InvalidSetting(format!("\"{item}\" is not a pair such as email=Email_-_Work")));
            };
            let column = name.parse().map_err(|_| {
                let known: Vec<_> = Column::VARIANTS.iter().map(Column::to_string).collect();
                InvalidSetting(format!("\"{name}\" is none of the fields {}", known.join(", ")))
            })?;
            columns.0.insert(column, alias.to_owned());
        }
        Ok(columns)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_employee_number_follows_the_id_unless_it_is_set() {
        let alias = |text: &str| text.parse::<Columns>().unwrap().alias(Column::EmployeeNo).to_owned();
        assert_eq!(
            [alias(""), alias(" id = Worker ,"), alias("id=W,employee_no=No")],
            ["Employee_ID", "Worker", "No"]
        );
    }

    #[test]
    fn a_mistake_is_named_along_with_the_right_form() {
        let error = |text: &str| text.parse::<Columns>().unwrap_err().to_string();
        assert!(error("mail=Mail").starts_with("\"mail\" is none of the fields id, status, name"));
        assert_eq!(error("id=W,email="), "\"email=\" is not a pair such as email=Email_-_Work");
    }
}
