//! Who may ask.

use base64::prelude::{BASE64_STANDARD, Engine};
use roster_server::Access;

use crate::{serving, two_months};

const TOKEN: &str = "invented:token-0123456789";

#[tokio::test(start_paused = true)]
async fn with_a_token_only_the_probes_are_open() {
    let basic = |pair: &str| format!("Basic {}", BASE64_STANDARD.encode(pair));
    let right = [format!("Bearer {TOKEN}"), format!("bearer  {TOKEN}"), basic(&format!("any:{TOKEN}"))];
    let wrong = [
        "Bearer ".into(),
        TOKEN.into(),
        format!("Bearer {TOKEN}0"),
        basic(&format!("{TOKEN}:")),
        "Basic %".into(),
    ];
    serving(&two_months().await, Access::token(TOKEN), async |client| {
        for path in ["/", "/v1/people/di", "/v1/status", "/v1/events", "/metrics", "/openapi.json"] {
            for credentials in &right {
                assert_eq!(client.get_with(path, "authorization", credentials).await.status, 200);
            }
            for credentials in &wrong {
                client.get_with(path, "authorization", credentials).await.is_problem(401, "token");
            }
        }
        client.post("/v1/resolve", r#"{"labels": ["di"]}"#).await.is_problem(401, "token");
        assert!(client.get("/healthz/../v1/groups").await.header("www-authenticate").starts_with("Basic"));
        for probe in ["/healthz", "/readyz"] {
            assert_eq!(client.get_with(probe, "host", "roster.example").await.status, 200);
        }
    })
    .await;
    assert!(!format!("{:?}", Access::token(TOKEN)).contains("invented"));
}

#[tokio::test(start_paused = true)]
async fn without_a_token_the_host_has_to_be_loopback() {
    serving(&two_months().await, Access::loopback(), async |client| {
        for host in ["localhost", "LOCALHOST:80", "127.0.0.1:8080", "[::1]:8080"] {
            assert_eq!(client.get_with("/v1/groups", "host", host).await.status, 200, "{host}");
        }
        for host in
            ["roster.example", "localhost.example", "127.0.0.1.example", "localhost@roster.example", ""]
        {
            client.get_with("/v1/groups", "host", host).await.is_problem(421, "no token");
        }
    })
    .await;
}
