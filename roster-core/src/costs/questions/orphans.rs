//! What leavers left running.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use chrono::{Days, NaiveDate};
use serde::Serialize;

use crate::costs::charge::{Amount, Field};
use crate::costs::figure::Figure;
use crate::costs::scope::Part;
use crate::costs::sheet::{Sheet, named};
use crate::{EmployeeId, Time, Timeline};

/// Cost on one of this many last billed days counts as still running.
const RECENT_DAYS: u64 = 7;

/// Somebody who has left, and whose resources still cost money in one currency.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Orphan {
    /// Their row.
    pub id: EmployeeId,
    /// Their name.
    pub name: String,
    /// When they left.
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub left_at: Time,
    /// The address of the nearest manager above them who is still there, or else that manager's name.
    pub successor: Option<String>,
    /// `None` if the bills name none.
    pub currency: Option<String>,
    /// All that they were charged for the days after they left.
    pub since_leaving: Figure,
    /// The last day with such a charge.
    pub last_day: NaiveDate,
    /// What is still running, the costliest first.
    pub resources: Vec<OrphanedResource>,
}

/// Something that an [`Orphan`] left running. A field that the bill lacks is empty.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct OrphanedResource {
    /// As the bill spells it.
    pub resource: String,
    /// As the bill spells it.
    pub service: String,
    /// The account's id.
    pub account: String,
    /// What it has cost since they left.
    pub amount: Figure,
}

/// The leavers with cost in the seven days up to `last_billed`, the costliest first.
pub(in crate::costs) fn orphans(
    sheets: &[&Sheet],
    last_billed: NaiveDate,
    timeline: &Timeline,
    part: Part<'_>,
) -> Vec<Orphan> {
    let mut leavers = BTreeMap::<_, BTreeMap<_, (Figure, Option<NaiveDate>)>>::new();
    for sheet in sheets {
        for (line, payer) in sheet.direct().map(|(line, payer)| (line, sheet.payer(payer))) {
            let Some(person) = payer.person.filter(|_| payer.has_left && part.has(payer)) else { continue };
            // They may have come back, or have left once before.
            let Some(left_at) =
                timeline.left_at(person, None).filter(|time| time.date_naive() <= line.last_day)
            else {
                continue;
            };
            let (heading, item) = (sheet.heading(line.heading), sheet.item(line));
            let thing = [Field::Resource, Field::Service, Field::Account].map(|field| item.get(&field));
            let (amount, last_day) =
                leavers.entry((person, left_at, &heading.currency)).or_default().entry(thing).or_default();
            *amount += &heading.convert(line.amount);
            *last_day =
                (*last_day).max((line.amount > Amount::ZERO).then_some(line.last_day.min(last_billed)));
        }
    }

    let is_recent = |day: &Option<NaiveDate>| *day > last_billed.checked_sub_days(Days::new(RECENT_DAYS));
    let mut orphans = Vec::new();
    for ((id, left_at, currency), things) in leavers {
        let Some(last_day) = things.values().map(|&(_, day)| day).filter(is_recent).max().flatten() else {
            continue;
        };
        let running = things.iter().filter(|(_, (_, day))| is_recent(day)).map(|(thing, (amount, _))| {
            let [resource, service, account] = thing.map(str::to_owned);
            OrphanedResource { resource, service, account, amount: amount.clone() }
        });
        let mut resources: Vec<_> = running.collect();
        resources.sort_by(|one, other| other.amount.cmp(&one.amount));
        let successor = timeline.successor(id, None).and_then(|manager| timeline.employee(manager, None));
        orphans.push(Orphan {
            id,
            name: timeline.name(id),
            left_at,
            successor: successor.map(|manager| manager.email.unwrap_or(manager.name)),
            currency: named(currency),
            since_leaving: things.values().map(|(amount, _)| amount).sum(),
            last_day,
            resources,
        });
    }
    orphans.sort_by_cached_key(|orphan| Reverse(orphan.since_leaving.clone()));
    orphans
}
