//! The rules of the views `roster_owners` and `roster_handles`.

use roster_testkit::Database;

use crate::product::Product;

on_each_database!(the_view_cuts_claims_at_moves_and_aliases, a_shared_login_is_no_third_persons_handle);

/// Person 1 joins in 2020, is first seen in 2021 and moves in 2023. Person 2 never moves.
const SPANS: &str = "
    INSERT INTO roster_employee_spans
      (id, employee_id, is_active, group_id, manager_id, joined_at, is_first, began_at, ended_at, is_inferred)
    VALUES (1, 1, 1, 10, 2, @2021, 1, @2021, @2023, 0),
           (2, 1, 1, 99, 2, @2020, 0, @2023, @2023, 0),
           (3, 1, 1, 11, NULL, @2020, 0, @2023, @open, 0),
           (4, 2, 1, 20, NULL, @1000, 1, @2021, @open, 0);
    INSERT INTO roster_handle_spans
      (id, handle, kind, standing, employee_id, reaches_back, began_at, ended_at, is_inferred)
    VALUES (1, 'ada', 'github', 'held', 1, 1, @2021, @2024, 0),
           (2, 'ada', 'github', 'former', 1, 0, @2024, @2025, 0),
           (3, 'ada', 'github', 'ambiguous', NULL, 0, @2025, @open, 0),
           (4, 'bo', 'local_part', 'held', 2, 1, @2021, @open, 0),
           (5, '', 'email', 'held', 2, 0, @2021, @open, 0);
    INSERT INTO roster_aliases (id, handle, target, employee_id, group_id, began_at, ended_at, is_inferred)
    VALUES (1, 'bo', 'unset', NULL, NULL, @1000, @2022, 0),
           (2, 'bo', 'person', 1, NULL, @2022, @2024, 0),
           (3, 'bo', 'nobody', NULL, NULL, @2024, @2025, 0),
           (4, 'bo', 'unset', NULL, NULL, @2025, @open, 0),
           (5, 'ci', 'group', NULL, 30, @1000, @open, 0)";

fn the_view_cuts_claims_at_moves_and_aliases(db: Database) {
    let roster = Product::new(db);
    roster.ok(&["migrate"]);
    let spans = SPANS.replace("@open", "'9999-12-31 00:00:00'");
    let year = |spans: String, year| spans.replace(&format!("@{year}"), &format!("'{year}-01-01 00:00:00'"));
    roster.db.execute(&(2020..=2025).chain([1000]).fold(spans, year));

    let rows = roster.db.query("SELECT * FROM roster_owners ORDER BY handle, began_at");
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| row.replace("-01-01 00:00:00", ""))),
        [
            "ada | later | 1 | 10 | 2 | 2020 | 2021",
            "ada | github | 1 | 10 | 2 | 2021 | 2023",
            "ada | github | 1 | 11 | NULL | 2023 | 2024",
            "ada | former | 1 | 11 | NULL | 2024 | 2025",
            "bo | later | 2 | 20 | NULL | 1000 | 2021",
            "bo | local_part | 2 | 20 | NULL | 2021 | 2022",
            "bo | alias | 1 | 10 | 2 | 2022 | 2023",
            "bo | alias | 1 | 11 | NULL | 2023 | 2024",
            "bo | local_part | 2 | 20 | NULL | 2025 | 9999-12-31 00:00:00",
            "ci | alias | NULL | 30 | NULL | 1000 | 9999-12-31 00:00:00",
        ]
    );
}

fn a_shared_login_is_no_third_persons_handle(db: Database) {
    let roster = Product::new(db);
    let holders = |logins: [&str; 2]| {
        let [ada, bo] = logins;
        let rows = format!("1,Ada,ada@example.com,{ada}\n2,Bo,bo@example.com,{bo}\n3,Sam,sam@example.com,\n");
        roster.write("staff.csv", format!("id,name,email,github\n{rows}"));
        roster.ok(&["sync", "staff.csv", "--force"]);
        roster.db.query("SELECT kind, employee_id FROM roster_handles WHERE handle = 'sam'")
    };
    assert_eq!(holders(["ada-gh", "bo-gh"]), ["local_part | 3"]);
    assert_eq!(holders(["sam", "sam"]), [""; 0]);
    assert_eq!(holders(["sam", "bo-gh"]), ["github | 1"]);
}
