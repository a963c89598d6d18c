//! What a source returns, before any rule has been applied.

use std::collections::BTreeMap;

use chrono::NaiveDate;

use crate::{Finding, Status, Time};

/// Everything that a source knows at one time.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Fetch {
    /// Records of people, in any order. Repeated ids are welcome.
    pub people: Vec<PersonRecord>,
    /// Records of departments, in any order.
    pub departments: Vec<DepartmentRecord>,
    /// Set by a source that makes its departments out of the names on people's rows. Roster then keeps
    /// only those that an employed person is in or under, so a stale row cannot keep one open.
    pub departments_are_implied: bool,
    /// Set by a source in which people name their manager as they please. A `manager_id` that is no id is
    /// then tried as the e-mail, employee number and name of somebody who is no longer seen, so that a
    /// departed manager's reports stay in the tree.
    pub managers_are_named_freely: bool,
    /// Set by a source whose ids are given out again, as a spreadsheet's addresses and row numbers are. An id
    /// that comes with another name may then be somebody else, who gets a row of their own.
    pub ids_can_be_reused: bool,
    /// What to store with the source if the sync is applied, such as how a file was read. The next fetch finds
    /// it in [`Request::remembered`](crate::Request::remembered).
    pub remember: BTreeMap<String, String>,
    /// What the source itself found wrong, such as a date that it could not read.
    pub findings: Vec<Finding>,
    /// Sentences on how the source was read, such as the columns used or the accounts left out.
    pub notes: Vec<String>,
}

impl Fetch {
    /// A fetch without findings or notes.
    pub fn new(people: Vec<PersonRecord>, departments: Vec<DepartmentRecord>) -> Self {
        Self { people, departments, ..Self::default() }
    }
}

/// One row about a person, as the source gave it.
///
/// Pass text on untouched: roster trims it, reads a blank as nothing, takes a login out of a profile URL
/// and reports what does not fit.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct PersonRecord {
    /// The source's lasting id for the person. A record with a blank one is set aside and reported.
    pub id: String,
    /// The name to display.
    pub name: Option<String>,
    /// The English name.
    pub en_name: Option<String>,
    /// The work address. Roster keeps what [`email_address`](crate::email_address) finds in it.
    pub email: Option<String>,
    /// A GitHub login, as `name`, `@name` or a profile URL.
    pub github: Option<String>,
    /// The employee number.
    pub employee_no: Option<String>,
    /// The job title.
    pub title: Option<String>,
    /// The id of the primary department.
    pub department_id: Option<String>,
    /// The id of the direct manager.
    pub manager_id: Option<String>,
    /// The kind of contract, in the source's words.
    pub employment_type: Option<String>,
    /// The place of work.
    pub location: Option<String>,
    /// When the person joined. A source that knows only the day gives 00:00 UTC.
    pub hired_at: Option<Time>,
    /// The last day of employment, past or to come. One that lies ahead keeps somebody employed who was so,
    /// whatever the status says, unless their account is disabled.
    pub termination_date: Option<NaiveDate>,
    /// The day from which the record's department, manager and other values hold. It is not stored.
    pub effective_date: Option<NaiveDate>,
    /// Contracted hours a week, as a decimal number such as `37.5` or `37,5`.
    pub weekly_hours: Option<String>,
    /// The status, translated by the source.
    pub status: Status,
    /// The status in the source's own words.
    pub raw_status: Option<String>,
    /// Whether the person's account is closed, so that no later termination date keeps them employed.
    pub is_disabled: bool,
    /// When the source last changed this record. Of several records with one id, the latest wins.
    pub version: Option<Time>,
    /// Tells apart the distinct employments of one person, in a source that lists each of them.
    ///
    /// Each employment collapses to its latest version, and then the most employed one wins. Leave it
    /// unset when repeated ids are versions of one record.
    pub employment: Option<String>,
    /// Whether the record describes an additional job, which yields to the primary one.
    pub is_additional_job: bool,
    /// The values of the attributes that were [requested](crate::Request::attributes), by their names.
    pub attributes: BTreeMap<String, String>,
    /// Further addresses by which to find the person's row, the likeliest first. They are not stored.
    pub other_emails: Vec<String>,
    /// Further names that the source knows the person by, such as a sign-in name or a distinguished name. A
    /// report may name their manager by one. They are not stored.
    pub other_names: Vec<String>,
}

impl PersonRecord {
    /// A record that holds nothing more than these.
    pub fn new(id: impl Into<String>, name: impl Into<String>, status: Status) -> Self {
        Self { id: id.into(), name: Some(name.into()), status, ..Self::default() }
    }
}

/// One row about a department, as the source gave it.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct DepartmentRecord {
    /// The source's lasting id for the department, of at most 128 characters.
    pub id: String,
    /// The name to display.
    pub name: Option<String>,
    /// The id of the department above, unless this one is at the top.
    pub parent_id: Option<String>,
    /// The id of the person who heads it.
    pub manager_id: Option<String>,
}

impl DepartmentRecord {
    /// A top-level department with no head.
    pub fn new(id: impl Into<String>, name: impl Into<String>) -> Self {
        Self { id: id.into(), name: Some(name.into()), ..Self::default() }
    }
}
