//! From one row to one record.

use std::borrow::Cow;
use std::collections::HashSet;

use roster_core::{Finding, FindingKind, PersonRecord, Status, email_address};
use roster_table::Row;
use roster_table::text::{quoted, trim, word, words};

use super::cell::{Cell, is_rounded};
use super::claims::{Basis, Claim};
use super::columns::Columns;
use super::error::FileError;
use super::field::Field;
use super::findings::{finding, flag, unusable};
use super::naming::Naming;
use super::settings::FileSettings;
use super::statuses::Statuses;
use super::vocabulary::{GUEST_MARK, Holds, NOT_STAFF};

/// What it takes to read a row of one file.
pub(super) struct Reader<'a> {
    columns: &'a Columns<'a>,
    only_fills: bool,
    naming: Naming<'a>,
    /// The words of each status column, and those that hold under any header.
    statuses: Vec<Statuses>,
    anywhere: Statuses,
    not_staff: Vec<String>,
    /// The domains in the first e-mail column. In a later column, an address at any other may be a private one.
    domains: HashSet<String>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(columns: &'a Columns<'a>, settings: &FileSettings, only_fills: bool) -> Self {
        let statuses = columns.of(Field::Status).iter().map(|&claim| {
            let statuses = Statuses::new(claim.meaning.holds, &settings.statuses);
            if claim.basis == Basis::Mapped { statuses.with_answers(columns.header(claim)) } else { statuses }
        });
        Self {
            columns,
            only_fills,
            statuses: statuses.collect(),
            naming: Naming::new(columns),
            anywhere: Statuses::new(Holds::Plain, &[]),
            not_staff: words(NOT_STAFF).collect(),
            domains: columns.down(Field::Email).filter_map(|email| domain(&email)).collect(),
        }
    }

    /// Whether the text is a word that the status column could hold.
    pub(super) fn is_status(&self, text: &str) -> bool {
        !trim(text).is_empty()
            && self.statuses.first().unwrap_or(&self.anywhere).read(text) != Status::Unknown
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
        let passed_over = self.add_emails(row, &mut person);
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
        person.manager_id = self.naming.manager(row);
        let remark = self.naming.add_names(row, &mut person);
        self.add_status(row, remark, &mut person, findings);

        if let Some((address, claim)) = passed_over.filter(|_| person.email.is_none()) {
            let flag = flag(Field::Email, self.columns.header(claim));
            let problem = format!("may be a private address; to go by its column, give {flag}");
            findings.push(unusable(&person, Field::Email.into(), &address, &problem));
        }
        for (field, claim) in self.columns.all() {
            if let Cell::Lost(problem) = Cell::read(field, row.cell(claim.column)) {
                findings.push(unusable(&person, field.into(), row.cell(claim.column), problem));
            }
        }
        for &(name, column) in &self.columns.attributes {
            // Like a department's id, an attribute is often a code that looks like a number.
            match Cell::read(Field::DepartmentId, row.cell(column)) {
                Cell::Text(text) => _ = person.attributes.insert(name.to_owned(), text.into_owned()),
                Cell::Lost(problem) => findings.push(unusable(&person, name, row.cell(column), problem)),
                Cell::Blank => {}
            }
        }
        Ok(person)
    }

    /// Gives the first address that was passed over as a private one, with its column.
    fn add_emails(&self, row: &Row, person: &mut PersonRecord) -> Option<(String, Claim)> {
        let (mut emails, mut passed_over) = (Vec::new(), None);
        for (rank, &claim) in self.columns.of(Field::Email).iter().enumerate() {
            let Some(text) = Cell::read(Field::Email, row.cell(claim.column)).text() else { continue };
            let is_at_work =
                |domain| claim.meaning.holds == Holds::WorkAddresses || self.domains.contains(&domain);
            if rank == 0 || domain(&text).is_some_and(is_at_work) {
                emails.push(text.into_owned());
            } else if domain(&text).is_some() && claim.meaning.holds != Holds::SignIns {
                passed_over.get_or_insert((text.into_owned(), claim));
            }
        }
        let mut emails = emails.into_iter();
        person.email = emails.next();
        person.other_emails = emails.filter(|email| Some(email) != person.email.as_ref()).collect();
        passed_over
    }

    fn add_status(
        &self,
        row: &Row,
        remark: Option<Status>,
        person: &mut PersonRecord,
        findings: &mut Vec<Finding>,
    ) {
        let mut said = self.columns.of(Field::Status).iter().zip(&self.statuses).map(|(&claim, statuses)| {
            let cell = row.cell(claim.column);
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
