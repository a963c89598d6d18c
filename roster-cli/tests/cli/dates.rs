//! Questions about a date.

use roster_testkit::Database;
use serde_json::json;

use crate::product::{FAILED, MISUSED, Product};

on_each_database!(every_question_answers_as_of_the_end_of_a_day);

/// On 1 March Di moves, is promoted and changes address, and Ed joins.
pub(crate) fn two_exports(db: Database) -> Product {
    let roster = Product::new(db);
    let always = "id,name,email,department,manager,title\n\
                  a,Ada,ada@example.com,Eng,,CTO\nf,Fay,fay@example.com,Sales,a,VP\n";
    for (day, others) in [
        ("2025-01-01", "d,Di,di.old@example.com,Eng/Query,a,Engineer\n"),
        ("2025-03-01", "d,Di,di.new@example.com,Sales,f,Architect\ne,Ed,ed@example.com,Sales,f,\n"),
    ] {
        roster.write("people.csv", format!("{always}{others}"));
        roster.ok(&["sync", "people.csv", "--as-of", day]);
    }
    roster
}

fn every_question_answers_as_of_the_end_of_a_day(db: Database) {
    let roster = two_exports(db);
    let names = |args: &[&str], day| {
        let rows = roster.json(&[args, &["--at", day]].concat());
        Vec::from_iter(rows.as_array().unwrap().iter().map(|row| row["name"].as_str().unwrap())).join(" ")
    };
    let (before, after) = ("2025-02-28", "2025-03-01");
    assert_eq!([before, after].map(|day| names(&["reports", "fay"], day)), ["", "Di Ed"]);
    assert_eq!([before, after].map(|day| names(&["members", "Eng"], day)), ["Ada Di", "Ada"]);
    assert_eq!([before, after].map(|day| names(&["tree"], day)), ["Eng Query Sales", "Eng Sales"]);

    let di = roster.json(&["show", "di.new@example.com", "--at", before]);
    assert_eq!(
        json!([di["email"], di["group"], di["managers"][0]["name"], di["attributes"]]),
        json!(["di.old@example.com", "Eng/Query", "Ada", { "title": "Engineer" }])
    );
    assert_eq!(roster.json(&["show", "di.old@example.com"])["attributes"]["title"], "Architect");

    let [then, today] = [&["chart", "--at", before][..], &["chart"]].map(|args| roster.ok(args));
    assert!(
        then.contains("28 Feb 2025</title>")
            && then.contains("Engineer\"")
            && !then.contains("ed@example.com")
    );
    assert!(today.contains("Architect") && today.contains("ed@example.com"));
    assert!(roster.ok(&["chart", "--at", after]).contains(r#""movedFrom":["Eng","Query"]"#));
}

#[test]
fn a_date_with_no_answer_says_why() {
    let roster = two_exports(Database::sqlite());
    for question in [&["show", "ada"][..], &["reports", "ada"], &["members", "Eng"], &["tree"], &["chart"]] {
        roster.run(&[question, &["--at", "2024-12-31"]].concat(), FAILED).says("2025-01-01");
        roster.run(&[question, &["--at", "03/04/2025"]].concat(), MISUSED).says("2026-03-14");
    }
    roster.run(&["show", "ed", "--at", "2025-02-01"], FAILED).says("no person matches \"ed\" on 2025-02-01");
}

#[test]
fn show_says_which_of_todays_values_are_not_the_driving_sources() {
    let roster = two_exports(Database::sqlite());
    roster.write("logins.csv", "email,github\nada@example.com,ada-gh\n");
    roster.ok(&["sync", "logins.csv", "--name", "logins", "--fill", "github"]);
    roster.db.execute("UPDATE roster_employees SET github_id = 'fay-gh' WHERE name = 'Fay'");

    assert!(roster.ok(&["show", "ada"]).contains("ada-gh  (filled from logins)\n"));
    assert!(roster.ok(&["show", "fay"]).contains("fay-gh  (entered in SQL, or kept from a former source)\n"));
    assert_eq!(
        roster.json(&["show", "ada"])["origins"]["email"],
        json!({ "from": "source", "source": "file" })
    );
    assert_eq!(roster.json(&["show", "ada", "--at", "2025-02-01"])["origins"], json!({}));
}
