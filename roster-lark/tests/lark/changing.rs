//! A company that changes while it is read.

use chrono::{DateTime, TimeDelta};
use roster_core::memory::MemoryStore;
use roster_core::{EventKind, SyncOptions};
use roster_testkit::lark::{Endpoint, Mishap, ROOT, Standing, Tenant};

use super::*;

/// The events of a sync after a weekend, which outlasts the grace period, and of the next day's.
async fn events_after(
    lark: &FakeLark,
    source: LarkSource,
    arrange: impl FnOnce(),
) -> Vec<(EventKind, String)> {
    let (store, options) = (MemoryStore::new(), SyncOptions::default());
    let friday = DateTime::from_timestamp_secs(1_777_600_000).unwrap();
    let sync = async |day| {
        let report =
            roster_core::sync(&source, &store, &options, || friday + TimeDelta::days(day)).await.unwrap();
        assert_eq!(report.plan.findings, []);
        report.plan.events
    };
    sync(0).await;
    assert_eq!(
        lark.calls(Endpoint::People) + lark.calls(Endpoint::Departments),
        0,
        "a quiet company costs no more"
    );
    arrange();
    let events = [sync(3).await, sync(4).await].concat();
    events.into_iter().map(|event| (event.event_type, event.employee_lark_id.to_string())).collect()
}

/// The same, if `edit` is made on Monday between the listings of Sales and Storage.
async fn events_if(edit: fn(&mut Tenant)) -> Vec<(EventKind, String)> {
    let lark = small();
    events_after(&lark, source(&lark, |_| {}), || lark.change_between("od-sales", "od-storage", edit)).await
}

fn place(tenant: &mut Tenant, id: &str, departments: &[&str]) {
    tenant.company.person(id).departments = departments.iter().map(|&id| id.into()).collect();
}

fn moves(ids: &[&str]) -> Vec<(EventKind, String)> {
    ids.iter().map(|&id| (EventKind::GroupChange, id.into())).collect()
}

#[tokio::test]
async fn somebody_who_moves_to_a_department_already_listed_has_not_left() {
    assert_eq!(events_if(|tenant| place(tenant, "on_di", &["od-sales"])).await, moves(&["on_di"]));
}

#[tokio::test]
async fn a_move_into_departments_that_have_just_opened_is_one_move() {
    let events = events_if(|tenant| {
        tenant.company.open("od-new", "od-sales");
        tenant.company.open("od-newer", "od-new");
        place(tenant, "on_di", &["od-newer", "od-storage"]);
        place(tenant, "on_ed", &["od-new"]);
    });
    assert_eq!(events.await, moves(&["on_di", "on_ed"]));
}

#[tokio::test]
async fn a_department_that_is_emptied_and_closed_loses_nobody() {
    let events = events_if(|tenant| {
        place(tenant, "on_di", &["od-sales"]);
        place(tenant, "on_ed", &["od-sales"]);
        tenant.company.departments.remove("od-storage");
    });
    assert_eq!(events.await, moves(&["on_di", "on_ed"]));
}

#[tokio::test]
async fn a_manager_who_has_just_been_hired_is_found() {
    let events = events_if(|tenant| {
        tenant.company.hire("on_gus", "od-sales");
        tenant.company.person("on_di").manager = Some("on_gus".into());
    });
    assert_eq!(events.await, [(EventKind::Hire, "on_gus".into())]);
}

#[tokio::test]
async fn somebody_who_has_resigned_leaves_even_if_statuses_are_withheld() {
    let resign = |tenant: &mut Tenant| tenant.company.person("on_di").standing = Standing::Resigned;
    assert_eq!(events_if(resign).await, [(EventKind::Leave, "on_di".into())]);

    let lark = small();
    lark.change(resign);
    lark.change(|tenant| tenant.withheld_fields = vec!["status"]);
    let mut fetch = fetch(&lark).await;
    source(&lark, |_| {}).recheck(&mut fetch, &["on_di".into()], &Default::default()).await.unwrap();
    assert!(!people(&fetch).contains(&"on_di"));
}

#[tokio::test]
async fn somebody_listed_before_and_after_a_move_is_where_they_went() {
    let lark = small();
    lark.change_between("od-sales", "od-storage", |tenant| place(tenant, "on_fay", &["od-storage"]));
    assert_eq!(person(&fetch(&lark).await, "on_fay").department_id.as_deref(), Some("od-storage"));
}

#[tokio::test]
async fn a_department_may_close_during_a_walk_by_level() {
    let lark = small();
    lark.change(|tenant| {
        tenant.refuses_recursion = true;
        tenant.company.open("od-empty", ROOT);
    });
    lark.change_before(Endpoint::Children, "od-empty", |tenant| {
        _ = tenant.company.departments.remove("od-empty")
    });
    assert_eq!(tree(&fetch(&lark).await), tree(&fetch(&small()).await));
}

#[tokio::test]
async fn a_department_that_is_called_unknown_but_exists_fails_the_fetch() {
    let lark = small();
    lark.script(|call| (call.subject == "od-sales").then(|| Mishap::refusal(400, 40015)));
    assert_says(failure(&lark).await, &["od-sales", "40015"]);
}

#[tokio::test]
async fn a_partners_people_may_move_and_its_departments_close() {
    let (lark, mut partner) = (small(), Company::default());
    partner.open("od-lab", ROOT);
    partner.open("od-bench", "od-lab");
    partner.hire("on_ines", "od-bench");
    for closes in [false, true] {
        lark.change(|tenant| _ = tenant.partners.insert("friends", partner.clone()));
        let source = source(&lark, |settings| settings.partner_tenants = vec!["friends".into()]);
        // The bench is listed last, and by then she has left it.
        let reply = if closes {
            Mishap::refusal(400, 1971008)
        } else {
            Mishap::data(serde_json::json!({"has_more": false}))
        };
        let mut once = Some(reply);
        lark.script(move |call| once.take_if(|_| call.param("target_department_id") == Some("od-bench")));

        let mut fetch = source.fetch().await.unwrap();
        assert_eq!(people(&fetch).contains(&"on_ines"), closes);
        source.recheck(&mut fetch, &["on_ines".into()], &Default::default()).await.unwrap();
        assert_eq!(
            (people(&fetch).last(), fetch.people.len(), fetch.departments.len()),
            (Some(&"on_ines"), 7, 6)
        );
    }
}
