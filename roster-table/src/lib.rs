//! Reads tables as people save them: CSV with any usual separator, XLSX, or either inside gzip.
//!
//! Staff exports, bills, budgets and alias files all come through here, so that they are read alike. A [`Table`]
//! streams its rows, one by one or in [`Block`]s for other threads. A [`Grid`] holds them all in memory.
//!
//! This crate is internal to roster, and may change in any release. What `roster_hr::file` and
//! `roster_bills` re-export is stable.

mod block;
pub mod dates;
mod delimited;
mod encoding;
mod error;
mod grid;
mod header;
mod input;
pub mod limits;
mod row;
mod table;
pub mod text;
mod workbook;

pub use block::{Block, BlockRows, RowRef};
pub use encoding::Encoding;
pub use error::TableError;
pub use grid::Grid;
pub use input::{Unpacked, read_file, unpack};
pub use row::{Row, Width};
pub use table::{Table, TableSettings};
pub use workbook::Merged;
