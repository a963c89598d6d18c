//! One person, as a source returned them.

use std::collections::HashMap;

use chrono::{Datelike, NaiveDate};

use super::clean::{self, Cleaner, EMPLOYEE_NO, ID, TEXT};
use crate::model::Who;
use crate::model::text::excerpt;
use crate::{DepartmentId, Finding, FindingKind, Person, PersonRecord, Status, Time, email_address};

/// A record after cleaning: what `roster_people` keeps of it, and what only this sync needs.
#[derive(Debug)]
pub(crate) struct Sighting<P = Person> {
    pub(crate) person: P,
    /// The roster keeps the time of day, which `roster_people` does not.
    pub(crate) join_time: Option<Time>,
    pub(crate) effective_date: Option<NaiveDate>,
    pub(crate) is_disabled: bool,
    /// Names and values, in order of name.
    pub(crate) attributes: Box<[(String, String)]>,
    pub(crate) other_emails: Box<[String]>,
}

impl<P> Sighting<P> {
    /// Puts `other` in the person's place.
    pub(super) fn exchange<Q>(self, other: Q) -> (Sighting<Q>, P) {
        let Self { person, join_time, effective_date, is_disabled, attributes, other_emails } = self;
        (Sighting { person: other, join_time, effective_date, is_disabled, attributes, other_emails }, person)
    }
}

pub(super) fn of(
    source: &str,
    record: PersonRecord,
    department_names: &HashMap<&DepartmentId, &Option<String>>,
    findings: &mut Vec<Finding>,
) -> Sighting {
    let name = clean::name(record.name, &record.id, findings);
    let mut cleaner = Cleaner { who: Who { id: &record.id, name: name.as_deref() }, findings };

    let raw_status = cleaner.fitted("raw status", record.raw_status, TEXT);
    if record.status == Status::Unknown {
        let status =
            raw_status.as_deref().map_or("no status".to_owned(), |raw| format!("status {}", excerpt(raw)));
        let message = format!("{} has {status}, which is read as unknown and so not employed", cleaner.who);
        cleaner.report(FindingKind::UnknownStatus, message);
    }
    let join_time = cleaner.storable("hire date", record.hired_at, Time::year).map(clean::whole_seconds);
    let department_id = cleaner.key("department id", record.department_id, ID).map(DepartmentId::from);
    let attributes = (record.attributes.into_iter())
        .filter_map(|(name, value)| cleaner.fitted(&name, Some(value), TEXT).map(|value| (name, value)))
        .collect();
    let other_emails = record.other_emails.iter().filter_map(|email| email_address(email)).collect();
    let person = Person {
        source: source.to_owned(),
        status: record.status,
        raw_status,
        en_name: cleaner.cut("English name", record.en_name),
        email: cleaner.email(record.email),
        github_id: cleaner.login(record.github),
        employee_no: cleaner.fitted("employee number", record.employee_no, EMPLOYEE_NO),
        title: cleaner.fitted("title", record.title, TEXT),
        department: department_id.as_ref().and_then(|id| (*department_names.get(id)?).clone()),
        source_department_id: department_id,
        source_manager_id: cleaner.key("manager id", record.manager_id, ID).map(Into::into),
        employment_type: cleaner.fitted("employment type", record.employment_type, TEXT),
        location: cleaner.fitted("location", record.location, TEXT),
        hire_date: join_time.map(|time| time.date_naive()),
        termination_date: cleaner.storable("termination date", record.termination_date, Datelike::year),
        weekly_hours: cleaner.weekly_hours(record.weekly_hours),
        valid_from: cleaner.storable("change time", record.version, Time::year).map(clean::whole_seconds),
        name,
        source_person_id: record.id.into(),
    };
    let (effective_date, is_disabled) = (record.effective_date, record.is_disabled);
    Sighting { person, join_time, effective_date, is_disabled, attributes, other_emails }
}
