//! Taking forgotten people's labels and names off one month's values.
//!
//! A label becomes a stand-in that is made from its digest. So a closed month still knows whose team it went to
//! when its bill is issued again, and no sum by team changes.

use foldhash::{HashMap, HashSet};
use sha2::{Digest, Sha256};

use super::envelope;
use crate::Timeline;
use crate::costs::charge::{Field, Fields, Item, Month};
use crate::costs::days::end_of;
use crate::costs::payers::{Payer, Subject};
use crate::costs::rules::{Condition, Gives, Rules};
use crate::costs::sheet::Sheet;

const STAND_IN: &str = "forgotten";

/// A tag whose key has one of these is about a person, whether or not a rule reads it.
const PERSONAL: [&str; 9] =
    ["author", "contact", "creat", "email", "login", "maintainer", "owner", "request", "user"];

pub(super) struct Scrubber<'t> {
    timeline: &'t Timeline,
    owner_fields: Vec<Field>,
    /// A label that has an owner at its end has passed to somebody else, and stays.
    month: Month,
    is_forgotten: HashMap<String, bool>,
    pub(super) has_changed: bool,
}

impl<'t> Scrubber<'t> {
    /// `owner_fields` are those that any rules have read an owner from.
    pub(super) fn new(timeline: &'t Timeline, owner_fields: Vec<Field>, month: Month) -> Self {
        Self { timeline, owner_fields, month, is_forgotten: HashMap::default(), has_changed: false }
    }

    pub(super) fn sheet(&mut self, sheet: &mut Sheet) {
        sheet.items.iter_mut().for_each(|item| *item = self.item(item));
        for pool in &mut sheet.pools {
            let Gives::Split(split) = &sheet.rules.rules[pool.key.rule as usize].gives else { continue };
            pool.key
                .per
                .iter_mut()
                .zip(split.per())
                .for_each(|(value, field)| *value = self.field(field, value));
        }
        self.rules(&mut sheet.rules);
        let findings = std::mem::take(&mut sheet.findings.payers).into_iter();
        sheet.findings.payers = findings.map(|(subject, payers)| (self.subject(subject), payers)).collect();

        let forgotten = self.timeline.forgotten_people();
        for (&person, name) in sheet.names.iter_mut().filter(|(person, _)| forgotten.contains(person)) {
            let blank = self.timeline.name(person);
            self.has_changed |= std::mem::replace(name, blank) != *name;
        }
        self.attributes(&mut sheet.payers);
    }

    /// A cost centre stays, since a journal was booked to it. A telephone number that is nobody's now does not.
    fn attributes(&mut self, payers: &mut [Payer]) {
        let mut holders = HashMap::<_, HashSet<_>>::default();
        let in_sheet = payers.iter().filter_map(|payer| Some((payer.person?, &payer.attributes)));
        let in_sheet = in_sheet
            .flat_map(|(person, held)| held.iter().map(move |(name, value)| (person, &**name, &**value)));
        let known: HashSet<_> =
            self.timeline.attribute_values().map(|(_, name, value)| (name, value)).collect();
        for (person, name, value) in self.timeline.attribute_values().chain(in_sheet) {
            holders.entry((name, value)).or_default().insert(person);
        }
        let shared: HashSet<_> = holders
            .into_iter()
            .filter(|(_, people)| people.len() > 1)
            .map(|((name, _), _)| name.to_owned())
            .collect();

        for (name, value) in payers.iter_mut().flat_map(|payer| &mut payer.attributes) {
            if shared.contains(name) || known.contains(&(name, value)) {
                *value = self.value(value, is_personal_key(name));
            } else {
                self.has_changed |= std::mem::replace(value, STAND_IN.to_owned()) != STAND_IN;
            }
        }
    }

    pub(super) fn rules(&mut self, rules: &mut Rules) {
        for rule in &mut rules.rules {
            rule.rename(&self.value(rule.name(), false));
        }
        for condition in rules.rules.iter_mut().flat_map(|rule| &mut rule.when) {
            let values = condition.values.iter().map(|value| self.field(&condition.field, value)).collect();
            *condition = Condition::new(condition.field.clone(), values);
        }
    }

    fn subject(&mut self, subject: Subject) -> Subject {
        match subject {
            Subject::Label(label) => Subject::Label(self.value(&label, true)),
            Subject::TeamLabel(label) => Subject::TeamLabel(self.value(&label, false)),
            row => row,
        }
    }

    pub(super) fn item(&mut self, item: &Item) -> Item {
        let fields = item.fields();
        let [account, account_name, resource] = [
            (Field::Account, fields.account),
            (Field::Account, fields.account_name),
            (Field::Resource, fields.resource),
        ]
        .map(|(field, value)| self.field(&field, value));
        // A rule may spell a tag's key otherwise than the bill does.
        let owners: Vec<_> = self.owner_fields.iter().map(|field| item.get(field)).collect();
        let tag = |(key, value)| (key, self.value(value, is_personal_key(key) || owners.contains(&value)));
        let tags: Vec<_> = item.tags().map(tag).collect();
        Item::new(
            Fields { account: &account, account_name: &account_name, resource: &resource, ..fields },
            tags,
        )
    }

    fn field(&mut self, field: &Field, value: &str) -> String {
        let is_personal =
            self.owner_fields.contains(field) || matches!(field, Field::Tag(key) if is_personal_key(key));
        self.value(value, is_personal)
    }

    /// An address or a whole name gives somebody away wherever it stands, and the text around it stays, for rules
    /// to fit. A bare word does so only where people are named, since `dev` may be an environment as well as a login.
    fn value(&mut self, value: &str, is_personal: bool) -> String {
        if is_personal && self.is_forgotten(value) {
            return self.stand_in(value);
        }
        let words: Vec<_> = value
            .split(|character: char| !character.is_alphanumeric() && !"@._+-'".contains(character))
            .collect();
        let addresses = words
            .iter()
            .filter(|word| word.contains('@') || word.contains("_at_"))
            .map(|&word| word.to_owned());
        let names = [3, 2]
            .into_iter()
            .filter(|_| value.contains(' '))
            .flat_map(|length| words.windows(length))
            .map(|name| name.join(" "));
        let mut clean = value.to_owned();
        for mention in addresses.chain(names) {
            if clean.contains(&mention) && mention.trim() == mention && self.is_forgotten(&mention) {
                clean = clean.replace(&mention, &self.stand_in(&mention));
            }
        }
        clean
    }

    fn stand_in(&mut self, label: &str) -> String {
        self.has_changed = true;
        format!("{STAND_IN}-{}", envelope::hex(&Sha256::digest(label.trim().to_lowercase())[..8]))
    }

    fn is_forgotten(&mut self, label: &str) -> bool {
        if let Some(&is_forgotten) = self.is_forgotten.get(label) {
            return is_forgotten;
        }
        let is_forgotten = self.timeline.is_forgotten(label, end_of(self.month.last_day()));
        *self.is_forgotten.entry(label.to_owned()).or_insert(is_forgotten)
    }
}

fn is_personal_key(key: &str) -> bool {
    PERSONAL.iter().any(|word| key.contains(word))
}
