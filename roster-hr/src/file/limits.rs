//! How much of a file of people is read, beyond the limits of any table. `docs/files.md` states the same figures.

/// The rows of a file of people.
pub(super) const ROWS: usize = 5_000_000;
/// The levels of a department's path.
pub(super) const DEPARTMENT_LEVELS: usize = 32;
/// The characters of a department's path.
pub(super) const DEPARTMENT_CHARACTERS: usize = 2_000;
