//! `show`, `reports`, `members`, `tree`, `history` and `reconcile`.

use roster_testkit::Database;
use serde_json::json;

use crate::product::{FAILED, NEXT_WEEK, Product};

fn company() -> Product {
    let roster = Product::with_fixtures(Database::sqlite());
    roster.fix_clock();
    roster
}

#[test]
fn show_gives_the_group_and_the_chain_of_managers() {
    let roster = company();
    insta::assert_snapshot!(roster.ok(&["show", "黄俊杰"]), @r"
    黄俊杰 / Jason Huang
      E-mail        jason.huang@example.com
      GitHub        jjhuang-kv
      Group         Engineering/Database/Query
      Reports       0 direct, 0 in all
      Employee no.  E0012
      Joined        2023-07-03
      Last seen     2026-01-05 19:00 UTC
      Ids           12 in the roster, u1012 in the source

    Attributes (3)
      employment_type  Full-time
      location         Beijing
      title            Engineer

    Managers, from the direct one up (4)
      Elena Marchetti      elena.marchetti@example.com  Engineering/Database/Query
      陈思远 / Simon Chen  simon.chen@example.com       Engineering/Database
      Tomás Ferreira       tomas.ferreira@example.com   Engineering
      林若晴 / Rachel Lin  rachel.lin@example.com       Executive
    ");
    assert!(roster.ok(&["show", "u1043"]).starts_with("Alex Moreau (left)\n"));
    let shown = roster.json(&["show", "jason.huang"]);
    assert_eq!(
        (&shown["group"], &shown["managers"][3]["id"]),
        (&json!("Engineering/Database/Query"), &json!(1))
    );
}

#[test]
fn lists_line_up_with_chinese_names() {
    let roster = company();
    insta::assert_snapshot!(roster.ok(&["members", "product/design"]), @r"
    Name                 E-mail                        GitHub           Manager           Group
    Freya Ashdown        freya.ashdown@example.com     fashdown-docs    Maya Castellanos  Product/Design
    Maya Castellanos     maya.castellanos@example.com  mcastellanos-ux  Priya Raman       Product/Design
    冯语嫣 / Yuyan Feng  yuyan.feng@example.com        -                Maya Castellanos  Product/Design

    3 people in Product/Design
    ");
    insta::assert_snapshot!(roster.ok(&["reports", "@priya-raman-pm", "--direct"]), @r"
    Name                 E-mail                        GitHub           Manager      Group
    Maya Castellanos     maya.castellanos@example.com  mcastellanos-ux  Priya Raman  Product/Design
    Oliver Brandt        oliver.brandt@example.com     obrandt-pm       Priya Raman  Product/Product Management
    唐可欣 / Chloe Tang  chloe.tang@example.com        chloetang-pm     Priya Raman  Product/Product Management

    3 people directly under Priya Raman
    ");
    assert_eq!(roster.ok(&["reports", "freya.ashdown"]), "0 people under Freya Ashdown\n");
}

#[test]
fn a_list_in_json_is_keyed_by_the_tables_columns() {
    let roster = company();
    let columns = roster
        .db
        .query("SELECT name FROM pragma_table_info('roster_employees') UNION SELECT 'leaving' ORDER BY name");
    for (list, length) in
        [(roster.json(&["reports", "priya.raman"]), 5), (roster.json(&["members", "Product"]), 6)]
    {
        assert_eq!(list.as_array().unwrap().len(), length);
        assert_eq!(Vec::from_iter(list[0].as_object().unwrap().keys().cloned()), columns);
    }
}

#[test]
fn tree_gives_headcounts() {
    insta::assert_snapshot!(Product::synced().ok(&["tree"]), @r"
    Group        People  Direct  Head
    Engineering       4       1  Bo
      Platform        3       1  Cy
        Storage       2       2
    Sales             1       1  Fay

    5 people in 4 groups, and 1 in none
    ");
    let roster = company();
    insta::assert_snapshot!(roster.ok(&["tree", "Engineering", "--depth", "2"]), @r"
    Group        People  Direct
    Engineering      28       1
      Cloud          11       1
      Database       14       1
      Security        2       2

    28 people in 8 groups
    ");
    assert_eq!(roster.json(&["tree", "Sales"])[0]["headcount"], 5);
}

#[test]
fn several_matches_are_listed_and_never_picked_from() {
    let roster = Product::synced();
    roster.lark.change(|tenant| {
        tenant.company.hire("on_other", "od-sales").name = "Di".into();
        tenant.company.open("od-tools", "od-sales").name = "Platform".into();
    });
    roster.ok(&["sync"]);
    insta::assert_snapshot!(roster.run(&["show", "di"], FAILED).says("more than one person").stdout, @r"
    id:4  Di          di@example.com     Engineering/Platform/Storage
    id:7  Di / Other  other@example.com  Sales
    ");
    insta::assert_snapshot!(roster.run(&["members", "Platform"], FAILED).says("more than one group").stdout, @r"
    id:2  Engineering/Platform
    id:5  Sales/Platform
    ");
    assert_eq!(
        roster.run(&["history", "di", "--json"], FAILED).json()["ambiguous"].as_array().unwrap().len(),
        2
    );
    assert_eq!(roster.json(&["show", "id:7"])["lark_id"], "on_other");
    roster.run(&["reports", "nobody"], FAILED).says("no person matches");
}

#[test]
fn history_gives_changes_and_events() {
    let roster = company();
    insta::assert_snapshot!(roster.ok(&["history", "Alex Moreau"]), @r"
    Alex Moreau (left)  -

    Changes, in UTC (6)
      2026-01-05 19:00  file    first listed      active
      2026-01-05 19:00  file    status            active -> terminated
      2026-01-05 19:00  file    raw_status        Active -> Terminated
      2026-01-05 19:00  file    termination_date  (none) -> 2026-01-09
      2026-01-05 19:00  roster  joined            Support
      2026-01-05 19:00  roster  left              Support
    ");
    assert_eq!(
        roster.json(&["history", "jason.huang"])["history"].as_array().unwrap().last().unwrap()["event_type"],
        "group_change"
    );
}

#[test]
fn reconcile_lists_only_those_who_disagree() {
    let roster = Product::synced();
    assert!(roster.ok(&["reconcile"]).starts_with("There is no other source"));
    roster.write(
        "hr.csv",
        "id,name,email,github,employee_no,status\n\
         1,Ada,ADA@example.com,,E-ada,Active\n2,Bo,,bo-gh,E-bo,Active\n3,Cy,cy@example.com,cy-new,77,Active\n\
         4,Di,di@example.com,,,Terminated\n5,Ed,ed@example.com,,,Active\n6,高飞,fei@example.com,,,Active\n",
    );
    roster.ok(&["sync", "hr.csv", "--name", "hr", "--people-only"]);
    insta::assert_snapshot!(roster.ok(&["reconcile"]), @r"
    The roster and hr agree on 3 people, with 5 disagreements.

    Active in the roster, but terminated in hr (1)
      Di  di@example.com  active in the roster, terminated in hr

    Employed in hr, but missing from the roster (1)
      高飞  fei@example.com

    Active in the roster, but unknown to hr (1)
      Fay  fay@example.com

    GitHub logins that differ (1)
      Cy  cy@example.com  cy-gh in the roster, cy-new in hr

    Employee numbers that differ (1)
      Cy  cy@example.com  E-cy in the roster, 77 in hr
    ");
    assert_eq!(roster.json(&["reconcile"])[0]["disagreements"][0]["kind"], "terminated_in_source");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let roster = company();
    let commands: [&[&str]; 13] = [
        &["sync", NEXT_WEEK],
        &["status"],
        &["check"],
        &["migrate", "--print"],
        &["show", "u1001"],
        &["reports", "u1001", "--json"],
        &["members", "Engineering"],
        &["tree"],
        &["history", "u1001"],
        &["reconcile"],
        &["weekly-summary"],
        &["completions", "zsh"],
        &["resolve", NEXT_WEEK, "--column", "email"],
    ];
    for args in commands {
        let (_, closed) = std::io::pipe().map(|(reader, writer)| (drop(reader), writer)).unwrap();
        assert_eq!(
            roster.finish(roster.command(args).stdout(closed).spawn().unwrap(), 0).stderr,
            "",
            "{args:?}"
        );
    }
}
