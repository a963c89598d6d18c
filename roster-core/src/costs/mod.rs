//! The month's cost, from invoice to team. `roster-bills` reads the charges from files.
//!
//! One pure function, [`Allocation`], turns charges, the timeline and [`Rules`] into a [`Sheet`] of lines, and
//! every question sums those lines. So the lines add up to the bills exactly, and a total never changes on a
//! closer look.
//!
//! ```
//! use roster_core::costs::{Allocation, Amount, By, Charge, Fields, Item, Question, Rules};
//! use roster_core::memory::{MemorySource, MemoryStore};
//! use roster_core::{PersonRecord, Status, SyncOptions, Timeline};
//!
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let mut ada = PersonRecord::new("ada", "Ada Okafor", Status::Active);
//! ada.email = Some("ada@example.com".into());
//! let (source, store) = (MemorySource::new(vec![ada], vec![]), MemoryStore::new());
//! roster_core::sync(&source, &store, &SyncOptions::default(), chrono::Utc::now).await?;
//! let timeline = Timeline::load(&store, chrono::Utc::now()).await?;
//!
//! let question = Question::by([By::Person]);
//! let mut allocation = Allocation::new(&timeline, Rules::default(), question.detail());
//! for (owner, amount) in [("ada", "0.1"), ("ada@example.com", "0.2")] {
//!     let (item, amount) = (&Item::new(Fields::default(), [("owner", owner)]), amount.parse()?);
//!     let prepaid = Amount::ZERO;
//!     allocation.add(&Charge { item, bill: "", month: None, days: None, currency: "USD", amount, prepaid })?;
//! }
//!
//! let row = &allocation.finish().report(&question).rows[0];
//! assert_eq!((row.key.as_deref(), row.amount.to_string()), (Some("Ada Okafor"), "0.3".into()));
//! # Ok(())
//! # }
//! ```
//!
//! | To | Use |
//! |---|---|
//! | store bills, rules and budgets, or close a month | [`Intake`], [`Bookkeeper`] |
//! | ask about stored bills | [`Costs`] |
//! | keep the books in another database | implement [`Books`] |

mod access;
mod allocation;
mod books;
mod charge;
mod days;
mod error;
mod figure;
mod labels;
mod payers;
mod questions;
mod repeats;
mod rules;
mod scope;
mod sheet;

pub use self::access::{Finance, InvalidFinance, Staff};
pub use self::allocation::Allocation;
pub use self::books::*;
pub use self::charge::{
    Amount, Charge, Field, Fields, InvalidAmount, InvalidPeriod, Item, Kind, Month, Months, Period,
    UnknownField,
};
pub use self::error::{CostError, Doubt, Mistake};
pub use self::figure::Figure;
pub use self::labels::Labels;
pub use self::payers::{Detail, Who};
pub use self::questions::*;
pub use self::repeats::{Mark, Sample};
pub use self::rules::*;
pub use self::scope::Scope;
pub use self::sheet::Sheet;
