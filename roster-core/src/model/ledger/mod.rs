//! What stands beside the current rows: their past, and what operators have added to them.
//!
//! Only a store needs this module. To ask about the past, use [`Timeline`](crate::Timeline).
//!
//! Every table here is a list of [`Span`]s, and no row is ever deleted.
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

mod contents;
mod digest;
mod edits;
pub(crate) mod index;
mod past;
pub(crate) mod record;
mod span;
mod spans;
mod update;

pub use self::contents::{Contents, Extent, Log};
pub(crate) use self::digest::{Digests, Mention};
pub use self::edits::{Alias, Forgotten, Link, Override, PersonAttribute, SourceRules, Target};
pub use self::past::{Attribute, Handle, Position, Standing, Team};
pub(crate) use self::span::open;
pub use self::span::{DAWN, OPEN, Span};
pub use self::spans::Spans;
pub(crate) use self::update::{Successive, Update, amend_before, cut, places_by};
