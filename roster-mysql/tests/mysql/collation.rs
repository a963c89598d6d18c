//! The core's join keys, held against the server's own collation.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use roster_core::JoinKey;
use roster_testkit::Database;

/// Checks that the server and the core sort `values` into the same classes.
fn assert_same_classes(values: &[String]) {
    let database = Database::mysql();
    database.execute(
        "CREATE TABLE t (n INT, v VARCHAR(32), UNIQUE KEY (v)) CHARSET=utf8mb4 COLLATE=utf8mb4_unicode_ci",
    );
    let numbered: Vec<_> = values.iter().enumerate().collect();
    for batch in numbered.chunks(5000) {
        let hex = |value: &str| value.bytes().map(|byte| format!("{byte:02x}")).collect::<String>();
        let rows: Vec<_> =
            batch.iter().map(|(n, value)| format!("({n}, _utf8mb4 x'{}')", hex(value))).collect();
        database.execute(&format!("INSERT IGNORE INTO t VALUES {}", rows.join(",")));
    }

    let mut first_of_class = HashMap::new();
    for (n, value) in numbered {
        first_of_class.entry(JoinKey::new(value)).or_insert(n);
    }
    let mut ours: Vec<_> = first_of_class.into_values().collect();
    ours.sort_unstable();
    let theirs: Vec<usize> =
        database.query("SELECT n FROM t ORDER BY n").iter().map(|n| n.parse().unwrap()).collect();

    assert!(ours.len() < values.len(), "the values have to include equal ones");
    let first_difference = ours.iter().zip(&theirs).find(|(a, b)| a != b).map(|(a, b)| &values[*a.min(b)]);
    assert_eq!((first_difference, ours.len()), (None, theirs.len()));
}

#[test]
#[ignore = "needs a MySQL server"]
fn a_unique_index_agrees_on_every_character() {
    let characters = ('\0'..='\u{FFFF}').chain(['😀', '🍣', '𠀀', '\u{10FFFF}']);
    assert_same_classes(&Vec::from_iter(characters.map(|character| format!("a{character}b"))));
}

#[test]
#[ignore = "needs a MySQL server"]
fn a_unique_index_agrees_on_expansions_and_trailing_spaces() {
    let strings = "[sSßfiﬁoeœéE1①½2/⁄かカは张㈱()株 \t\u{a0}\u{3000}\u{200b}\u{301}\u{ad}😀𠮷]{0,4}";
    let mut runner = TestRunner::deterministic();
    assert_same_classes(&Vec::from_iter(
        (0..30_000).map(|_| strings.new_tree(&mut runner).unwrap().current()),
    ));
}
