//! How much is read. `docs/files.md` states the same figures.

/// The size of one row, and so of one cell.
pub const ROW_BYTES: usize = 1 << 20;
/// The cells of one row, which is Excel's own limit.
pub(crate) const COLUMNS: usize = 16_384;
/// The rows among which the header is looked for.
pub(crate) const TOP_ROWS: usize = 100;

/// The size of a file that is held in memory, as every workbook is.
pub(crate) const FILE_BYTES: u64 = 1 << 30;
/// The rows of a table that is held in memory.
pub(crate) const ROWS: usize = 5_000_000;

/// The size of a workbook's parts once unpacked.
pub(crate) const UNPACKED_BYTES: u64 = 2 << 30;
/// The size of the texts that a workbook's cells share.
pub(crate) const SHARED_TEXT_BYTES: u64 = 128 << 20;
/// The XML of a part that only describes the workbook.
pub(crate) const XML_BYTES: u64 = 16 << 20;
/// The text in a sheet, which counts a shared or merged text every time that it is used.
pub(crate) const SHEET_BYTES: usize = 256 << 20;
/// The cells of a sheet that hold something.
pub(crate) const FILLED_CELLS: usize = 16_000_000;
/// The rows of a sheet that hold something, times the columns that do.
pub(crate) const SHEET_CELLS: usize = 100_000_000;

/// The XML that a part of this packed size may become. Real sheets shrink about tenfold.
pub(crate) fn xml_when_packed(size: u64) -> u64 {
    size.saturating_mul(64).max(64 << 20)
}

/// The text that a packed file of this size may become in memory. Real tables shrink about tenfold.
pub(crate) fn text_when_packed(size: usize) -> usize {
    size.saturating_mul(32).clamp(64 << 20, FILE_BYTES as usize)
}

/// The rows that it may become.
pub(crate) fn rows_when_packed(size: usize) -> usize {
    (size / 16).clamp(200_000, ROWS)
}
