//! Settings, tokens, retries and what errors say.

use roster_testkit::lark::{Endpoint, Mishap};
use serde_json::json;

use super::*;

#[test]
fn settings_that_cannot_work_are_refused_without_being_shown() {
    type Edit = fn(&mut LarkSettings);
    let edits: [(Edit, &str); 9] = [
        (|settings| *settings = LarkSettings::new(" ", "s3cret"), "app id"),
        (|settings| *settings = LarkSettings::new(APP_ID, ""), "app secret"),
        (|settings| settings.root_department.clear(), "root department"),
        (|settings| settings.partner_tenants = vec![String::new()], "tenant key"),
        (|settings| settings.calls_per_minute = 0, "at least 1"),
        (|settings| settings.base_url = "example.com".into(), "base URL"),
        (|settings| settings.base_url = "http://example.com".into(), "https://"),
        (|settings| settings.base_url = "https://example.com/open-apis".into(), "without /open-apis"),
        (|settings| settings.base_url = "https://me:s3cret@example.com".into(), "origin"),
    ];
    for (edit, cause) in edits {
        let mut settings = LarkSettings::new(APP_ID, "s3cret");
        edit(&mut settings);
        let Err(SourceError::Settings(error)) = LarkSource::new(settings, client()) else {
            panic!("{cause}")
        };
        assert_says(&error, &[cause]);
        assert!(!format!("{error:?}").contains("s3cret"));
    }
}

#[tokio::test]
async fn one_token_serves_every_call_and_fetch() {
    let lark = small();
    let source = source(&lark, |_| {});
    assert_eq!(source.fetch().await.unwrap(), source.fetch().await.unwrap());

    assert_eq!(lark.calls(Endpoint::Token), 1);
    let shown = format!("{source:?}");
    assert!(!shown.contains(APP_SECRET) && !shown.contains("t-fake"), "{shown}");
}

#[tokio::test]
async fn a_token_near_its_end_is_renewed_unasked() {
    let lark = small();
    lark.change(|tenant| tenant.token_lifetime = 0);
    fetch(&lark).await;
    assert_eq!(lark.calls(Endpoint::Token), lark.calls(Endpoint::Children) + lark.calls(Endpoint::Members));
}

#[tokio::test]
async fn a_token_that_expires_under_many_calls_is_renewed_once() {
    let lark = FakeLark::start(Company::generated(40, 40));
    let mut calls = 1..;
    lark.script(move |_| (calls.next() == Some(6)).then_some(Mishap::ExpiredToken));

    assert_eq!(fetch(&lark).await.people.len(), 40);
    assert_eq!(lark.calls(Endpoint::Token), 2);
}

#[tokio::test]
async fn a_new_token_that_is_rejected_too_ends_the_fetch() {
    let lark = small();
    lark.fail(Endpoint::Children, usize::MAX, Mishap::refusal(400, 99991663));
    assert!(matches!(failure(&lark).await, SourceError::Denied(_)));
    assert_eq!(lark.calls(Endpoint::Children), 2);
}

#[tokio::test]
async fn a_wrong_secret_is_named_with_the_log_id_and_a_remedy() {
    let lark = small();
    let mut settings = LarkSettings::new(APP_ID, "typo");
    settings.base_url = lark.url().into();
    let error = LarkSource::new(settings, client()).unwrap().fetch().await;

    let Err(SourceError::Denied(error)) = error else { panic!("{error:?}") };
    assert_says(
        error,
        &["10014", "app secret invalid", "log id 20260105FAKELOG", "check the app id and secret"],
    );
}

#[tokio::test]
async fn a_reply_that_echoes_a_secret_is_not_repeated() {
    let echo = format!("{APP_SECRET}\u{1b}[2J");
    for (endpoint, body) in [
        (Endpoint::Token, json!({"code": 10003, "msg": echo})),
        (Endpoint::Children, json!({"code": 40001, "msg": format!("{echo} t-fake0000")})),
        (Endpoint::Children, json!({"code": 0, "data": {"has_more": "t-fake0000"}})),
    ] {
        let lark = small();
        lark.fail(endpoint, usize::MAX, Mishap::Reply(200, body.to_string()));
        let error = failure(&lark).await;
        let shown = format!("{error} {error:?}");

        assert_says(&shown, &["[secret]"]);
        assert!([APP_SECRET, "t-fake", "\u{1b}"].iter().all(|part| !shown.contains(part)), "{shown}");
    }
}

#[tokio::test]
async fn a_missing_scope_is_named_in_either_spelling() {
    let lark = small();
    let violations = json!([{"subject": "scope:a"}, {"scope": "scope:b"}]);
    let body =
        json!({"code": 99991672, "msg": "Access denied", "error": {"permission_violations": violations}});
    lark.fail(Endpoint::Members, 1, Mishap::Reply(400, body.to_string()));
    assert_says(failure(&lark).await, &["scope:a, scope:b", "contact:contact.base:readonly"]);
}

#[tokio::test]
async fn what_may_pass_is_tried_again() {
    let wait = Duration::from_millis(10);
    for (endpoint, mishap) in [
        (Endpoint::Members, Mishap::Throttle(429, wait)),
        (Endpoint::Members, Mishap::Throttle(400, wait)),
        (Endpoint::Members, Mishap::refusal(400, 40003)),
        (Endpoint::Children, Mishap::refusal(503, 1)),
        (Endpoint::Token, Mishap::LostReply),
    ] {
        let lark = small();
        lark.fail(endpoint, 1, mishap);
        assert_eq!(fetch(&lark).await.people.len(), 6);
    }
}

#[tokio::test]
async fn what_is_final_is_not_tried_again() {
    for (mishap, said) in [
        (Mishap::refusal(429, 99991403), "monthly quota"),
        (Mishap::refusal(400, 99991401), "allow list"),
        (Mishap::refusal(400, 99992402), "99992402"),
        (Mishap::Reply(404, "404 page not found".into()), "HTTP 404"),
        (Mishap::Reply(200, " ".repeat(5 << 20)), "larger than the limit"),
        (Mishap::Throttle(429, Duration::from_secs(86_400)), "99991400"),
    ] {
        let lark = small();
        lark.fail(Endpoint::Children, 1, mishap);
        assert_says(failure(&lark).await, &[said]);
    }
}

#[tokio::test]
async fn one_department_that_keeps_failing_fails_the_fetch() {
    let lark = small();
    lark.script(|call| (call.subject == "od-storage").then(|| Mishap::refusal(500, 40003)));
    let error = source(&lark, |settings| settings.retry_for = Duration::from_millis(100)).fetch().await;

    let Err(SourceError::Unavailable(error)) = error else { panic!("{error:?}") };
    assert_says(error, &["members of department od-storage", "40003", "try again later"]);
}

#[tokio::test]
async fn a_server_that_hangs_is_given_up() {
    let lark = small();
    lark.fail(Endpoint::Token, usize::MAX, Mishap::Stall(Duration::from_secs(3600)));
    let brief = Duration::from_millis(50);
    let error =
        source(&lark, |settings| (settings.timeout, settings.retry_for) = (brief, brief)).fetch().await;

    let Err(SourceError::Unavailable(error)) = error else { panic!("{error:?}") };
    assert_says(error, &["no complete reply came within 50ms"]);
}
