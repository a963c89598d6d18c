//! From records to people.

use roster_core::memory::MemoryStore;
use roster_core::testing::Scenario;
use roster_core::{FindingKind, PersonRecord, Reader, Status, Time};

use crate::{found, messages, said};

fn day(number: u32) -> Option<Time> {
    format!("2026-04-{number:02}T00:00:00Z").parse().ok()
}

#[tokio::test]
async fn a_record_without_a_usable_id_is_set_aside_and_named() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.hire("ed", "eng", None).id = " ".into();
    org.hire("fay", "eng", None).id = "\u{200b}".into();
    org.hire("gus", "eng", None).id = "x".repeat(129);
    org.open("lab", None).id = String::new();

    insta::assert_snapshot!(messages(&org.sync().await), @r#"
    unusable_id: The department "Lab" has no id, and was set aside
    unusable_id: The record for "Ed", "ed@example.com" has no id, and was set aside
    unusable_id: The record for "Fay", "fay@example.com" has no id, and was set aside
    unusable_id: The record for "Gus", "gus@example.com" has an id of over 128 characters, "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx…", and was set aside
    "#);
    assert_eq!(store.people(None).await.unwrap().len(), 4);
}

#[tokio::test]
async fn the_latest_version_wins_before_any_status_is_read() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.hire("ed", "eng", None).version = day(1);
    let latest = org.hire(" ed ", "eng", None);
    (latest.version, latest.status) = (day(2), Status::Terminated);
    org.hire("ed", "eng", None).version = None;

    assert_eq!(found(&org.sync().await, FindingKind::RepeatedId), ["ed"]);
    assert_eq!(said(&store, "ed").await.status, Status::Terminated);
    assert_eq!(org.roster().await.employees().len(), 4);
}

#[tokio::test]
async fn only_distinct_employments_are_ranked_by_status() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    let mut add = |id, employment: &str, version, status, title: &str| {
        let record = org.hire(id, "eng", None);
        (record.employment, record.version, record.status) = (Some(employment.into()), day(version), status);
        (record.is_additional_job, record.title) = (title == "Tutor", Some(title.into()));
    };
    add("ed", "contractor", 9, Status::Terminated, "Consultant");
    add("ed", "employee", 1, Status::Active, "Engineer");
    add("ed", "employee", 5, Status::Terminated, "Tutor");
    add("fay", "contractor", 1, Status::Terminated, "Consultant");
    add("fay", "employee", 2, Status::Active, "Engineer");
    add("fay", "employee", 3, Status::Terminated, "Engineer");
    org.sync().await;

    assert_eq!(said(&store, "ed").await.title.as_deref(), Some("Engineer"));
    assert_eq!(said(&store, "fay").await.status, Status::Terminated);
}

#[tokio::test]
async fn a_tie_between_versions_is_said_to_be_one() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.hire("cy", "storage", Some("bo"));
    org.hire("di", "storage", Some("bo")).status = Status::Terminated;
    org.open("sales", Some("eng"));
    insta::assert_snapshot!(messages(&org.sync().await), @r"
    repeated_id: Cy (cy) has 2 records; they are identical
    repeated_id: Di (di) has 2 records; they differ and none is the latest, so one that has ended was used
    repeated_id: The department Sales (sales) has 2 records; one was chosen by a fixed order
    ");
}

#[tokio::test]
async fn without_versions_the_later_hire_wins_and_then_the_row_that_has_ended() {
    use Status::{Active, Terminated};
    let cases = [
        (day(2), day(1), Active),
        (day(1), day(2), Terminated),
        (day(1), day(1), Terminated),
        (day(2), None, Terminated),
    ];
    for (active_since, ended_since, expected) in cases {
        // Neither title may decide, whichever sorts last.
        for titles in [["A", "Z"], ["Z", "A"]] {
            let store = MemoryStore::new();
            let mut org = Scenario::small_company(&store);
            for ((status, hired), title) in
                [(Active, active_since), (Terminated, ended_since)].into_iter().zip(titles)
            {
                let record = org.hire("ed", "eng", None);
                (record.status, record.hired_at, record.title) = (status, hired, Some(title.into()));
            }
            org.sync().await;
            assert_eq!(said(&store, "ed").await.status, expected, "{active_since:?} {ended_since:?}");
        }
    }
}

#[tokio::test]
async fn an_email_is_an_address_or_null() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    for (id, email) in
        [("ada", "SMTP:ada@example.com"), ("bo", "Bo bo@example.com"), ("cy", "Ask bo@example.com")]
    {
        org.person(id).email = Some(email.into());
    }
    insta::assert_snapshot!(messages(&org.sync().await), @r#"unusable_value: The e-mail of Cy (cy), "Ask bo@example.com", is not an address and was stored as NULL"#);
    for (id, email) in [("ada", Some("ada@example.com")), ("bo", Some("bo@example.com")), ("cy", None)] {
        assert_eq!(org.employee(id).await.email.as_deref(), email);
    }
}

#[tokio::test]
async fn of_ids_that_the_database_confuses_the_stored_one_is_kept() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    for id in ["DI", "Ed", "ed"] {
        org.source.people.push(PersonRecord::new(id, "Other", Status::Active));
    }
    org.open("ENG", None);
    assert_eq!(found(&org.sync().await, FindingKind::ClashingId), ["DI di", "ENG eng", "ed Ed"]);

    org.remove("di");
    assert_eq!(found(&org.sync().await, FindingKind::ClashingId)[0], "DI di");
    assert_eq!(org.employee("di").await.name, "Di");
}

#[tokio::test]
async fn a_department_in_another_letter_case_keeps_its_row() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    org.department("storage").id = "STORAGE".into();
    for id in ["bo", "cy", "di"] {
        org.person(id).department_id = Some("STORAGE".into());
    }
    let plan = org.sync().await.plan;
    assert!(plan.employees.is_empty() && plan.groups.is_empty() && plan.findings.is_empty());
}

#[tokio::test]
async fn only_the_active_and_those_on_leave_get_a_row() {
    let store = MemoryStore::new();
    let mut org = Scenario::new(&store);
    org.open("eng", None);
    for status in [Status::Active, Status::OnLeave, Status::Pending, Status::Terminated, Status::default()] {
        org.hire(&status.to_string(), "eng", None).status = status;
    }
    assert_eq!(found(&org.sync().await, FindingKind::UnknownStatus), ["unknown"]);
    let roster = org.roster().await;
    assert_eq!(
        Vec::from_iter(roster.employees().iter().map(|row| row.lark_id.as_str())),
        ["active", "on_leave"]
    );
    assert_eq!(store.people(None).await.unwrap().len(), 5);
}

#[tokio::test]
async fn text_is_trimmed_and_a_blank_is_null() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    let di = org.person("di");
    (di.name, di.en_name) = (Some("\u{3000}Di\0 McKay\n".into()), Some("  ".into()));
    (di.email, di.github, di.weekly_hours) =
        (Some("\u{feff}".into()), Some(String::new()), Some(" ３７,5".into()));
    assert_eq!(org.sync().await.plan.findings, []);

    let di = org.employee("di").await;
    assert_eq!((di.name.as_str(), di.en_name, di.email, di.github_id), ("Di McKay", None, None, None));
    assert_eq!(said(&store, "di").await.weekly_hours, Some(37.5));
}

#[tokio::test]
async fn a_long_name_is_cut_and_any_other_misfit_is_null() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.person("cy").name = Some("张".repeat(256));
    let di = org.person("di");
    (di.email, di.employee_no) = (Some("e".repeat(256) + "@example.com"), Some("7".repeat(65)));
    (di.github, di.weekly_hours) = (Some("没有".into()), Some("NaN".into()));
    di.hired_at = Time::from_timestamp(1_700_000_000_000, 0);
    insta::assert_snapshot!(messages(&org.sync().await), @r#"
    invalid_login: Di (di) gave "没有" as a GitHub login, which was not used
    unusable_value: The e-mail of Di (di), "eeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee…", is over 255 characters and was stored as NULL
    unusable_value: The employee number of Di (di), "777777777777777777777777777777777777777777777777777777777777…", is over 64 characters and was stored as NULL
    unusable_value: The hire date of Di (di), "+55840-11-08 22:13:20 UTC", is outside the years 1000 to 9999 and was stored as NULL
    unusable_value: The weekly hours of Di (di), "NaN", is not a number from 0 to 168 and was stored as NULL
    name_cut: The name of cy, "张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张张…", was cut to 255 characters
    "#);

    assert_eq!(org.employee("cy").await.name, "张".repeat(255));
    let di = org.employee("di").await;
    assert_eq!((di.email, di.employee_no, di.github_id, di.join_time), (None, None, None, None));
}

#[tokio::test]
async fn a_missing_name_falls_back_to_the_stored_then_the_english_then_the_id() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    (org.person("di").name, org.person("di").en_name) = (None, Some("Diane".into()));
    org.hire("ed", "eng", None).name = None;
    org.source.people.push(PersonRecord::new("fay", " ", Status::Active));

    assert_eq!(found(&org.sync().await, FindingKind::MissingName), ["di", "ed", "fay"]);
    for (id, name) in [("di", "Di"), ("ed", "Ed"), ("fay", "fay")] {
        assert_eq!(org.employee(id).await.name, name);
    }
    assert_eq!(said(&store, "di").await.name, None);
}

#[tokio::test]
async fn a_change_is_history_and_somebody_gone_is_absent() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    (org.person("di").title, org.person("di").version) = (Some("Lead".into()), day(3));
    org.sync().await;
    org.person("di").version = day(4);
    org.sync().await;
    org.remove("di");
    org.sync().await;
    org.sync().await;

    let history = store.history("memory", &"di".into()).await.unwrap();
    let rows =
        history.iter().map(|row| (row.field.as_str(), row.old_value.as_deref(), row.new_value.as_deref()));
    assert_eq!(
        Vec::from_iter(rows),
        [
            ("status", None, Some("active")),
            ("title", None, Some("Lead")),
            ("status", Some("active"), Some("absent"))
        ]
    );
    let di = said(&store, "di").await;
    assert_eq!((di.status, di.title.as_deref(), di.valid_from), (Status::Absent, Some("Lead"), day(4)));
}

#[tokio::test]
async fn rows_of_1440_are_1420_people_in_any_order() {
    let mut outcomes = Vec::new();
    for stride in [1, 7, 1439] {
        let store = MemoryStore::new();
        let mut org = Scenario::new(&store);
        org.open("eng", None);
        for number in 0..1440 {
            let record =
                org.hire(&format!("p{}", if number < 1420 { number } else { number - 1037 }), "eng", None);
            // The last twenty are stale rows that call ten active people and ten others active.
            (record.status, record.version) = match number {
                0..393 => (Status::Active, day(2)),
                393 => (Status::Unknown, day(2)),
                394..1420 => (Status::Terminated, day(2)),
                _ => (Status::Active, day(1)),
            };
        }
        org.source.people = (0..1440).map(|at| org.source.people[at * stride % 1440].clone()).collect();
        let report = org.sync().await;

        let health = roster_core::health(&store).await.unwrap();
        let headcounts = Vec::from_iter(health.headcounts.iter().map(|count| (count.status, count.people)));
        assert_eq!(headcounts, [(Status::Active, 393), (Status::Terminated, 1026), (Status::Unknown, 1)]);
        assert_eq!((report.run.counts.people, health.employees), (1420, 393));
        assert_eq!(found(&report, FindingKind::RepeatedId).len(), 20);
        outcomes.push(report.plan);
    }
    assert!(outcomes.iter().all(|plan| *plan == outcomes[0]));
}
