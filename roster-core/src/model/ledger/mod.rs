//! What stands beside the current rows: their past, and what operators have added to them.
//!
//! Only a store needs this module. To ask about the past, use [`Timeline`](crate::Timeline).
//!
//! Every table here is a list of [`Span`]s, and no row is ever deleted. A store opts in through
//! [`Reader::ledger`](crate::Reader::ledger), and then writes these parts of a [`Plan`](crate::Plan) too:
//! `opened`, `amended` and `redacted`.
//!
//! # The view `roster_owners`
//!
//! An SQL store offers the answers of [`Timeline::resolve`](crate::Timeline::resolve) as a view with the
//! columns `handle`, `kind`, `employee_id`, `group_id`, `manager_id`, `began_at` and `ended_at`. It has at
//! most one row for a handle at any instant, no empty span, and no row for a time without an owner.
//!
//! 1. A [`Handle`] that has an employee gives a claim for its span. The `kind` is `former` if that is its
//!    standing, and else its own.
//! 2. If it also `reaches_back`, it gives a claim of the kind `later`, from the `joined_at` of that
//!    employee's open [`Position`] up to its own `began_at`.
//! 3. Where the handle has any [`Alias`], those claims are cut down to the spans that are
//!    [`Target::Unset`]. An alias for a person or a group gives a claim of the kind `alias`.
//! 4. A claim for a person is cut at each of their positions, which supply `group_id` and `manager_id`. The
//!    one that `is_first` counts from [`DAWN`]. A claim for a group has no employee and no manager.

mod digest;
mod edits;
pub(crate) mod index;
mod past;
pub(crate) mod record;
mod span;

use async_trait::async_trait;

pub(crate) use self::digest::{Digests, Mention};
pub use self::edits::{Alias, Forgotten, Link, Override, PersonAttribute, SourceRules, Target};
pub use self::past::{Attribute, Handle, Position, Standing, Team};
pub use self::span::{DAWN, OPEN, Span};
pub(crate) use self::span::{Update, open};
use crate::{Event, FieldChange, StoreError};

/// Reads what a store keeps beyond [`Reader`](crate::Reader).
#[async_trait]
pub trait Ledger: Send + Sync {
    /// The spans of `extent`, each table in order of id.
    ///
    /// # Errors
    ///
    /// [`StoreError::NoLedger`] if a table is missing or may not be read. That is never an empty table.
    async fn spans(&self, extent: Extent) -> Result<Spans, StoreError>;

    /// All history, events and errors, each in order of id. It needs none of the ledger's own tables.
    async fn log(&self) -> Result<Log, StoreError>;

    /// The first `most` events whose id is above `id`, in order of id. It needs none of the ledger's own
    /// tables.
    async fn events_after(&self, id: i64, most: u16) -> Result<Vec<(i64, Event)>, StoreError>;
}

/// Which spans to read. Every store answers every case, so a new query will be a provided method instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// [`Spans::sources`] alone.
    Sources,
    /// Those that end at [`OPEN`], in every table but [`Spans::handles`].
    Open,
    /// The open ones of [`Spans::handles`] alone. It is the largest table, and a sync needs it only when a
    /// key changes.
    OpenHandles,
    /// All of them.
    All,
}

/// Rows of the tables that log what happened, each with its id.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Log {
    /// Rows of `roster_person_history`.
    pub history: Vec<(i64, FieldChange)>,
    /// Rows of `roster_employee_change_events`.
    pub events: Vec<(i64, Event)>,
    /// The `error` of each row of `roster_sync_runs` that has one.
    pub errors: Vec<(i64, String)>,
}

/// Declares the tables once, for all that is done to each of them alike.
macro_rules! tables {
    ($($(#[$doc:meta])* $table:ident: $value:ty,)*) => {
        /// Rows of each of the ledger's tables.
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Spans {
            $($(#[$doc])* pub $table: Vec<Span<$value>>,)*
        }

        impl Spans {
            /// Whether no table has a row.
            pub fn is_empty(&self) -> bool {
                $(self.$table.is_empty())&&*
            }

            /// Whether nothing but the clocks and rules of sources is here.
            pub(crate) fn is_empty_but_for_sources(&self) -> bool {
                0 $(+ self.$table.len())* == self.sources.len()
            }

            /// Parts spans that the rules have worked on into those to insert and those to overwrite.
            pub(crate) fn into_writes(self) -> (Self, Self) {
                let (mut opened, mut amended) = (Self::default(), Self::default());
                $((opened.$table, amended.$table) = span::writes(self.$table);)*
                (opened, amended)
            }

            /// Does what a store does with the `opened` and `amended` of a plan.
            pub(crate) fn write(&mut self, opened: Self, amended: Self) {
                $(span::write(&mut self.$table, opened.$table, amended.$table);)*
            }

            pub(crate) fn open(&self) -> Self {
                Self { $($table: self.$table.iter().filter(|span| span.is_open()).cloned().collect(),)* }
            }
        }
    };
}

tables! {
    /// `roster_employee_spans`.
    employees: Position,
    /// `roster_group_spans`.
    groups: Team,
    /// `roster_handle_spans`.
    handles: Handle,
    /// `roster_attributes`.
    attributes: Attribute,
    /// `roster_aliases`.
    aliases: Alias,
    /// `roster_overrides`.
    overrides: Override,
    /// `roster_links`.
    links: Link,
    /// `roster_person_attributes`.
    person_attributes: PersonAttribute,
    /// `roster_sources`.
    sources: SourceRules,
    /// `roster_forgotten`.
    forgotten: Forgotten,
}
