//! How far a source has come.

/// How far a fetch has come, as a source tells whoever draws a bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// What is being counted, in the plural, such as `departments`.
    pub unit: &'static str,
    /// How many have been read.
    pub done: usize,
    /// How many there are, if the source can tell. It may grow while they are read.
    pub total: Option<usize>,
}
