//! What each source says about a person, now and over time.

use std::borrow::Cow;

use chrono::NaiveDate;
use serde::Serialize;

use super::Who;
use crate::{DepartmentId, PersonId, Status, Time};

/// A row of `roster_people`: what one source last said about one person.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Person {
    /// The name of the source.
    pub source: String,
    /// The source's id for the person.
    pub source_person_id: PersonId,
    /// The status, which is [`Status::Absent`] once the source stops returning the person.
    pub status: Status,
    /// The status in the source's own words.
    pub raw_status: Option<String>,
    /// The name to display.
    pub name: Option<String>,
    /// The English name.
    pub en_name: Option<String>,
    /// The work address, even if somebody else has it too.
    pub email: Option<String>,
    /// The GitHub login, even if somebody else has it too.
    pub github_id: Option<String>,
    /// The employee number.
    pub employee_no: Option<String>,
    /// The job title.
    pub title: Option<String>,
    /// The name of the primary department.
    pub department: Option<String>,
    /// The source's id for the primary department.
    pub source_department_id: Option<DepartmentId>,
    /// The source's id for the direct manager.
    pub source_manager_id: Option<PersonId>,
    /// The kind of contract, in the source's words.
    pub employment_type: Option<String>,
    /// The place of work.
    pub location: Option<String>,
    /// The day on which the person joined, in UTC.
    pub hire_date: Option<NaiveDate>,
    /// The day on which employment ended, or will end.
    pub termination_date: Option<NaiveDate>,
    /// Contracted hours a week.
    pub weekly_hours: Option<f64>,
    /// When the source says that it last changed the record.
    pub valid_from: Option<Time>,
}

impl Person {
    pub(crate) fn who(&self) -> Who<'_> {
        Who { id: self.source_person_id.as_str(), name: self.name.as_deref() }
    }

    /// The value of one of the text columns that other rules read by name.
    pub(crate) fn text(&self, column: &str) -> Option<&str> {
        match column {
            "email" => self.email.as_deref(),
            "github_id" => self.github_id.as_deref(),
            "employee_no" => self.employee_no.as_deref(),
            "title" => self.title.as_deref(),
            "employment_type" => self.employment_type.as_deref(),
            "location" => self.location.as_deref(),
            "source_department_id" => self.source_department_id.as_ref().map(DepartmentId::as_str),
            "source_manager_id" => self.source_manager_id.as_ref().map(PersonId::as_str),
            _ => None,
        }
    }

    /// The columns that history follows, as text.
    pub(crate) fn tracked_fields(&self) -> [(&'static str, Option<Cow<'_, str>>); 16] {
        fn text(value: &Option<String>) -> Option<Cow<'_, str>> {
            value.as_deref().map(Cow::from)
        }
        fn shown(value: Option<impl ToString>) -> Option<Cow<'static, str>> {
            value.map(|value| value.to_string().into())
        }
        let Self {
            source: _,
            source_person_id: _,
            valid_from: _,
            status,
            raw_status,
            name,
            en_name,
            email,
            github_id,
            employee_no,
            title,
            department,
            source_department_id,
            source_manager_id,
            employment_type,
            location,
            hire_date,
            termination_date,
            weekly_hours,
        } = self;
        [
            ("status", shown(Some(status))),
            ("raw_status", text(raw_status)),
            ("name", text(name)),
            ("en_name", text(en_name)),
            ("email", text(email)),
            ("github_id", text(github_id)),
            ("employee_no", text(employee_no)),
            ("title", text(title)),
            ("department", text(department)),
            ("source_department_id", shown(source_department_id.as_ref())),
            ("source_manager_id", shown(source_manager_id.as_ref())),
            ("employment_type", text(employment_type)),
            ("location", text(location)),
            ("hire_date", shown(*hire_date)),
            ("termination_date", shown(*termination_date)),
            ("weekly_hours", shown(*weekly_hours)),
        ]
    }
}

/// A row of `roster_person_history`: one field of a [`Person`] took a new value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FieldChange {
    /// The name of the source.
    pub source: String,
    /// The source's id for the person.
    pub source_person_id: PersonId,
    /// The column of `roster_people` that changed.
    pub field: String,
    /// The value before. A person's first row has the field `status` and no old value.
    pub old_value: Option<String>,
    /// The value after.
    pub new_value: Option<String>,
    /// The start of the sync that noticed.
    pub changed_at: Time,
}
