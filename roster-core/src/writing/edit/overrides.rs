//! Setting and clearing overrides.

use chrono::SubsecRound;

use super::desk::{Desk, describe};
use super::error::Unfit;
use crate::model::field::{self, Key};
use crate::model::ledger::{self, DAWN, Override, Span, Update};
use crate::model::login;
use crate::model::same_key;
use crate::model::text::{excerpt, first_chars};
use crate::writing::plan::find_manager;
use crate::{Employee, EmployeeId, GroupId, JoinKey, Time, email_address, printable};

const LONGEST_TEXT: usize = 255;

impl Desk<'_> {
    pub(super) fn set_override(
        &mut self,
        who: &str,
        name: &str,
        value: &str,
        reason: Option<&str>,
        from: Option<Time>,
    ) -> Result<Vec<String>, Unfit> {
        let (row, name, typed) = (self.employee(who)?, self.overridable(name)?, value.trim());
        let (value, shown) = if typed.is_empty() {
            (None, "blank".to_owned())
        } else {
            self.value(row, &name, typed).map(|(value, shown)| (Some(value), shown))?
        };
        let reason = reason
            .map(|reason| fitted("reason", reason.trim()))
            .transpose()?
            .filter(|reason| !reason.is_empty());

        let from = from.map(|from| from.trunc_subsecs(0).max(DAWN));
        if let Some(from) = from.filter(|&from| from > self.time) {
            return Err(Unfit::Invalid(format!("{from} is in the future, and an override holds at once")));
        }

        let since = from.map(|from| format!(" from {from}")).unwrap_or_default();
        let mut notes =
            vec![format!("The {name} of {} is {shown}{since}, whatever the sources say", row.name)];
        if field::is_attribute(&name) && !self.before.attribute_names().contains(name.as_str()) {
            notes.push(format!("{name} is a new attribute, which nobody else has"));
        }
        let wanted = Override { employee_id: row.id, field: name, value, reason };
        let from = from.unwrap_or(self.time);
        self.correct_first_position(&wanted, from);
        let (spans, mut update) = (&mut self.ledger.overrides, Update::new());
        let is_own = |&place: &usize| {
            spans[place].value.employee_id == row.id && spans[place].value.field == wanted.field
        };
        let places: Vec<_> = (0..spans.len()).filter(is_own).collect();
        update.restate(spans, &places, vec![from], |_, _| Some(wanted.clone()));
        update.apply(spans);
        Ok(notes)
    }

    /// A first span stands for all the time before it, so a correction from earlier has to change it in place.
    fn correct_first_position(&mut self, wanted: &Override, from: Time) {
        let target = wanted.value.as_ref().and_then(|id| id.parse().ok());
        for span in &mut self.ledger.employees {
            if span.value.employee_id == wanted.employee_id && span.value.is_first && from < span.began_at {
                match wanted.field.as_str() {
                    field::GROUP => span.amend().group_id = target.map(GroupId),
                    field::MANAGER => span.amend().manager_id = target.map(EmployeeId),
                    _ => {}
                }
            }
        }
    }

    pub(super) fn clear_override(&mut self, who: &str, name: &str) -> Result<String, Unfit> {
        let (row, name) = (self.employee(who)?, self.overridable(name)?);
        let none = || Unfit::NoOverride { name: row.name.clone(), field: name.clone() };
        let place = self.open_override(row.id, &name).ok_or_else(none)?;
        Ok(self.end_override(row, place, self.time))
    }

    /// Ends the overrides that `row` has had since before `time`, and lets the sources' values count from then.
    pub(super) fn end_overrides(&mut self, row: &Employee, time: Time) -> Vec<String> {
        let older = ledger::open(&self.ledger.overrides).filter(|&(place, each)| {
            each.employee_id == row.id && self.ledger.overrides[place].began_at < time
        });
        let places: Vec<_> = older.map(|(place, _)| place).collect();
        if !places.is_empty() {
            self.changed_at.push((row.id, time));
        }
        places.into_iter().map(|place| self.end_override(row, place, time)).collect()
    }

    fn end_override(&mut self, row: &Employee, place: usize, time: Time) -> String {
        self.ledger.overrides[place].end(time);
        let name = self.ledger.overrides[place].value.field.clone();
        self.restore(row, &name, time);
        format!("The {name} of {} follows the sources again", row.name)
    }

    fn overridable(&mut self, name: &str) -> Result<String, Unfit> {
        self.pick_values()?;
        let name = name.trim().to_lowercase();
        let is_column = [field::EMAIL, field::GITHUB, field::MANAGER, field::GROUP].contains(&name.as_str());
        if !is_column && field::check_attribute(&name).is_err() {
            return Err(Unfit::Invalid(format!(
                "{} cannot be overridden: name email, github, manager, group or an attribute",
                excerpt(&name)
            )));
        }
        Ok(name)
    }

    fn open_override(&self, row: EmployeeId, name: &str) -> Option<usize> {
        ledger::open(&self.ledger.overrides)
            .find(|(_, each)| each.employee_id == row && each.field == name)
            .map(|(place, _)| place)
    }

    /// The value to store, and how to say it.
    fn value(&mut self, row: &Employee, name: &str, typed: &str) -> Result<(String, String), Unfit> {
        let not_one = |noun| Unfit::Invalid(format!("{} is no {noun}", excerpt(typed)));
        let text = match name {
            field::MANAGER => return self.manager(row, typed),
            field::GROUP => {
                return self
                    .group(typed)
                    .map(|group| (group.id.to_string(), self.state.roster.readable_path(group)));
            }
            field::EMAIL => email_address(typed).ok_or_else(|| not_one("e-mail address"))?,
            field::GITHUB => login::parse(typed).ok_or_else(|| not_one("GitHub login"))?.to_owned(),
            _ => typed.to_owned(),
        };
        let text = fitted("value", &text)?;
        if let Some(key) = Key::named(name) {
            self.reserve(row, key, &text)?;
        }
        Ok((text.clone(), text))
    }

    /// Only a leaver's key can be taken, and not one that an override gives them.
    fn reserve(&mut self, row: &Employee, key: Key, value: &str) -> Result<(), Unfit> {
        let is_it = |held: Option<&str>| same_key(held, Some(value));
        let pinned = ledger::open(&self.ledger.overrides)
            .filter(|(_, each)| each.field == key.field() && is_it(each.value.as_deref()));
        let sharing = ledger::open(&self.ledger.employees).filter(|(_, open)| {
            is_it(if key == Key::Email { &open.shared_email } else { &open.shared_github_id }.as_deref())
        });
        let holding = self
            .employees
            .iter()
            .filter(|other| other.is_active && is_it(key.of(other)))
            .map(|other| other.id);
        let rivals = holding
            .chain(pinned.map(|(_, each)| each.employee_id))
            .chain(sharing.map(|(_, open)| open.employee_id));
        match rivals.filter(|&id| id != row.id).find_map(|id| self.state.roster.employee(id)) {
            Some(rival) => Err(Unfit::Refused(
                printable(&format!(
                    "the {key} {value} is also that of {}; change theirs first",
                    describe(rival)
                ))
                .into_owned(),
            )),
            None => Ok(()),
        }
    }

    fn manager(&mut self, row: &Employee, typed: &str) -> Result<(String, String), Unfit> {
        let manager = self.employee(typed)?;
        let above = |&id: &EmployeeId| {
            self.employees.get(self.employees.binary_search_by_key(&id, |row| row.id).ok()?)?.manager_id
        };
        if std::iter::successors(Some(manager.id), above).take(self.employees.len()).any(|id| id == row.id) {
            let (name, manager) = (printable(&row.name), printable(&manager.name));
            return Err(Unfit::Refused(format!(
                "{manager} cannot manage {name}, since that would make a loop of managers"
            )));
        }
        self.row_mut(row.id).manager_id = Some(manager.id);
        Ok((manager.id.to_string(), manager.name.clone()))
    }

    /// Puts back what the driving source last said. The planner would leave a row that is not seen alone.
    fn restore(&mut self, row: &Employee, name: &str, time: Time) {
        let (roster, said) = (
            &self.state.roster,
            self.state.driving_people().find(|person| person.source_person_id == row.lark_id),
        );
        match (name, Key::named(name)) {
            (field::MANAGER, _) => {
                self.row_mut(row.id).manager_id =
                    said.and_then(|said| find_manager(roster.employees(), said.source_manager_id.as_ref()?));
            }
            (field::GROUP, _) => {
                let department = said.and_then(|said| said.text("source_department_id")).map(JoinKey::new);
                let group =
                    roster.groups().iter().find(|group| department == Some(group.lark_group_id.key()));
                self.row_mut(row.id).group_id = group.map(|group| group.id);
            }
            (_, Some(key)) => {
                let open = ledger::open(&self.ledger.employees).find(|(_, open)| open.employee_id == row.id);
                let entered = open
                    .and_then(|(_, open)| open.entered_github_id.as_deref())
                    .filter(|_| key == Key::Login);
                let is_free = |value: &&str| {
                    self.employees
                        .iter()
                        .all(|other| other.id == row.id || !same_key(key.of(other), Some(value)))
                };
                let value =
                    said.and_then(|said| key.said_by(said)).or(entered).filter(is_free).map(str::to_owned);
                *key.cell(self.row_mut(row.id)) = value;
            }
            (_, None) => {
                let is_it = |span: &&mut Span<ledger::Attribute>| {
                    span.is_open() && span.value.employee_id == row.id && span.value.name == name
                };
                self.ledger.attributes.iter_mut().filter(is_it).for_each(|span| span.end(time));
            }
        }
    }
}

fn fitted(noun: &str, text: &str) -> Result<String, Unfit> {
    if first_chars(text, LONGEST_TEXT) == text && printable(text) == text {
        Ok(text.to_owned())
    } else {
        Err(Unfit::Invalid(format!(
            "the {noun} {} is not up to {LONGEST_TEXT} printable characters",
            excerpt(text)
        )))
    }
}
