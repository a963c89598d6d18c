//! Tables that somebody else has made or changed.

use roster_testkit::Database;

use crate::product::{FAILED, Product};

on_each_database!(
    a_time_that_cannot_be_read_names_its_row,
    an_extra_unique_key_stops_an_adoption_but_not_a_roster_that_runs,
    a_table_that_is_not_there_is_never_read_as_empty,
);

fn a_time_that_cannot_be_read_names_its_row(db: Database) {
    let roster = Product::new(db);
    roster.ok(&["sync"]);
    let (first, time) = match roster.db.url().split(':').next().unwrap() {
        "sqlite" => ("", "last spring"),
        "mysql" => ("SET sql_mode = '';", "2024-00-00"),
        _ => ("", "infinity"),
    };
    roster.db.execute(&format!("{first} UPDATE roster_people SET valid_from = '{time}' WHERE name = 'Di'"));
    roster
        .run(&["sync"], FAILED)
        .says("roster_people: valid_from cannot be read")
        .says(r#"source_person_id = "on_di""#);
    roster.db.execute(&format!("UPDATE roster_employees SET join_time = '{time}' WHERE id = 3"));
    roster.run(&["tree"], FAILED).says("roster_employees: join_time cannot be read where id = 3");
}

/// The three tables that another job leaves.
fn adoptable(db: Database) -> Product {
    let roster = Product::new(db);
    let script = roster.ok(&["migrate", "--print"]);
    roster.db.execute(&script[script.find("-- The three").unwrap()..script.find("\nINSERT").unwrap()]);
    roster
}

fn an_extra_unique_key_stops_an_adoption_but_not_a_roster_that_runs(db: Database) {
    let roster = adoptable(db);
    roster.db.execute("CREATE UNIQUE INDEX harmless ON roster_employees (email, name)");
    roster.db.execute("CREATE UNIQUE INDEX one_number ON roster_employees (employee_no)");
    roster.run(&["sync"], FAILED).says("its unique key one_number on employee_no can refuse a correct row");
    assert_eq!(roster.db.tables().len(), 3);

    roster.db.execute(&roster.ok(&["migrate", "--print"]));
    roster.run(&["sync"], 0).says("one_number").hides("harmless");
}

fn a_table_that_is_not_there_is_never_read_as_empty(db: Database) {
    let roster = adoptable(db);
    roster.run(&["show", "di"], FAILED).says("run `roster migrate`");

    roster.ok(&["sync"]);
    roster.db.execute("DROP TABLE roster_overrides");
    roster.run(&["show", "di"], FAILED).says("lacks roster_overrides");
    roster.run(&["sync"], FAILED).says("roster_overrides").says("it was dropped");
}
