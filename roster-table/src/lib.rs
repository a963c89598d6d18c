//! Reads tables as people save them: CSV with any usual separator, XLSX, or either inside gzip.
//!
//! Staff exports, bills and alias files all come through here, so that they are read alike. [`Table`] gives
//! rows as wide as the header. [`Rows`], beneath it, gives them as written and tells how the file was saved.
//! [`Grid`] holds them all in memory.
//!
//! This crate is internal to roster, and may change in any release. What `roster_hr::file` and
//! `roster_bills` re-export is stable.

pub mod dates;
mod delimited;
mod encoding;
mod error;
mod grid;
mod header;
mod input;
pub mod limits;
mod records;
mod row;
mod rows;
mod table;
pub mod text;
mod workbook;

pub use delimited::Text;
pub use encoding::Encoding;
pub use error::TableError;
pub use grid::Grid;
pub use input::{Unpacked, unpack};
pub use records::{Dialect, Records};
pub use row::Row;
pub use rows::{Body, Merged, Rows};
pub use table::{Table, TableSettings};
pub use workbook::Sheet;
