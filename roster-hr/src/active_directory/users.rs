//! From entries to records.

use std::collections::HashMap;

use chrono::NaiveDateTime;
use roster_core::{Fetch, FindingKind, Request, Standing, Status, Time};
use uuid::Uuid;

use super::ActiveDirectorySettings;
use super::entry::Entry;
use super::search::Listing;
use crate::names::full_name;
use crate::remote::accounts::blank_for_everybody;
use crate::remote::{Row, assemble, fields};

const ATTRIBUTES: [&str; 20] = [
    "objectGUID",
    "userAccountControl",
    "accountExpires",
    "isCriticalSystemObject",
    "displayName",
    "givenName",
    "sn",
    "cn",
    "sAMAccountName",
    "userPrincipalName",
    "mail",
    "employeeID",
    "employeeNumber",
    "title",
    "department",
    "manager",
    "employeeType",
    "physicalDeliveryOfficeName",
    "co",
    "whenChanged",
];

/// The flag of a disabled account in `userAccountControl`.
const DISABLED: i64 = 2;

/// The attributes to ask for, which are only those that are used.
pub(super) fn attributes(settings: &ActiveDirectorySettings, request: &Request) -> Vec<String> {
    fields(&ATTRIBUTES, named(settings, request)).into_iter().map(str::to_owned).collect()
}

/// The attributes that the user has named.
fn named<'a>(settings: &'a ActiveDirectorySettings, request: &'a Request) -> impl Iterator<Item = &'a str> {
    settings.github_field.iter().chain(request.attributes.values()).map(String::as_str)
}

pub(super) fn into_fetch(
    listing: &Listing,
    settings: &ActiveDirectorySettings,
    request: &Request,
    now: Time,
) -> Fetch {
    let Listing { entries, referrals } = listing;
    let ids_by_dn =
        entries.iter().filter_map(|entry| Some((entry.dn.to_lowercase(), guid(entry)?))).collect();
    let rows = entries.iter().map(|entry| {
        let mut row = row(entry, &ids_by_dn, settings, now);
        row.keep_attributes(request, |attribute| entry.text(attribute));
        row
    });
    let mut fetch = assemble(rows.collect(), &settings.exclusions);

    for attribute in fields(&["objectGUID", "userAccountControl"], named(settings, request)) {
        let is_in = |entry: &Entry| {
            if attribute == "objectGUID" { guid(entry) } else { entry.text(attribute) }.is_some()
        };
        if !entries.is_empty() && !entries.iter().any(is_in) {
            let advice = "Check that the domain has this attribute, and that the bind account may read it.";
            fetch.findings.push(blank_for_everybody(attribute, advice));
        }
    }
    if *referrals > 0 {
        fetch.notes.push(format!("Skipped referrals to other partitions or domains: {referrals}."));
    }
    fetch
}

fn row(
    entry: &Entry,
    ids_by_dn: &HashMap<String, String>,
    settings: &ActiveDirectorySettings,
    now: Time,
) -> Row {
    let text = |attribute| entry.text(attribute);
    let name =
        text("displayName").or_else(|| full_name(text("givenName"), text("sn"))).or_else(|| text("cn"));
    let mut row = Row::new(guid(entry), name);
    let expires = row.parse("accountExpires", text("accountExpires"), |steps| steps.parse().ok());
    row.record.version = row.parse("whenChanged", text("whenChanged"), generalized_time);
    row.department_name = text("department");
    row.record.other_names.extend([text("sAMAccountName"), text("userPrincipalName")].into_iter().flatten());
    row.record.other_names.push(entry.dn.clone());
    row.marked_as = text("isCriticalSystemObject")
        .filter(|flag| flag.eq_ignore_ascii_case("true"))
        .map(|_| "built-in accounts");

    // The name is not trimmed, since it has to match another exactly.
    if let Some(dn) = entry.bytes("manager").map(String::from_utf8_lossy) {
        row.record.manager_id = ids_by_dn.get(&dn.to_lowercase()).cloned();
        if row.record.manager_id.is_none() {
            let problem =
                format!("has the manager {dn}, whom the search did not find, so the manager is NULL");
            row.report(FindingKind::UnknownReference, &problem);
        }
    }

    let record = &mut row.record;
    record.email = text("mail");
    record.github = settings.github_field.as_deref().and_then(text);
    record.employee_no = text("employeeID").or_else(|| text("employeeNumber"));
    record.title = text("title");
    record.employment_type = text("employeeType");
    record.location = text("physicalDeliveryOfficeName").or_else(|| text("co"));
    let control = text("userAccountControl");
    let expired = expires.and_then(last_second).filter(|&last| last < now);
    let standing = match control.as_ref().and_then(|control| control.parse::<i64>().ok()) {
        None => Standing::Stated(Status::Unknown),
        // Expiry does not set the flag.
        Some(_) if expired.is_some() => Standing::Disabled(Status::Terminated),
        Some(flags) if flags & DISABLED != 0 => Standing::Disabled(settings.disabled_status),
        Some(_) => Standing::Presumed(Status::Active),
    };
    // An expiry that lies ahead is often put off, so only one that has come dates a leaving.
    record.termination_date = expired.map(|last| last.date_naive());
    let remark = if expired.is_some() { ", expired" } else { "" };
    record.raw_status = control.map(|control| format!("userAccountControl={control}{remark}"));
    row.settle(standing, now);
    row
}

/// The last second of an account that expires so many `steps` of 100 ns after 1601. Zero means never.
fn last_second(steps: i64) -> Option<Time> {
    const SECONDS_BEFORE_1970: i64 = 11_644_473_600;
    Time::from_timestamp_secs(steps / 10_000_000 - SECONDS_BEFORE_1970 - 1).filter(|_| steps > 0)
}

/// The GUID as Windows writes it, which reads the first three groups of bytes as little-endian.
fn guid(entry: &Entry) -> Option<String> {
    Uuid::from_slice_le(entry.bytes("objectGUID")?).ok().map(|guid| guid.to_string())
}

fn generalized_time(text: &str) -> Option<Time> {
    NaiveDateTime::parse_from_str(text, "%Y%m%d%H%M%S%.fZ").ok().map(|time| time.and_utc())
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::remote::testing::{at, seeded};

    fn any_entry() -> impl Strategy<Value = Entry> {
        let value = prop_oneof![
            vec(any::<u8>(), 0..18),
            any::<i64>().prop_map(|number| number.to_string().into_bytes()),
            "[0-9]{14}\\.0Z|CN=[ab]|.{0,8}".prop_map(String::into_bytes),
        ];
        let attribute = (select(&ATTRIBUTES[..]).prop_map(str::to_owned), value);
        ("CN=[ab]", vec(attribute, 0..20)).prop_map(|(dn, attributes)| Entry { dn, attributes })
    }

    #[test]
    fn an_account_is_closed_by_its_flag_or_its_expiry_which_dates_the_leaving() {
        let mut settings =
            ActiveDirectorySettings::new("ldaps://dc.example".parse().unwrap(), "u", "p", ["DC=a"]);
        settings.disabled_status = Status::OnLeave;
        let (now, last_day) = (133_485_408_000_000_000, "2023-12-31".parse().ok());
        for (control, expires, expected) in [
            ("", 0, (Status::Unknown, None)),
            ("66082", 0, (Status::OnLeave, None)),
            ("514", now, (Status::Terminated, last_day)),
            ("512", now, (Status::Terminated, last_day)),
            ("512", now + 10_000_000, (Status::Active, None)),
            ("544", i64::MAX, (Status::Active, None)),
        ] {
            let values =
                [("userAccountControl", control.to_owned()), ("accountExpires", expires.to_string())];
            let attributes = values.map(|(name, value)| (name.to_owned(), value.into_bytes())).into();
            let record =
                row(&Entry { dn: String::new(), attributes }, &HashMap::new(), &settings, at("2024-01-01"))
                    .record;
            assert_eq!((record.status, record.termination_date), expected, "{control} {expires}");
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn every_entry_gives_one_record_whose_id_is_a_guid_or_blank(entries in vec(any_entry(), 0..5)) {
            let settings = ActiveDirectorySettings::new("ldaps://dc.example".parse().unwrap(), "u", "p", ["DC=a"]);
            let listing = Listing { entries, referrals: 0 };
            let people = into_fetch(&listing, &settings, &Request::default(), at("2026-05-01")).people;
            prop_assert_eq!(people.len(), listing.entries.len());
            prop_assert!(people.iter().all(|person| person.id.is_empty() || Uuid::parse_str(&person.id).is_ok()));
        }
    }
}
