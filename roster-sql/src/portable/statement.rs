//! What a driver is given to run.

use super::value::Value;

/// SQL, and the values for its placeholders. Nobody else's text is ever a part of the SQL.
#[derive(Clone, Debug)]
pub struct Statement {
    /// In the database's own [`Syntax`].
    pub sql: String,
    /// In the order of their placeholders.
    pub values: Vec<Value>,
}

/// How a database spells names and placeholders.
#[derive(Clone, Copy, Debug)]
pub struct Syntax {
    /// What stands on both sides of a name.
    pub quote: char,
    /// Whether a placeholder is `$1` rather than `?`.
    pub numbers_values: bool,
}

impl Statement {
    /// SQL that has no values.
    pub fn raw(sql: impl Into<String>) -> Self {
        Self { sql: sql.into(), values: Vec::new() }
    }

    /// About how many bytes it takes to send the values.
    pub(crate) fn size(&self) -> usize {
        self.values.iter().map(|value| value.bytes().map_or(0, <[u8]>::len) + 12).sum()
    }

    /// Those of roster's tables that it names.
    pub(crate) fn tables(&self, syntax: Syntax) -> impl Iterator<Item = &str> {
        self.sql.split(syntax.quote).skip(1).step_by(2).filter(|name| name.starts_with("roster_"))
    }
}
