//! Reads the charges of a bill, for [`roster_core::costs`] to sum.
//!
//! A [`Bill`] is CSV, XLSX or gzip, or Parquet with the feature `parquet`. The columns of FOCUS, AWS and Azure
//! are known, and [`Settings`] names those of any other table. A [`LabelledTable`] reads the same labels and
//! dates, and keeps each row's cells.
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
mod cells;
mod columns;
mod error;
mod headers;
mod labelled;
mod layout;
mod ordered;
#[cfg(feature = "parquet")]
mod parquet;
mod settings;
mod text;
mod warnings;

pub use batch::{Batch, Charge};
pub use bill::Bill;
pub use error::{BillError, Place};
pub use labelled::{LabelledRow, LabelledTable};
pub use roster_table::dates::DateFormat;
pub use roster_table::{Encoding, TableError, TableSettings};
pub use settings::{DecimalMark, Settings};
