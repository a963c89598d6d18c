//! Books that last as long as their value.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use async_trait::async_trait;

use crate::costs::{Books, ClosedCost, Index, Volume};
use crate::{StoreError, Time};

/// [`Books`] in memory, which pass the same conformance suite as those in SQL.
#[derive(Debug, Default)]
pub struct MemoryBooks(Mutex<Kept>);

#[derive(Debug, Default)]
struct Kept {
    index: Index,
    volumes: BTreeMap<Volume, Vec<u8>>,
}

impl MemoryBooks {
    /// Books with nothing in them.
    pub fn new() -> Self {
        Self::default()
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[async_trait]
impl Books for MemoryBooks {
    async fn index(&self) -> Result<Index, StoreError> {
        Ok(self.kept().index.clone())
    }

    async fn settings(&self) -> Result<BTreeMap<String, String>, StoreError> {
        Ok(self.kept().index.settings.clone())
    }

    async fn read(&self, volume: Volume) -> Result<Vec<u8>, StoreError> {
        Ok(self.kept().volumes.get(&volume).cloned().unwrap_or_default())
    }

    async fn write(&self, volume: Volume, bytes: &[u8], _: &[ClosedCost]) -> Result<(), StoreError> {
        self.kept().volumes.insert(volume, bytes.to_vec());
        Ok(())
    }

    async fn commit(&self, _: &Index, after: &Index, _: &str, _: Time) -> Result<(), StoreError> {
        let mut kept = self.kept();
        if after.revision <= kept.index.revision {
            return Err(StoreError::Conflict("that revision of the books is taken".into()));
        }
        kept.index = after.clone();
        Ok(())
    }

    async fn volumes(&self) -> Result<Vec<Volume>, StoreError> {
        Ok(self.kept().volumes.keys().copied().collect())
    }

    async fn discard(&self, volume: Volume) -> Result<(), StoreError> {
        self.kept().volumes.remove(&volume);
        Ok(())
    }

    async fn purge(&self) -> Result<(), StoreError> {
        Ok(())
    }
}
