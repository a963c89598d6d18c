//! From WeCom's members and departments to records.

use roster_core::{DepartmentRecord, Fetch, Request, Standing, Status, Time};
use serde_json::Value;

use super::WeComSettings;
use crate::remote::accounts::{blank_for_everybody, withheld, withheld_named};
use crate::remote::departments::{ROOT, below_root};
use crate::remote::json::{items, text};
use crate::remote::{Row, assemble_tree};

const NO_ADDRESSES: &str = "WeCom keeps them from apps made since June 2022. Name a custom field with the address in \
                            ROSTER_WECOM_EMAIL_FIELD, or make addresses of the ids with ROSTER_WECOM_EMAIL_DOMAIN.";
const WRONG_FIELD: &str = "Check that ROSTER_WECOM_EMAIL_FIELD names the custom field with the address.";

/// The record of a department, if it has an id.
pub(super) fn department(department: &Value) -> Option<DepartmentRecord> {
    let mut record = DepartmentRecord::default();
    record.id = text(&department["id"])?;
    record.name = text(&department["name"]);
    record.parent_id = text(&department["parentid"]).and_then(below_root);
    record.manager_id = userid(&department["department_leader"][0]);
    Some(record)
}

/// Somebody as one department lists them.
pub(super) struct Member {
    row: Row,
    /// Other addresses stand in for the e-mail field, and would hide that its name is wrong.
    has_email_field: bool,
}

pub(super) fn member(
    user: &Value,
    listed_in: &str,
    settings: &WeComSettings,
    request: &Request,
    now: Time,
) -> Member {
    let custom = |name: &str| {
        let attribute =
            items(&user["extattr"]["attrs"]).iter().find(|attribute| attribute["name"] == name)?;
        text(&attribute["text"]["value"]).or_else(|| text(&attribute["web"]["url"]))
    };
    let id = userid(&user["userid"]);
    let made_address =
        id.as_ref().zip(settings.email_domain.as_ref()).map(|(id, domain)| format!("{id}@{domain}"));
    let mut row = Row::new(id, text(&user["name"]));
    row.keep_named(settings.github_field.as_deref(), request, custom);

    let status = text(&user["status"]);
    let standing = match status.as_deref() {
        // 4 has yet to start using WeCom.
        Some("1" | "4") => Standing::Presumed(Status::Active),
        Some("2") => Standing::Disabled(settings.disabled_status),
        Some("5") => Standing::Stated(Status::Terminated),
        _ => Standing::Stated(Status::Unknown),
    };
    let main = text(&user["main_department"]).filter(|id| id != "0").or_else(|| text(&user["department"][0]));
    let record = &mut row.record;
    record.title = text(&user["position"]);
    record.department_id = below_root(main.unwrap_or_else(|| listed_in.to_owned()));
    record.manager_id = userid(&user["direct_leader"][0]);
    record.raw_status = status;
    let own_address = settings.email_field.as_deref().and_then(custom);
    let has_email_field = own_address.is_some();
    record.email =
        own_address.or_else(|| text(&user["biz_mail"])).or_else(|| text(&user["email"])).or(made_address);
    row.settle(standing, now);
    Member { row, has_email_field }
}

/// WeCom ignores the case of an id.
fn userid(value: &Value) -> Option<String> {
    text(value).map(|id| id.to_lowercase())
}

pub(super) fn into_fetch(
    members: Vec<Member>,
    mut departments: Vec<DepartmentRecord>,
    settings: &WeComSettings,
    request: &Request,
) -> Fetch {
    let lacks_email_field = !members.is_empty() && !members.iter().any(|member| member.has_email_field);
    let mut rows: Vec<_> = members.into_iter().map(|member| member.row).collect();
    // Each of somebody's departments lists them.
    rows.sort_by(|a, b| a.record.cmp(&b.record));
    rows.dedup_by(|a, b| a.record.id == b.record.id && !a.record.id.is_empty());
    departments.retain(|department| department.id != ROOT);

    let mut findings = withheld_named(&rows, settings.github_field.as_deref(), request);
    findings.extend(match &settings.email_field {
        Some(field) => lacks_email_field.then(|| blank_for_everybody(field, WRONG_FIELD)),
        None => withheld(&rows, "biz_mail or email", NO_ADDRESSES, |record| record.email.is_some()),
    });
    let mut fetch = assemble_tree(rows, departments, &settings.exclusions);
    fetch.findings.extend(findings);
    fetch
}
