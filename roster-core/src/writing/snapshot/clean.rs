//! Making single values fit their columns.

use std::fmt::Display;

use chrono::Timelike;

use crate::model::Who;
use crate::model::login;
use crate::model::text::{excerpt, first_chars};
use crate::{Finding, FindingKind, JoinKey, Time, email_address};

// The widths of the columns, in characters.
pub(super) const EMPLOYEE_NO: usize = 64;
pub(super) const ID: usize = 128;
pub(super) const TEXT: usize = 255;

const HOURS_IN_A_WEEK: f64 = 168.0;

/// Trims, and reads a blank as nothing.
pub(super) fn text(value: Option<String>) -> Option<String> {
    let mut value = value?;
    // SQLite stops comparing at a NUL, so it would find keys equal that MySQL tells apart.
    if value.contains('\0') {
        value = value.replace('\0', "");
    }
    match value.trim() {
        "" => None,
        trimmed if trimmed.len() == value.len() => Some(value),
        trimmed => Some(trimmed.to_owned()),
    }
}

/// Trims an id in place, or says what is wrong with it.
pub(super) fn id(id: &mut String) -> Result<(), String> {
    *id = text(Some(std::mem::take(id))).filter(|id| !JoinKey::new(id).is_blank()).ok_or("has no id")?;
    if fits(id, ID) { Ok(()) } else { Err(format!("has an id of over {ID} characters, {}", excerpt(id))) }
}

/// Cleans the name by which all other findings will call its owner.
pub(super) fn name(name: Option<String>, id: &str, findings: &mut Vec<Finding>) -> Option<String> {
    Cleaner { who: Who { id, name: None }, findings }.cut("name", name)
}

/// MySQL rounds a fraction of a second and MariaDB drops it, so neither is given one.
pub(super) fn whole_seconds(time: Time) -> Time {
    time.with_nanosecond(0).unwrap_or(time)
}

fn fits(value: &str, width: usize) -> bool {
    value.len() <= width || value.chars().nth(width).is_none()
}

/// Cleans the values of one person or department, and reports whatever it drops.
pub(super) struct Cleaner<'a> {
    pub(super) who: Who<'a>,
    pub(super) findings: &'a mut Vec<Finding>,
}

impl Cleaner<'_> {
    /// The start of a name still says who is meant.
    pub(super) fn cut(&mut self, field: &str, value: Option<String>) -> Option<String> {
        let value = text(value)?;
        if fits(&value, TEXT) {
            return Some(value);
        }
        let message =
            format!("The {field} of {}, {}, was cut to {TEXT} characters", self.who, excerpt(&value));
        self.report(FindingKind::NameCut, message);
        Some(first_chars(&value, TEXT).trim_end().to_owned())
    }

    /// The start of any other value would be another value.
    pub(super) fn fitted(&mut self, field: &str, value: Option<String>, width: usize) -> Option<String> {
        let value = text(value)?;
        if fits(&value, width) {
            Some(value)
        } else {
            self.drop(field, &value, &format!("over {width} characters"))
        }
    }

    pub(super) fn key(&mut self, field: &str, value: Option<String>, width: usize) -> Option<String> {
        self.fitted(field, value, width).filter(|value| !JoinKey::new(value).is_blank())
    }

    pub(super) fn email(&mut self, typed: Option<String>) -> Option<String> {
        let typed = text(typed).filter(|typed| !JoinKey::new(typed).is_blank())?;
        // Without brackets, only the person's own name can be told from the start of a mistyped address.
        let after_name = || email_address(typed.strip_prefix(self.who.name?)?.strip_prefix(' ')?);
        match email_address(&typed).or_else(after_name) {
            Some(address) => self.fitted("e-mail", Some(address), TEXT),
            None => self.drop("e-mail", &typed, "not an address"),
        }
    }

    pub(super) fn login(&mut self, typed: Option<String>) -> Option<String> {
        let typed = text(typed)?;
        let login = login::parse(&typed).map(str::to_owned);
        if login.is_none() {
            let message =
                format!("{} gave {} as a GitHub login, which was not used", self.who, excerpt(&typed));
            self.report(FindingKind::InvalidLogin, message);
        }
        login
    }

    pub(super) fn weekly_hours(&mut self, typed: Option<String>) -> Option<f64> {
        let typed = text(typed)?;
        // Folding reads the full-width digits that a Chinese keyboard types.
        let number = JoinKey::new(&typed).as_str().replace(',', ".");
        let hours = number.parse().ok().filter(|hours| (0.0..=HOURS_IN_A_WEEK).contains(hours));
        // Two decimals survive every store unchanged, and `abs` turns a negative zero into zero.
        hours
            .map(|hours: f64| (hours.abs() * 100.0).round() / 100.0)
            .or_else(|| self.drop("weekly hours", &typed, "not a number from 0 to 168"))
    }

    pub(super) fn storable<T: Display>(
        &mut self,
        field: &str,
        date: Option<T>,
        year: fn(&T) -> i32,
    ) -> Option<T> {
        let date = date?;
        if (1000..=9999).contains(&year(&date)) {
            return Some(date);
        }
        self.drop(field, &date.to_string(), "outside the years 1000 to 9999")
    }

    pub(super) fn report(&mut self, kind: FindingKind, message: String) {
        self.findings.push(Finding::about(kind, &[self.who], message));
    }

    fn drop<T>(&mut self, field: &str, value: &str, fault: &str) -> Option<T> {
        let message =
            format!("The {field} of {}, {}, is {fault} and was stored as NULL", self.who, excerpt(value));
        self.report(FindingKind::UnusableValue, message);
        None
    }
}
