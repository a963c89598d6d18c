//! The SQL that differs between databases.

use crate::portable::Syntax;
use crate::records::Shape;

/// Where the migrations of every application in the database are recorded, in diesel's way.
pub(crate) const MIGRATIONS: &str = "__diesel_schema_migrations";

/// What diesel cannot say in the same words to every database.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    /// The databases that speak it.
    pub name: &'static str,
    /// How it spells names and placeholders.
    pub syntax: Syntax,
    /// How many values one statement should carry at most.
    pub values_per_statement: usize,
    /// A query for the [`Fact`](crate::Fact)s about the tables that this account can see.
    pub catalogue: &'static str,
    /// What goes before `INTO` and after the values, to insert a row unless it is there already.
    pub insert_if_new: (&'static str, &'static str),
    /// What follows the values of an insert, to set columns of the row that has its key.
    pub on_conflict: fn(key: &str) -> String,
    /// How to name the value that such an insert has for a column.
    pub inserted: fn(column: &str) -> String,
    /// The name of each migration's directory, and its SQL.
    pub migrations: &'static [(&'static str, &'static str)],
}

/// Pairs each directory in the calling crate's `migrations` with its SQL.
#[macro_export]
macro_rules! migrations {
    () => {
        $crate::migrations!("roster0001_roster", "roster0002_people", "roster0003_handles", "roster0004_ledger", "roster0005_shared_handles", "roster0006_books")
    };
    ($($name:literal),+) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/migrations/", $name, "/up.sql")))),+]
    };
}

impl Dialect {
    /// Joins the migrations into a script that also records them as applied.
    pub fn migration_sql(&self) -> String {
        let heading = format!(
            "-- Roster's tables for {}. Running this again, or on tables that exist, loses nothing.\n\n",
            self.name
        );
        heading + &Self::table_of_migrations() + &self.script(&Vec::from_iter(self.versions()))
    }

    pub(crate) fn table_of_migrations() -> String {
        format!(
            "CREATE TABLE IF NOT EXISTS {MIGRATIONS} (\n  \
               version VARCHAR(50) PRIMARY KEY NOT NULL,\n  \
               run_on TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP\n\
             );\n"
        )
    }

    /// Applies and records the migrations that have these `versions`.
    pub(crate) fn script(&self, versions: &[&str]) -> String {
        let (insert, unless) = self.insert_if_new;
        let wanted = self.migrations.iter().zip(self.versions()).filter(|(_, own)| versions.contains(own));
        let scripts = wanted.map(|((_, sql), version)| {
            format!("\n{sql}\n{insert} INTO {MIGRATIONS} (version) VALUES ('{version}'){unless};\n")
        });
        Vec::from_iter(scripts).concat()
    }

    /// What is recorded for each migration. The `roster` prefix keeps these apart from the versions of other
    /// applications that share the database.
    pub(crate) fn versions(&self) -> impl Iterator<Item = &'static str> {
        self.migrations.iter().map(|&(name, _)| name.split_once('_').map_or(name, |(version, _)| version))
    }

    /// What makes an insert overwrite the rows that have its primary keys.
    pub(crate) fn overwriting(&self, Shape { columns, key, .. }: Shape) -> String {
        let others = columns.iter().filter(|column| !key.contains(column));
        let assignments =
            Vec::from_iter(others.map(|column| format!("{column} = {}", (self.inserted)(column))));
        format!(" {} {}", (self.on_conflict)(&key.join(", ")), assignments.join(", "))
    }
}
