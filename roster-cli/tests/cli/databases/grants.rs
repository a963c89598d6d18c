//! Accounts that may read only some of the tables.

use roster_testkit::Database;

use crate::product::{FAILED, Product};

on_each_server!(a_reader_of_the_three_tables_is_told_the_grant_that_it_lacks);

fn a_reader_of_the_three_tables_is_told_the_grant_that_it_lacks(db: Database) {
    let roster = Product::new(db);
    roster.ok(&["sync"]);
    roster.write("bill.csv", "owner\ndi@example.com\nnobody\n");
    let url = roster.db.reader(&["roster_employees", "roster_groups", "roster_employee_change_events"]);
    for question in [&["resolve", "bill.csv", "--column", "owner"][..], &["history", "di"]] {
        roster.run(&[question, &["--db", &url]].concat(), FAILED).says("GRANT SELECT");
    }
}
