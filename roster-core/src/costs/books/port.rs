//! Where bills, rules, budgets and closed months are kept.

use std::collections::BTreeMap;

use async_trait::async_trait;

use super::index::{Index, Volume};
use crate::costs::error::CostError;
use crate::costs::figure::Figure;
use crate::costs::rules::Rules;
use crate::{EmployeeId, GroupId, StoreError, Time};

/// A place that keeps the books. It holds no rules: it keeps one small [`Index`], and the volumes that it names.
///
/// A volume is a bill's charges or a closed month's lines. It is written first, at leisure, and counts once a
/// short commit has switched the index to it. So a kill or a full disk leaves the old books, and no transaction
/// grows with a bill. The `testing` feature has a conformance suite with a case for each promise made here.
#[async_trait]
pub trait Books: Send + Sync {
    /// The index, as it was at one moment. Its lists are in any order.
    async fn index(&self) -> Result<Index, StoreError>;

    /// The index's settings alone.
    async fn settings(&self) -> Result<BTreeMap<String, String>, StoreError>;

    /// The bytes of `volume`. One that is being written or discarded may lack some, or all.
    async fn read(&self, volume: Volume) -> Result<Vec<u8>, StoreError>;

    /// Writes a new volume, which is never empty. An SQL store shows `costs` in `roster_costs` for as long as a
    /// closed sheet of the index names it.
    async fn write(&self, volume: Volume, bytes: &[u8], costs: &[ClosedCost]) -> Result<(), StoreError>;

    /// Replaces the index `before` with `after`, and logs `action`, all or nothing.
    ///
    /// # Errors
    ///
    /// [`StoreError::Conflict`] if the revision of `after`, which is the next, has been committed already.
    async fn commit(&self, before: &Index, after: &Index, action: &str, at: Time) -> Result<(), StoreError>;

    /// Every volume of which anything is written.
    async fn volumes(&self) -> Result<Vec<Volume>, StoreError>;

    /// Deletes whatever there is of `volume`.
    async fn discard(&self, volume: Volume) -> Result<(), StoreError>;

    /// Clears every copy of what has been deleted out of the database's files, if a client can see to that.
    async fn purge(&self) -> Result<(), StoreError>;
}

impl Index {
    /// Reads it from `books`, and puts its lists in order.
    pub async fn read(books: &dyn Books) -> Result<Self, StoreError> {
        books.index().await.map(Self::sorted)
    }
}

impl Rules {
    /// The rules that were loaded last, or the default ones, for bills that are not stored.
    pub async fn stored(books: &dyn Books) -> Result<Self, CostError> {
        match books.settings().await {
            // Until the table for them is made, none can have been loaded.
            Err(StoreError::MissingTable(_)) => Ok(Self::default()),
            settings => Index { settings: settings?, ..Index::default() }.rules(),
        }
    }
}

/// A row of `roster_costs`, whose months are those of its [`ClosedSheet`](super::ClosedSheet).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ClosedCost {
    /// `None` if the bill names none.
    pub currency: Option<String>,
    /// The team that was charged.
    pub group_id: Option<GroupId>,
    /// The person who was.
    pub employee_id: Option<EmployeeId>,
    /// `None` for cost with no owner.
    pub rule: Option<String>,
    /// `None` if the bill names none.
    pub provider: Option<String>,
    /// Likewise.
    pub account: Option<String>,
    /// Likewise.
    pub service: Option<String>,
    /// Their sum.
    pub amount: Figure,
}
