//! The manual's SQL, run as it is printed there.

use roster_core::{EmployeeId, GroupId, Reader, Roster};
use roster_testkit::Database;

use crate::databases::{runtime, store_at};
use crate::product::Product;

on_each_database!(every_recipe_gives_the_right_answer);

fn every_recipe_gives_the_right_answer(db: Database) {
    let product = Product::replayed(db);
    let db = &product.db;
    let collation =
        if db.url().starts_with("mysql") { "CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci" } else { "" };
    let time = if db.url().starts_with("postgres") { "TIMESTAMP" } else { "DATETIME" };
    db.execute(&format!(
        "CREATE TABLE costs (owner VARCHAR(255) {collation}, amount INT, charged_at {time});
         INSERT INTO costs VALUES ('Jason.Huang', 100, '2026-03-02 00:00:00'), ('jason.huang', 4, '2026-03-16 00:00:00'),
           ('zihan.wang_at_example.com', 200, '2026-02-01 00:00:00'), ('alex@example.com', 8, '2026-03-15 23:59:59'),
           ('mateo.quiroga@example.com', 40, '2026-03-20 00:00:00'), ('tferreira-dev', 1, '2026-03-20 00:00:00'),
           ('nobody', 2, '2026-03-20 00:00:00')"
    ));
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/recipes.md")).unwrap();
    let queries = page.split("```sql").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let answers: Vec<_> = queries.map(|sql| db.query(sql)).collect();
    let [owner, dated, costs, on_a_date, by_month, locations, chain, reports, team, members, subgroups] =
        &answers[..]
    else {
        panic!("a recipe has no expected answer");
    };

    assert_eq!(owner, &["Tomás Ferreira | tomas.ferreira@example.com | 1 | github"]);
    assert_eq!(
        dated,
        &["Storage | 300", "Reliability | 40", "Support | 8", "Query | 4", "NULL | 2", "Engineering | 1"]
    );
    assert_eq!(costs, &["Database | 312", "Cloud | 40", "NULL | 3"]);
    assert_eq!(
        (&on_a_date[..], &by_month[..]),
        (&["47".to_owned()][..], &["2026-03 | 3 | 1".to_owned()][..])
    );
    assert_eq!(locations[0], "Shanghai | 11");
    assert_eq!((chain.len(), &chain[0][..9], &chain[3][..15]), (4, "林若晴", "Elena Marchetti"));

    let (roster, manager, group) = (stored(db), EmployeeId(2), GroupId(2));
    assert!(reports.len() > 9 && members.len() > 9 && subgroups.len() > 1);
    assert_eq!(reports, &Vec::from_iter(roster.reports(manager).map(|row| row.id.to_string())));
    assert_eq!(team, &Vec::from_iter(roster.team(manager).map(|row| row.id.to_string())));
    assert_eq!(members, &Vec::from_iter(roster.members(group).map(|row| row.id.to_string())));
    assert_eq!(subgroups, &Vec::from_iter(roster.subgroups(group).map(|row| row.id.to_string())));
}

fn stored(db: &Database) -> Roster {
    runtime().block_on(store_at(&db.url()).roster()).unwrap()
}
