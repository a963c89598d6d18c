//! The books' values as rows.

use chrono::NaiveDate;
use roster_core::costs::{Budget, ClosedCost, ClosedSheet, Index, StoredBill, Volume};
use roster_core::{BoxError, GroupId, Time};

use super::schema::{
    roster_bills, roster_book_log, roster_book_settings, roster_budgets, roster_closed_sheets,
    roster_volume_costs, roster_volumes,
};
use crate::records::record;

/// The bytes of a volume or a setting that one row holds, so that no statement nears a packet's limit.
pub(super) const PART: usize = 256 << 10;

#[derive(Default)]
pub(super) struct LogRow {
    pub(super) revision: i64,
    pub(super) changed_at: Time,
    pub(super) action: String,
}

#[derive(Default)]
pub(super) struct SettingRow {
    pub(super) name: String,
    part: usize,
    pub(super) value: String,
}

#[derive(Default)]
pub(super) struct BillRow {
    place: usize,
    month: String,
    name: String,
    currency: String,
    amount: String,
    row_count: i64,
    last_day: Option<NaiveDate>,
    stored_as: Volume,
    digest: String,
    issued_in: i64,
    sources: String,
}

#[derive(Default)]
pub(super) struct SheetRow {
    stored_as: Volume,
    month: String,
    adjusts: Option<String>,
    closed_in: i64,
    closed_at: Time,
}

#[derive(Default)]
pub(super) struct BudgetRow {
    place: usize,
    group_id: GroupId,
    period: String,
    currency: String,
    amount: String,
}

#[derive(Default)]
pub(super) struct PartRow {
    pub(super) of: Volume,
    pub(super) part: usize,
    pub(super) bytes: Vec<u8>,
}

#[derive(Default)]
pub(super) struct CostRow {
    of: Volume,
    place: usize,
    cost: ClosedCost,
    amount: String,
}

record!(LogRow => roster_book_log (revision) { revision, changed_at, action });
record!(SettingRow => roster_book_settings (name, part) { name, part, value });
record!(BillRow => roster_bills (place) {
    place, month, name, currency, amount, row_count, last_day,
    revision = stored_as.revision, volume = stored_as.number, digest, issued_in, sources,
});
record!(SheetRow => roster_closed_sheets (revision, volume) {
    revision = stored_as.revision, volume = stored_as.number, month, adjusts, closed_in, closed_at,
});
record!(BudgetRow => roster_budgets (place) { place, group_id, period, currency, amount });
record!(PartRow => roster_volumes (revision, volume, part) { revision = of.revision, volume = of.number, part, bytes });
record!(CostRow => roster_volume_costs (revision, volume, place) {
    revision = of.revision, volume = of.number, place,
    currency = cost.currency, group_id = cost.group_id, employee_id = cost.employee_id, rule = cost.rule,
    provider = cost.provider, account = cost.account, service = cost.service, amount,
});

impl SettingRow {
    pub(super) fn all(index: &Index) -> Vec<Self> {
        let mut rows = Vec::new();
        for (name, mut rest) in index.settings.iter().map(|(name, value)| (name, value.as_str())) {
            for part in 0.. {
                let value;
                (value, rest) = rest.split_at(rest.floor_char_boundary(PART));
                rows.push(Self { name: name.clone(), part, value: value.to_owned() });
                if rest.is_empty() {
                    break;
                }
            }
        }
        rows
    }
}

impl BillRow {
    pub(super) fn new((place, bill): (usize, &StoredBill)) -> Self {
        let StoredBill { month, name, currency, amount, rows, last_day, volume, digest, issued_in, sources } =
            bill.clone();
        let (month, amount) = (month.to_string(), amount.to_string());
        Self {
            place,
            month,
            name,
            currency,
            amount,
            row_count: rows,
            last_day,
            stored_as: volume,
            digest,
            issued_in,
            sources,
        }
    }

    pub(super) fn into_bill(self) -> Result<StoredBill, BoxError> {
        let Self {
            name,
            currency,
            row_count: rows,
            last_day,
            stored_as: volume,
            digest,
            issued_in,
            sources,
            ..
        } = self;
        let (month, amount) = (self.month.parse()?, self.amount.parse()?);
        Ok(StoredBill { month, name, currency, amount, rows, last_day, volume, digest, issued_in, sources })
    }
}

impl SheetRow {
    pub(super) fn new(&ClosedSheet { month, adjusts, volume, closed_in, closed_at }: &ClosedSheet) -> Self {
        let (month, adjusts) = (month.to_string(), adjusts.map(|month| month.to_string()));
        Self { stored_as: volume, month, adjusts, closed_in, closed_at }
    }

    pub(super) fn into_sheet(self) -> Result<ClosedSheet, BoxError> {
        let Self { stored_as: volume, month, adjusts, closed_in, closed_at } = self;
        let (month, adjusts) = (month.parse()?, adjusts.map(|month| month.parse()).transpose()?);
        Ok(ClosedSheet { month, adjusts, volume, closed_in, closed_at })
    }
}

impl BudgetRow {
    pub(super) fn new((place, Budget { team, period, currency, amount }): (usize, &Budget)) -> Self {
        Self {
            place,
            group_id: *team,
            period: period.to_string(),
            currency: currency.clone(),
            amount: amount.to_string(),
        }
    }

    pub(super) fn into_budget(self) -> Result<Budget, BoxError> {
        Ok(Budget {
            team: self.group_id,
            period: self.period.parse()?,
            currency: self.currency,
            amount: self.amount.parse()?,
        })
    }
}

impl CostRow {
    pub(super) fn new(of: Volume, place: usize, cost: &ClosedCost) -> Self {
        Self { of, place, cost: cost.clone(), amount: cost.amount.to_string() }
    }
}
