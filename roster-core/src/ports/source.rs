//! Where people come from.

use std::collections::BTreeMap;

use async_trait::async_trait;
use serde::Serialize;

use crate::{BoxError, Fetch, PersonId};

/// A system that knows who works for the company.
///
/// A source only translates. Cleaning, collapsing repeated ids and every other rule are roster's.
#[async_trait]
pub trait Source: Send + Sync {
    /// The name under which this kind of source is stored, such as `lark`, unless
    /// [`SyncOptions::name`](crate::SyncOptions::name) gives another.
    fn kind(&self) -> &str;

    /// Reads everybody, whatever their status.
    ///
    /// A fetch is whole or it fails: whoever is missing from it is taken to have left. It changes
    /// nothing, so it may be dropped at any point.
    async fn fetch(&self) -> Result<Fetch, SourceError>;

    /// Like [`fetch`](Self::fetch), for a source that can meet a [`Request`]. A sync calls this one.
    async fn fetch_with(&self, request: &Request) -> Result<Fetch, SourceError> {
        let _ = request;
        self.fetch().await
    }

    /// Looks again for the `missing`, who were employed at the last sync and are not in `fetch`.
    ///
    /// A source that is read piece by piece can miss somebody who moves meanwhile, and adds them here.
    async fn recheck(
        &self,
        fetch: &mut Fetch,
        missing: &[PersonId],
        request: &Request,
    ) -> Result<(), SourceError> {
        let _ = (fetch, missing, request);
        Ok(())
    }

    /// Whether the ids are GitHub's numeric ones. Such a source fills logins, and cannot drive a roster.
    fn lists_github_accounts(&self) -> bool {
        false
    }

    /// What to look at when the guard sees `loss`, such as the permission that covers a field.
    ///
    /// The answer is a clause that follows "Likely cause: ". Without one, roster gives a general one.
    fn likely_cause(&self, loss: Loss) -> Option<String> {
        let _ = loss;
        None
    }
}

/// What a sync asks of a source beyond its usual fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// For each attribute to keep, the source's column or custom field.
    pub attributes: BTreeMap<String, String>,
    /// What the last applied sync of this source asked to [remember](Fetch::remember).
    pub remembered: BTreeMap<String, String>,
    /// Whether the source only fills gaps in another's rows, so that a record needs no name, and its
    /// e-mail will do for an id.
    pub only_fills: bool,
    /// The time by which to judge dates such as a last day of work, if it is not the present.
    pub as_of: Option<crate::Time>,
}

/// What a source can stop supplying, usually through a lost permission.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Loss {
    /// People who were employed are no longer seen.
    People,
    /// English names went blank.
    EnName,
    /// Employee numbers went blank.
    EmployeeNo,
    /// E-mails went blank or were replaced.
    Email,
    /// GitHub logins went blank or were replaced.
    GithubId,
    /// People lost their manager.
    Manager,
    /// People lost their group.
    Group,
    /// Groups lost their parent.
    ParentGroup,
    /// An attribute went blank.
    Attribute,
}

/// Why a source gave nothing. The cause says what happened and what to do, and holds no secret.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SourceError {
    /// The settings cannot work, as was clear before anything was read.
    #[error(transparent)]
    Settings(BoxError),
    /// The source refused the credentials, or they lack a permission. Somebody has to act.
    #[error(transparent)]
    Denied(BoxError),
    /// The source could not be reached, or kept failing. A later sync may succeed.
    #[error(transparent)]
    Unavailable(BoxError),
    /// The source gave something that is not a whole list of people.
    #[error(transparent)]
    Invalid(BoxError),
}
