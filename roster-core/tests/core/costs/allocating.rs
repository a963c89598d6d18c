//! Who is charged.

use std::collections::BTreeSet;

use roster_core::costs::{By, CostError, Filter, Question, Scope};
use roster_core::memory::MemoryStore;
use roster_core::{Edit, Owner};

use super::office::{DEFAULT, Office, rule, shown};

const MARCH: &str = "2026-03";

#[tokio::test]
async fn each_day_goes_to_the_team_of_its_end_under_the_name_of_its_month() {
    let store = MemoryStore::new();
    let mut office = Office::new(&store).await;
    office.org.person("di").department_id = Some("sales".into());
    office.sync_on("2026-03-16").await;
    office.org.department("query").name = Some("Search".into());
    office.sync_on("2026-04-02").await;
    office.add("03-15 1 owner=di-gh; 03-16 2 owner=di; 03-01..04-30 31 owner=di; 03-10 -8 owner=di month=2026-04").await;

    assert_eq!(office.sums(MARCH, "team").await, "Sales 18, Eng/Query 16");
    assert_eq!(office.sums("2026-04", "team").await, "Eng/Search -8");
    let today = office.costs().await.afresh(None, true);
    let report = today.report(MARCH.parse().ok(), &Question::default(), &Scope::Everything).await.unwrap();
    assert_eq!(shown(&report), "Sales 34");
}

#[tokio::test]
async fn a_team_follows_its_parent_of_the_day() {
    let store = MemoryStore::new();
    let mut office = Office::new(&store).await;
    office.org.department("query").parent_id = Some("sales".into());
    office.sync_on("2026-03-16").await;
    office.add("03-15 1 owner=di; 03-16 2 owner=di; 03-15 4 team=query; 03-16 8 team=query").await;
    let question = Question::by([By::TeamAtDepth(1.try_into().unwrap())]);
    assert_eq!(
        shown(&office.costs().await.report(None, &question, &Scope::Everything).await.unwrap()),
        "Sales 10, Eng 5"
    );
}

#[tokio::test]
async fn a_teams_tag_fits_one_group_of_its_day_or_a_former_name_and_never_a_person() {
    let store = MemoryStore::new();
    let mut office = Office::new(&store).await;
    office.org.open("other", Some("sales")).name = Some("Query".into());
    office.org.department("storage").name = Some("Data Platform".into());
    office.sync_on("2026-03-01").await;
    office.alias("kv", Owner::Group("Data Platform".into())).await;
    let teams = ["data-platform", "storage", "KV", "eng/query", "sales_query", "query", "cy"];
    let rows: String = (0..).zip(teams).map(|(n, team)| format!("03-10 {} team={team};", 1 << n)).collect();
    office.add(&(rows + "02-10 1 team=query; 02-10 2 team=data-platform")).await;

    assert_eq!(office.sums(MARCH, "team").await, "Sales/Query 16, Eng/Query 8, Eng/Data Platform 7, - 96");
    assert_eq!(office.sums("2026-02", "team").await, "Eng/Query 1, - 2");
}

#[tokio::test]
async fn the_first_rule_that_fits_and_gives_an_owner_wins() {
    let store = MemoryStore::new();
    let office = Office::new(&store).await;
    let rules = [
        rule("Tax", "when = { kind = \"TAX\" }\nteam = \"Sales\""),
        DEFAULT.to_owned(),
        rule(
            "Data",
            "when = { account = [222, \"DATA-*\"], service = \"Compute\" }\nteam = \"Query\"\nfrom = 2026-03-05\nuntil = 2026-03-10",
        ),
        rule("Tagged", "when = { \"tag:env\" = \"*\" }\nowner = \"bo@example.com\""),
        rule("Bare", "when = { resource = \"\", account = \"111\" }\nteam = \"Eng\""),
    ];
    office.rules(&rules.concat()).await;
    office
        .add(
            "03-10 1 owner=cy kind=tax; 03-10 2 owner=cy account=222; 03-05 4 owner=mystery account=222;
             03-10 8 account=333 account_name=data-lake; 03-11 16 account=222 env=ci; 03-04 32 account=222;
             03-10 64; 03-10 128 resource=vm",
        )
        .await;
    assert_eq!(office.sums(MARCH, "rule").await, "Bare 64, Tagged 16, Data 12, Owner tag 2, Tax 1, - 160");
}

#[tokio::test]
async fn a_split_follows_positive_direct_cost_people_or_fixed_shares() {
    let store = MemoryStore::new();
    let mut office = Office::new(&store).await;
    office.org.person("cy").department_id = Some("sales".into());
    office.sync_on("2026-04-21").await;
    office.add("04-10 30 owner=bo; 04-10 10 owner=di; 04-10 10 owner=fay; 04-10 -7 owner=ada; 04-10 300 service=Support").await;
    for (split, shares) in [
        ("\"cost\"", "Eng/Storage 180, Eng/Query 60, Sales 60"),
        ("\"cost\"\namong = [\"Eng\"]", "Eng/Storage 225, Eng/Query 75"),
        ("\"people\"", "Eng/Storage 100, Sales 80, Eng 60, Eng/Query 60"),
        ("{ Eng = 1, Sales = 2.0 }", "Sales 200, Eng 100"),
    ] {
        office.rules(&(DEFAULT.to_owned() + &rule("Support", &format!("split = {split}")))).await;
        let question = Question { filters: vec![Filter::Shared], ..Question::default() };
        let report = office.costs().await.report(None, &question, &Scope::Everything).await.unwrap();
        assert_eq!((shown(&report).as_str(), report.totals[0].amount.to_string()), (shares, "300".into()));
    }
}

#[tokio::test]
async fn a_split_with_nothing_to_follow_passes_to_the_next_rule_and_splits_do_not_chain() {
    let store = MemoryStore::new();
    let office = Office::new(&store).await;
    let rules = [
        DEFAULT.to_owned(),
        rule("Fixed", "when = { service = \"Chat\" }\nsplit = { Eng = 1 }"),
        rule("Idle", "when = { \"tag:ns\" = \"idle\" }\nsplit = \"cost\"\nper = [\"tag:cluster\"]"),
        rule("Spare", "when = { \"tag:cluster\" = \"c\" }\nteam = \"Sales\""),
    ];
    office.rules(&rules.concat()).await;
    office
        .add(
            "03-10 1 owner=cy cluster=a; 03-10 3 owner=di cluster=A; 03-10 500 service=Chat cluster=a;
             03-10 40 ns=idle cluster=a; 03-10 40 ns=idle cluster=b; 03-10 40 ns=idle cluster=c",
        )
        .await;
    assert_eq!(office.sums(MARCH, "team").await, "Eng 500, Sales 40, Eng/Query 33, Eng/Storage 11, - 40");
}

#[tokio::test]
async fn a_team_has_its_heads_manager_and_the_attributes_that_its_people_agree_on() {
    let store = MemoryStore::new();
    let mut office = Office::new(&store).await;
    office.org.hire("eve", "query", Some("bo"));
    office.org.hire("gil", "sales", Some("fay"));
    for (who, place) in [
        ("ada", "Oslo"),
        ("bo", "Rome"),
        ("cy", "Rome"),
        ("di", "Lima"),
        ("eve", "Kiev"),
        ("fay", "Bern"),
        ("gil", "Graz"),
    ] {
        office.org.person(who).location = Some(place.into());
    }
    office.sync_on("2026-02-01").await;
    office.add("03-10 1 team=storage; 03-10 2 team=query; 03-10 4 team=sales; 01-10 8 team=query").await;

    assert_eq!(office.sums(MARCH, "manager,location,person").await, "Fay+Bern+ 4, Ada+Oslo+ 2, Bo+Rome+ 1");
    assert_eq!(office.sums("2026-01", "manager").await, "Di 8");
}

#[tokio::test]
async fn what_a_rule_or_an_alias_gives_a_closed_group_goes_up() {
    let store = MemoryStore::new();
    let mut office = Office::new(&store).await;
    office.org.person("di").department_id = Some("sales".into());
    office.org.remove("query");
    office.sync_on("2026-03-16").await;
    office.rules(&(DEFAULT.to_owned() + &rule("Rest", "team = \"Query\""))).await;
    office.add("03-15 1; 03-16 2; 03-20 4 team=query").await;
    assert_eq!(office.sums(MARCH, "team").await, "Eng 6, Eng/Query 1");

    let problems = office.costs().await.rules().problems(&office.timeline().await);
    assert!(
        matches!(&problems[..], [only] if only.message.contains("Query") && only.message.contains("Rest"))
    );
}

#[tokio::test]
async fn rates_convert_before_splits_follow_and_a_missing_one_names_its_month() {
    let store = MemoryStore::new();
    let office = Office::new(&store).await;
    office
        .rules(&format!(
            "currency = \"usd\"\nrates.eur = {{ 2026-03 = 1.5 }}\n{DEFAULT}{}",
            rule("Rest", "split = \"cost\"")
        ))
        .await;
    office.add("03-10 10 owner=cy; 03-10 20 owner=di currency=EUR; 03-10 4; 04-10 1 currency=EUR").await;
    assert_eq!(office.sums(MARCH, "team").await, "Eng/Query 33, Eng/Storage 11");

    let error =
        office.costs().await.report(None, &Question::default(), &Scope::Everything).await.unwrap_err();
    assert_eq!(error.to_string(), "the rules have no rate from EUR to USD for 2026-04");
}

#[tokio::test]
async fn prepaid_ties_the_total_and_a_credit_does_not_hide_what_is_unowned() {
    let store = MemoryStore::new();
    let office = Office::new(&store).await;
    office
        .rules(&(DEFAULT.to_owned() + &rule("Plans", "when = { service = \"Plan\" }\nteam = \"Sales\"")))
        .await;
    office.add("03-10 100 owner=cy prepaid=-100; 03-01 0 prepaid=1200 service=Plan; 03-10 100 owner=bot; 03-10 -100 owner=bot; 03-10 -1 team=x").await;
    let report = office.report(MARCH, "team").await;
    let total = &report.totals[0];
    assert_eq!(
        [&total.amount, &total.owned, &total.prepaid].map(ToString::to_string),
        ["1199", "100", "1100"]
    );
    assert_eq!((shown(&report).as_str(), total.coverage), ("Eng/Storage 100, - 1099", 0.5));
    assert_eq!(
        Vec::from_iter(report.unowned.iter().map(|each| (each.label.as_str(), each.is_of_team))),
        [("bot", false), ("x", true)]
    );
}

#[tokio::test]
async fn a_journal_adds_up_to_the_cent() {
    let store = MemoryStore::new();
    let office = Office::new(&store).await;
    office.rules(&rule("Thirds", "split = { Storage = 1, Query = 1, Sales = 1 }")).await;
    office.add("03-10 100").await;
    let report = office
        .costs()
        .await
        .report(None, &Question { cents: true, ..Question::default() }, &Scope::Everything)
        .await;
    assert_eq!(
        Vec::from_iter(report.unwrap().rows.iter().map(|row| row.amount.to_string())),
        ["33.34", "33.33", "33.33"]
    );
}

#[tokio::test]
async fn a_scope_keeps_its_groups_and_people_and_refuses_other_teams() {
    let store = MemoryStore::new();
    let office = Office::new(&store).await;
    office
        .rules(
            &(DEFAULT.to_owned()
                + &rule("Chat", "when = { service = \"Chat\" }\nsplit = { Storage = 1, Sales = 3 }")),
        )
        .await;
    office.add("03-10 1 owner=cy; 03-10 2 owner=di; 03-10 4 owner=fay; 03-10 8 team=query; 03-10 16 owner=bot; 03-10 400 service=Chat").await;
    let people = BTreeSet::from([office.org.employee("di").await.id]);
    let (costs, scope) =
        (office.costs().await, Scope::Only { groups: [office.team("Storage").await].into(), people });

    let report = costs.report(None, &Question::default(), &scope).await.unwrap();
    assert_eq!((shown(&report).as_str(), report.unowned.len()), ("Eng/Storage 101, Eng/Query 2", 0));
    for team in [office.team("Eng").await, office.team("Query").await].map(Some) {
        assert!(matches!(
            costs.report(None, &Question { team, ..Question::default() }, &scope).await,
            Err(CostError::Forbidden)
        ));
        assert!(matches!(costs.explain(None, team, &scope).await, Err(CostError::Forbidden)));
        assert!(matches!(costs.orphans(team, &scope).await, Err(CostError::Forbidden)));
        assert!(matches!(costs.budgets(team, &scope).await, Err(CostError::Forbidden)));
    }
}

#[tokio::test]
async fn a_rule_follows_a_row_that_is_merged_into_another() {
    let store = MemoryStore::new();
    let mut office = Office::new(&store).await;
    office.org.remove("fay");
    office.org.hire("faye", "sales", Some("ada"));
    office.sync_on("2026-02-01").await;
    let of =
        |who: &str| rule(who, &format!("when = {{ resource = \"{who}\" }}\nowner = \"{who}@example.com\""));
    office.rules(&(of("fay") + &of("faye"))).await;
    office.add("03-10 1 resource=fay; 03-10 2 resource=faye").await;
    office.edit(Edit::Merge { who: "fay@example.com".into(), other: "faye@example.com".into() }).await;
    assert_eq!(office.sums(MARCH, "person,team").await, "Faye+Sales 3");
}
