//! `weekly-summary` and `--alert`.

use roster_testkit::Database;
use roster_testkit::lark::{Mishap, WEBHOOK_ID};
use roster_testkit::slack::{FakeSlack, SECRET};

use crate::product::{FAILED, MISUSED, Product, REFUSED};

on_each_database!(the_json_is_that_of_the_python_job_less_the_first_import);

fn eventful(db: Database) -> Product {
    let roster = Product::new(db);
    roster.ok(&["sync"]);
    roster.db.let_pass(72);
    roster.lark.change(|tenant| tenant.company.hire("on_lei", "od-storage").name = "磊😀".into());
    roster.ok(&["sync"]);
    roster
}

fn the_json_is_that_of_the_python_job_less_the_first_import(db: Database) {
    let roster = eventful(db);
    let summary = roster.ok(&["weekly-summary"]);
    let is_a_time = |line: &str| ["since", "until", "event_at"].iter().any(|key| line.contains(key));
    let mask = |line: &str| {
        if is_a_time(line) { line.replace(|c: char| c.is_ascii_digit(), "0") } else { line.into() }
    };
    insta::allow_duplicates! {
        insta::assert_snapshot!(summary.lines().map(mask).collect::<Vec<_>>().join("\n"), @r#"
        {
          "group_changes": [],
          "hires": [
            {
              "employee_email": "lei@example.com",
              "employee_name": "\u78ca\ud83d\ude00",
              "event_at": "0000-00-00T00:00:00",
              "event_type": "hire",
              "group_name": "Storage",
              "manager_email": null,
              "manager_name": null,
              "previous_group_name": null
            }
          ],
          "leaves": [],
          "since": "0000-00-00T00:00:00.000000",
          "until": "0000-00-00T00:00:00.000000"
        }
        "#);
    }
    roster.db.let_pass(25);
    assert_eq!(roster.json(&["weekly-summary", "--days", "1"])["hires"], serde_json::json!([]));
}

#[test]
fn text_is_what_every_recipient_is_sent() {
    let mut roster = eventful(Database::sqlite());
    roster.run(&["weekly-summary", "--send-lark"], MISUSED).says("ROSTER_LARK_NOTIFY_OPEN_ID");
    roster.lark.change(|tenant| tenant.webhook_secret = Some("signing"));
    let webhook = roster.lark.webhook_url();
    roster.set("ROSTER_LARK_NOTIFY_OPEN_ID", "ou_bo").set("ROSTER_LARK_NOTIFY_OPEN_IDS", " ou_ada, ou_bo,");
    roster.set("ROSTER_LARK_NOTIFY_CHAT_IDS", "oc_people").set("ROSTER_LARK_WEBHOOK_URL", webhook);
    roster.set("ROSTER_LARK_WEBHOOK_SECRET", "signing");
    assert_eq!(roster.run(&["weekly-summary", "--send-lark"], 0).hides(WEBHOOK_ID).stdout, "");

    let (messages, text) = (roster.lark.messages(), roster.ok(&["weekly-summary", "--text"]));
    assert_eq!(
        Vec::from_iter(messages.iter().map(|message| &message.recipient)),
        ["ou_bo", "ou_ada", "oc_people"]
    );
    assert!(text.starts_with("Roster 周报（") && text.contains("- 磊😀 | 邮箱: lei@example.com"), "{text}");
    let body = |text: &str| text.trim_end().split_once('\n').unwrap().1.to_owned();
    assert_eq!([body(&messages[0].text), body(&roster.lark.webhook_posts()[0])], [body(&text), body(&text)]);
}

#[test]
fn slack_gets_the_summary_and_alerts_with_no_lark_app() {
    let (mut roster, slack) = (eventful(Database::sqlite()), FakeSlack::start());
    roster
        .unset("ROSTER_LARK_APP_ID")
        .set("ROSTER_SLACK_WEBHOOK_URL", slack.url())
        .set("ROSTER_LANGUAGE", "en");
    roster.run(&["weekly-summary", "--send"], 0).hides(SECRET);
    roster.run(&["sync", "--alert"], MISUSED).hides(SECRET);

    let [summary, alert] = &slack.posts()[..] else { panic!("{:?}", slack.posts()) };
    assert!(summary.contains("- 磊😀 | E-mail: lei@example.com"), "{summary}");
    assert!(
        alert.starts_with("Roster sync did not complete") && alert.contains("ROSTER_LARK_APP_ID"),
        "{alert}"
    );
    roster.set("ROSTER_SLACK_WEBHOOK_URL", slack.url() + "x");
    roster.run(&["weekly-summary", "--send-lark"], FAILED).says("no_service").hides(SECRET);
}

#[test]
fn the_language_and_the_zone_are_settings() {
    let mut roster = eventful(Database::sqlite());
    roster.set("ROSTER_LANGUAGE", "en").set("ROSTER_TIME_ZONE", "Pacific/Kiritimati");
    let east = roster.ok(&["weekly-summary", "--text"]);
    let west = roster.ok(&["weekly-summary", "--text", "--time-zone", "Pacific/Pago_Pago"]);
    assert!(east.starts_with("Roster weekly summary (") && east != west, "{east}");
    roster.set("ROSTER_TIME_ZONE", "Mars").run(&["weekly-summary"], MISUSED).says("ROSTER_TIME_ZONE");
}

#[test]
fn a_flag_overrides_a_variable_that_cannot_be_used() {
    let mut roster = Product::synced();
    roster.set("ROSTER_LANGUAGE", "klingon").set("ROSTER_TIME_ZONE", "Mars");
    roster.run(&["weekly-summary", "--time-zone", "UTC"], MISUSED).says("ROSTER_LANGUAGE");
    let text = roster.ok(&["weekly-summary", "--text", "--language", "en", "--time-zone", "UTC"]);
    assert!(text.starts_with("Roster weekly summary ("), "{text}");
}

#[test]
fn a_move_between_groups_of_one_name_says_which_wherever_it_is_printed() {
    let roster = Product::synced();
    let open_and_move = |id: &str, parent: &str, expected: &str| {
        roster.lark.change(|tenant| {
            tenant.company.open(id, parent).name = "Storage".into();
            tenant.company.person("on_di").departments = vec![id.into()];
        });
        for command in [&["sync"][..], &["weekly-summary", "--text"], &["history", "di"]] {
            let text = roster.ok(command);
            assert!(text.contains(expected) && !text.contains(" Storage -> Storage"), "{text}");
        }
    };
    open_and_move("od-other", "od-sales", "Engineering/Platform/Storage -> Sales/Storage");
    open_and_move("od-twin", "od-sales", "Sales/Storage (id:5) -> Sales/Storage (id:6)");
    assert_eq!(roster.json(&["weekly-summary"])["group_changes"][0]["previous_group_name"], "Storage");
}

#[test]
fn a_retry_reaches_only_those_who_were_missed() {
    let mut roster = eventful(Database::sqlite());
    roster.set("ROSTER_LARK_NOTIFY_OPEN_IDS", "ou_ada,ou_bo");
    roster.lark.script(|call| (call.body["receive_id"] == "ou_ada").then(|| Mishap::refusal(400, 230013)));
    roster.run(&["weekly-summary", "--send-lark"], FAILED).says("1 of 2").says("ou_ada").says("230013");
    roster.lark.script(|_| None);
    roster.ok(&["weekly-summary", "--send-lark"]);
    assert_eq!(
        Vec::from_iter(roster.lark.messages().iter().map(|message| &message.recipient)),
        ["ou_bo", "ou_ada"]
    );
}

#[test]
fn an_alert_says_why_a_sync_was_refused_or_failed() {
    let mut roster = Product::synced();
    roster.run(&["sync", "--alert"], MISUSED).says("nobody to send to");
    roster.set("ROSTER_LARK_NOTIFY_OPEN_ID", "ou_ada").ok(&["sync", "--alert"]);
    roster.lark.change(|tenant| tenant.company.people.clear());
    roster.run(&["sync-roster", "--alert"], REFUSED);
    roster.run(&["sync", "--alert", "--db", "sqlite://no/such/folder.db"], FAILED);

    let [refused, failed] = &roster.lark.messages()[..] else { panic!("two alerts") };
    assert!(
        refused.text.starts_with("Roster 同步未完成（lark, ") && refused.text.contains("returned nobody")
    );
    assert!(failed.text.contains("could not open no/such/folder.db"), "{}", failed.text);
}
