//! What Okta, Google, DingTalk and WeCom must all do, since they share it.

use std::sync::{Arc, Mutex};

use roster_core::{FindingKind, Progress, Source};
use roster_testkit::{Canned, FakeHr};
use serde_json::Value;

use crate::{assert_fails, attributes, findings, person, request};

/// One directory and its fake.
pub(crate) trait Directory {
    /// The field in which Bo has the cost centre `CC-1`.
    const COST_CENTRE: &str;
    /// The vendor's code for a wrong secret.
    const WRONG_SECRET: &str;
    const START: fn(Vec<Value>) -> FakeHr;
    const PEOPLE: fn() -> Vec<Value>;

    /// An active account in the vendor's form.
    fn account(number: usize) -> Value;
    /// A reply that asks for fewer calls, and one that refuses for good with the code that it has.
    fn troubles() -> (Canned, Canned, &'static str);
    /// A source with the right secret or `wr0ng+`, which tells its progress.
    fn source(
        fake: &FakeHr,
        is_right: bool,
        report: impl Fn(Progress) + Send + Sync + 'static,
    ) -> Box<dyn Source>;
}

macro_rules! behaves_as_a_directory {
    ($directory:ty) => {
        crate::directories::behaves_as_a_directory!($directory:
            everybody_is_read_and_counted,
            a_throttle_and_an_outage_are_waited_out,
            any_call_that_fails_or_is_hollow_fails_the_fetch,
            a_wrong_secret_is_tried_once_and_never_shown,
            an_attribute_is_kept_and_one_that_nobody_has_is_reported
        );
    };
    ($directory:ty: $($case:ident),+) => {$(
        #[tokio::test]
        async fn $case() {
            crate::directories::$case::<$directory>().await;
        }
    )+};
}
pub(crate) use behaves_as_a_directory;

fn crowd<D: Directory>(size: usize) -> FakeHr {
    D::START((0..size).map(D::account).collect())
}

pub(crate) async fn everybody_is_read_and_counted<D: Directory>() {
    let (fake, last) = (crowd::<D>(501), Arc::new(Mutex::new(None)));
    let kept = Arc::clone(&last);
    let fetch = D::source(&fake, true, move |now| *kept.lock().unwrap() = Some(now)).fetch().await.unwrap();

    let ids: std::collections::HashSet<_> = fetch.people.iter().map(|person| &person.id).collect();
    assert_eq!((ids.len(), fetch.people.len()), (501, 501));
    let Progress { done, total, .. } = last.lock().unwrap().unwrap();
    assert_eq!(done, total.unwrap_or(501));
}

pub(crate) async fn a_throttle_and_an_outage_are_waited_out<D: Directory>() {
    let fake = crowd::<D>(501);
    fake.interrupt(0, Canned::new(502, "<html>"));
    fake.interrupt(2, D::troubles().0);
    assert_eq!(D::source(&fake, true, drop).fetch().await.unwrap().people.len(), 501);
}

pub(crate) async fn any_call_that_fails_or_is_hollow_fails_the_fetch<D: Directory>() {
    let whole = crowd::<D>(501);
    D::source(&whole, true, drop).fetch().await.unwrap();
    for number in 1..whole.requests().len() {
        let (fake, (_, refusal, code)) = (crowd::<D>(501), D::troubles());
        fake.interrupt(number, refusal);
        assert_fails!(D::source(&fake, true, drop).fetch().await, Denied, code, "Not now");

        let fake = crowd::<D>(501);
        fake.interrupt(number, Canned::new(200, r#"{"errcode":0}"#));
        assert_fails!(D::source(&fake, true, drop).fetch().await, Invalid, "did not send");
    }
}

pub(crate) async fn a_wrong_secret_is_tried_once_and_never_shown<D: Directory>() {
    let fake = crowd::<D>(1);
    let error =
        assert_fails!(D::source(&fake, false, drop).fetch().await, Denied, D::WRONG_SECRET, "[secret]");
    assert!(!format!("{error:?}").contains("wr0ng"), "{error:?}");
    assert_eq!(fake.requests().len(), 1);
}

pub(crate) async fn an_attribute_is_kept_and_one_that_nobody_has_is_reported<D: Directory>() {
    let fake = D::START(D::PEOPLE());
    let asked = request([("centre", D::COST_CENTRE), ("desk", "No.Such")]);
    let fetch = D::source(&fake, true, drop).fetch_with(&asked).await.unwrap();
    assert_eq!(attributes(person(&fetch, "Bo Lindqvist")), ["centre=CC-1"]);
    let [unknown] = findings(&fetch, FindingKind::WithheldField)[..] else { panic!("{fetch:?}") };
    assert!(unknown.contains("No.Such"));
}

/// For a directory that gives out access tokens.
pub(crate) async fn a_token_is_renewed_once_for_each_call_and_never_shown<D: Directory>() {
    let fake = crowd::<D>(3);
    let source = D::source(&fake, true, drop);
    fake.expire_tokens_after(0);
    let error = assert_fails!(source.fetch().await, Denied);
    assert!(!format!("{error:?}").contains("token-"), "{error:?}");

    fake.expire_tokens_after(100);
    source.fetch().await.unwrap();
    fake.revoke_tokens();
    let before = fake.requests().len();
    assert_eq!(source.fetch().await.unwrap().people.len(), 3);
    let is_sign_in = |url: &&String| url.split('?').next().unwrap().to_lowercase().ends_with("token");
    assert_eq!(fake.requests()[before..].iter().filter(is_sign_in).count(), 1);
}

/// For a directory that is read department by department.
pub(crate) async fn somebody_who_was_missed_is_found_by_a_second_look<D: Directory>() {
    let fake = crowd::<D>(2);
    let source = D::source(&fake, true, drop);
    let whole = source.fetch().await.unwrap();
    let missing = [whole.people[1].id.clone().into()];
    fake.set_people(vec![D::account(0)]);
    let mut fetch = source.fetch().await.unwrap();
    source.recheck(&mut fetch, &missing, &request([])).await.unwrap();
    assert_eq!(fetch.people.len(), 1);

    fake.set_people(vec![D::account(0), D::account(1)]);
    source.recheck(&mut fetch, &missing, &request([])).await.unwrap();
    assert_eq!(fetch, whole);
}
