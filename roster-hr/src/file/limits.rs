//! How much is read. `docs/files.md` states the same figures.

/// The size of a file of people, and of any workbook.
pub(super) const FILE_BYTES: u64 = 1 << 30;
/// The rows of a file of people.
pub(super) const ROWS: usize = 5_000_000;
/// The size of one row, and so of one cell.
pub(super) const ROW_BYTES: usize = 1 << 20;
/// The cells of one row, which is Excel's own limit.
pub(super) const COLUMNS: usize = 16_384;
/// The rows among which the header is looked for.
pub(super) const TOP_ROWS: usize = 100;
/// The size of a workbook's parts once unpacked, and of the text in its sheet.
pub(super) const UNPACKED_BYTES: u64 = 2 << 30;
/// The rows of a sheet that hold something, times the columns that do.
pub(super) const SHEET_CELLS: usize = 100_000_000;
/// The levels of a department's path.
pub(super) const DEPARTMENT_LEVELS: usize = 32;
/// The characters of a department's path.
pub(super) const DEPARTMENT_CHARACTERS: usize = 2_000;
