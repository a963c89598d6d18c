//! Reads the charges of a bill, for [`roster_core::costs`] to sum.
//!
//! A [`Bill`] is CSV, XLSX or JSON lines, also in gzip or ZIP, or Parquet with the feature `parquet`. The columns
//! of FOCUS, AWS, Azure, Google Cloud and Alibaba Cloud are known, and [`Settings`] names those of any other table.
//! A [`Delivery`] picks the current files from a folder, or from a bucket with the feature `buckets`. A
//! [`LabelledTable`] reads the same labels and dates, and keeps each row's cells.
//!
//! ```
//! use roster_bills::{Bill, Settings};
//!
//! let text = r#"BilledCost,BillingCurrency,ChargePeriodStart,Tags
//! 1.5E-2,USD,2026-03-01T09:00:00Z,"{""env"": ""ci"", ""owner"": ""ada@example.com""}"
//! "#;
//! for batch in Bill::from_reader(text.as_bytes(), &Settings::default())? {
//!     for charge in batch?.charges() {
//!         assert_eq!(charge.amount.to_string(), "0.015");
//!         assert!(charge.labels().eq(["ada@example.com"]));
//!     }
//! }
//! # Ok::<(), roster_bills::BillError>(())
//! ```

mod batch;
mod bill;
pub mod budgets;
mod cells;
mod delivery;
mod error;
mod formats;
mod header;
mod input;
mod labelled;
mod layouts;
mod rows;
mod settings;

pub use batch::Batch;
pub use bill::Bill;
pub use delivery::Delivery;
pub use error::{BillError, Place};
pub use labelled::{LabelledRow, LabelledTable};
pub use roster_core::costs::Charge;
pub use roster_table::dates::DateFormat;
pub use roster_table::{Encoding, TableError, TableSettings};
pub use settings::{DecimalMark, Settings, Wanted};
