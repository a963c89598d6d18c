//! An app that may see only part of the company.

use roster_core::Status;
use roster_testkit::lark::{Endpoint, Mishap, ROOT, Standing};
use serde_json::json;

use super::*;

fn granting(ids: &[&'static str]) -> FakeLark {
    let lark = small();
    lark.change(|tenant| {
        tenant.contact_range = Some(ids.into());
        tenant.user_groups.insert("g-1", vec!["on_ada", "od-storage"]);
        tenant.longest_page = 1;
    });
    lark
}

#[tokio::test]
async fn overlapping_grants_give_everything_once() {
    let fetch = fetch(&granting(&["od-platform", "od-storage", "on_di", "on_fay"])).await;

    assert_eq!(people(&fetch), ["on_cy", "on_di", "on_ed", "on_fay"]);
    assert_eq!(tree(&fetch), [("od-platform", Some("od-engineering")), ("od-storage", Some("od-platform"))]);
    assert_eq!(fetch.findings, []);
    assert_says(&fetch.notes[0], &["contact range"]);
}

#[tokio::test]
async fn an_empty_root_is_taken_for_a_partial_range() {
    let lark = granting(&["od-sales"]);
    lark.script(|call| (call.subject == ROOT).then(|| Mishap::data(json!({"has_more": false}))));
    assert_eq!(people(&fetch(&lark).await), ["on_fay"]);
}

#[tokio::test]
async fn many_grants_are_read_in_batches() {
    let company = Company::generated(120, 1);
    let ids = company.people.keys().map(|id| &*id.clone().leak()).collect();
    let lark = FakeLark::start(company);
    lark.change(|tenant| tenant.contact_range = Some(ids));

    assert_eq!(fetch(&lark).await.people.len(), 120);
    assert_eq!(lark.calls(Endpoint::People), 3);
}

#[tokio::test]
async fn a_granted_person_who_resigned_is_terminated() {
    let lark = granting(&["on_fay"]);
    lark.change(|tenant| tenant.company.person("on_fay").standing = Standing::Resigned);
    assert_eq!(person(&fetch(&lark).await, "on_fay").status, Status::Terminated);
}

#[tokio::test]
async fn a_grant_that_lark_does_not_return_is_reported() {
    let fetch = fetch(&granting(&["od-gone", "on_fay"])).await;
    assert_says(findings(&fetch, FindingKind::IncompleteSource)[0], &["1 of the 2"]);
}

#[tokio::test]
async fn a_user_group_grants_its_people_and_departments() {
    assert_eq!(people(&fetch(&granting(&["g-1"])).await), ["on_ada", "on_di", "on_ed"]);
}

#[tokio::test]
async fn a_user_group_that_may_not_be_read_is_reported() {
    for (code, remedy) in [(99991672, "contact:group:readonly"), (42009, "contact range")] {
        let lark = granting(&["g-1", "on_fay"]);
        lark.fail(Endpoint::GroupMembers, usize::MAX, Mishap::refusal(400, code));
        let fetch = fetch(&lark).await;

        assert_eq!(people(&fetch), ["on_fay"]);
        assert_says(findings(&fetch, FindingKind::IncompleteSource)[0], &["g-1", remedy]);
    }
}

#[tokio::test]
async fn any_other_failure_in_discovery_fails_the_fetch() {
    for endpoint in [Endpoint::Scopes, Endpoint::GroupMembers, Endpoint::Departments, Endpoint::People] {
        let lark = granting(&["g-1"]);
        lark.fail(endpoint, 1, Mishap::refusal(400, 40001));
        assert_says(failure(&lark).await, &["40001"]);
    }
}

#[tokio::test]
async fn a_configured_root_outside_the_range_is_denied() {
    let lark = granting(&["od-sales"]);
    let error = source(&lark, |settings| settings.root_department = "od-platform".into()).fetch().await;

    let Err(SourceError::Denied(error)) = error else { panic!("{error:?}") };
    assert_says(error, &["od-platform", "40004", "contact range"]);
}

#[tokio::test]
async fn a_range_that_narrows_midway_fails_the_fetch() {
    let lark = small();
    lark.change(|tenant| tenant.longest_page = 1);
    lark.script(|call| (call.subject == "od-sales").then(|| Mishap::refusal(403, 40004)));
    assert!(matches!(failure(&lark).await, SourceError::Denied(_)));

    lark.script(|call| {
        call.param("page_token").filter(|_| call.subject == ROOT).map(|_| Mishap::refusal(403, 40004))
    });
    assert!(matches!(failure(&lark).await, SourceError::Denied(_)));
}
