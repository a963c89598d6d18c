//! What a row calls its person, and their manager.

use std::borrow::Cow;
use std::collections::HashSet;

use roster_core::{PersonRecord, Status};
use roster_table::Row;
use roster_table::text::trim;

use super::columns::Columns;
use super::field::Field;
use super::statuses::Statuses;
use super::vocabulary::Holds;
use crate::names::full_name;

pub(super) struct Naming<'a> {
    columns: &'a Columns<'a>,
    remarks: Statuses,
    /// Whether any manager is named by id, so that a second column of ids would only add false matches.
    managers_are_ids: bool,
    has_distinguished_names: bool,
}

impl<'a> Naming<'a> {
    pub(super) fn new(columns: &'a Columns<'a>) -> Self {
        let ids: HashSet<_> = columns.down(Field::Id).take_while(|_| columns.has(Field::AccountId)).collect();
        let mut accounts = columns.of(Field::AccountName).iter().flat_map(|claim| claim.texts(columns.grid));
        Self {
            columns,
            remarks: Statuses::new(Holds::Plain, &[]),
            managers_are_ids: columns.down(Field::Manager).any(|manager| ids.contains(&manager)),
            has_distinguished_names: accounts.any(|name| common_name(&name).is_some()),
        }
    }

    /// Sets the name, and the others by which a report may call this person. Returns the status in a remark on it.
    pub(super) fn add_names(&self, row: &Row, person: &mut PersonRecord) -> Option<Status> {
        let text = |field| self.columns.text(field, row).map(Cow::into_owned);
        let (mut first, mut last, written) =
            (text(Field::FirstName), text(Field::LastName), text(Field::Name));
        let (mut name, remark) = written.as_ref().map(|name| self.without_remarks(name, &person.id)).unzip();
        if self.columns.holds(Field::Name, Holds::FamilyNameFirst)
            && let Some((family, given)) = name.and_then(|name| name.split_once(','))
        {
            (first, last, name) = (Some(trim(given).to_owned()), Some(trim(family).to_owned()), None);
        }
        let joined = full_name(first, last.clone());
        person.name = name.map(str::to_owned).or_else(|| joined.clone());

        // A preferred name may be whole or only the given one, which alone could be anybody's.
        let preferred = text(Field::PreferredName);
        let family = last.or_else(|| Some(family_name(person.name.as_ref()?)?.to_owned()));
        let called = preferred.clone().and_then(|given| full_name(Some(given), family));
        let names = [joined, called, preferred].into_iter().flatten().filter(|name| name.contains(' '));
        let ids = self.columns.texts(Field::AccountId, row).filter(|_| !self.managers_are_ids);
        let accounts = self.columns.texts(Field::AccountName, row);
        let addresses = self.columns.texts(Field::Email, row).skip(1);
        let others = names.chain(ids.chain(accounts).chain(addresses).map(Cow::into_owned));
        person.other_names = others.filter(|other| Some(other) != person.name.as_ref()).collect();
        remark.flatten()
    }

    /// The first manager in the row, as a label for the core to look up.
    pub(super) fn manager(&self, row: &Row) -> Option<String> {
        let text = |field| self.columns.text(field, row).map(Cow::into_owned);
        let Some(cell) = text(Field::Manager) else {
            return full_name(text(Field::ManagerFirstName), text(Field::ManagerLastName));
        };
        match common_name(&cell) {
            Some(_) if self.has_distinguished_names => Some(cell),
            Some(name) => Some(name),
            None => Some(self.without_remarks(trim(cell.split([';', '；']).next()?), "").0.to_owned()),
        }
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
}

fn family_name(name: &str) -> Option<&str> {
    name.split_once(',').map(|(family, _)| family).or_else(|| Some(name.rsplit_once(' ')?.1))
}

/// `Okafor, Ada` of `CN=Okafor\, Ada,OU=Staff`.
fn common_name(distinguished: &str) -> Option<String> {
    let (_, rest) = distinguished.split_once('=').filter(|(key, _)| key.eq_ignore_ascii_case("cn"))?;
    let (end, _) = rest.match_indices(',').find(|&(at, _)| !rest[..at].ends_with('\\'))?;
    Some(rest[..end].replace('\\', ""))
}
