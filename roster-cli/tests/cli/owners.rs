//! `resolve` on a date, and `owners`.

use roster_testkit::Database;

use crate::costs::{BILL, in_march, manual};
use crate::product::{FAILED, MISUSED, REFUSED};

#[test]
fn each_row_is_answered_as_of_its_date_by_its_first_label_that_has_an_owner() {
    let roster = in_march(Database::sqlite());
    let table = "day,Tags,by\n2026-03-15,owner=bot,jjhuang-kv\n2026-03-16,owner=jjhuang-kv,alex\n2026-03-16,,amoreau-help\n";
    let resolve = ["resolve", "--owner", "tag:owner", "--column", "by", "--date", "day"];
    let once = roster.feed(&[&resolve[..], &["--with", "left_at,successor,title"]].concat(), table, 0).stdout;
    insta::assert_snapshot!(once, @r"
    day,Tags,by,roster_match,roster_id,roster_name,roster_email,roster_active,roster_group,roster_manager,roster_left_at,roster_successor,roster_title
    2026-03-15,owner=bot,jjhuang-kv,github,12,黄俊杰,jason.huang@example.com,1,Engineering/Database/Storage,王子涵,,,Engineer
    2026-03-16,owner=jjhuang-kv,alex,github,12,黄俊杰,jason.huang@example.com,1,Engineering/Database/Query,Elena Marchetti,,,Engineer
    2026-03-16,,amoreau-help,github,43,Alex Moreau,,0,Go-to-Market/Support,彭思琪,2026-03-16T00:00:00Z,siqi.peng@example.com,Support Engineer
    ");

    let stale = once.replace("siqi.peng@", "stale@").replace("Query", "Stale");
    assert_eq!(roster.feed(&resolve, &stale, 0).stdout, once);
    roster
        .feed(&resolve, &format!("{table}soon,,\n"), FAILED)
        .says("line 5: \"soon\" in \"day\" is not a date");
    roster.run(&["resolve", BILL, "--with", "colour"], MISUSED).says("give any of left_at, successor,");
}

#[test]
fn lines_are_answered_one_for_one() {
    let roster = in_march(Database::sqlite());
    let labels = "Moreau, Alex <alex@example.com>\r\n\nbot";
    let printed =
        roster.feed(&["resolve", "--lines", "--json", "--at", "2026-03-15", "--with", "title"], labels, 0);
    let lines: Vec<serde_json::Value> = printed.stdout.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(Vec::from_iter(lines.iter().map(|line| &line["match"])), ["email", "none", "none"]);
    let known = [&lines[0]["employee"]["name"], &lines[0]["group"], &lines[0]["title"]];
    assert_eq!(known, ["Alex Moreau", "Go-to-Market/Support", "Support Engineer"]);
    assert!(lines[2]["employee"].is_null() && lines[2]["label"] == "bot");
    assert!(roster.feed(&["resolve", "--lines"], labels, 0).stdout.contains(">\",email,48,Alex Nakamura,"));
}

#[test]
fn the_manual_shows_what_the_fixtures_give() {
    let (roster, page) = (in_march(Database::sqlite()), manual("owners.md"));
    let resolved = roster.feed(
        &["resolve", "--date", "day"],
        "owner,day\nalex@example.com,2026-03-09\nalex@example.com,2026-03-25\nci-bot,2026-03-25\n",
        0,
    );
    let owners =
        roster.run(&["owners", &BILL.replace("cloud-bill-march.csv", "CODEOWNERS.example")], REFUSED);
    for printed in [resolved.stdout, resolved.stderr, owners.stdout] {
        assert!(printed.lines().count() > 2 && page.contains(&printed), "{printed}");
    }
}

#[test]
fn teams_are_passed_over_unless_an_alias_names_them() {
    let roster = in_march(Database::sqlite());
    let file = "\u{feff}# @nobody\n* @JJHuang-kv @acme/support @@maintainer\n/db/ @jjhuang-kv\n";
    assert_eq!(
        roster.feed(&["owners", "-"], file, 0).stdout,
        "1 owner checked, 2 teams passed over: 0 problems.\n"
    );

    roster.write("aliases.csv", "acme/support,amoreau-help\n");
    let printed = roster.feed(
        &["owners", "-", "--json", "--aliases", "aliases.csv"],
        &format!("{file}/a b\n"),
        REFUSED,
    );
    let expected = serde_json::json!([
        {"line": 2, "owner": "@acme/support", "problem": "left", "name": "Alex Moreau",
         "left_at": "2026-03-16T00:00:00Z", "successor": "siqi.peng@example.com"},
        {"line": 4, "owner": "b", "problem": "invalid"},
    ]);
    assert_eq!(printed.json()["problems"], expected);
}
