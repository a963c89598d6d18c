//! Who sees which cost, and whether the pages add up.

use std::collections::{BTreeMap, BTreeSet};

use axum::body::Body;
use axum::http::Request;
use roster_views::pages::View;

use crate::company::{Company, ENGINEERING, MARKUP, SECRETS};
use crate::{Answer, Client, wait};

/// A header that says who is asking.
type Credentials = (&'static str, String);

impl Client {
    async fn credentials(&self, who: &str) -> Credentials {
        match who {
            "nobody" => ("x-nothing", String::new()),
            "people" | "costs" => ("authorization", format!("Bearer {who}")),
            person => ("cookie", self.session(person).await),
        }
    }

    async fn get_as(&self, who: &str, path: &str) -> Answer {
        let (name, value) = self.credentials(who).await;
        self.get_with(path, name, &value).await
    }

    async fn sums(&self, who: &str) -> Vec<String> {
        let rows = self.get_as(who, "/v1/costs?by=person").await.json()["rows"].take();
        rows.as_array()
            .unwrap()
            .iter()
            .map(|row| format!("{} {}", row["key"], row["amount"]).replace('"', ""))
            .collect()
    }

    /// The cost pages that links lead to from `/costs` in so many clicks, by their addresses.
    async fn crawl(&self, who: &str, clicks: usize) -> BTreeMap<String, String> {
        let (name, value) = self.credentials(who).await;
        let (mut pages, mut next) = (BTreeMap::new(), BTreeSet::from(["/costs".to_owned()]));
        for _ in 0..=clicks {
            for path in std::mem::take(&mut next) {
                let page = self.get_with(&path, name, &value).await;
                assert_eq!(page.status, 200, "{who} was led to {path}: {}", page.text);
                next.extend(links(&page.text).map(|(path, ..)| path));
                pages.insert(path, page.text);
            }
            next.retain(|path| !pages.contains_key(path));
        }
        pages
    }
}

/// The address, the attributes and the content of each link to a cost page.
fn links(page: &str) -> impl Iterator<Item = (String, &str, &str)> {
    page.split("<a ").skip(1).filter_map(|link| {
        let (attributes, content) = link.split_once("</a>")?.0.split_once('>')?;
        let href = attributes.split_once("href=\"")?.1.split_once('"')?.0.replace("&#38;", "&");
        let path = href.trim_start_matches('.').split('#').next()?;
        path.starts_with("/costs").then(|| (path.to_owned(), attributes, content))
    })
}

#[tokio::test(start_paused = true)]
async fn every_route_answers_each_kind_of_asker_as_the_manual_says() {
    let test = async |client: Client| {
        let document = client.get_as("costs", "/openapi.json").await.json();
        let documented = document["paths"].as_object().unwrap().keys().map(|path| match &**path {
            "/v1/resolve" => "/v1/resolve?label=di".to_owned(),
            path => path.replace("{who}", "gus").replace("{group}", "ops"),
        });
        let others = ["/openapi.json", "/v1/costs?by=location", "/v1/costs?today=true"].map(str::to_owned);
        let mut paths = Vec::from_iter(
            documented.chain(others).chain(View::all().map(|view| format!("/{}", view.path()))),
        );
        let about_cost = |path: &&String| {
            !path.contains('?')
                && ["costs", "explain", "orphans", "budgets"].iter().any(|it| path.contains(it))
        };
        let of_teams = paths
            .iter()
            .filter(about_cost)
            .flat_map(|path| ["Storage", "Ops"].map(|team| format!("{path}?team={team}")));
        paths.extend(Vec::from_iter(of_teams));

        let askers = ["nobody", "people", "cy", "bo", "fay", "costs"];
        let mut table = BTreeMap::<_, Vec<_>>::new();
        for path in paths {
            let mut statuses = Vec::new();
            for who in askers {
                statuses.push(client.get_as(who, &path).await.status.to_string());
            }
            table.entry(statuses.join(" ")).or_default().push(path);
        }
        let rows = table.iter().map(|(statuses, paths)| format!("{statuses}\n  {}", paths.join("\n  ")));
        insta::assert_snapshot!(format!("{}\n{}", askers.join(", "), Vec::from_iter(rows).join("\n")));

        let labels = Request::post("/v1/resolve").body(Body::from(r#"{"labels": []}"#)).unwrap();
        client.send(labels).await.is_problem(401, "sign in");
    };
    Company::billed().await.serving(test).await;
}

#[tokio::test(start_paused = true)]
async fn people_see_their_own_cost_that_of_their_groups_and_that_of_those_under_them() {
    let test = async |client: Client| {
        assert_eq!(client.sums("cy").await, ["Cy 108.11"]);
        // Bo heads Storage, and Di reports to him from Ops.
        assert_eq!(client.sums("bo").await, ["Cy 108.11", "Ed 44", "Di 42", "Hal 9", " 6.66666666666"]);
        assert_eq!(client.sums("gus").await, ["Gus 777.77", "Di 22", " 3.33333333334"]);
        assert_eq!(client.sums("fay").await, client.sums("costs").await);
        assert_eq!(client.sums("fay").await.last().unwrap(), "null 555.55");
        assert!(!client.get_as("bo", "/v1/costs?by=nonsense").await.text.contains("location"));
    };
    Company::billed().await.serving(test).await;
}

#[tokio::test(start_paused = true)]
async fn another_teams_cost_changes_no_byte_that_a_manager_is_sent() {
    let company = Company::billed().await;
    let test = async |client: Client| {
        let everything = async || {
            let mut answers = client.crawl("bo", 2).await;
            for path in ["/", "/v1/costs?by=resource,rule", "/v1/explain", "/v1/orphans", "/v1/budgets"] {
                answers.insert(path.to_owned(), client.get_as("bo", path).await.text);
            }
            answers
        };
        let (before, whole) = (everything().await, client.sums("fay").await);
        let others = SECRETS.map(|[day, owner, ..]| [day, owner, "Other", "other", "1"]);
        company.add(&[&ENGINEERING[..], &others].concat()).await;
        wait(2).await;
        assert_ne!(client.sums("fay").await, whole, "a new bill shows within seconds");
        assert!(before.len() > 50 && everything().await == before);
    };
    company.serving(test).await;
}

#[tokio::test(start_paused = true)]
async fn each_figure_is_the_total_of_the_page_that_it_links_to() {
    let company = Company::billed().await;
    company.keeper().close("2026-05".parse().unwrap()).await.unwrap();
    company.add(&[["2026-05-10", "cy", "Compute", "i-1", "130"], SECRETS[0]]).await;
    let test = async |client: Client| {
        for who in ["ada", "bo", "cy", "fay"] {
            let (pages, mut checked) = (client.crawl(who, 2).await, 0);
            for (path, attributes, content) in pages.values().flat_map(|page| links(page)) {
                let is_figure = ["figure", "block", "month"]
                    .iter()
                    .any(|class| attributes.contains(&format!("class=\"{class}")));
                let Some(page) = pages.get(&path).filter(|_| is_figure && path.starts_with("/costs?")) else {
                    continue;
                };
                let figure = content.split("</title>").next().unwrap().rsplit(": ").next().unwrap();
                let total = page.split_once("<strong>").unwrap().1.split_once('<').unwrap().0;
                assert_eq!(figure, total, "{who} at {path}");
                checked += 1;
            }
            assert!(checked > 20, "{checked} for {who}");
            assert!(pages.iter().all(|(path, page)| path.contains("csv") || !page.contains("<script")));
        }
    };
    company.serving(test).await;
}

#[tokio::test(start_paused = true)]
async fn a_long_list_is_paged_and_its_download_is_whole_exact_and_inert() {
    let company = Company::new().await;
    let test = async |client: Client| {
        assert!(client.get_as("cy", "/costs").await.text.contains("roster bill add"));
        let names = Vec::from_iter((0..120).map(|number| format!("i-{number:03}")));
        let rows = names.iter().map(|name| ["2026-06-10", "cy", "Compute", name, "1"]);
        company.add(&Vec::from_iter(rows.chain([["2026-06-10", "cy", "", MARKUP, "-0.125"]]))).await;
        wait(2).await;

        let last = client.get_as("cy", "/costs/list?by=resource&page=9").await;
        assert!(
            last.text.contains("101–121 of 121")
                && last.text.contains("i-119")
                && !last.text.contains("i-099")
        );
        assert!(last.header("content-security-policy").contains("script-src 'none'"));
        let download = client.get_as("cy", "/costs/list?by=resource&page=2&format=csv").await;
        assert_eq!(download.text.lines().count(), 122);
        assert!(download.text.ends_with(&format!("2026-06,'{MARKUP},-0.125,USD\n")));
    };
    company.serving(test).await;
}

#[tokio::test(start_paused = true)]
async fn a_question_that_cannot_be_read_is_told_why() {
    let test = async |client: Client| {
        for (path, status, cause) in [
            ("/v1/costs?mnoth=2026-06", 400, "mnoth"),
            ("/v1/costs?month=June", 400, "`month`"),
            ("/v1/costs?where=colour", 400, "colour"),
            (&format!("/v1/costs?{}", "where=kind=tax&".repeat(17)), 400, "limit is 16"),
            ("/v1/explain?team=Nowhere", 404, "Nowhere"),
            ("/costs?month=1900-01..2026-06", 400, "120 months"),
            ("/costs/list?by=colour", 400, "`by`"),
            ("/costs?person=cy", 400, "id"),
        ] {
            client.get_as("costs", path).await.is_problem(status, cause);
        }
        let both = client
            .get_as("costs", "/v1/costs?where=service=comp*&where=resource=i-2&month=2026-05..2026-06")
            .await;
        assert_eq!(both.json()["totals"][0]["amount"], "72");
    };
    Company::billed().await.serving(test).await;
}

#[tokio::test(start_paused = true)]
async fn a_moved_teams_row_leads_to_its_own_total_beside_its_adjustments() {
    let company = Company::billed().await;
    for month in ["2026-05", "2026-06"] {
        company.keeper().close(month.parse().unwrap()).await.unwrap();
    }
    let later =
        [["2026-05-11", "ed", "Database", "db-1", "30"], ["2026-07-01", "ed", "Database", "db-1", "50"]];
    company.add(&[&ENGINEERING[..], &SECRETS, &later].concat()).await;
    let test = async |client: Client| {
        let page = client.get_as("costs", "/costs/list?team=Storage&month=2026-07&by=branch").await.text;
        let (path, ..) = links(&page).find(|(_, _, content)| content.contains("50.00")).unwrap();
        assert!(!client.get_as("costs", &path).await.text.contains("80.00"), "{path}");
    };
    company.serving(test).await;
}

#[tokio::test(start_paused = true)]
async fn a_download_has_a_limit_of_rows() {
    let company = Company::new().await;
    let resources = Vec::from_iter((0..=roster_views::costs::MOST_ROWS).map(|number| number.to_string()));
    company.add(&Vec::from_iter(resources.iter().map(|name| ["2026-06-10", "cy", "", name, "1"]))).await;
    let test = async |client: Client| {
        client.get_as("costs", "/costs/list?by=resource&format=csv").await.is_problem(400, "100000");
    };
    company.serving(test).await;
}

#[tokio::test(start_paused = true)]
async fn a_missing_rate_does_not_name_a_bills_currency() {
    let company = Company::billed().await;
    let rules =
        roster_core::costs::Rules::from_toml("currency = \"CHF\"", &company.timeline().await).unwrap();
    company.keeper().load_rules(&rules).await.unwrap();
    let test = async |client: Client| {
        let answer = client.get_as("cy", "/v1/costs").await;
        assert!(answer.status == 409 && !answer.text.contains("USD"), "{}", answer.text);
    };
    company.serving(test).await;
}
