//! A source, a store and books that live in memory, for tests and for trying things out.

mod books;
mod store;

use async_trait::async_trait;

pub use self::books::MemoryBooks;
pub use self::store::MemoryStore;
use crate::{DepartmentRecord, Fetch, PersonRecord, Source, SourceError};

/// A source that returns whatever it holds. Change its records between syncs.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MemorySource {
    /// The people to return.
    pub people: Vec<PersonRecord>,
    /// The departments to return.
    pub departments: Vec<DepartmentRecord>,
    /// Whether [ids can be reused](Fetch::ids_can_be_reused), as a file's can.
    pub ids_can_be_reused: bool,
}

impl MemorySource {
    /// A source that holds these records.
    pub fn new(people: Vec<PersonRecord>, departments: Vec<DepartmentRecord>) -> Self {
        Self { people, departments, ids_can_be_reused: false }
    }
}

#[async_trait]
impl Source for MemorySource {
    fn kind(&self) -> &str {
        "memory"
    }

    async fn fetch(&self) -> Result<Fetch, SourceError> {
        let fetch = Fetch::new(self.people.clone(), self.departments.clone());
        Ok(Fetch { ids_can_be_reused: self.ids_can_be_reused, ..fetch })
    }
}
