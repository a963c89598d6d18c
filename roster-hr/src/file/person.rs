//! From one row to one record.

use std::borrow::Cow;
use std::collections::HashSet;

use roster_core::{Finding, FindingKind, PersonRecord, Status, email_address};
use roster_table::Row;
use roster_table::text::{quoted, trim, word, words};

use super::FileSettings;
use super::cell::{Cell, is_rounded};
use super::choice::texts;
use super::columns::{Columns, raw};
use super::error::FileError;
use super::field::Field;
use super::findings::{finding, flag, unusable};
use super::statuses::Statuses;
use super::vocabulary::{GUEST_MARK, Holds, NOT_STAFF};
use crate::names::full_name;

/// What it takes to read a row of one file.
pub(super) struct Reader<'a> {
    columns: &'a Columns<'a>,
    only_fills: bool,
    /// The words of each status column, and those of a remark on a name.
    statuses: Vec<Statuses>,
    remarks: Statuses,
    not_staff: Vec<String>,
    /// The domains in the first e-mail column. An address elsewhere with another one may be a private one.
    domains: HashSet<String>,
    /// Whether any manager is named by id, so that a second column of ids would only add false matches.
    managers_are_ids: bool,
}

impl<'a> Reader<'a> {
    pub(super) fn new(columns: &'a Columns<'a>, settings: &FileSettings, only_fills: bool) -> Self {
        let all = |field| columns.of(field).iter().take(1).flat_map(|&claim| texts(columns.grid, claim));
        let statuses = columns.of(Field::Status).iter().map(|&claim| {
            let statuses = Statuses::new(claim.meaning.holds, &settings.statuses);
            if settings.maps(Field::Status) { statuses.with_answers(columns.header(claim)) } else { statuses }
        });
        let ids: HashSet<_> = all(Field::Id).filter(|_| columns.has(Field::AccountId)).collect();
        Self {
            columns,
            only_fills,
            statuses: statuses.collect(),
            remarks: Statuses::new(Holds::Plain, &[]),
            not_staff: words(NOT_STAFF).collect(),
            domains: all(Field::Email).filter_map(|email| domain(&email)).collect(),
            managers_are_ids: all(Field::Manager).any(|manager| ids.contains(&manager)),
        }
    }

    /// Whether the text is a word that the status column could hold.
    pub(super) fn is_status(&self, text: &str) -> bool {
        !trim(text).is_empty() && self.statuses.first().unwrap_or(&self.remarks).read(text) != Status::Unknown
    }

    /// Whether the row is of a guest, a device or the like.
    pub(super) fn is_outsider(&self, row: &Row) -> bool {
        match self.columns.text(Field::AccountType, row) {
            Some(kind) => self.not_staff.contains(&word(&kind)),
            None => self
                .columns
                .texts(Field::Email, row)
                .any(|email| email.to_ascii_uppercase().contains(GUEST_MARK)),
        }
    }

    /// The manager is as written, and the dates and the department are unset.
    pub(super) fn read(&self, row: &Row, findings: &mut Vec<Finding>) -> Result<PersonRecord, FileError> {
        let text = |field| self.columns.text(field, row).map(Cow::into_owned);
        let id = trim(self.columns.raw(Field::Id, row));
        if is_rounded(id) {
            return Err(FileError::RoundedId { line: Some(row.line), value: quoted(id) });
        }
        let mut person = PersonRecord::default();
        self.add_emails(row, &mut person);
        let address =
            || Some(email_address(person.email.as_ref().filter(|_| self.only_fills)?)?.to_lowercase());
        person.id = text(Field::Id).or_else(address).unwrap_or_default();
        person.en_name = text(Field::EnName);
        person.github = text(Field::Github);
        person.employee_no = text(Field::EmployeeNo);
        person.title = text(Field::Title);
        person.employment_type = text(Field::EmploymentType);
        person.location = text(Field::Location);
        person.weekly_hours = text(Field::WeeklyHours);
        let manager = text(Field::Manager).map(|manager| self.without_remarks(&manager, "").0.to_owned());
        person.manager_id =
            manager.or_else(|| full_name(text(Field::ManagerFirstName), text(Field::ManagerLastName)));
        let remark = self.add_names(row, &mut person);
        self.add_status(row, remark, &mut person, findings);

        let fields = self.columns.all().map(|(field, claim)| (field.into(), field, claim.column));
        for (name, field, column) in fields {
            if let Cell::Lost(problem) = Cell::read(field, raw(row, column)) {
                findings.push(unusable(&person, name, raw(row, column), problem));
            }
        }
        for &(name, column) in &self.columns.attributes {
            // Like a department's id, an attribute is often a code that looks like a number.
            match Cell::read(Field::DepartmentId, raw(row, column)) {
                Cell::Text(text) => _ = person.attributes.insert(name.to_owned(), text.into_owned()),
                Cell::Lost(problem) => findings.push(unusable(&person, name, raw(row, column), problem)),
                Cell::Blank => {}
            }
        }
        Ok(person)
    }

    fn add_emails(&self, row: &Row, person: &mut PersonRecord) {
        let own = Cell::read(Field::Email, self.columns.raw(Field::Email, row)).text();
        let others = self.columns.texts(Field::Email, row).skip(usize::from(own.is_some()));
        let is_at_work =
            |email: &Cow<'_, str>| domain(email).is_some_and(|domain| self.domains.contains(&domain));
        let mut emails = own.into_iter().chain(others.filter(is_at_work)).map(Cow::into_owned);
        person.email = emails.next();
        person.other_emails = emails.filter(|email| Some(email) != person.email.as_ref()).collect();
    }

    /// Returns the status that a remark on the name gives.
    fn add_names(&self, row: &Row, person: &mut PersonRecord) -> Option<Status> {
        let text = |field| self.columns.text(field, row).map(Cow::into_owned);
        let is_turned =
            self.columns.of(Field::Name).iter().any(|claim| claim.meaning.holds == Holds::FamilyNameFirst);
        let (mut first, mut last) = (text(Field::FirstName), text(Field::LastName));
        let written = text(Field::Name);
        let (mut name, remark) = written.as_ref().map(|name| self.without_remarks(name, &person.id)).unzip();
        if let Some((family, given)) = name.filter(|_| is_turned).and_then(|name| name.split_once(',')) {
            (first, last, name) = (Some(trim(given).to_owned()), Some(trim(family).to_owned()), None);
        }
        let joined = full_name(first, last.clone());
        person.name = name.map(str::to_owned).or_else(|| joined.clone());

        // A manager may be named by any of these.
        let preferred = text(Field::PreferredName);
        let family = last.or_else(|| Some(person.name.as_ref()?.rsplit_once(' ')?.1.to_owned()));
        let called = preferred.clone().and_then(|given| full_name(Some(given), family));
        let names = [joined, called, preferred].into_iter().flatten().filter(|name| name.contains(' '));
        let ids = self.columns.texts(Field::AccountId, row).filter(|_| !self.managers_are_ids);
        let accounts =
            self.columns.texts(Field::AccountName, row).chain(self.columns.texts(Field::Email, row).skip(1));
        let others = names.chain(ids.chain(accounts).map(Cow::into_owned));
        person.other_names = others.filter(|other| Some(other) != person.name.as_ref()).collect();
        remark.flatten()
    }

    /// Workday writes `Ada Okafor [C] (On Leave) (1001)`. Anything else in brackets may be part of the name.
    fn without_remarks<'t>(&self, mut name: &'t str, id: &str) -> (&'t str, Option<Status>) {
        let mut status = None;
        while let Some((before, remark)) =
            name.strip_suffix([')', '）', ']']).and_then(|name| name.rsplit_once(['(', '（', '[']))
        {
            match self.remarks.read(remark) {
                _ if trim(before).is_empty() => break,
                Status::Unknown if remark != id && !name.ends_with("[C]") => break,
                Status::Unknown => {}
                known => status = Some(known),
            }
            name = trim(before);
        }
        (name, status)
    }

    fn add_status(
        &self,
        row: &Row,
        remark: Option<Status>,
        person: &mut PersonRecord,
        findings: &mut Vec<Finding>,
    ) {
        let mut said = self.columns.of(Field::Status).iter().zip(&self.statuses).map(|(&claim, statuses)| {
            let cell = raw(row, claim.column);
            // A dash may be a status that `--status` explains, so a placeholder counts here.
            let text = Cell::read(Field::Status, cell).text().unwrap_or(trim(cell).into());
            (statuses.read(&text), text, claim)
        });
        (person.status, person.raw_status) = match said.next() {
            Some((status, text, _)) => (status, Some(text.into_owned()).filter(|text| !text.is_empty())),
            None => (Status::Active, None),
        };
        if person.status.is_employed() {
            person.status = person.status.max(remark.unwrap_or(Status::Active));
        }
        if let Some((_, text, claim)) =
            said.find(|(status, ..)| person.status.is_employed() && *status == Status::Terminated)
        {
            let header = self.columns.header(claim);
            let (text, flag, header) = (quoted(&text), flag(Field::Status, header), quoted(header));
            let doubt = format!(
                "counts as employed, but has {text} under {header}; to go by that column, give {flag}."
            );
            findings.push(finding(FindingKind::DoubtfulStatus, person, &doubt));
        }
    }
}

fn domain(email: &str) -> Option<String> {
    Some(email_address(email)?.rsplit_once('@')?.1.to_lowercase())
}
