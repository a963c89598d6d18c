//! What rows were found to be for, by their cells, for all of a file's threads.

use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;
use foldhash::quality::RandomState;

use crate::batch::Subject;

/// Enough that threads seldom wait for each other.
const SHARDS: usize = 64;
/// About 80,000 resources with their tags. Past that some are read again, which only takes longer.
const MOST_BYTES: usize = 64 << 20;

#[derive(Default)]
pub(super) struct Cache {
    hasher: RandomState,
    shards: Vec<Mutex<Shard>>,
}

#[derive(Default)]
#[repr(align(128))]
struct Shard {
    /// By the key's hash, which also chose the shard, so that a long key is hashed only once.
    subjects: HashMap<u64, (Box<[u8]>, Arc<Subject>)>,
    bytes: usize,
}

impl Cache {
    pub(super) fn new() -> Self {
        Self { shards: (0..SHARDS).map(|_| Mutex::default()).collect(), ..Self::default() }
    }

    #[inline]
    pub(super) fn get_or_read<E>(
        &self,
        key: &[u8],
        read: impl FnOnce() -> Result<Subject, E>,
    ) -> Result<Arc<Subject>, E> {
        let hash = self.hasher.hash_one(key);
        let mut shard = self.shards[hash as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, subject)) = shard.subjects.get(&hash).filter(|(known, _)| **known == *key) {
            return Ok(Arc::clone(subject));
        }
        let subject = Arc::new(read()?);
        // The subject has about the key's text again.
        shard.bytes += 2 * key.len() + 256;
        if shard.bytes > MOST_BYTES / SHARDS {
            *shard = Shard::default();
        }
        shard.subjects.insert(hash, (key.into(), Arc::clone(&subject)));
        Ok(subject)
    }
}
