//! The error of the adapters' settings that are parsed from text.

/// A setting that cannot work. The message says what would.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidSetting(pub String);
