//! Sessions, with a provider that vouches for whatever address is given as the code.

use async_trait::async_trait;
use axum::body::Body;
use axum::http::Request;
use roster_core::memory::MemoryStore;
use roster_core::testing::Scenario;
use roster_core::{Identity, IdentityProvider, SignInAttempt, SignInError, Status};
use roster_server::{Access, SignIn};

use crate::{Answer, Client, serving, two_months, wait};

const SITE: &str = "https://example.com/roster";

struct Credulous;

#[async_trait]
impl IdentityProvider for Credulous {
    async fn authorization_url(&self, attempt: &SignInAttempt) -> Result<String, SignInError> {
        assert_eq!(attempt.redirect_uri, format!("{SITE}/auth/callback"));
        Ok(format!("https://provider.example/?state={}", attempt.state))
    }

    async fn identify(&self, code: &str, _: &SignInAttempt) -> Result<Identity, SignInError> {
        match code {
            "down" => Err(SignInError::Unavailable("10.1.2.3 refused the connection".into())),
            email => Ok(Identity { source_id: None, email: Some(email.to_owned()) }),
        }
    }
}

/// Tokens named `people` and `costs`, and sign-in with everybody in Sales as finance.
pub(crate) fn full_access() -> Access {
    let sign_in = SignIn::new(Box::new(Credulous), SITE, "secret").unwrap();
    let sign_in = sign_in.with_finance(vec!["group:sales".parse().unwrap()]);
    Access::token("people").with_costs_token("costs").with_sign_in(sign_in)
}

impl Client {
    /// The `Cookie` header of somebody who has signed in.
    pub(crate) async fn session(&self, who: &str) -> String {
        self.sign_in("", &format!("{who}@example.com")).await.cookies()
    }

    async fn sign_in(&self, query: &str, code: &str) -> Answer {
        let sent = self.get(&format!("/auth/login?{query}")).await;
        let state = sent.header("location").split_once('?').unwrap().1;
        self.get_with(&format!("/auth/callback?{state}&code={code}"), "cookie", &sent.cookies()).await
    }

    async fn admits(&self, session: &str) -> bool {
        self.get_with("/v1/people", "cookie", session).await.status == 200
    }
}

impl Answer {
    fn cookies(&self) -> String {
        let lines = self.headers.get_all("set-cookie").iter().map(|line| line.to_str().unwrap());
        Vec::from_iter(lines.filter_map(|line| line.split(';').next())).join("; ")
    }
}

#[tokio::test(start_paused = true)]
async fn a_page_sends_to_sign_in_which_returns_only_to_a_page_of_this_server() {
    serving(&two_months().await, full_access(), async |client| {
        let sent = client.get("/?at=2026-05-02").await;
        assert_eq!(sent.header("location"), format!("{SITE}/auth/login?to=%2F%3Fat%3D2026-05-02"));
        client.get("/v1/people").await.is_problem(401, "sign in");

        let returns_to = async |to| client.sign_in(&format!("to={to}"), "di@example.com").await;
        assert_eq!(returns_to("/?at=2026-05-02").await.header("location"), format!("{SITE}/?at=2026-05-02"));
        for elsewhere in [
            "https://a.example",
            "//a.example",
            "/%5Ca.example",
            ".a.example",
            "/costs/../../a",
            "/?%0Aa",
            "/auth/login",
        ] {
            assert_eq!(
                returns_to(elsewhere).await.header("location"),
                format!("{SITE}/costs"),
                "{elsewhere}"
            );
        }
    })
    .await;
}

#[tokio::test(start_paused = true)]
async fn a_failed_sign_in_is_a_page_and_leaves_no_session() {
    serving(&two_months().await, full_access(), async |client| {
        for (code, status) in [
            ("di", 403),
            ("di-gh", 403),
            ("d%C3%AD@example.com", 403),
            ("%3Cb%3E@example.com", 403),
            ("down", 503),
        ] {
            let page = client.sign_in("", code).await;
            assert_eq!((page.status, page.headers.get("location")), (status, None), "{code}");
            assert!(
                page.text.contains("Try again") && !page.text.contains("<b>") && !page.text.contains("10.1")
            );
            assert!(!client.admits(&page.cookies()).await);
        }

        let [mine, theirs] = [client.get("/auth/login").await, client.get("/auth/login").await];
        let callback = format!(
            "/auth/callback?code=di@example.com&{}",
            theirs.header("location").split_once('?').unwrap().1
        );
        assert_eq!(client.get_with(&callback, "cookie", &mine.cookies()).await.status, 403);
        let two_tabs = format!("{}; {}", theirs.cookies(), mine.cookies());
        assert!(client.admits(&client.get_with(&callback, "cookie", &two_tabs).await.cookies()).await);
    })
    .await;
}

#[tokio::test(start_paused = true)]
async fn a_session_ends_with_the_sync_that_misses_its_person_or_by_signing_out() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.options.force = true;
    org.sync().await;
    serving(&store, full_access(), async |client| {
        let [bo, cy, di] =
            [client.session("BO").await, client.session("cy").await, client.session("di").await];
        assert!(client.admits(&cy).await && client.admits(&di).await);
        org.remove("cy");
        org.person("di").status = Status::Terminated;
        org.wait_hours(1);
        org.sync().await;
        wait(2).await;
        assert!(org.employee("cy").await.is_active, "the grace period still runs");
        assert_eq!(
            [client.admits(&bo).await, client.admits(&cy).await, client.admits(&di).await],
            [true, false, false]
        );
        assert_eq!(client.sign_in("", "di@example.com").await.status, 403);

        let out = client
            .send(Request::post("/auth/logout").header("cookie", &bo).body(Body::empty()).unwrap())
            .await;
        assert_eq!(out.cookies(), "__Host-roster_session=");
        assert_eq!(client.post("/auth/logout", "").await.cookies(), "");
    })
    .await;
}

#[tokio::test(start_paused = true)]
async fn colleagues_see_only_the_attributes_that_the_chart_shows() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    let fay = org.hire("fay", "sales", None);
    (fay.title, fay.location) = (Some("Controller".into()), Some("Oslo".into()));
    org.sync().await;
    serving(&store, full_access(), async |client| {
        let fay = async |who| client.get_with("/v1/people/fay", "cookie", &client.session(who).await).await;
        assert_eq!(fay("di").await.json()["attributes"], serde_json::json!({ "title": "Controller" }));
        assert!(!fay("di").await.text.contains("location"));
        assert_eq!(fay("fay").await.json()["attributes"]["location"], "Oslo");
    })
    .await;
}
