//! From DingTalk's members to records.

use std::collections::{BTreeMap, HashMap, HashSet};

use chrono::{DateTime, NaiveTime, TimeDelta};
use roster_core::{DepartmentRecord, Fetch, Request, Standing, Status, Time};
use serde_json::Value;

use super::DingTalkSettings;
use crate::remote::accounts::{withheld, withheld_named};
use crate::remote::departments::{ROOT, below_root};
use crate::remote::json::{items, text};
use crate::remote::{Row, assemble_tree};

/// Somebody as one department lists them.
pub(super) struct Member {
    /// What references use. It can be given out again, so the stored id is the `unionid`.
    pub(super) userid: String,
    is_head: bool,
    row: Row,
}

impl Member {
    /// `active` is not read, since it only says whether somebody has started to use DingTalk.
    pub(super) fn read(
        user: &Value,
        listed_in: &str,
        settings: &DingTalkSettings,
        request: &Request,
        now: Time,
    ) -> Option<Self> {
        let mut row = Row::new(text(&user["unionid"]), text(&user["name"]));
        let extension: Value =
            serde_json::from_str(user["extension"].as_str().unwrap_or_default()).unwrap_or_default();
        row.keep_named(settings.github_field.as_deref(), request, |key| text(&extension[key]));
        let hired = text(&user["hired_date"]).filter(|milliseconds| milliseconds != "0");
        row.record.hired_at = row.parse("hired_date", hired, day_in_beijing);

        let departments = items(&user["dept_id_list"]).iter().filter_map(text).chain([listed_in.to_owned()]);
        let record = &mut row.record;
        record.department_id = departments.filter_map(below_root).min_by_key(|id| id.parse::<i64>().ok());
        record.email = text(&user["org_email"]).or_else(|| text(&user["email"]));
        record.employee_no = text(&user["job_number"]);
        record.title = text(&user["title"]);
        row.settle(Standing::Presumed(Status::Active), now);
        Some(Self { userid: text(&user["userid"])?, is_head: is_true(&user["leader"]), row })
    }
}

/// Adds what only a person's own record tells. The manager is still a `userid`.
pub(super) fn add_details(row: &mut Row, user: &Value) {
    row.record.manager_id = text(&user["manager_userid"]);
    let main = items(&user["dept_position_list"]).iter().find(|position| is_true(&position["is_main"]));
    if let Some(id) = main.and_then(|position| text(&position["dept_id"])) {
        row.record.department_id = below_root(id);
    }
}

/// All that has been listed.
#[derive(Default)]
pub(super) struct Company {
    /// By `userid`, so that somebody in several departments is one person.
    pub(super) people: BTreeMap<String, Row>,
    departments: Vec<DepartmentRecord>,
    heads: HashMap<String, String>,
    /// Those whom several departments below the root list.
    in_several: HashSet<String>,
}

impl Company {
    pub(super) fn add(&mut self, department: String, children: Vec<DepartmentRecord>, members: Vec<Member>) {
        let head = members.iter().filter(|member| member.is_head).min_by_key(|member| &member.userid);
        self.heads.extend(head.map(|head| (department.clone(), head.row.id())));
        let is_elsewhere = |member: &&Member| {
            department != ROOT && member.row.record.department_id.as_ref() != Some(&department)
        };
        self.in_several.extend(members.iter().filter(is_elsewhere).map(|member| member.userid.clone()));
        self.departments.extend(children);
        self.people.extend(members.into_iter().map(|member| (member.userid, member.row)));
    }

    pub(super) fn into_fetch(mut self, settings: &DingTalkSettings, request: &Request) -> Fetch {
        for department in &mut self.departments {
            department.manager_id = self.heads.get(&department.id).cloned();
        }
        let ids: HashMap<_, _> = self.people.iter().map(|(userid, row)| (userid.clone(), row.id())).collect();
        let mut rows: Vec<_> = self.people.into_values().collect();
        for manager in rows.iter_mut().filter_map(|row| row.record.manager_id.as_mut()) {
            if let Some(id) = ids.get(manager) {
                manager.clone_from(id);
            }
        }

        let mut findings = withheld_named(&rows, settings.github_field.as_deref(), request);
        let advice = "Let the app read e-mail addresses and other personal information.";
        findings.extend(withheld(&rows, "org_email or email", advice, |record| record.email.is_some()));
        let mut fetch = assemble_tree(rows, self.departments, &settings.exclusions);
        fetch.findings.extend(findings);
        if !settings.read_managers && !self.in_several.is_empty() {
            fetch.notes.push(format!(
                "People in several departments, each put in the one with the lowest id: {}. \
                 ROSTER_DINGTALK_READ_MANAGERS=true reads their main one.",
                self.in_several.len()
            ));
        }
        fetch
    }
}

fn is_true(flag: &Value) -> bool {
    *flag == true || *flag == "true"
}

/// A hire date is midnight in UTC+8, which in UTC is the day before.
fn day_in_beijing(milliseconds: &str) -> Option<Time> {
    let local = DateTime::from_timestamp_millis(milliseconds.parse().ok()?)?
        .checked_add_signed(TimeDelta::hours(8))?;
    Some(local.date_naive().and_time(NaiveTime::MIN).and_utc())
}
