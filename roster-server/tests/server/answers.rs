//! What each route answers.

use roster_core::memory::MemoryStore;
use roster_core::testing::{Scenario, generated_company};
use roster_server::Access;
use serde_json::json;

use crate::{serving, two_months};

#[tokio::test(start_paused = true)]
async fn labels_are_resolved_singly_or_in_order_and_a_miss_is_an_answer() {
    serving(&two_months().await, Access::loopback(), async |client| {
        let miss = json!({ "label": "nobody", "match": "none", "employee": null, "group": null });
        assert_eq!(client.get("/v1/resolve?label=nobody").await.json(), miss);
        let answers = client.post("/v1/resolve", json!({ "labels": ["@DI-GH", "nobody", "cy"] })).await;
        assert_eq!(answers.each("match"), ["github", "none", "local_part"]);
        assert_eq!(answers.json()[0], client.get("/v1/resolve?label=%40DI-GH").await.json());
    })
    .await;
}

#[tokio::test(start_paused = true)]
async fn every_question_takes_a_date() {
    serving(&two_months().await, Access::loopback(), async |client| {
        // There are more dates than rosters kept, and the first is asked for again.
        for day in [1, 2, 3, 4, 5, 31, 1] {
            let get = async |path| client.get(&format!("{path}at=2026-05-{day:02}")).await;
            assert_eq!(get("/v1/resolve?label=di&").await.json()["group"], "Eng/Storage");
            assert_eq!(get("/v1/people/di?").await.json()["group"], "Eng/Storage");
            assert_eq!(get("/v1/people/ada/reports?direct=true&").await.each("name"), ["Bo"]);
            assert_eq!(get("/v1/groups/Eng%2FStorage/members?").await.each("name"), ["Bo", "Cy", "Di"]);
            assert_eq!(get("/v1/groups?depth=1&").await.each("headcount"), [4, 0]);
            assert!(!get("/?").await.text.contains("Twin"));
            get("/v1/people/ed?").await.is_problem(404, "ed");
            assert_eq!(client.get("/v1/groups?depth=1&at=2026-06-01").await.each("headcount"), [3, 3]);
        }
        let many = client.post("/v1/resolve?at=2020-01-01", json!({ "labels": ["di"] })).await;
        assert_eq!(
            (many.each("match"), many.each("group")),
            (vec!["later".into()], vec!["Eng/Storage".into()])
        );
        assert_eq!(client.get("/v1/groups?group=storage").await.each("name"), ["Storage"]);
        assert!(client.get("/?utm_source=chat").await.text.contains("Twin"));
    })
    .await;
}

#[tokio::test(start_paused = true)]
async fn every_error_is_a_problem_that_names_its_cause() {
    serving(&two_months().await, Access::loopback(), async |client| {
        for (path, status, cause) in [
            ("/v1/people/nobody", 404, "no person matches \"nobody\""),
            ("/v1/groups/nowhere/members", 404, "no group matches"),
            ("/v2", 404, "/openapi.json"),
            ("/v1/people/%FF", 400, "UTF-8"),
            ("/v1/resolve", 400, "label"),
            ("/v1/resolve?label=di&date=2026-05-02", 400, "unknown field `date`"),
            ("/v1/groups?at=soon", 400, "2026-03-14"),
            ("/v1/people/di?at=2026-04-30", 400, "2026-05-01"),
            ("/?at=2026-04-30", 400, "2026-05-01"),
            ("/v1/events?after=last", 400, "after"),
        ] {
            client.get(path).await.is_problem(status, cause);
        }
        client.post("/v1/resolve", r#"{"labels": [1]}"#).await.is_problem(400, "expected a string");
        let refused = client.post("/v1/groups", "").await;
        refused.is_problem(405, "Allow");
        assert_eq!(refused.header("allow"), "GET,HEAD");

        let several = client.get("/v1/people/Twin/reports").await.is_problem(409, "id:N");
        let chosen = client.get(&format!("/v1/people/id:{}", several["candidates"][1]["id"])).await;
        assert_eq!(chosen.json()["lark_id"], "fay");
    })
    .await;
}

#[tokio::test(start_paused = true)]
async fn a_key_that_two_people_share_gives_both_as_candidates() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.person("cy").github = Some("di-gh".into());
    org.sync().await;
    serving(&store, Access::loopback(), async |client| {
        let candidates = &client.get("/v1/people/di-gh").await.is_problem(409, "di-gh")["candidates"];
        assert_eq!([&candidates[0]["name"], &candidates[1]["name"]], ["Cy", "Di"]);
    })
    .await;
}

#[tokio::test(start_paused = true)]
async fn an_answer_that_the_client_has_is_not_sent_again() {
    serving(&two_months().await, Access::loopback(), async |client| {
        for path in ["/v1/groups", "/v1/people/di", "/v1/resolve?label=di", "/v1/events", "/?at=2026-05-02"] {
            let etag = client.get(path).await.header("etag").to_owned();
            for known in [etag.clone(), format!("\"other\", {}", etag.trim_start_matches("W/"))] {
                let again = client.get_with(path, "if-none-match", &known).await;
                assert_eq!((again.status, again.header("etag"), &*again.text), (304, &*etag, ""), "{path}");
            }
            assert_eq!(client.get_with(path, "if-none-match", "\"other\"").await.status, 200);
        }
    })
    .await;
}

#[tokio::test(start_paused = true)]
async fn a_sync_that_changes_nothing_changes_no_tag() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    serving(&store, Access::loopback(), async |client| {
        for path in ["/", "/v1/people", "/v1/people/di", "/v1/groups", "/v1/resolve?label=di"] {
            let etag = client.get(path).await.header("etag").to_owned();
            org.wait_hours(1);
            org.sync().await;
            crate::wait(2).await;
            assert_eq!(client.get_with(path, "if-none-match", &etag).await.status, 304, "{path}");
        }
    })
    .await;
}

#[tokio::test(start_paused = true)]
async fn a_browser_gets_an_error_as_a_page() {
    serving(&two_months().await, Access::loopback(), async |client| {
        let page = client.get_with("/v1/people/%3Cb%3E", "accept", "text/html,*/*;q=0.8").await;
        assert_eq!((page.status, page.header("content-type")), (404, "text/html; charset=utf-8"));
        assert!(
            page.text.contains("No person matches &#34;&#60;b&#62;")
                && page.text.contains(r#"href="../../""#)
        );
        assert!(page.header("content-security-policy").starts_with("default-src 'none'; script-src 'none'"));
    })
    .await;
}

#[tokio::test(start_paused = true)]
async fn events_come_in_pages_until_an_empty_one() {
    let store = MemoryStore::new();
    let mut org = Scenario::new(&store);
    org.source = generated_company(1200, 10);
    org.sync().await;
    serving(&store, Access::loopback(), async |client| {
        let mut ids = vec![json!(0)];
        for size in [1000, 200, 0] {
            let page = client.get(&format!("/v1/events?after={}", ids.last().unwrap())).await.each("id");
            assert_eq!(page.len(), size);
            ids.extend(page);
        }
        assert_eq!(ids, Vec::from_iter(0..=1200));
    })
    .await;
}

#[tokio::test(start_paused = true)]
async fn metrics_count_requests_by_route_and_name_nobody() {
    serving(&two_months().await, Access::loopback(), async |client| {
        client.get("/v1/people/di@example.com").await;
        client.get("/di@example.com").await;
        let metrics = client.get("/metrics").await.text;
        for line in [
            "roster_employees 6",
            "roster_last_sync_timestamp_seconds 1780272000",
            r#"roster_http_requests_total{route="/v1/people/{who}",status="200"} 1"#,
            r#"roster_http_requests_total{route="other",status="404"} 1"#,
        ] {
            assert!(metrics.lines().any(|each| each == line), "{line} is not in {metrics}");
        }
        assert!(!metrics.contains("example.com") && !metrics.contains("roster_source_up"));
    })
    .await;
}
