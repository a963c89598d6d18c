//! A source that says when something has changed.

use std::collections::BTreeSet;
use std::convert::Infallible;

use async_trait::async_trait;

use crate::{Fetch, Patch, RecordId, Request, Source, SourceError};

/// A [`Source`] that can be followed between whole fetches.
#[async_trait]
pub trait LiveSource: Source {
    /// Passes on what the source announces until the future is dropped, and reconnects by itself.
    ///
    /// `tell` does not block.
    async fn listen(&self, tell: &(dyn Fn(Hint) + Send + Sync)) -> Infallible;

    /// Reads the records with these `ids` as they are now, and any that they refer to which `fetch` lacks.
    ///
    /// `fetch` is an earlier answer to the same `request`. A record that a whole fetch would not hold is left out.
    async fn reread(
        &self,
        ids: &BTreeSet<RecordId>,
        fetch: &Fetch,
        request: &Request,
    ) -> Result<Patch, SourceError>;
}

/// What a [`LiveSource`] announces. Hints may repeat, come in any order or be lost, so they carry no values.
#[derive(Debug)]
#[non_exhaustive]
pub enum Hint {
    /// The source is listening. Whatever changed before this may have been missed.
    Connected,
    /// The connection ended or could not be made, and will be tried again.
    Disconnected(SourceError),
    /// This record may have changed.
    Changed(RecordId),
    /// Anything may have changed.
    Everything,
}
