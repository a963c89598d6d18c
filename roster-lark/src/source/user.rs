//! A person, from Lark's words into roster's.

use std::cmp::Reverse;

use chrono::DateTime;
use roster_core::{PersonRecord, Status};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::attributes::Field;
use super::department::below_root;
use super::walk::Member;
use super::{Reading, filled, lenient};
use crate::api::Error;

/// The raw status of somebody whom Lark no longer lists, though it still gives them by id.
pub(super) const RESIGNED: &str = "resigned";

pub(super) type PlainField = fn(&User) -> Option<String>;

/// The fields that an attribute can name, as Lark spells them.
pub(super) const PLAIN_FIELDS: [(&str, PlainField); 16] = [
    ("city", |user| user.city.clone()),
    ("country", |user| user.country.clone()),
    ("email", |user| user.email.clone()),
    ("employee_no", |user| user.employee_no.clone()),
    ("employee_type", |user| user.employee_type.and_then(employment_type)),
    ("en_name", |user| user.en_name.clone()),
    ("enterprise_email", |user| user.enterprise_email.clone()),
    ("job_family_id", |user| user.job_family_id.clone()),
    ("job_level_id", |user| user.job_level_id.clone()),
    ("job_title", |user| user.job_title.clone()),
    ("mobile", |user| user.mobile.clone()),
    ("name", |user| user.name.clone()),
    ("nickname", |user| user.nickname.clone()),
    ("open_id", |user| user.open_id.clone()),
    ("user_id", |user| user.user_id.clone()),
    ("work_station", |user| user.work_station.clone()),
];

/// Any field may be withheld for want of a scope.
#[derive(Deserialize)]
pub(super) struct User {
    union_id: Option<String>,
    name: Option<String>,
    en_name: Option<String>,
    email: Option<String>,
    enterprise_email: Option<String>,
    employee_no: Option<String>,
    job_title: Option<String>,
    city: Option<String>,
    #[serde(default, deserialize_with = "lenient")]
    join_time: Option<i64>,
    #[serde(default, deserialize_with = "lenient")]
    employee_type: Option<i64>,
    status: Option<Flags>,
    leader_user_id: Option<String>,
    pub(super) department_ids: Option<Vec<String>>,
    orders: Option<Vec<Order>>,
    custom_attrs: Option<Vec<CustomValue>>,
    #[serde(default, deserialize_with = "lenient")]
    country: Option<String>,
    #[serde(default, deserialize_with = "lenient")]
    job_family_id: Option<String>,
    #[serde(default, deserialize_with = "lenient")]
    job_level_id: Option<String>,
    #[serde(default, deserialize_with = "lenient")]
    mobile: Option<String>,
    #[serde(default, deserialize_with = "lenient")]
    nickname: Option<String>,
    #[serde(default, deserialize_with = "lenient")]
    open_id: Option<String>,
    #[serde(default, deserialize_with = "lenient")]
    user_id: Option<String>,
    #[serde(default, deserialize_with = "lenient")]
    work_station: Option<String>,
}

#[derive(Deserialize)]
struct Flags {
    is_resigned: Option<bool>,
    is_exited: Option<bool>,
    is_unjoin: Option<bool>,
    is_frozen: Option<bool>,
    is_activated: Option<bool>,
}

#[derive(Deserialize)]
struct Order {
    department_id: Option<String>,
    department_order: Option<i64>,
    is_primary_dept: Option<bool>,
}

#[derive(Deserialize)]
struct CustomValue {
    id: Option<String>,
    /// It is parsed only if it is the one that was asked for, so that the others may have any shape.
    value: Option<Box<RawValue>>,
}

#[derive(Deserialize)]
struct Spellings {
    url: Option<String>,
    pc_url: Option<String>,
    text: Option<String>,
    option_value: Option<String>,
    name: Option<String>,
    generic_user: Option<Colleague>,
}

#[derive(Deserialize)]
struct Colleague {
    id: Option<String>,
}

impl User {
    /// `listed_in` is the department whose listing held this person, if any did.
    pub(super) fn into_member(self, listed_in: Option<&str>, reading: &Reading<'_>) -> Result<Member, Error> {
        let settings = reading.settings;
        let mut record = PersonRecord::default();
        if let Some(id) = &settings.github_attribute {
            let value = self.custom(id).map_err(|_| Error::odd_attribute(listed_in, "GitHub"))?;
            record.github = value.and_then(Spellings::text);
        }
        for attribute in &reading.attributes {
            let value = match &attribute.field {
                Field::Plain(read) => filled(read(&self)),
                Field::Custom(id) => {
                    let value =
                        self.custom(id).map_err(|_| Error::odd_attribute(listed_in, &attribute.name))?;
                    value.and_then(Spellings::text_or_colleague)
                }
            };
            record.attributes.extend(value.map(|value| (attribute.name.clone(), value)));
        }

        let department = primary_department(self.orders, self.department_ids);
        let names_department = department.is_some();
        let (status, raw_status) = self.status.map_or((Status::Active, None), Flags::translate);
        record.id = filled(self.union_id).unwrap_or_default();
        record.name = filled(self.name);
        record.en_name = filled(self.en_name);
        // `email` may be a private address, so the company's mailbox comes first.
        record.email = filled(self.enterprise_email).or(filled(self.email));
        record.employee_no = filled(self.employee_no);
        record.title = filled(self.job_title);
        record.location = filled(self.city);
        record.employment_type = self.employee_type.and_then(employment_type);
        record.department_id = below_root(department.or_else(|| listed_in.map(String::from)), settings);
        record.manager_id = filled(self.leader_user_id);
        record.hired_at = self.join_time.filter(|time| *time > 0).and_then(DateTime::from_timestamp_secs);
        record.status = status;
        record.raw_status = raw_status.map(String::from);
        Ok(Member { record, listed_in: listed_in.map(String::from), names_department })
    }

    fn custom(&self, id: &str) -> serde_json::Result<Option<Spellings>> {
        let wanted = self.custom_attrs.iter().flatten().find(|custom| custom.id.as_deref() == Some(id));
        wanted.and_then(|custom| custom.value.as_ref()).map(|raw| serde_json::from_str(raw.get())).transpose()
    }
}

impl Spellings {
    /// A link's `text` is only its title, such as "GitHub", so its address comes first.
    fn text(self) -> Option<String> {
        [self.url, self.pc_url, self.text, self.option_value, self.name].into_iter().find_map(filled)
    }

    fn text_or_colleague(mut self) -> Option<String> {
        let colleague = self.generic_user.take();
        self.text().or_else(|| filled(colleague?.id))
    }
}

impl Flags {
    /// Whoever Lark lists has an account, so they are active unless a flag says otherwise.
    fn translate(self) -> (Status, Option<&'static str>) {
        let (status, word) = match self {
            Self { is_resigned: Some(true), .. } => (Status::Terminated, RESIGNED),
            Self { is_exited: Some(true), .. } => (Status::Terminated, "exited"),
            Self { is_unjoin: Some(true), .. } => (Status::Pending, "unjoin"),
            Self { is_frozen: Some(true), .. } => (Status::OnLeave, "frozen"),
            Self { is_activated: Some(true), .. } => (Status::Active, "activated"),
            Self { is_activated: Some(false), .. } => (Status::Active, "not activated"),
            Self { is_activated: None, .. } => return (Status::Active, None),
        };
        (status, Some(word))
    }
}

/// The first that is marked primary, else the first with the highest order, else the first of all.
fn primary_department(orders: Option<Vec<Order>>, ids: Option<Vec<String>>) -> Option<String> {
    let ranked = orders.into_iter().flatten().filter_map(|order| {
        let rank = (order.is_primary_dept != Some(true)).then_some(Reverse(order.department_order));
        Some((rank, filled(order.department_id)?))
    });
    let best = ranked.min_by_key(|(rank, _)| *rank).map(|(_, id)| id);
    best.or_else(|| ids?.into_iter().find_map(|id| filled(Some(id))))
}

fn employment_type(number: i64) -> Option<String> {
    Some(match number {
        ..=0 => return None,
        1 => "regular".into(),
        2 => "intern".into(),
        3 => "outsourced".into(),
        4 => "labour dispatch".into(),
        5 => "consultant".into(),
        tenants_own => tenants_own.to_string(),
    })
}
