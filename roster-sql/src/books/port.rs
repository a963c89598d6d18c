//! Reading and writing the books. Each transaction is short, so that a sync or a reader never waits long.

use std::collections::BTreeMap;

use async_trait::async_trait;
use diesel::{ExpressionMethods, QueryDsl, delete};
use roster_core::costs::{Books, ClosedCost, Index, Volume};
use roster_core::{BoxError, StoreError, Time};

use super::rows::{BillRow, BudgetRow, CostRow, LogRow, PART, PartRow, SettingRow, SheetRow};
use super::schema::{
    roster_bills as bills, roster_book_log as log, roster_book_settings as settings,
    roster_budgets as budgets, roster_closed_sheets as sheets, roster_volume_costs as costs,
    roster_volumes as volumes,
};
use crate::records::Record;
use crate::store::Read;
use crate::{Purpose, SqlStore, Statement, failed};

/// These keep each transaction to some megabytes, far inside TiDB's limit of 100.
const PARTS_PER_TURN: usize = 32;
const COSTS_PER_TURN: usize = 20_000;

/// The rows of the index.
#[derive(Default)]
struct Rows {
    revision: Option<i64>,
    bills: Vec<BillRow>,
    sheets: Vec<SheetRow>,
    budgets: Vec<BudgetRow>,
    settings: BTreeMap<String, String>,
}

#[async_trait]
impl Books for SqlStore {
    async fn index(&self) -> Result<Index, StoreError> {
        let mut read = self.settings_query();
        read.rows(log::table.select(diesel::dsl::max(log::revision)), |rows, last| rows.revision = last)
            .records(bills::table.select(BillRow::columns()), |rows, bill| rows.bills.push(bill))
            .records(sheets::table.select(SheetRow::columns()), |rows, sheet| rows.sheets.push(sheet))
            .records(budgets::table.select(BudgetRow::columns()), |rows, budget| rows.budgets.push(budget));
        Self::read(self, &read).await?.into_index().map_err(failed(format!("read the books in {self}")))
    }

    async fn settings(&self) -> Result<BTreeMap<String, String>, StoreError> {
        Ok(Self::read(self, &self.settings_query()).await?.settings)
    }

    async fn read(&self, Volume { revision, number }: Volume) -> Result<Vec<u8>, StoreError> {
        let parts = volumes::table.filter(volumes::revision.eq(revision)).filter(volumes::volume.eq(number));
        let mut read = self.reading::<Vec<u8>>();
        read.rows(parts.select(volumes::bytes).order(volumes::part), |all, part: Vec<u8>| all.extend(part));
        Self::read(self, &read).await
    }

    /// The parts go first, so that whatever a kill leaves is among the [`volumes`](Self::volumes).
    async fn write(&self, of: Volume, bytes: &[u8], costs: &[ClosedCost]) -> Result<(), StoreError> {
        let parts = Vec::from_iter(bytes.chunks(PART).enumerate());
        for some in parts.chunks(PARTS_PER_TURN) {
            let insert = |&(part, bytes): &(usize, &[u8])| {
                PartRow::insert(&[&PartRow { of, part, bytes: bytes.to_vec() }], self.dialect().syntax)
            };
            self.take_turn(Vec::from_iter(some.iter().map(insert))).await?;
        }
        for some in Vec::from_iter(costs.iter().enumerate()).chunks(COSTS_PER_TURN) {
            let rows = Vec::from_iter(some.iter().map(|&(place, cost)| CostRow::new(of, place, cost)));
            self.take_turn(self.dialect().insert::<CostRow>(rows)).await?;
        }
        Ok(())
    }

    /// The log's key is the revision, so of two commits of one revision the second fails, whatever the lock did.
    async fn commit(&self, before: &Index, after: &Index, action: &str, at: Time) -> Result<(), StoreError> {
        let (dialect, syntax) = (self.dialect(), self.dialect().syntax);
        let entry = LogRow { revision: after.revision, changed_at: at, action: action.to_owned() };
        let mut writes = vec![LogRow::insert(&[&entry], syntax)];
        // A list of the index is small, and is written whole if it has changed.
        if before.bills != after.bills {
            writes.push(Statement::new(&delete(bills::table), syntax));
            writes.extend(dialect.insert::<BillRow>(after.bills.iter().enumerate().map(BillRow::new)));
        }
        if before.sheets != after.sheets {
            writes.push(Statement::new(&delete(sheets::table), syntax));
            writes.extend(dialect.insert::<SheetRow>(after.sheets.iter().map(SheetRow::new)));
        }
        if before.budgets != after.budgets {
            writes.push(Statement::new(&delete(budgets::table), syntax));
            writes.extend(dialect.insert::<BudgetRow>(after.budgets.iter().enumerate().map(BudgetRow::new)));
        }
        if before.settings != after.settings {
            writes.push(Statement::new(&delete(settings::table), syntax));
            writes.extend(dialect.insert::<SettingRow>(SettingRow::all(after)));
        }
        self.take_turn(writes).await
    }

    async fn volumes(&self) -> Result<Vec<Volume>, StoreError> {
        let mut read = self.reading::<Vec<Volume>>();
        read.rows(
            volumes::table.select((volumes::revision, volumes::volume)).distinct(),
            |all, (revision, number)| {
                all.push(Volume { revision, number });
            },
        );
        Self::read(self, &read).await
    }

    /// The parts go last, so that the volume is listed for as long as anything of it is left.
    async fn discard(&self, Volume { revision, number }: Volume) -> Result<(), StoreError> {
        let own_costs = costs::table.filter(costs::revision.eq(revision)).filter(costs::volume.eq(number));
        let own_parts =
            volumes::table.filter(volumes::revision.eq(revision)).filter(volumes::volume.eq(number));
        let mut read = self.reading::<[Option<i64>; 2]>();
        read.rows(own_costs.select(diesel::dsl::max(costs::place)), |last, place| last[0] = place)
            .rows(own_parts.select(diesel::dsl::max(volumes::part)), |last, part| last[1] = part);
        let [last_cost, last_part] = Self::read(self, &read).await?;

        let syntax = self.dialect().syntax;
        let starts = |last: Option<i64>, step| {
            Vec::from_iter((0..=last.unwrap_or(-1)).step_by(step)).into_iter().rev()
        };
        for from in starts(last_cost, COSTS_PER_TURN) {
            self.take_turn([Statement::new(&delete(own_costs.filter(costs::place.ge(from))), syntax)])
                .await?;
        }
        for from in starts(last_part, PARTS_PER_TURN) {
            self.take_turn([Statement::new(&delete(own_parts.filter(volumes::part.ge(from))), syntax)])
                .await?;
        }
        Ok(())
    }

    async fn purge(&self) -> Result<(), StoreError> {
        self.begin(Purpose::Erasing).await?.commit().await.map_err(|fault| self.write_failure(fault))
    }
}

impl SqlStore {
    fn settings_query(&self) -> Read<Rows> {
        let mut read = self.reading::<Rows>();
        let in_order = settings::table.select(SettingRow::columns()).order((settings::name, settings::part));
        read.records(in_order, |rows, row: SettingRow| {
            *rows.settings.entry(row.name).or_default() += &row.value
        });
        read
    }

    async fn take_turn(
        &self,
        writes: impl IntoIterator<Item = Statement, IntoIter: Send> + Send,
    ) -> Result<(), StoreError> {
        let mut transaction = self.begin(Purpose::Writing).await?;
        transaction.execute(writes).await?;
        transaction.commit().await.map_err(|fault| self.write_failure(fault))
    }
}

impl Rows {
    fn into_index(self) -> Result<Index, BoxError> {
        Ok(Index {
            revision: self.revision.unwrap_or_default(),
            bills: self.bills.into_iter().map(BillRow::into_bill).collect::<Result<_, _>>()?,
            sheets: self.sheets.into_iter().map(SheetRow::into_sheet).collect::<Result<_, _>>()?,
            budgets: self.budgets.into_iter().map(BudgetRow::into_budget).collect::<Result<_, _>>()?,
            settings: self.settings,
        })
    }
}
