//! What one thread has found rows to be for, by their cells.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::Arc;

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};

use crate::batch::{Subject, SubjectList};

#[derive(Default)]
pub(super) struct Cache {
    /// The cells of the row at hand.
    pub(super) key: Vec<u8>,
    /// By the hash of a key: where that is in `keys`, and its subject's place in `subjects`.
    places: HashMap<u64, (Range<usize>, u32)>,
    hasher: RandomState,
    keys: Vec<u8>,
    pub(super) subjects: SubjectList,
    /// The bills' names and the currencies.
    names: HashSet<Arc<str>>,
}

impl Cache {
    /// The place of the subject for [`key`](Self::key).
    #[inline]
    pub(super) fn get_or_read<E>(&mut self, read: impl FnOnce() -> Result<Subject, E>) -> Result<u32, E> {
        let hash = self.hasher.hash_one(&self.key);
        if let Some((known, place)) = self.places.get(&hash)
            && self.keys[known.clone()] == self.key
        {
            return Ok(*place);
        }
        let mut subject = read()?;
        for name in [&mut subject.bill, &mut subject.currency] {
            self.names.insert(Arc::clone(name));
            *name = Arc::clone(self.names.get(name).unwrap_or(name));
        }
        let (place, start) = (self.subjects.push(subject), self.keys.len());
        self.keys.extend_from_slice(&self.key);
        self.places.insert(hash, (start..self.keys.len(), place));
        Ok(place)
    }

    /// The subjects for the places given so far. If they take more than `most_bytes`, they are then forgotten.
    pub(super) fn end_batch(&mut self, most_bytes: usize) -> SubjectList {
        let subjects = self.subjects.clone();
        // A subject has about its key's text again.
        if 2 * self.keys.len() + 200 * self.places.len() > most_bytes {
            *self = Self::default();
        }
        subjects
    }
}
