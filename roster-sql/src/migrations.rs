//! Migrations as text, for an administrator to run.

/// Where diesel records the migrations of every application in the database.
pub const MIGRATIONS_TABLE: &str = "__diesel_schema_migrations";

/// Pairs each directory in the calling crate's `migrations` with its SQL.
#[macro_export]
macro_rules! scripts {
    ($($name:literal),+) => {
        [$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/migrations/", $name, "/up.sql")))),+]
    };
}

/// Joins migrations, each a directory's name and its SQL, into a script that also records them as applied.
///
/// `insert` is the dialect's way to insert a row unless it is there already.
pub fn migration_script(dialect: &str, insert: &str, migrations: &[(&str, &str)]) -> String {
    let mut script = format!(
        "-- Roster's tables for {dialect}. Running this again, or on tables that exist, loses nothing.\n\n\
         CREATE TABLE IF NOT EXISTS {MIGRATIONS_TABLE} (\n  \
           version VARCHAR(50) PRIMARY KEY NOT NULL,\n  \
           run_on TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP\n\
         );\n"
    );
    for (name, sql) in migrations {
        let version = version_of(name);
        script += &format!("\n{sql}\n{insert} INTO {MIGRATIONS_TABLE} (version) VALUES ('{version}');\n");
    }
    script
}

/// The version that diesel records for a migration's directory. The `roster` prefix keeps it apart from
/// the versions of other applications that share the database.
pub fn version_of(name: &str) -> &str {
    name.split_once('_').map_or(name, |(version, _)| version)
}
