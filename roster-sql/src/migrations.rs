//! The list of migrations, and their SQL for an administrator to run.

use crate::Dialect;
use crate::table::{Column, Table};

/// Where diesel records the migrations of every application in the database.
pub(crate) static APPLIED: Table<String> = Table {
    name: "__diesel_schema_migrations",
    key: &["version"],
    unique: &[],
    columns: &[Column::whole("version")],
};

/// Pairs each named directory in the calling crate's `migrations` with its SQL.
///
/// `embed_migrations!` reads the same files, but does not give their SQL back.
#[macro_export]
macro_rules! scripts {
    ($($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/migrations/", $name, "/up.sql")))),+]
    };
}

impl Dialect {
    /// Joins the migrations into a script that also records them as applied.
    pub fn migration_sql(&self) -> String {
        let (dialect, table, (insert, unless)) = (self.name, APPLIED.name, self.insert_if_new);
        let mut script = format!(
            "-- Roster's tables for {dialect}. Running this again, or on tables that exist, loses nothing.\n\n\
             CREATE TABLE IF NOT EXISTS {table} (\n  \
               version VARCHAR(50) PRIMARY KEY NOT NULL,\n  \
               run_on TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP\n\
             );\n"
        );
        for ((_, sql), version) in self.migrations.iter().zip(self.versions()) {
            script += &format!("\n{sql}\n{insert} INTO {table} (version) VALUES ('{version}'){unless};\n");
        }
        script
    }

    /// What diesel records for each migration. The `roster` prefix keeps these apart from the versions of
    /// other applications that share the database.
    pub(crate) fn versions(&self) -> impl Iterator<Item = &'static str> {
        self.migrations.iter().map(|&(name, _)| name.split_once('_').map_or(name, |(version, _)| version))
    }
}
