//! From records to people: one clean row for each id, whatever order the records came in.

mod clean;
mod departments;
mod exclusion;
mod labels;
mod managers;
mod versions;

use std::collections::HashMap;

use chrono::Datelike;

use self::clean::{Cleaner, EMPLOYEE_NO, ID, TEXT};
use std::collections::BTreeMap;

pub(crate) use self::departments::Department;
pub use self::exclusion::leave_out;
pub(crate) use self::labels::{Label, Labels, plain_name, readings};
use crate::model::Who;
use crate::model::text::excerpt;
use crate::{DepartmentId, Fetch, Finding, FindingKind, Person, PersonRecord, Status, Time, email_address};

/// A fetch after cleaning. It does not depend on what is stored, so it outlives a conflict.
#[derive(Debug)]
pub(crate) struct Snapshot {
    /// In order of id.
    pub(crate) people: Vec<Sighting>,
    /// In order of id.
    pub(crate) departments: Vec<Department>,
    pub(crate) managers_are_named_freely: bool,
    pub(crate) remember: BTreeMap<String, String>,
    pub(crate) findings: Vec<Finding>,
    pub(crate) notes: Vec<String>,
}

/// A person as the source returned them.
#[derive(Debug)]
pub(crate) struct Sighting {
    pub(crate) person: Person,
    /// The roster keeps the time of day, which `roster_people` does not.
    pub(crate) join_time: Option<Time>,
    /// Names and values, in order of name.
    pub(crate) attributes: Box<[(String, String)]>,
    pub(crate) other_emails: Box<[String]>,
}

impl Snapshot {
    pub(crate) fn new(source: &str, fetch: Fetch) -> Self {
        let Fetch {
            people,
            departments,
            departments_are_implied,
            managers_are_named_freely,
            ids_can_be_reused: _,
            remember,
            mut findings,
            notes,
        } = fetch;
        let mut departments = departments::clean(departments, &mut findings);
        let names = departments.iter().map(|department| (&department.id, &department.name)).collect();

        let identified = with_usable_ids(people, &mut findings);
        let people: Vec<_> = versions::collapse(identified, &mut findings)
            .into_iter()
            .map(|record| sighting(source, record, &names, &mut findings))
            .collect();

        if departments_are_implied {
            departments::retain_staffed(&mut departments, &people);
        }
        Self { people, departments, managers_are_named_freely, remember, findings, notes }
    }
}

fn with_usable_ids(mut records: Vec<PersonRecord>, findings: &mut Vec<Finding>) -> Vec<PersonRecord> {
    records.retain_mut(|record| {
        let Err(fault) = clean::id(&mut record.id) else { return true };
        let known = [&record.name, &record.email].into_iter().filter_map(|text| clean::text(text.clone()));
        let known: Vec<_> = known.map(|text| excerpt(&text)).collect();
        let whose = if known.is_empty() { "nobody by name".to_owned() } else { known.join(", ") };
        let message = format!("The record for {whose} {fault}, and was set aside");
        findings.push(Finding::new(FindingKind::UnusableId, Vec::new(), message));
        false
    });
    records
}

fn sighting(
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
    Sighting { person, join_time, attributes, other_emails }
}
