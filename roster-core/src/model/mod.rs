//! The values that pass between sources, rules and stores.

pub(crate) mod address;
mod event;
pub(crate) mod field;
mod finding;
pub(crate) mod forest;
mod ids;
mod key;
pub(crate) mod label;
pub mod ledger;
pub(crate) mod likeness;
pub(crate) mod login;
pub(crate) mod owners;
mod patch;
mod path;
mod person;
mod plan;
mod record;
mod roster;
mod row;
mod run;
pub(crate) mod said;
pub(crate) mod setting;
mod standing;
pub(crate) mod state;
mod status;
mod tables;
pub(crate) mod text;
mod when;
mod written;

pub use event::{Event, EventKind};
pub use finding::{Finding, FindingKind};
pub(crate) use finding::{Who, list};
pub use ids::{DepartmentId, EmployeeId, GroupId, PersonId};
pub use key::JoinKey;
pub(crate) use key::{ByKey, same_key};
pub use owners::{Answer, MatchKind, Place, Trace, Verdict};
pub use patch::{Patch, RecordId};
pub use path::IdPath;
pub use person::{FieldChange, Person};
pub use plan::{Change, Changes, Plan};
pub use record::{DepartmentRecord, Fetch, PersonRecord};
pub use roster::Roster;
pub(crate) use row::Row;
pub use run::{Counts, Outcome, Run};
pub use standing::Standing;
pub use status::Status;
pub use tables::{Employee, Group};
pub use when::{UnreadableTime, When};
pub use written::{DateOrder, WrittenDate};

/// An instant in UTC. Stores keep whole seconds.
pub type Time = chrono::DateTime<chrono::Utc>;
