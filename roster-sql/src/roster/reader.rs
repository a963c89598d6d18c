//! Reading.
//!
//! Rows are ordered by time before id, since TiDB's `AUTO_INCREMENT` does not rise across its nodes.

use async_trait::async_trait;
use diesel::dsl::sql;
use diesel::{ExpressionMethods, QueryDsl};
use roster_core::ledger::{Contents, DAWN, Extent, Log, OPEN};
use roster_core::{Event, EventFilter, FieldChange, Person, PersonId, Reader, Run, RunFilter, StoreError};

use super::load;
use crate::SqlStore;
use crate::records::{ADOPTABLE, Numbered, Record};
use crate::schema::{
    roster_employee_change_events as events, roster_people as people, roster_person_history as history,
    roster_sync_runs as runs,
};
use crate::store::Read;

#[async_trait]
impl Reader for SqlStore {
    async fn exists(&self) -> Result<bool, StoreError> {
        let catalogue = self.catalogue().await?;
        Ok(ADOPTABLE.iter().all(|shape| catalogue.has(shape.table)))
    }

    async fn load(&self, extent: Extent) -> Result<Contents, StoreError> {
        Ok(self.read(&load::contents(extent, self.dialect().syntax)).await?.sorted())
    }

    async fn people(&self, source: Option<&str>) -> Result<Vec<Person>, StoreError> {
        let everybody = people::table.select(Person::columns());
        self.read(&match source {
            Some(source) => self.select(everybody.filter(people::source.eq(source))),
            None => self.select(everybody),
        })
        .await
    }

    async fn history(&self, source: &str, person: &PersonId) -> Result<Vec<FieldChange>, StoreError> {
        let query = (history::table.select(Numbered::<FieldChange>::columns()))
            .filter(history::source.eq(source))
            .filter(history::source_person_id.eq(person.as_str()))
            .order((history::changed_at, history::id));
        self.unnumbered(self.select(query)).await
    }

    async fn events(&self, filter: EventFilter) -> Result<Vec<Event>, StoreError> {
        let all = events::table.select(Numbered::<Event>::columns()).order((events::event_at, events::id));
        self.unnumbered(match filter {
            EventFilter::During(period) => {
                let [start, end] = [period.start, period.end].map(|time| time.clamp(DAWN, OPEN).naive_utc());
                self.select(all.filter(events::event_at.ge(start)).filter(events::event_at.lt(end)))
            }
            EventFilter::About(person) => {
                self.select(all.filter(events::employee_lark_id.eq(person.as_str())))
            }
        })
        .await
    }

    async fn events_after(&self, id: i64, most: u16) -> Result<Vec<(i64, Event)>, StoreError> {
        let later = events::table.select(Numbered::<Event>::columns()).filter(events::id.gt(id));
        let read = self.select::<Numbered<Event>>(later.order(events::id).limit(most.into()));
        Ok(self.read(&read).await?.into_iter().map(|Numbered { id, row }| (id, row)).collect())
    }

    async fn runs(&self, filter: RunFilter) -> Result<Vec<Run>, StoreError> {
        let latest_first = (runs::started_at.desc(), runs::started_micros.desc(), runs::id.desc());
        let all = runs::table.select(Numbered::<Run>::columns()).order(latest_first);
        match filter {
            RunFilter::LastApplied => {
                let mut read = self.reading();
                load::last_applied(&mut read, Vec::push);
                self.read(&read).await
            }
            RunFilter::FirstImport => {
                self.unnumbered(self.select(all.filter(runs::first_import.ne(sql("0"))))).await
            }
            RunFilter::Latest(most) => self.unnumbered(self.select(all.limit(most.into()))).await,
        }
    }

    async fn log(&self) -> Result<Log, StoreError> {
        self.read(&load::log(self.dialect().syntax)).await
    }
}

impl SqlStore {
    pub(super) async fn unnumbered<R: Send>(
        &self,
        read: Read<Vec<Numbered<R>>>,
    ) -> Result<Vec<R>, StoreError> {
        Ok(self.read(&read).await?.into_iter().map(|numbered| numbered.row).collect())
    }
}
