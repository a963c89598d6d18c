//! The tree and its members.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use roster_testkit::lark::{Endpoint, Mishap, ROOT};
use serde_json::json;

use super::*;

#[tokio::test]
async fn everybody_is_read_and_the_root_is_no_department() {
    let fetch = fetch(&small()).await;

    assert_eq!(people(&fetch), ["on_ada", "on_bo", "on_cy", "on_di", "on_ed", "on_fay"]);
    assert_eq!(person(&fetch, "on_ada").department_id, None);
    assert_eq!(
        tree(&fetch),
        [
            ("od-engineering", None),
            ("od-platform", Some("od-engineering")),
            ("od-sales", None),
            ("od-storage", Some("od-platform")),
        ]
    );
    let engineering = &fetch.departments[0];
    assert_eq!(engineering.name.as_deref(), Some("Engineering"));
    assert_eq!(engineering.manager_id.as_deref(), Some("on_bo"));
    assert_eq!((fetch.findings, fetch.notes), (vec![], vec![]));
}

#[tokio::test]
async fn a_configured_root_gives_its_members_and_subtree_without_itself() {
    let lark = small();
    let fetch =
        source(&lark, |settings| settings.root_department = "od-engineering".into()).fetch().await.unwrap();

    assert_eq!(people(&fetch), ["on_bo", "on_cy", "on_di", "on_ed"]);
    assert_eq!(person(&fetch, "on_bo").department_id, None);
    assert_eq!(tree(&fetch), [("od-platform", None), ("od-storage", Some("od-platform"))]);
}

#[tokio::test]
async fn short_pages_and_a_refusal_to_recurse_give_the_same_company() {
    let lark = FakeLark::start(Company::generated(400, 60));
    let expected = fetch(&lark).await;
    assert_eq!((expected.people.len(), expected.departments.len()), (400, 60));
    assert_eq!(expected.findings, []);

    lark.change(|tenant| tenant.longest_page = 3);
    assert_eq!(fetch(&lark).await, expected);
    lark.change(|tenant| tenant.refuses_recursion = true);
    assert_eq!(fetch(&lark).await, expected);
}

#[tokio::test]
async fn a_person_in_several_departments_comes_once_whichever_reply_is_last() {
    let lark = small();
    lark.change(|tenant| {
        tenant.company.person("on_di").departments =
            [ROOT, "od-storage", "od-sales"].map(String::from).into();
        tenant.withheld_fields = vec!["orders", "department_ids"];
    });
    for late in [ROOT, "od-storage", "od-sales"] {
        lark.script(move |call| (call.subject == late).then_some(Mishap::Stall(Duration::from_millis(50))));
        let fetch = fetch(&lark).await;
        assert_eq!(fetch.people.len(), 6);
        assert_eq!(person(&fetch, "on_di").department_id.as_deref(), Some("od-sales"));
    }
}

#[tokio::test]
async fn people_without_an_id_are_all_passed_on() {
    let lark = small();
    lark.change(|tenant| tenant.withheld_fields = vec!["union_id"]);
    assert_eq!(people(&fetch(&lark).await), [""; 6]);
}

#[tokio::test]
async fn a_deleted_department_is_left_out() {
    let lark = small();
    let deleted = json!({"open_department_id": "od-gone", "status": {"is_deleted": true}});
    lark.fail(Endpoint::Children, 1, Mishap::data(json!({"has_more": false, "items": [deleted]})));
    assert_eq!(tree(&fetch(&lark).await), []);
}

#[tokio::test]
async fn a_walk_ends_though_a_department_is_its_own_child() {
    let lark = small();
    let sales = json!({"open_department_id": "od-sales", "parent_department_id": "od-sales"});
    lark.script(move |call| match call.param("fetch_child")? {
        "true" => Some(Mishap::refusal(400, 43010)),
        _ => Some(Mishap::data(json!({"has_more": false, "items": [sales]}))),
    });
    assert_eq!(tree(&fetch(&lark).await), [("od-sales", Some("od-sales"))]);
}

#[tokio::test]
async fn members_are_listed_while_the_tree_is_still_arriving() {
    let lark = small();
    lark.change(|tenant| tenant.longest_page = 2);
    // The second page of the tree is held back until a department on the first has been listed.
    let mut has_started = false;
    lark.script(move |call| {
        has_started |= call.endpoint == Endpoint::Members && call.subject != ROOT;
        let is_early =
            call.endpoint == Endpoint::Children && call.param("page_token").is_some() && !has_started;
        is_early.then(|| Mishap::refusal(500, 40003))
    });
    assert_eq!(fetch(&lark).await.departments.len(), 4);
}

#[tokio::test]
async fn calls_wait_for_room_in_the_configured_window() {
    let (lark, started) = (small(), Instant::now());
    source(&lark, |settings| settings.calls_per_second = 4).fetch().await.unwrap();

    assert_eq!(lark.calls(Endpoint::Members), 5);
    assert!(started.elapsed() >= Duration::from_secs(1), "the fifth call came too early");
}

#[tokio::test]
async fn limits_set_too_high_cost_only_time() {
    let lark = small();
    lark.change(|tenant| tenant.rate_windows = vec![(3, Duration::from_secs(1))]);
    assert_eq!(fetch(&lark).await.people.len(), 6);
    assert_eq!(lark.calls(Endpoint::Members), 5 + lark.throttled());
}

#[tokio::test]
async fn progress_rises_until_every_known_department_is_listed() {
    let (lark, reports) = (small(), Arc::new(Mutex::new(Vec::new())));
    let log = Arc::clone(&reports);
    let source = source(&lark, |_| {})
        .on_progress(move |now| log.lock().unwrap().push((now.done, now.total.unwrap())));
    source.fetch().await.unwrap();

    let reports = reports.lock().unwrap();
    assert!(reports.is_sorted() && reports.iter().all(|(listed, known)| listed <= known), "{reports:?}");
    assert_eq!(reports.last(), Some(&(5, 5)));
}

#[tokio::test]
async fn a_count_well_above_those_listed_is_reported() {
    let lark = small();
    lark.change(|tenant| {
        tenant.company.department("od-sales").unlisted_members = 5;
        tenant.company.department("od-platform").unlisted_members = 6;
        tenant.company.person("on_di").departments.push("od-platform".into());
    });
    let fetch = fetch(&lark).await;

    let [finding] = &fetch.findings[..] else { panic!("{:?}", fetch.findings) };
    assert_eq!(finding.kind, FindingKind::IncompleteSource);
    assert_eq!(finding.ids, ["od-engineering", "od-platform"]);
    assert_says(&finding.message, &["4 of 10 in Engineering (od-engineering)", "3 of 9 in Platform"]);
}

#[tokio::test]
async fn a_large_department_may_be_a_tenth_short() {
    let lark = FakeLark::start(Company::generated(90, 1));
    for (unlisted, reported) in [(10, 0), (11, 1)] {
        lark.change(|tenant| {
            tenant.company.departments.values_mut().for_each(|d| d.unlisted_members = unlisted)
        });
        assert_eq!(fetch(&lark).await.findings.len(), reported);
    }
}

#[tokio::test]
async fn a_count_of_zero_is_no_reason_to_skip_a_department() {
    let lark = small();
    let sales = json!({"open_department_id": "od-sales", "member_count": 0});
    lark.fail(Endpoint::Children, 1, Mishap::data(json!({"has_more": false, "items": [sales]})));
    assert_eq!(people(&fetch(&lark).await), ["on_ada", "on_fay"]);
}
