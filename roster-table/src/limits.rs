//! How much is read. `docs/files.md` states the same figures.

/// The size of a file of people, and of any workbook.
pub const FILE_BYTES: u64 = 1 << 30;
/// The size of one row, and so of one cell.
pub const ROW_BYTES: usize = 1 << 20;
/// The cells of one row, which is Excel's own limit.
pub const COLUMNS: usize = 16_384;
/// The rows among which the header is looked for.
pub const TOP_ROWS: usize = 100;
/// The size of a workbook's parts once unpacked, and of the text in its sheet.
pub const UNPACKED_BYTES: u64 = 2 << 30;
/// The rows of a sheet that hold something, times the columns that do.
pub const SHEET_CELLS: usize = 100_000_000;
