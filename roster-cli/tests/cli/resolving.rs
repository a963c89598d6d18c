//! `resolve`, and the view that answers as it does.

use roster_testkit::Database;

use crate::product::{FAILED, Product};

on_each_database!(the_view_and_the_resolver_give_the_same_answers);

fn the_view_and_the_resolver_give_the_same_answers(db: Database) {
    let roster = Product::new(db);
    roster.ok(&["migrate"]);
    // Each level has a handle that a later one also has, and each that can be ambiguous is.
    roster.db.execute(
        "INSERT INTO roster_employees (lark_id, name, email, github_id, is_active) VALUES
           ('1', 'A', 'Ada@x.com', 'Bo', 1), ('2', 'B', 'bo@x.com', 'ada_at_x.com', 1),
           ('3', 'C', 'cy@x.com', 'cy', 0), ('4', 'D', 'di@x.com', NULL, 1), ('5', 'E', 'DI@y.com', 'bot[1]', 0),
           ('6', 'F', 'f@g_at_h', NULL, 1), ('7', 'G', 'f_at_g@h', 'f_at_g_at_h', 1),
           ('8', 'H', 'no-at-sign', '', 1), ('9', 'I', NULL, 'no-at-sign', 1), ('10', 'J', '伟@x.com', NULL, 1)",
    );
    let handles = roster.db.query("SELECT handle FROM roster_handles");
    assert_eq!(handles.len(), roster.db.query("SELECT DISTINCT handle FROM roster_handles").len());

    let others = ["ADA", "BO", "di", "f_at_g_at_h", "nobody", "A"].map(String::from);
    let labels = [&handles[..], &others].concat();
    let resolved = roster.feed(&["resolve"], &format!("owner\n{}\n", labels.join("\n")), 0).stdout;
    for (label, row) in labels.iter().zip(resolved.lines().skip(1)) {
        let cells: Vec<_> = row.split(',').collect();
        let expected = Vec::from_iter((!cells[2].is_empty()).then(|| format!("{} | {}", cells[1], cells[2])));
        let in_view = format!(
            "SELECT kind, employee_id FROM roster_handles WHERE handle = LOWER('{label}') AND kind <> ''"
        );
        assert_eq!(roster.db.query(&in_view), expected, "{label}");
    }
    assert_eq!((handles.len(), resolved.matches(",ambiguous,").count()), (22, 2));
}

#[test]
fn each_row_is_written_once_with_its_own_cells_unchanged() {
    let roster = Product::synced();
    roster.lark.change(|tenant| {
        tenant.company.hire("on_other", "od-sales").email = "di@partner.example".into();
        tenant.company.person("on_cy").name = "=HYPERLINK(\"x\")".into();
        tenant.company.department("od-engineering").name = "@Eng".into();
        tenant.company.people.remove("on_fay");
    });
    roster.db.let_pass(72);
    roster.ok(&["sync"]);
    roster.write("aliases.csv", "alias,owner\nci-bot,ada@example.com\n");
    let bill = "March\n\nItem;Owner\n=1+1; CY_at_example.com \n\"a;\"\"b\";@ed-gh\n3;ci-bot\n4;fay\n5;di\n6;\n7;x\n8;x\n";

    let printed = roster.feed(&["resolve", "--aliases", "aliases.csv"], bill, 0);
    insta::assert_snapshot!(printed.stdout, @r#"
    Item,Owner,roster_match,roster_id,roster_name,roster_email,roster_active,roster_group,roster_manager
    =1+1, CY_at_example.com ,email,3,"'=HYPERLINK(""x"")",cy@example.com,1,'@Eng/Platform,Bo
    "a;""b",@ed-gh,github,5,Ed,ed@example.com,1,'@Eng/Platform/Storage,"'=HYPERLINK(""x"")"
    3,ci-bot,alias,1,Ada,ada@example.com,1,,
    4,fay,local_part,6,Fay,fay@example.com,0,Sales,Ada
    5,di,ambiguous,,,,,,
    6,,none,,,,,,
    7,x,none,,,,,,
    8,x,none,,,,,,
    "#);
    insta::assert_snapshot!(printed.stderr, @r"
    Rows matched: 4 of 8 (50%); 1 alias, 1 ambiguous, 1 email, 1 github, 1 local_part, 3 none
    Commonest misses:
          2  x
          1  (blank)
          1  di       fits 2: di@example.com, di@partner.example
    ");
}

#[test]
fn aliases_need_no_header_but_each_needs_an_owner() {
    let roster = Product::synced();
    roster.write("bill.csv", "who\nbot\n");
    let resolve = ["resolve", "bill.csv", "--column", "Who", "--aliases", "aliases.csv"];
    for aliases in [
        "bot,bo-gh\n",
        "Owner;Alias\nbo-gh;bot\n",
        "Tag,E-mail\nbot,bo-gh\n",
        "owner,login\nbot,bo-gh\n",
        "owner,note,alias\nbo-gh,ada,bot\n",
    ] {
        roster.write("aliases.csv", aliases);
        assert!(roster.ok(&resolve).contains("bot,alias,2,Bo,"), "{aliases}");
    }
    roster.write("aliases.csv", "label,asked by,owner\nbot,ada,bo-gh\n");
    assert!(roster.run(&resolve, 0).says("not read: \"asked by\"").stdout.contains("bot,alias,2,Bo,"));
    roster.write("aliases.csv", "bot,bo-gh\n,bo-gh\n");
    roster.run(&resolve, FAILED).says("line 2 has no label");
    roster.write("aliases.csv", "bot,boo\n");
    roster.run(&resolve, FAILED).says("line 1 names \"boo\", who is not in the roster");
    for first in ["label,bo-gh", "growth,group:id:1", "deploy,id:2"] {
        roster.write("aliases.csv", format!("{first}\n"));
        roster.ok(&["alias", "import", "aliases.csv"]);
    }
    assert_eq!(roster.run(&["alias", "list", "--json"], 0).json().as_array().unwrap().len(), 3);
    roster.ok(&["alias", "add", "owner", "id:1"]);
    roster.write("aliases.csv", "alias,owner\nbot,bo-gh\n");
    assert!(!roster.ok(&["alias", "import", "aliases.csv"]).contains("alias belongs"));
    roster.write("aliases.csv", "bot,bo-gh\nother,nobody\n");
    roster.run(&resolve, FAILED).says("aliases.csv: line 2 names \"nobody\"");
}

#[test]
fn a_table_that_cannot_be_resolved_is_told_why() {
    let roster = Product::synced();
    roster.feed(&["resolve"], "user,cost\nada,1\n", FAILED).says("no column \"owner\"").says("\"user\"");
    roster.feed(&["resolve", "-"], "OWNER,Owner\nada,bo\n", FAILED).says("several columns");
    assert!(roster.feed(&["resolve"], "Owner,owner\nada,bo\n", 0).stdout.contains("ada,bo,local_part,2,Bo,"));
}

#[test]
fn a_common_miss_is_found_among_more_labels_than_are_kept() {
    let roster = Product::synced();
    let rows: String =
        (0..25_000).map(|n| if n % 100 == 0 { "stray\n".into() } else { format!("once{n}\n") }).collect();
    roster.write("bill.csv", format!("owner\n{rows}"));
    let printed = roster.run(&["resolve", "bill.csv"], 0);
    assert_eq!(printed.says("at least these counts:\n    248  stray\n").stdout.lines().count(), 25_001);
}
