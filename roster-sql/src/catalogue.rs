//! Which tables exist, and whether roster can use them.

use roster_core::StoreError;

use crate::migrations::APPLIED;
use crate::query::Query;
use crate::table::{Shape, Table, columns};
use crate::tables::{self, EMPLOYEES, EVENTS, GROUPS};
use crate::{Dialect, Statement};

/// What the database says about the tables that this account can see.
#[derive(Debug, Default)]
pub struct Catalogue {
    facts: Vec<Fact>,
    /// The migrations that have been applied, by any application.
    pub(crate) versions: Vec<String>,
}

/// One thing about one table. [`Dialect::catalogue`] has a column for each field.
#[derive(Debug, Default)]
pub struct Fact {
    /// `column`, `unique` for a unique key, or a word of the store's own.
    pub topic: String,
    /// The table.
    pub table_name: String,
    /// The name of the column or the key.
    pub name: String,
    /// A column's collation, or a key's columns with commas between them.
    pub detail: Option<String>,
}

/// Something that a table which another job made gets wrong.
#[derive(Debug)]
pub struct Flaw {
    /// The table.
    pub table: String,
    /// What is wrong, and how to mend it.
    pub problem: String,
    /// Whether it only keeps a table from being adopted. An earlier release may have synced such a table,
    /// and that has to go on.
    pub is_bearable: bool,
}

static FACTS: Table<Fact> = Table {
    name: "the list of tables",
    key: &["table_name"],
    unique: &[],
    columns: columns! { table_name, topic, name, detail },
};

impl Catalogue {
    pub(crate) fn query(dialect: &Dialect) -> Query<Self> {
        let source = Statement::new(format!("FROM ({}) AS facts", dialect.catalogue), []);
        Query::<Self>::new().and_from(&FACTS, source, |catalogue, _, fact| catalogue.facts.push(fact))
    }

    pub(crate) fn query_with_versions(dialect: &Dialect) -> Query<Self> {
        Self::query(dialect).and(&APPLIED, "", [], |catalogue, _, version| catalogue.versions.push(version))
    }

    /// The facts on `topic` about the tables that roster can adopt.
    pub fn about_adoptable<'a>(&'a self, topic: &'a str) -> impl Iterator<Item = &'a Fact> {
        let is_adoptable = |table: &str| [EMPLOYEES.name, GROUPS.name, EVENTS.name].contains(&table);
        self.facts.iter().filter(move |fact| fact.topic == topic && is_adoptable(&fact.table_name))
    }

    /// Whether `column` is one that readers join on, and that has to be unique.
    pub fn is_join_key(table: &str, column: &str) -> bool {
        let keys = [(EMPLOYEES.name, EMPLOYEES.unique), (GROUPS.name, GROUPS.unique)];
        keys.iter()
            .any(|(own, keys)| *own == table && keys.iter().any(|key| key.eq_ignore_ascii_case(column)))
    }

    /// The unique keys that a correct roster could break.
    pub(crate) fn extra_keys(&self) -> impl Iterator<Item = Flaw> {
        self.about_adoptable("unique").filter_map(|Fact { table_name: table, name, detail, .. }| {
            let columns = detail.as_deref().unwrap_or("an expression");
            let is_unique =
                |column: &str| column.eq_ignore_ascii_case("id") || Self::is_join_key(table, column);
            (!columns.split(',').any(is_unique)).then(|| Flaw {
                table: table.clone(),
                problem: format!(
                    "its unique key {name} on {columns} can refuse a correct row; drop that key"
                ),
                is_bearable: true,
            })
        })
    }

    /// Which of these tables are not there. It is an error if one is, but without a column that roster needs.
    pub(crate) fn missing<'a>(
        &self,
        shapes: impl IntoIterator<Item = &'a Shape>,
    ) -> Result<Vec<&'static str>, StoreError> {
        let mut missing = Vec::new();
        for Shape { table, columns } in shapes.into_iter().filter(|shape| shape.table != FACTS.name) {
            let present =
                || self.facts.iter().filter(|fact| fact.topic == "column" && fact.table_name == *table);
            let is_lacking = |column: &&str| !present().any(|fact| fact.name.eq_ignore_ascii_case(column));
            let lacking: Vec<_> = columns.iter().map(|(name, _)| *name).filter(is_lacking).collect();
            if present().next().is_none() {
                missing.push(*table);
            } else if !lacking.is_empty() {
                let problem =
                    format!("it lacks {}; add what is missing with ALTER TABLE", lacking.join(", "));
                return Err(StoreError::WrongShape { table: (*table).to_owned(), problem });
            }
        }
        Ok(missing)
    }

    /// Checks that no table has gone since its migration. Making it again unasked could reuse its ids.
    pub(crate) fn check_complete(&self) -> Result<(), StoreError> {
        let Some(table) = self.missing(&tables::all())?.into_iter().next() else { return Ok(()) };
        let problem = "it was dropped, or is hidden from this account; restore it, grant it, or make it again \
            with the SQL from `roster migrate --print`";
        Err(StoreError::WrongShape { table: table.to_owned(), problem: problem.to_owned() })
    }
}
