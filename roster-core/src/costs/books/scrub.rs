//! Taking forgotten people's labels and names off what is stored.
//!
//! A label becomes a stand-in that is made from its digest. So a closed month still knows whose team it went to
//! when its bill is issued again, and no sum by team changes.

use std::collections::BTreeSet;

use foldhash::HashMap;
use sha2::{Digest, Sha256};

use super::bill::Bill;
use super::draft::Draft;
use super::envelope;
use super::index::{Index, RULES, StoredBill};
use super::intake::Packed;
use crate::Timeline;
use crate::costs::charge::{Field, Fields, Item, Month};
use crate::costs::days::end_of;
use crate::costs::error::CostError;
use crate::costs::payers::Subject;
use crate::costs::rules::{Condition, Gives, Rules};
use crate::costs::sheet::Sheet;

/// The setting that lists every field which any loaded rules have read an owner from, one to a line.
const OWNER_FIELDS: &str = "owner_fields";
/// The setting that says how far the books have been scrubbed.
const SCRUBBED: &str = "scrubbed";

/// A tag whose key has one of these is about a person, whether or not a rule reads it.
const PERSONAL: [&str; 9] =
    ["author", "contact", "creat", "email", "login", "maintainer", "owner", "request", "user"];

pub(super) fn note_owner_fields(index: &mut Index, rules: &Rules) {
    let read = rules
        .rules
        .iter()
        .filter_map(|rule| if let Gives::Owner(field) = &rule.gives { Some(field) } else { None });
    let fields = BTreeSet::from_iter(owner_fields(index).iter().chain(read).map(Field::to_string));
    index.settings.insert(OWNER_FIELDS.to_owned(), Vec::from_iter(fields).join("\n"));
}

fn owner_fields(index: &Index) -> Vec<Field> {
    index
        .settings
        .get(OWNER_FIELDS)
        .into_iter()
        .flat_map(|fields| fields.lines())
        .filter_map(|field| field.parse().ok())
        .collect()
}

/// Scrubs all that is stored, if anybody has been forgotten or another field has held owners since the last time.
pub(super) async fn catch_up(draft: &mut Draft<'_>) -> Result<(), CostError> {
    let forgotten = draft.timeline.forgotten_values();
    let mark = format!("{forgotten} values in {} fields", owner_fields(&draft.index).len());
    if draft.is_dry_run || forgotten == 0 || draft.index.settings.get(SCRUBBED) == Some(&mark) {
        return Ok(());
    }
    for row in Vec::from_iter(draft.index.each_bill().map(|currencies| currencies[0].clone())) {
        if let Some(packed) = scrubbed(draft, draft.shelf().bill(row.volume).await?, &row)? {
            draft.put_bill(&packed, row.issued_in).await?;
        }
    }
    for (at, sheet) in draft.index.sheets.clone().into_iter().enumerate() {
        let mut closed = draft.shelf().closed(&sheet).await?;
        let mut scrubber = Scrubber::new(draft, sheet.adjusts.unwrap_or(sheet.month));
        scrubber.sheet(&mut closed.0);
        if scrubber.has_changed {
            draft.index.sheets[at].volume = draft.write_sheet(&closed).await?;
        }
    }
    let (mut rules, mut scrubber) =
        (draft.index.rules()?, Scrubber::new(draft, Month::of(draft.timeline.now().date_naive())));
    scrubber.rules(&mut rules);
    if scrubber.has_changed {
        draft.index.settings.insert(RULES.to_owned(), rules.to_stored());
    }
    draft.index.settings.insert(SCRUBBED.to_owned(), mark);
    Ok(())
}

/// A bill that is about to be stored, scrubbed, if that changes it.
pub(super) fn bill(draft: &Draft<'_>, bill: &Packed) -> Result<Option<Packed>, CostError> {
    if draft.timeline.forgotten_values() == 0 {
        Ok(None)
    } else {
        scrubbed(draft, bill.bill()?, &bill.rows[0])
    }
}

fn scrubbed(draft: &Draft<'_>, bill: Bill, row: &StoredBill) -> Result<Option<Packed>, CostError> {
    let (mut scrubber, mut clean) = (Scrubber::new(draft, row.month), Bill::default());
    clean.merge(bill, |item| scrubber.item(&item))?;
    Ok(scrubber.has_changed.then(|| Packed::of(clean, row.month, &row.name, &row.sources)))
}

struct Scrubber<'t> {
    timeline: &'t Timeline,
    owner_fields: Vec<Field>,
    /// A label that has an owner at its end has passed to somebody else, and stays.
    month: Month,
    is_forgotten: HashMap<String, bool>,
    has_changed: bool,
}

impl<'t> Scrubber<'t> {
    fn new(draft: &Draft<'t>, month: Month) -> Self {
        let owner_fields = owner_fields(&draft.index);
        Self {
            timeline: draft.timeline,
            owner_fields,
            month,
            is_forgotten: HashMap::default(),
            has_changed: false,
        }
    }

    fn sheet(&mut self, sheet: &mut Sheet) {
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
        for (name, value) in sheet.payers.iter_mut().flat_map(|payer| &mut payer.attributes) {
            let is_personal = value.contains(' ') || is_personal_key(name);
            *value = self.value(value, is_personal);
        }
    }

    fn rules(&mut self, rules: &mut Rules) {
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

    fn item(&mut self, item: &Item) -> Item {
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

    /// An address gives a value away wherever it stands. A bare word does so only where people are named, since
    /// `dev` may be an environment as well as somebody's login.
    fn value(&mut self, value: &str, is_personal: bool) -> String {
        let words =
            value.split(|character: char| !character.is_alphanumeric() && !"@._+-'".contains(character));
        let addresses = words.filter(|word| word.contains('@') || word.contains("_at_"));
        if !is_personal.then_some(value).into_iter().chain(addresses).any(|label| self.is_forgotten(label)) {
            return value.to_owned();
        }
        self.has_changed = true;
        format!("forgotten-{}", envelope::hex(&Sha256::digest(value.trim().to_lowercase())[..8]))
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
