//! Replies that claim success and are not a whole listing.

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use roster_testkit::lark::{Endpoint, Mishap};
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use super::*;

#[tokio::test]
async fn a_page_that_could_end_a_listing_early_or_never_is_invalid() {
    for (mishap, problem) in [
        (Mishap::Reply(200, r#"{"code": 0}"#.into()), "missing field `data`"),
        (Mishap::Reply(200, "<html>".into()), "no Lark code"),
        (Mishap::data(Value::Null), "null"),
        (Mishap::data(json!({"items": []})), "missing field `has_more`"),
        (Mishap::data(json!({"has_more": true})), "no page token"),
        (Mishap::data(json!({"has_more": true, "page_token": ""})), "no page token"),
        (Mishap::data(json!({"has_more": true, "page_token": "again"})), "repeats"),
    ] {
        let lark = small();
        lark.fail(Endpoint::Members, usize::MAX, mishap);
        let error = failure(&lark).await;

        assert!(matches!(error, SourceError::Invalid(_)), "{error:?}");
        assert_says(error, &[problem, "log id"]);
    }
}

#[tokio::test]
async fn empty_pages_are_followed_up_to_a_limit() {
    let (lark, mut tokens) = (small(), (1..).map(|number: u32| number.to_string()));
    lark.script(move |call| {
        let page = json!({"has_more": true, "page_token": tokens.next()});
        (call.endpoint == Endpoint::Children).then(|| Mishap::data(page))
    });
    assert_says(failure(&lark).await, &["limit of 2000 pages"]);
}

#[tokio::test]
async fn a_sign_in_without_a_token_is_invalid() {
    let lark = small();
    lark.fail(Endpoint::Token, 1, Mishap::data(json!({})));
    assert_says(failure(&lark).await, &["holds no token"]);
}

const KEYS: &str = "union_id|open_department_id|parent_department_id|name|email|join_time|employee_type|status|\
    is_frozen|orders|department_id|department_order|department_ids|user_ids|group_ids|member_id|custom_attrs|id|\
    value|member_count|has_more|page_token|collaboration_entity_type|union_user_id";

fn any_object(values: impl Strategy<Value = Value>) -> impl Strategy<Value = Value> {
    prop::collection::vec((KEYS, values), 0..4).prop_map(Value::from_iter)
}

fn any_json() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        prop_oneof![".{0,8}", "0|\\.\\.|od-sales|user|department"].prop_map(Value::from),
    ];
    leaf.prop_recursive(3, 16, 4, |inner| {
        prop_oneof![prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from), any_object(inner)]
    })
}

/// A body, and whether it has the envelope of a success.
fn any_body() -> impl Strategy<Value = (String, bool)> {
    let success = |data: Value| (json!({"code": 0, "data": data}).to_string(), true);
    let page = |items: Vec<Value>| json!({"has_more": false, "items": items});
    let refusal = |(msg, error)| (json!({"code": 1, "msg": msg, "error": error}).to_string(), false);
    prop_oneof![
        1 => any::<Vec<u8>>().prop_map(|bytes| (String::from_utf8_lossy(&bytes).into_owned(), false)),
        1 => (any_json(), any_json()).prop_map(refusal),
        1 => any_json().prop_map(success),
        3 => prop::collection::vec(any_object(any_json()), 0..3).prop_map(page).prop_map(success),
    ]
}

#[test]
fn no_reply_causes_a_panic_and_only_a_success_is_believed() {
    let (lark, runtime) = (small(), Runtime::new().unwrap());
    lark.change(|tenant| {
        // This tenant takes a fetch through every endpoint.
        tenant.contact_range = Some(vec!["g-1"]);
        tenant.user_groups.insert("g-1", vec!["on_ada", "od-platform"]);
        tenant.partners.insert("t1", Company::default());
    });
    use Endpoint::*;
    let endpoints = vec![Token, Children, Members, Scopes, Departments, People, GroupMembers, Partner];
    let config =
        ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() };

    let property = |(endpoint, (body, is_success)): (Endpoint, (String, bool))| {
        let mishap = Mishap::Reply(200, body);
        lark.script(move |call| (call.endpoint == endpoint && call.subject != "0").then(|| mishap.clone()));
        let source = source(&lark, |settings| settings.partner_tenants = vec!["t1".into()]);
        match runtime.block_on(source.fetch()) {
            Ok(_) => prop_assert!(is_success),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control), "{error}"),
        }
        Ok(())
    };
    TestRunner::new(config).run(&(prop::sample::select(endpoints), any_body()), property).unwrap();
}
