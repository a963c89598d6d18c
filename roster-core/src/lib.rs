//! Keeps a company's people and departments in tables that other systems can join on.
//!
//! This crate holds every rule and does no I/O. It reads a [`Source`], plans what has to change, lets a
//! guard judge the plan, and hands it to a [`Store`] to write in one transaction.
//!
//! ```
//! use roster_core::memory::{MemorySource, MemoryStore};
//! use roster_core::{DepartmentRecord, PersonRecord, Reader, Status, SyncOptions};
//!
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let ada = PersonRecord::new("ada", "Ada Okafor", Status::Active);
//! let mut bo = PersonRecord::new("bo", "Bo Lindqvist", Status::Active);
//! bo.github = Some("https://github.com/bo-l".into());
//! bo.manager_id = Some("ada".into());
//! bo.department_id = Some("storage".into());
//! let source = MemorySource::new(vec![ada, bo], vec![DepartmentRecord::new("storage", "Storage")]);
//! let store = MemoryStore::new();
//!
//! let report = roster_core::sync(&source, &store, &SyncOptions::default(), chrono::Utc::now).await?;
//! assert_eq!(report.run.counts.hires, 2);
//!
//! let roster = store.roster().await?;
//! let owner = roster.resolver().resolve("@BO-L").employee().ok_or("nobody has that login")?;
//! assert_eq!(roster.manager_of(owner).map(|manager| manager.name.as_str()), Some("Ada Okafor"));
//! # Ok(())
//! # }
//! ```
//!
//! | To | Use |
//! |---|---|
//! | sync, or see what a sync would do | [`sync()`], [`preview`] |
//! | ask who is under whom | [`Roster::reports`], [`Roster::team`], [`Roster::members`], [`Roster::subgroups`] |
//! | ask whose something is, or was on a date | [`Roster::resolver`], [`Timeline`] |
//! | sum a bill by team | [`costs`] |
//! | add an alias or an override, or forget somebody | [`edit()`], [`preview_edit`] |
//! | follow one person over time | [`Subject`] |
//! | audit the tables | [`check()`], [`health()`], [`reconcile()`] |
//! | tell people what changed | [`Digest`], [`Notice`], with the words in `roster-notices` |
//! | read another system | implement [`Source`], as `examples/own_source.rs` does |
//! | test a service | [`memory`], and the `testing` module behind the feature of that name |
//!
//! `roster-lark` and `roster-hr` have sources, and `roster-mysql`, `roster-postgres` and `roster-sqlite` have
//! stores.

pub mod costs;
pub mod memory;
mod model;
mod ports;
mod reading;
#[cfg(feature = "testing")]
pub mod testing;
mod writing;

pub use model::address::email_address;
pub use model::setting::InvalidSetting;
pub use model::text::{causes, printable};
pub use model::*;
pub use ports::*;
pub use reading::audit::*;
pub use reading::notice::*;
pub use reading::query::*;
pub use reading::timeline::{NoPast, Origin, Timeline, UnusableAlias};
pub use writing::census::Census;
pub use writing::edit::{Edit, EditError, Owner, Unfit, edit, preview_edit};
pub use writing::guard::{Reason, Refusal};
pub use writing::plan::{Pairing, TakeOver};
pub use writing::rebuild::rebuild;
pub use writing::snapshot::leave_out;
pub use writing::sync::*;
