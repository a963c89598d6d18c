//! Which tables exist, and whether roster can use them.

use diesel::QueryableByName;
use diesel::sql_types::Text;
use roster_core::StoreError;

use crate::schema::COLUMNS;

/// One column of one table, as the database's own catalogue lists it.
#[derive(Debug, QueryableByName)]
pub struct CatalogueRow {
    /// The table.
    #[diesel(sql_type = Text)]
    pub table_name: String,
    /// The column.
    #[diesel(sql_type = Text)]
    pub column_name: String,
}

/// The tables that this account can see.
#[derive(Debug)]
pub struct Catalogue(pub Vec<CatalogueRow>);

impl Catalogue {
    /// Whether `table` exists. It is an error if it does, but without a column that roster needs.
    pub fn has(&self, table: &str) -> Result<bool, StoreError> {
        let present = || self.0.iter().filter(|row| row.table_name == table).map(|row| &row.column_name);
        if present().next().is_none() {
            return Ok(false);
        }
        let needed = COLUMNS.iter().filter(|(name, _)| *name == table).flat_map(|(_, columns)| *columns);
        let missing: Vec<_> = needed
            .copied()
            .filter(|column| !present().any(|name| name.eq_ignore_ascii_case(column)))
            .collect();
        if missing.is_empty() {
            return Ok(true);
        }
        let problem = format!("it lacks {}; add what is missing with ALTER TABLE", missing.join(", "));
        Err(StoreError::WrongShape { table: table.to_owned(), problem })
    }

    /// Checks each of roster's tables that exists, since a migration adopts a table whatever its columns.
    pub fn check(&self) -> Result<(), StoreError> {
        COLUMNS.iter().try_for_each(|(table, _)| self.has(table).map(drop))
    }

    /// Whether the three tables that make up a roster are all there.
    pub fn has_roster(&self) -> Result<bool, StoreError> {
        COLUMNS[..3].iter().try_fold(true, |all, (table, _)| Ok(self.has(table)? && all))
    }

    /// Checks that no table has gone since its migration. Making it again unasked could reuse its ids.
    pub fn check_complete(&self) -> Result<(), StoreError> {
        for (table, _) in COLUMNS {
            if !self.has(table)? {
                let problem = "it was dropped, or is hidden from this account; restore it, grant it, or make it \
                    again with the SQL from `roster migrate --print`";
                return Err(StoreError::WrongShape {
                    table: (*table).to_owned(),
                    problem: problem.to_owned(),
                });
            }
        }
        Ok(())
    }
}
