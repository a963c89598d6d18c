//! `roster_people` and `roster_person_history`.

use chrono::{NaiveDate, NaiveDateTime};
use diesel::prelude::*;
use roster_core::{BoxError, FieldChange, Person, Status};

use super::{Stored, naive, utc, word};
use crate::schema::{roster_people, roster_person_history};

/// A row of `roster_people`.
#[derive(Debug, AsChangeset, Identifiable, Insertable, Queryable)]
#[diesel(table_name = roster_people, primary_key(source, source_person_id))]
#[diesel(treat_none_as_default_value = false, treat_none_as_null = true)]
pub struct PersonRow {
    source: String,
    source_person_id: String,
    status: String,
    raw_status: Option<String>,
    name: Option<String>,
    en_name: Option<String>,
    email: Option<String>,
    github_id: Option<String>,
    employee_no: Option<String>,
    title: Option<String>,
    department: Option<String>,
    source_department_id: Option<String>,
    source_manager_id: Option<String>,
    employment_type: Option<String>,
    location: Option<String>,
    hire_date: Option<NaiveDate>,
    termination_date: Option<NaiveDate>,
    weekly_hours: Option<f64>,
    valid_from: Option<NaiveDateTime>,
}

impl From<&Person> for PersonRow {
    fn from(person: &Person) -> Self {
        Self {
            source: person.source.clone(),
            source_person_id: person.source_person_id.to_string(),
            status: person.status.to_string(),
            raw_status: person.raw_status.clone(),
            name: person.name.clone(),
            en_name: person.en_name.clone(),
            email: person.email.clone(),
            github_id: person.github_id.clone(),
            employee_no: person.employee_no.clone(),
            title: person.title.clone(),
            department: person.department.clone(),
            source_department_id: person.source_department_id.as_ref().map(ToString::to_string),
            source_manager_id: person.source_manager_id.as_ref().map(ToString::to_string),
            employment_type: person.employment_type.clone(),
            location: person.location.clone(),
            hire_date: person.hire_date,
            termination_date: person.termination_date,
            weekly_hours: person.weekly_hours,
            valid_from: person.valid_from.map(naive),
        }
    }
}

impl Stored for PersonRow {
    const TABLE: &'static str = "roster_people";
    type Value = Person;

    fn into_value(self) -> Result<Person, BoxError> {
        let mut person = Person::default();
        person.source = self.source;
        person.source_person_id = self.source_person_id.into();
        person.status = word("status", &self.status).unwrap_or(Status::Unknown);
        person.raw_status = self.raw_status;
        person.name = self.name;
        person.en_name = self.en_name;
        person.email = self.email;
        person.github_id = self.github_id;
        person.employee_no = self.employee_no;
        person.title = self.title;
        person.department = self.department;
        person.source_department_id = self.source_department_id.map(Into::into);
        person.source_manager_id = self.source_manager_id.map(Into::into);
        person.employment_type = self.employment_type;
        person.location = self.location;
        person.hire_date = self.hire_date;
        person.termination_date = self.termination_date;
        person.weekly_hours = self.weekly_hours;
        person.valid_from = self.valid_from.map(utc);
        Ok(person)
    }
}

/// A row of `roster_person_history`.
#[derive(Debug, Insertable, Queryable)]
#[diesel(table_name = roster_person_history, treat_none_as_default_value = false)]
pub struct HistoryRow {
    #[diesel(skip_insertion)]
    _id: i64,
    source: String,
    source_person_id: String,
    field: String,
    old_value: Option<String>,
    new_value: Option<String>,
    changed_at: NaiveDateTime,
}

impl From<&FieldChange> for HistoryRow {
    fn from(change: &FieldChange) -> Self {
        Self {
            _id: 0,
            source: change.source.clone(),
            source_person_id: change.source_person_id.to_string(),
            field: change.field.clone(),
            old_value: change.old_value.clone(),
            new_value: change.new_value.clone(),
            changed_at: naive(change.changed_at),
        }
    }
}

impl Stored for HistoryRow {
    const TABLE: &'static str = "roster_person_history";
    type Value = FieldChange;

    fn into_value(self) -> Result<FieldChange, BoxError> {
        let mut change = FieldChange::default();
        change.source = self.source;
        change.source_person_id = self.source_person_id.into();
        change.field = self.field;
        change.old_value = self.old_value;
        change.new_value = self.new_value;
        change.changed_at = utc(self.changed_at);
        Ok(change)
    }
}
