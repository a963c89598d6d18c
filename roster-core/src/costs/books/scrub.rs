//! Keeping forgotten people's labels and names off all that is stored.

use std::collections::BTreeSet;

use super::bill::Bill;
use super::draft::Draft;
use super::index::{Index, RULES, StoredBill};
use super::intake::Packed;
use super::scrubber::Scrubber;
use crate::costs::charge::{Field, Month};
use crate::costs::error::CostError;
use crate::costs::rules::{Gives, Rules};

/// The setting that lists every field which any loaded rules have read an owner from, one to a line.
const OWNER_FIELDS: &str = "owner_fields";
/// The setting that says how far the books have been scrubbed.
const SCRUBBED: &str = "scrubbed";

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
        let mut scrubber = scrubber_for(draft, sheet.adjusts.unwrap_or(sheet.month));
        scrubber.sheet(&mut closed.0);
        if scrubber.has_changed {
            draft.index.sheets[at].volume = draft.write_sheet(&closed).await?;
        }
    }
    let (mut rules, mut scrubber) =
        (draft.index.rules()?, scrubber_for(draft, Month::of(draft.timeline.now().date_naive())));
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
    let (mut scrubber, mut clean) = (scrubber_for(draft, row.month), Bill::default());
    clean.merge(bill, |item| scrubber.item(&item))?;
    Ok(scrubber.has_changed.then(|| Packed::of(clean, row.month, &row.name, &row.sources)))
}

fn scrubber_for<'t>(draft: &Draft<'t>, month: Month) -> Scrubber<'t> {
    Scrubber::new(draft.timeline, owner_fields(&draft.index), month)
}
