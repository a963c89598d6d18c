//! Which tables exist, and whether roster can use them.

use roster_core::StoreError;

use crate::Value;
use crate::records::{ADOPTABLE, LEDGER, OWN, Shape};

/// What the database says about the tables that this account can see.
#[derive(Debug, Default)]
pub struct Catalogue {
    facts: Vec<Fact>,
}

/// One thing about one table. [`Dialect::catalogue`](crate::Dialect::catalogue) has a column for each field, in order.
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

impl Fact {
    pub(crate) fn read(row: &[Value]) -> Option<Self> {
        let text = |place: usize| Some(row.get(place)?.text()?.to_owned());
        Some(Self { topic: text(0)?, table_name: text(1)?, name: text(2)?, detail: text(3) })
    }
}

impl Catalogue {
    pub(crate) fn add(&mut self, fact: Fact) {
        self.facts.push(fact);
    }

    /// The facts on `topic` about the tables that roster can adopt.
    pub fn about_adoptable<'a>(&'a self, topic: &'a str) -> impl Iterator<Item = &'a Fact> {
        let is_adoptable = |table: &str| ADOPTABLE.iter().any(|shape| shape.table == table);
        self.facts.iter().filter(move |fact| fact.topic == topic && is_adoptable(&fact.table_name))
    }

    /// Whether `column` is one that readers join on, and that has to be unique.
    pub fn is_join_key(table: &str, column: &str) -> bool {
        matches!(
            (table, column.to_ascii_lowercase().as_str()),
            ("roster_employees", "lark_id" | "email" | "github_id") | ("roster_groups", "lark_group_id")
        )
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

    pub(crate) fn has(&self, table: &str) -> bool {
        self.columns(table).next().is_some()
    }

    /// Checks that each table which is there has the columns that roster needs.
    pub(crate) fn check_columns(&self) -> Result<(), StoreError> {
        for Shape { table, columns, .. } in shapes().filter(|shape| self.has(shape.table)) {
            let is_lacking = |column: &&str| !self.columns(table).any(|own| own.eq_ignore_ascii_case(column));
            let lacking = Vec::from_iter(columns.iter().copied().filter(is_lacking));
            if !lacking.is_empty() {
                let problem =
                    format!("it lacks {}; add what is missing with ALTER TABLE", lacking.join(", "));
                return Err(StoreError::WrongShape { table: table.to_owned(), problem });
            }
        }
        Ok(())
    }

    /// Checks that no table has gone since its migration. Making it again unasked could reuse its ids.
    pub(crate) fn check_complete(&self) -> Result<(), StoreError> {
        let Some(Shape { table, .. }) = shapes().find(|shape| !self.has(shape.table)) else { return Ok(()) };
        let problem = "it was dropped, or is hidden from this account; restore it, GRANT SELECT, INSERT, UPDATE on \
            it, or make it again with the SQL from `roster migrate --print`";
        Err(StoreError::WrongShape { table: table.to_owned(), problem: problem.to_owned() })
    }

    fn columns<'a>(&'a self, table: &'a str) -> impl Iterator<Item = &'a str> {
        let columns =
            self.facts.iter().filter(move |fact| fact.topic == "column" && fact.table_name == table);
        columns.map(|fact| fact.name.as_str())
    }
}

/// Every table that a sync needs.
fn shapes() -> impl Iterator<Item = Shape> {
    ADOPTABLE.into_iter().chain(OWN).chain(LEDGER.iter().copied())
}
