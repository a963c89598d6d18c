//! Storing the bills of an import.

use std::borrow::Cow;

use serde::Serialize;

use super::draft::Draft;
use super::index::{BillEntry, StoredBill};
use super::intake::{Intake, Packed};
use super::keeper::Bookkeeper;
use super::{guard, scrub, sources};
use crate::costs::error::{CostError, Doubt};
use crate::costs::figure::Figure;

/// What an import did with one bill in one currency.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Added {
    /// The bill, as it now is.
    #[serde(flatten)]
    pub bill: BillEntry,
    /// What became of it.
    pub outcome: Outcome,
    /// The amount of the version that was stored.
    pub before: Option<Figure>,
}

/// What became of a bill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Outcome {
    /// None had its name and month.
    New,
    /// It took the place of another version.
    Replaced,
    /// It was stored already.
    Unchanged,
}

impl Bookkeeper<'_> {
    /// Stores every bill of `intake` in place of the one with its name and month, or none of them.
    ///
    /// # Errors
    ///
    /// [`CostError::Refused`] if one looks like an old issue or one part, or repeats a bill with another name.
    pub async fn add_bills(self, intake: Intake) -> Result<Vec<Added>, CostError> {
        let (force, bills) = (intake.force, intake.finish()?);
        let action = Vec::from_iter(
            bills.iter().map(|bill| format!("{} for {}", bill.rows[0].name, bill.rows[0].month)),
        );
        self.change(&format!("add {}", action.join(", ")), async |draft| {
            let mut judged = Vec::<(Cow<'_, Packed>, Outcome)>::new();
            for bill in &bills {
                let bill = scrub::bill(draft, bill)?.map_or(Cow::Borrowed(bill), Cow::Owned);
                let outcome = match stored(draft, &bill.rows[0]).next() {
                    None => Outcome::New,
                    Some(stored) if stored.digest == bill.rows[0].digest => Outcome::Unchanged,
                    Some(_) => Outcome::Replaced,
                };
                if let Some(doubt) = if force { None } else { doubt(draft, &bill, outcome, &judged).await? } {
                    let StoredBill { name, month, .. } = bill.rows[0].clone();
                    return Err(CostError::Refused { name, month, doubt });
                }
                judged.push((bill, outcome));
            }
            let mut added = Vec::new();
            for (bill, outcome) in judged {
                added.extend(bill.rows.iter().map(|row| {
                    Added {
                        bill: draft.index.entry(row),
                        outcome,
                        before: stored(draft, row)
                            .find(|old| old.currency == row.currency)
                            .map(|old| old.amount.clone()),
                    }
                }));
                store(draft, &bill, outcome).await?;
            }
            Ok(added)
        })
        .await
    }
}

fn stored<'d>(draft: &'d Draft<'_>, bill: &StoredBill) -> impl Iterator<Item = &'d StoredBill> {
    draft.index.bills.iter().filter(|stored| is_same_bill(stored, bill))
}

fn is_same_bill(one: &StoredBill, other: &StoredBill) -> bool {
    (one.month, &one.name) == (other.month, &other.name)
}

/// `others` are the bills of this import that have been let through.
async fn doubt(
    draft: &Draft<'_>,
    new: &Packed,
    outcome: Outcome,
    others: &[(Cow<'_, Packed>, Outcome)],
) -> Result<Option<Doubt>, CostError> {
    let row = &new.rows[0];
    if let Some(old) = stored(draft, row).next() {
        let is_same = outcome == Outcome::Unchanged;
        return Ok(if is_same {
            None
        } else {
            guard::against_replacing(&draft.shelf().bill(old.volume).await?, &new.bill()?)
        });
    }
    let arriving: Vec<_> =
        others.iter().map(|(bill, _)| bill).filter(|bill| bill.rows[0].month == row.month).collect();
    let kept: Vec<_> = draft.index.bills_of(row.month).map(|currencies| &currencies[0]).collect();
    if arriving.is_empty() && kept.is_empty() {
        return Ok(None);
    }
    let bill = guard::sample(&new.bill()?, row.month);
    for other in kept {
        if bill.repeats(&guard::sample(&draft.shelf().bill(other.volume).await?, row.month)) {
            return Ok(Some(Doubt::Repeats(other.name.clone())));
        }
    }
    for other in arriving {
        if bill.repeats(&guard::sample(&other.bill()?, row.month)) {
            return Ok(Some(Doubt::Repeats(other.rows[0].name.clone())));
        }
    }
    Ok(None)
}

async fn store(draft: &mut Draft<'_>, bill: &Packed, outcome: Outcome) -> Result<(), CostError> {
    let row = &bill.rows[0];
    let sources = sources::replace(stored(draft, row).next().map_or("", |old| &old.sources), &row.sources);
    if outcome != Outcome::Unchanged {
        draft.put_bill(bill, draft.revision()).await?;
    }
    for stored in draft.index.bills.iter_mut().filter(|stored| is_same_bill(stored, row)) {
        stored.sources.clone_from(&sources);
    }
    Ok(())
}
