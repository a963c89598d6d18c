//! Signing in, with a real OpenID Connect provider and with a fake Lark.

use axum::Router;
use axum::http::StatusCode;
use roster_testkit::lark::{Company, FakeLark};
use serde_json::json;

use crate::Site;
use crate::driver::Browser;
use crate::service::{Service, oidc, tell_provider, wait_until};

#[test]
#[ignore = "needs Chromium and scripts/with-oidc"]
fn an_employee_signs_in_at_the_provider_comes_back_to_their_page_and_signs_out() {
    let site = Site::one_week();
    let service = Service::start(&site, &[], oidc);
    let browser = service.sign_in("Elena.Marchetti@example.com", "/?from=mail");
    assert_eq!(browser.url(), format!("{}/?from=mail", service.url));
    assert_eq!(browser.texts("#site bdi"), ["Elena Marchetti"]);
    assert_eq!(browser.evaluate("document.cookie"), "");

    browser.follow("button", "Sign out");
    assert_eq!(browser.texts("h1"), ["You are signed out"]);
    browser.visit(&format!("{}/v1/people", service.url));
    assert_eq!(browser.texts("h1"), ["Unauthorized"]);
}

#[test]
#[ignore = "needs Chromium and scripts/with-oidc"]
fn a_stranger_and_a_wrong_secret_each_get_a_page_that_says_why() {
    let site = Site::one_week();
    let says = |service: Service, email| service.sign_in(email, "/").texts("main p")[0].clone();
    assert_eq!(
        says(Service::start(&site, &[], oidc), "elena@elsewhere.example"),
        "Nobody who is employed has the address elena@elsewhere.example in the roster."
    );
    let mistyped = |url: &str| [oidc(url), vec![("ROSTER_OIDC_CLIENT_SECRET", "mistyped".into())]].concat();
    let page = says(Service::start(&site, &[], mistyped), "elena.marchetti@example.com");
    assert!(page.contains("invalid_client") && !page.contains("mistyped"), "{page}");
}

#[test]
#[ignore = "needs Chromium and scripts/with-oidc"]
fn new_keys_are_picked_up_at_once_and_a_provider_that_is_down_gets_a_page() {
    let site = Site::one_week();
    let service = Service::start(&site, &[], oidc);
    let name = || service.sign_in("elena.marchetti@example.com", "/").texts("#site bdi");
    assert_eq!(name(), ["Elena Marchetti"]);
    tell_provider("change-keys", &json!({}));
    assert_eq!(name(), ["Elena Marchetti"]);

    let failing = roster_testkit::Server::start(Router::new().fallback(async || StatusCode::BAD_GATEWAY));
    let down = |url: &str| [oidc(url), vec![("ROSTER_OIDC_ISSUER", failing.url().to_owned())]].concat();
    let (service, browser) = (Service::start(&site, &[], down), Browser::start());
    browser.visit(&service.url);
    assert!(browser.texts("main p")[0].starts_with("The sign-in provider is not answering"));
}

#[test]
#[ignore = "needs Chromium"]
fn lark_signs_in_by_the_id_that_it_syncs_and_not_by_an_address_that_it_does_not_verify() {
    let (site, lark) = (Site::new(), FakeLark::start(Company::small()));
    let sync = || assert!(site.roster(&["sync"]).envs(lark.variables()).output().unwrap().status.success());
    sync();
    let settings = |url: &str| [&lark.variables()[..], &[("ROSTER_SERVE_URL", url.to_owned())]].concat();
    let (service, browser) = (Service::start(&site, &["--sign-in", "lark"], settings), Browser::start());
    let seen = || {
        browser.visit(&service.url);
        browser.texts("#site bdi, .notice h1")
    };

    lark.sign_in_as(json!({ "union_id": "on_stranger", "email": "di@example.com" }));
    assert_eq!(seen(), ["You are not signed in"]);
    lark.sign_in_as(json!({ "union_id": "on_di" }));
    assert_eq!(seen(), ["Di"]);

    lark.change(|tenant| tenant.company.people.retain(|id, _| id != "on_di"));
    sync();
    wait_until(|| seen() == ["You are not signed in"]);
}
