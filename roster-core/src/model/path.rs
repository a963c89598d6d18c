//! Materialised paths.

use std::fmt;

use serde::Serialize;

/// Row ids from the top of a hierarchy down, between slashes: `/1/7/42/`.
///
/// A path read from a store holds whatever the column held, so that [`check`](crate::check()) can find
/// damage.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct IdPath(String);

impl IdPath {
    /// The width of the path columns.
    pub(crate) const MAX_LENGTH: usize = 1024;

    /// The path that leads through `above` to `id`, or `None` if no column could hold it.
    pub(crate) fn join(above: Option<&Self>, id: impl Into<i64>) -> Option<Self> {
        let path = format!("{}{}/", above.map_or("/", Self::as_str), id.into());
        (path.len() <= Self::MAX_LENGTH).then_some(Self(path))
    }

    /// The path as it is stored.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<String> for IdPath {
    fn from(stored: String) -> Self {
        Self(stored)
    }
}

impl fmt::Display for IdPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
