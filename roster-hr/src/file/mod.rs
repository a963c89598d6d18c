//! People from an exported table: CSV, TSV or XLSX.
//!
//! [`FileSource`] is the source. [`Table`] is the reader beneath it, for other tables that should be read
//! the same way.
//!
//! ```no_run
//! use roster_core::Source;
//! use roster_hr::file::{FileSettings, FileSource};
//!
//! # async fn example() -> Result<(), Box<dyn std::error::Error>> {
//! let mut settings = FileSettings::new("people.xlsx");
//! settings.columns.push("id=Badge".parse()?);
//! settings.statuses.push("Garden leave=on_leave".parse()?);
//! let fetch = FileSource::new(settings)?.fetch().await?;
//! # Ok(())
//! # }
//! ```

mod cell;
mod choice;
mod claims;
mod columns;
mod dates;
mod departments;
mod error;
mod field;
mod findings;
mod footer;
mod glossary;
mod ids;
mod leavers;
mod memory;
mod naming;
mod people;
mod person;
mod rows;
mod settings;
mod source;
mod statuses;
mod vocabulary;

pub use glossary::{Glossary, glossaries};
pub use roster_table::dates::DateFormat;
pub use roster_table::{Encoding, Row, Table, TableError, TableSettings};
pub use settings::{ColumnMapping, DepartmentSeparator, FileOption, FileSettings, StatusMapping};
pub use source::FileSource;
