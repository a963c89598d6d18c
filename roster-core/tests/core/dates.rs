//! A change counts from its own date.

use roster_core::memory::MemoryStore;
use roster_core::testing::Scenario;
use roster_core::{Edit, EventKind, Status, edit};

use crate::take_over::renumber;
use crate::{events, noon, owners, sync_on, timeline};

fn day(day: &str) -> Option<chrono::NaiveDate> {
    Some(noon(day).date_naive())
}

async fn company(store: &MemoryStore) -> Scenario<'_> {
    let mut org = Scenario::small_company(store);
    sync_on(&mut org, "04-01").await;
    sync_on(&mut org, "05-01").await;
    org
}

fn move_di(org: &mut Scenario<'_>, department: &str, effective: &str) {
    let di = org.person("di");
    (di.department_id, di.effective_date) = (Some(department.into()), day(effective));
}

async fn set(org: &Scenario<'_>, field: &str, value: &str, from: Option<&str>) {
    let (who, field, value) = ("di-gh".into(), field.into(), value.into());
    let set = Edit::SetOverride { who, field, value, reason: None, from: from.map(noon) };
    edit(org.store, &[set], || org.now).await.unwrap();
}

#[tokio::test]
async fn a_move_counts_from_a_day_that_no_sync_has_passed_and_that_has_begun() {
    for (effective, first_day) in
        [("04-30", "05-15"), ("05-01", "05-01"), ("05-06", "05-06"), ("05-16", "05-15")]
    {
        let store = MemoryStore::new();
        let mut org = company(&store).await;
        move_di(&mut org, "sales", effective);
        org.person("di").title = Some("Seller".into());
        sync_on(&mut org, "05-15").await;

        let (timeline, di) = (timeline(&org).await, org.employee("di").await);
        let at = |time| {
            (
                timeline.resolve("di-gh", Some(time)).group == di.group_id,
                timeline.attribute(di.id, "title", Some(time)),
            )
        };
        let moved_at = noon(first_day);
        assert_eq!(at(moved_at), (true, Some("Seller")), "{effective}");
        assert_eq!(at(moved_at - chrono::TimeDelta::hours(13)), (false, None), "{effective}");
    }
}

#[tokio::test]
async fn a_change_on_the_day_of_the_first_import_leaves_the_days_before_it() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    sync_on(&mut org, "05-01").await;
    move_di(&mut org, "sales", "05-01");
    org.person("di").title = Some("Seller".into());
    sync_on(&mut org, "05-15").await;

    assert_eq!(owners(&org, "di-gh", ["04-20", "05-01"]).await, ["Di Eng/Storage", "Di Sales"]);
    assert_eq!(
        timeline(&org).await.attribute(org.employee("di").await.id, "title", Some(noon("04-20"))),
        None
    );
}

#[tokio::test]
async fn a_new_group_opens_with_the_first_move_into_it() {
    let store = MemoryStore::new();
    let mut org = company(&store).await;
    org.open("labs", None);
    org.open("robots", Some("labs"));
    move_di(&mut org, "robots", "05-06");
    sync_on(&mut org, "05-15").await;

    let opened_at = timeline(&org).await.group_spans(org.group("labs").await.id)[0].began_at;
    assert_eq!(opened_at.to_string(), "2026-05-06 00:00:00 UTC");
}

#[tokio::test]
async fn a_key_passes_on_the_hire_date_but_not_before_its_holder_gave_it_up() {
    for (last_day, passes_on, still_dis_on) in
        [(Some("05-03"), "05-08", "05-07"), (Some("05-10"), "05-11", "05-10"), (None, "05-15", "05-14")]
    {
        let store = MemoryStore::new();
        let mut org = company(&store).await;
        (org.person("di").status, org.person("di").termination_date) =
            (Status::Terminated, last_day.and_then(day));
        let dina = org.hire("dina", "sales", None);
        (dina.email, dina.hired_at) = (Some("di@example.com".into()), Some(noon("05-08")));
        sync_on(&mut org, "05-15").await;

        let found = owners(&org, "di@example.com", [still_dis_on, passes_on]).await;
        assert_eq!(found, ["Di Eng/Storage", "Dina Sales"], "{last_day:?}");
        assert_eq!(owners(&org, "dina-gh", ["05-07", "05-08"]).await, ["", "Dina Sales"]);
    }
}

#[tokio::test]
async fn a_leaving_waits_for_the_grace_period_and_then_counts_from_its_day() {
    let store = MemoryStore::new();
    let mut org = company(&store).await;
    (org.person("di").status, org.person("di").termination_date) = (Status::Terminated, day("05-01"));
    org.hire("dina", "sales", None).email = Some("di@example.com".into());
    assert_eq!(events(&sync_on(&mut org, "05-02").await), [(EventKind::Hire, "dina")]);
    sync_on(&mut org, "05-03").await;
    assert!(org.employee("di").await.is_active);

    let report = sync_on(&mut org, "05-04").await;
    assert_eq!(events(&report), [(EventKind::Leave, "di")]);
    assert_eq!(report.plan.events[0].employee_email.as_deref(), Some("di@example.com"));
    let left_at = timeline(&org).await.left_at(org.employee("di").await.id, None);
    assert_eq!(left_at.unwrap().to_string(), "2026-05-02 00:00:00 UTC");
}

#[tokio::test]
async fn a_termination_that_lies_ahead_keeps_somebody_employed_who_was_so() {
    let store = MemoryStore::new();
    let mut org = company(&store).await;
    org.hire("eve", "sales", None);
    for (id, last_day) in
        [("bo", "2099-12-31"), ("cy", "2026-06-30"), ("di", "2026-06-30"), ("eve", "2026-06-30")]
    {
        (org.person(id).status, org.person(id).termination_date) =
            (Status::Terminated, last_day.parse().ok());
    }
    org.person("cy").is_disabled = true;
    assert_eq!(
        events(&sync_on(&mut org, "05-15").await),
        [(EventKind::Leave, "bo"), (EventKind::Leave, "cy")]
    );
    assert_eq!(events(&sync_on(&mut org, "06-29").await), []);
    assert_eq!(events(&sync_on(&mut org, "07-15").await), [(EventKind::Leave, "di")]);
}

#[tokio::test]
async fn an_address_does_not_reach_back_into_a_former_employees_days() {
    for (last_day, in_april) in [(day("03-31"), "Di Eng/Storage"), (None, "")] {
        let store = MemoryStore::new();
        let mut org = Scenario::small_company(&store);
        let old = org.hire("old", "sales", None);
        (old.email, old.status, old.termination_date) =
            (Some("di@example.com".into()), Status::Terminated, last_day);
        sync_on(&mut org, "05-01").await;

        for label in ["di@example.com", "di", "Di <di@example.com>", "di-example-com"] {
            assert_eq!(owners(&org, label, ["03-31", "04-01"]).await, ["", in_april], "{label}");
        }
        assert_eq!(owners(&org, "di-gh", ["03-31"]).await, ["Di Eng/Storage"]);
    }
}

#[tokio::test]
async fn a_late_correction_restates_the_past_from_its_date() {
    let store = MemoryStore::new();
    let mut org = company(&store).await;
    move_di(&mut org, "sales", "01-01");
    sync_on(&mut org, "05-15").await;

    set(&org, "group", "Sales", Some("04-10")).await;
    set(&org, "title", "Seller", Some("04-10")).await;
    set(&org, "email", "dee@example.com", Some("04-10")).await;
    assert_eq!(owners(&org, "di-gh", ["04-09", "04-10"]).await, ["Di Eng/Storage", "Di Sales"]);
    let (timeline, di) = (timeline(&org).await, org.employee("di").await.id);
    let at = |day| {
        (
            timeline.attribute(di, "title", Some(noon(day))),
            timeline.employee(di, Some(noon(day))).unwrap().email,
        )
    };
    assert_eq!(at("04-09"), (None, Some("di@example.com".into())));
    assert_eq!(at("04-10"), (Some("Seller"), Some("dee@example.com".into())));

    set(&org, "group", "Eng", Some("02-01")).await;
    assert_eq!(owners(&org, "di-gh", ["02-01", "04-10"]).await, ["Di Eng", "Di Eng"]);
}

#[tokio::test]
async fn a_replay_goes_beneath_an_override_that_was_set_since() {
    let store = MemoryStore::new();
    let mut org = company(&store).await;
    org.now = noon("09-01");
    set(&org, "group", "Eng", None).await;
    set(&org, "title", "Chief", None).await;

    move_di(&mut org, "sales", "05-20");
    org.person("di").title = Some("Seller".into());
    org.options.as_of = Some(noon("06-01"));
    org.sync().await;
    assert_eq!(
        owners(&org, "di-gh", ["05-19", "05-20", "09-01"]).await,
        ["Di Eng/Storage", "Di Sales", "Di Eng"]
    );
    let (timeline, di) = (timeline(&org).await, org.employee("di").await.id);
    assert_eq!(
        ["06-01", "09-01"].map(|day| timeline.attribute(di, "title", Some(noon(day)))),
        [Some("Seller"), Some("Chief")]
    );

    org.options.as_of = Some(noon("05-31"));
    assert!(org.try_sync().await.unwrap_err().to_string().contains("the last sync was at 2026-06-01"));
}

#[tokio::test]
async fn a_former_employees_days_take_no_answer_from_a_respelling() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.person("di").email = Some("d.i@old.example".into());
    sync_on(&mut org, "04-01").await;
    org.person("di").email = Some("d.i@new.example".into());
    let old = org.hire("old", "sales", None);
    (old.email, old.status) = (Some("d.i@new.example".into()), Status::Terminated);
    sync_on(&mut org, "05-01").await;
    assert_eq!(owners(&org, "d_i", ["03-01"]).await, ["Di Eng/Storage"]);
}

#[tokio::test]
async fn a_second_address_takes_no_past_from_a_respelling() {
    let rivals = [&["ada"][..], &["bo", "cy"]];
    for (day_of_sync, effective) in [("05-15", None), ("05-15", day("05-15")), ("05-16", day("05-15"))] {
        for rivals in rivals {
            let store = MemoryStore::new();
            let mut org = company(&store).await;
            org.person("di").email = Some("d.i@old.example".into());
            sync_on(&mut org, "05-15").await;
            for id in rivals {
                let rival = org.person(id);
                (rival.email, rival.effective_date) = (Some("d.i@new.example".into()), effective);
            }
            org.options.force = true;
            sync_on(&mut org, day_of_sync).await;

            let case = format!("{rivals:?} on {day_of_sync}, from {effective:?}");
            assert_eq!(owners(&org, "d_i", ["05-10"]).await, ["Di Eng/Storage"], "{case}");
            let [holder] = owners(&org, "d.i@new.example", ["05-10"]).await;
            assert_eq!(holder.starts_with("Ada"), rivals == ["ada"], "{case}");
        }
    }
}

#[tokio::test]
async fn somebody_who_left_and_came_back_between_two_syncs_moves_on_the_new_hire_date() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.person("di").hired_at = Some(noon("01-05"));
    sync_on(&mut org, "05-01").await;
    move_di(&mut org, "sales", "01-05");
    org.person("di").hired_at = Some(noon("05-10"));
    sync_on(&mut org, "05-15").await;
    assert_eq!(owners(&org, "di-gh", ["05-09", "05-10"]).await, ["Di Eng/Storage", "Di Sales"]);
}

#[tokio::test]
async fn a_former_employees_days_stay_theirs_when_the_source_no_longer_lists_them() {
    for syncs_between in [&[][..], &["05-08"]] {
        let store = MemoryStore::new();
        let mut org = Scenario::small_company(&store);
        let old = org.hire("old", "sales", None);
        (old.email, old.status, old.termination_date) =
            (Some("dee@example.com".into()), Status::Terminated, day("03-31"));
        sync_on(&mut org, "05-01").await;
        org.remove("old");
        for day in syncs_between {
            sync_on(&mut org, day).await;
        }
        org.person("di").email = Some("dee@example.com".into());
        sync_on(&mut org, "05-15").await;
        assert_eq!(owners(&org, "dee@example.com", ["03-31", "04-01"]).await, ["", "Di Eng/Storage"]);
    }
}

#[tokio::test]
async fn a_take_over_keeps_whoever_serves_notice_but_hires_no_leaver_for_having_a_colleagues_address() {
    let store = MemoryStore::new();
    let mut org = company(&store).await;
    org.hire("eve", "sales", None).email = Some("di@example.com".into());
    org.person("cy").name = Some("Cyrus".into());
    for id in ["cy", "eve"] {
        (org.person(id).status, org.person(id).termination_date) = (Status::Terminated, day("06-30"));
    }
    renumber(&mut org, |id| format!("hr-{id}"));
    org.options.name = Some("hr".into());
    assert_eq!(events(&sync_on(&mut org, "05-15").await), []);
    assert_eq!(owners(&org, "di@example.com", ["05-15"]).await, ["Di Eng/Storage"]);
}
