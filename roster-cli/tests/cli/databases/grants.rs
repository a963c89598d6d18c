//! Accounts that may read only some of the tables.

use roster_core::StoreError;
use roster_core::ledger::Extent;
use roster_testkit::Database;

use super::{runtime, store_at};
use crate::product::Product;

on_each_server!(a_reader_of_the_three_tables_keeps_its_answers_and_is_told_what_it_lacks);

fn a_reader_of_the_three_tables_keeps_its_answers_and_is_told_what_it_lacks(db: Database) {
    let roster = Product::new(db);
    roster.ok(&["sync"]);
    roster.write("bill.csv", "owner\ndi@example.com\nnobody\n");
    let url = roster.db.reader(&["roster_employees", "roster_groups", "roster_employee_change_events"]);
    let questions: [&[&str]; 4] = [
        &["reports", "ada"],
        &["members", "od-sales"],
        &["tree"],
        &["resolve", "bill.csv", "--column", "owner"],
    ];
    for question in questions {
        assert_eq!(roster.ok(&[question, &["--db", &url]].concat()), roster.ok(question));
    }
    assert_eq!(roster.json(&["show", "di", "--db", &url])["email"], "di@example.com");
    roster.run(&["history", "di", "--db", &url], 0).says("may not read roster_people");

    let (store, runtime) = (store_at(&url), runtime());
    let ledger = store.ledger().unwrap();
    assert_eq!(runtime.block_on(ledger.events_after(0, 2)).unwrap().len(), 2);
    assert!(matches!(runtime.block_on(ledger.log()), Err(StoreError::NoLedger(_))));
    let error = runtime.block_on(ledger.spans(Extent::All)).unwrap_err();
    assert!(
        matches!(&error, StoreError::NoLedger(text) if text.contains("GRANT SELECT on roster_employee_spans")),
        "{error}"
    );
}
