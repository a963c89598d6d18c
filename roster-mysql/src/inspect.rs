//! Asking the server what it holds, and judging the tables that another job made.

use roster_sql::{Catalogue, Fact, Flaw};

/// The catalogue's columns have several collations, which could not share a `UNION` unconverted.
pub(crate) const CATALOGUE: &str = "
    SELECT 'column' AS topic, CONVERT(table_name USING utf8mb4) AS table_name,
      CONVERT(column_name USING utf8mb4) AS name, CONVERT(collation_name USING utf8mb4) AS detail
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND (table_name LIKE 'roster%' OR table_name LIKE '%diesel%')
    UNION ALL
    SELECT 'unique', CONVERT(table_name USING utf8mb4), CONVERT(index_name USING utf8mb4),
      CONVERT(GROUP_CONCAT(column_name, COALESCE(CONCAT('(', sub_part, ')'), '')) USING utf8mb4)
    FROM information_schema.statistics
    WHERE table_schema = DATABASE() AND table_name LIKE 'roster%' AND non_unique = 0
    GROUP BY table_name, index_name
    UNION ALL
    SELECT 'engine', CONVERT(table_name USING utf8mb4), CONVERT(engine USING utf8mb4), NULL
    FROM information_schema.tables
    WHERE table_schema = DATABASE() AND table_name LIKE 'roster%' AND engine <> 'InnoDB'";

/// The core decides which keys are equal as this collation does.
const COLLATION: &str = "utf8mb4_unicode_ci";

/// All-or-nothing needs transactions, readers' joins need unique keys, and those need roster's collation.
pub(crate) fn flaws(catalogue: &Catalogue) -> Vec<Flaw> {
    let flaw =
        |fact: &Fact, problem, is_bearable| Flaw { table: fact.table_name.clone(), problem, is_bearable };
    let mut flaws = Vec::new();
    for fact @ Fact { table_name: table, .. } in catalogue.about_adoptable("engine") {
        flaws.push(flaw(
            fact,
            format!("it has no transactions; run ALTER TABLE {table} ENGINE=InnoDB"),
            false,
        ));
    }
    // Each server lists them in an order of its own, and only a table's first flaw is told.
    let mut columns = Vec::from_iter(catalogue.about_adoptable("column"));
    columns.sort_unstable_by_key(|fact| (&fact.table_name, &fact.name));
    for fact @ Fact { table_name: table, name, detail, .. } in columns {
        let is_key = Catalogue::is_join_key(table, name);
        if is_key && !is_unique(catalogue, fact) {
            let problem = format!("{name} is not unique; run ALTER TABLE {table} ADD UNIQUE KEY ({name})");
            flaws.push(flaw(fact, problem, false));
        }
        let needed = if is_key { COLLATION } else { "utf8mb4" };
        if let Some(collation) = detail.as_ref().filter(|collation| !collation.starts_with(needed))
            && !flaws.iter().any(|flaw| flaw.is_bearable && flaw.table == *table)
        {
            let problem = format!(
                "{name} has the collation {collation}; run ALTER TABLE {table} CONVERT TO CHARACTER SET utf8mb4 \
                 COLLATE {COLLATION}"
            );
            flaws.push(flaw(fact, problem, true));
        }
    }
    flaws
}

fn is_unique(catalogue: &Catalogue, column: &Fact) -> bool {
    let keys = catalogue.about_adoptable("unique").filter(|key| key.table_name == column.table_name);
    // A key on the start of a column keeps the whole unique too.
    keys.filter_map(|key| key.detail.as_deref()).any(|key| {
        !key.contains(',') && key.split('(').next().is_some_and(|own| own.eq_ignore_ascii_case(&column.name))
    })
}
