//! Running a read, and saying what to do if a table is missing or may not be read.

use diesel::Expression;
use diesel::query_builder::{Query, QueryFragment};
use roster_core::StoreError;

use super::connections::SqlStore;
use super::read::Read;
use crate::portable::{Portable, Statement};
use crate::records::Record;
use crate::{Catalogue, Fact, Fault};

impl SqlStore {
    /// A read that has no queries yet.
    pub(crate) fn reading<Out: Default + Send>(&self) -> Read<Out> {
        Read::new(self.dialect().syntax)
    }

    /// The records that one query selects.
    pub(crate) fn select<R: Record + Send>(
        &self,
        query: impl Query<SqlType = <R::Columns as Expression>::SqlType> + QueryFragment<Portable>,
    ) -> Read<Vec<R>> {
        let mut read = self.reading();
        read.records(query, |records: &mut Vec<R>, record| records.push(record));
        read
    }

    pub(crate) async fn read<Out: Default + Send>(&self, read: &Read<Out>) -> Result<Out, StoreError> {
        if self.driver.is_absent()? {
            return Err(StoreError::MissingTable(format!("{self} does not exist; run `roster migrate`")));
        }
        match self.try_read(read).await? {
            Ok(out) => Ok(out),
            Err(fault) => Err(self.explain(fault, &read.tables()).await),
        }
    }

    /// What the database says about the tables that this account can see.
    pub(crate) async fn catalogue(&self) -> Result<Catalogue, StoreError> {
        if self.driver.is_absent()? {
            return Ok(Catalogue::default());
        }
        let mut read = self.reading::<Catalogue>();
        read.statement(Statement::raw(self.dialect().catalogue), |catalogue, row| {
            catalogue.add(Fact::read(row).ok_or("a row is not as expected")?);
            Ok(())
        });
        self.try_read(&read).await?.map_err(|fault| fault.during(format!("list the tables in {self}")))
    }

    /// The outer error is a failure to connect.
    async fn try_read<Out: Default + Send>(
        &self,
        read: &Read<Out>,
    ) -> Result<Result<Out, Fault>, StoreError> {
        loop {
            let mut lease = self.lease().await?;
            match read.run(&mut *lease.session).await {
                Ok(out) => {
                    self.keep(lease.session);
                    return Ok(Ok(out));
                }
                Err(fault) if lease.may_be_stale(&fault) => {}
                Err(fault) => return Ok(Err(fault)),
            }
        }
    }

    /// The tables are nearly always there, so they are listed only after a failure to read `tables`.
    pub(super) async fn explain(&self, fault: Fault, tables: &[&str]) -> StoreError {
        let catalogue = match fault {
            Fault::Denied(_) | Fault::Missing(_) => self.catalogue().await.ok(),
            _ => None,
        };
        let Some(catalogue) = catalogue else { return fault.during(format!("read the roster in {self}")) };
        let unseen = Vec::from_iter(tables.iter().copied().filter(|table| !catalogue.has(table)));
        match fault {
            Fault::Denied(_) => StoreError::MissingGrant(format!(
                "this account may not read all that it needs in {self}; an administrator has to GRANT SELECT on {}, \
                 after `roster migrate` if any is not there yet",
                if unseen.is_empty() { tables } else { &unseen }.join(", ")
            )),
            _ if !unseen.is_empty() => {
                StoreError::MissingTable(format!("{self} lacks {}; run `roster migrate`", unseen.join(", ")))
            }
            _ => catalogue.check_columns().err().unwrap_or_else(|| fault.during(format!("read {self}"))),
        }
    }
}
