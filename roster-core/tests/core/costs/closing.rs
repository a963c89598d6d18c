//! Closed months, adjustments and forgetting.

use roster_core::costs::{Books, CostError, Question, Scope};
use roster_core::memory::MemoryStore;
use roster_core::{Edit, Owner};

use super::office::{DEFAULT, Office, rule, shown};

const BILL: &str =
    "03-10 30 owner=cy; 03-10 10 owner=di@example.com; 03-10 8 service=Support; 03-10 5 owner=ci-bot;";
const CLOSED: &str = "Eng/Storage 36, Eng/Query 12, - 5";

/// March is closed, and April has 1 for Sales.
async fn closed(store: &MemoryStore) -> Office<'_> {
    let office = Office::new(store).await;
    office
        .rules(&(DEFAULT.to_owned() + &rule("Support", "when = { service = \"Support\" }\nsplit = \"cost\"")))
        .await;
    office.add(&format!("{BILL} 04-10 1 owner=fay")).await;
    office.close("2026-03").await;
    office
}

#[tokio::test]
async fn nothing_changes_a_closed_month_but_it_can_be_worked_out_afresh() {
    let store = MemoryStore::new();
    let mut office = closed(&store).await;
    let before = office.report("2026-03", "team,person,manager,rule").await;
    office.org.person("di").department_id = Some("sales".into());
    office.org.person("cy").name = Some("Cyrus".into());
    office.sync_on("2026-03-05").await;
    office.alias("ci-bot", Owner::Person("fay".into())).await;
    office.rules(DEFAULT).await;

    assert_eq!(office.report("2026-03", "team,person,manager,rule").await, before);
    let march = "2026-03".parse().unwrap();
    assert!(matches!(office.keeper().remove_bill("aws", march).await, Err(CostError::Closed(_))));
    let afresh = office
        .costs()
        .await
        .afresh(None, false)
        .report(Some(march.into()), &Question::default(), &Scope::Everything)
        .await;
    assert_eq!(shown(&afresh.unwrap()), "Eng/Storage 30, Sales 15, - 8");
    office.keeper().reopen(march).await.unwrap();
    assert_eq!(office.sums("2026-03", "team").await, "Eng/Storage 30, Sales 15, - 8");
}

#[tokio::test]
async fn a_later_issue_is_adjusted_under_the_months_own_rules_and_owners() {
    let store = MemoryStore::new();
    let mut office = closed(&store).await;
    office.org.person("di").department_id = Some("sales".into());
    office.sync_on("2026-03-05").await;
    office.alias("ci-bot", Owner::Person("fay".into())).await;
    office.rules(&rule("All", "team = \"Eng\"")).await;

    office.add(&format!("{BILL} 03-25 20 owner=di@example.com")).await;
    assert_eq!(office.sums("2026-03", "team").await, CLOSED);
    assert_eq!(office.sums("2026-04", "team").await, "Eng/Query 22, Eng 1, Eng/Storage -2");
    assert_eq!(office.sums("2026-04", "service").await, "Compute 21");

    office.close("2026-04").await;
    office.add(&format!("{BILL} 03-25 20 owner=di@example.com; 03-25 20 owner=fay")).await;
    office.add("01-05 3 service=Support; 01-05 1 owner=cy").await;
    assert_eq!(office.sums("2026-04", "team").await, "Eng/Query 22, Eng 1, Eng/Storage -2");
    assert_eq!(office.sums("2026-05", "team").await, "Sales 22, Eng/Storage 3, Eng/Query -1");
    assert_eq!(office.sums("2026-01", "team").await, "");

    // May has no bill, and closes with its adjustments when June does.
    office.close("2026-06").await;
    assert_eq!(office.sums("2026-05..2026-12", "team").await, "Sales 22, Eng/Storage 3, Eng/Query -1");
    let review = office.costs().await.review("2026-03".parse().unwrap()).await.unwrap();
    assert_eq!([&review.bills[0].invoiced, &review.bills[0].reissued].map(ToString::to_string), ["93", "40"]);
}

#[tokio::test]
async fn a_closed_month_keeps_its_rates_and_takes_only_those_that_it_lacks() {
    let store = MemoryStore::new();
    let office = Office::new(&store).await;
    office.rules("currency = \"USD\"\nrates.EUR.2026-03 = 2").await;
    office.add("03-10 1 owner=cy currency=EUR").await;
    office.close("2026-03").await;
    office.rules("currency = \"USD\"\nrates.EUR.2026-03 = 3\nrates.GBP.2026-03 = 10").await;
    office.add("03-10 2 owner=cy currency=EUR; 03-10 1 owner=di currency=GBP").await;
    assert_eq!(office.sums("2026-03..2026-04", "team").await, "Eng/Storage 2, Eng/Query 10, Eng/Storage 2");
}

#[tokio::test]
async fn months_close_in_order_once_they_have_ended_and_only_the_last_reopens() {
    let store = MemoryStore::new();
    let office = Office::new(&store).await;
    let close = async |month: &str| {
        office.keeper().close(month.parse().unwrap()).await.map_err(|error| error.to_string())
    };
    office.add("03-10 1; 03-31 1 bill=gcp; 04-20 1; 12-01 1").await;
    assert!(close("2026-02").await.unwrap_err().contains("nothing to close"));
    assert!(close("2026-04").await.unwrap_err().starts_with("2026-03 has a bill"));
    office.keeper().dry_run(true).close("2026-03".parse().unwrap()).await.unwrap();
    close("2026-03").await.unwrap();
    assert_eq!(close("2026-03").await.unwrap_err(), "2026-03 is closed");

    let review = close("2026-04").await.unwrap();
    assert_eq!(
        (review.missing, review.bills[0].ends_early),
        (vec!["gcp".to_owned()], "2026-04-20".parse().ok())
    );
    assert!(close("2026-12").await.unwrap_err().contains("has not ended"));
    assert!(
        office
            .keeper()
            .reopen("2026-03".parse().unwrap())
            .await
            .unwrap_err()
            .to_string()
            .ends_with("is 2026-04")
    );
}

#[tokio::test]
async fn forgetting_leaves_no_label_or_name_and_moves_no_closed_cost() {
    let store = MemoryStore::new();
    let mut office = Office::new(&store).await;
    office.org.person("di").name = Some("Diana Wu".into());
    office.sync_on("2026-01-02").await;
    let rules = [
        rule("Own", "when = { \"tag:who\" = \"DI-GH\" }\nteam = \"Eng\""),
        DEFAULT.to_owned(),
        rule("Who", "owner = \"tag:who\""),
    ];
    office.rules(&rules.concat()).await;
    let bill = "03-10 1 owner=di@example.com; 03-10 2 who=di-gh; 03-10 4 owner=cy env=di resource=home/di@example.com/x;";
    office.add(&format!("{bill} 04-10 8 created_by=di-gh owner=di@example.com")).await;
    office.close("2026-03").await;
    office.org.remove("di");
    office.sync_on("2026-05-01").await;
    office.edit(Edit::Forget { who: "di@example.com".into() }).await;

    // The next change does what a kill kept `forget` from doing.
    office.add(&format!("{bill} 03-11 16 owner=di@example.com")).await;
    let index = office.keeper().index().await.unwrap();
    let mut stored = format!("{index:?}");
    for volume in office.books.volumes().await.unwrap() {
        stored += &String::from_utf8_lossy(&office.books.read(volume).await.unwrap());
    }
    for trace in ["di@example.com", "di-gh", "diana"] {
        assert!(!stored.to_lowercase().contains(trace), "{trace}");
    }
    assert_eq!(office.sums("2026-03", "team").await, "Eng/Storage 4, Eng 2, Eng/Query 1");
    assert_eq!(office.sums("2026-03", "tag:env").await, "di 4,  3");
    assert_eq!(office.sums("2026-04", "team").await, "Eng/Query 16, - 8");

    office.keeper().forget().await.unwrap();
    assert_eq!(office.keeper().index().await.unwrap(), index);
}

#[tokio::test]
async fn forgetting_takes_names_and_numbers_out_of_longer_texts_and_the_rules_still_fit() {
    let store = MemoryStore::new();
    let mut office = Office::new(&store).await;
    office.org.options.attributes =
        ["mobile", "site"].map(|name| (name.to_owned(), Some(name.to_owned()))).into();
    for (who, mobile, site) in [("bo", "555-1", "Oslo"), ("cy", "555-2", "Oslo"), ("di", "555-3", "Lima")] {
        office.org.person(who).attributes =
            [("mobile", mobile), ("site", site)].map(|(name, value)| (name.into(), value.into())).into();
    }
    office.org.person("di").name = Some("Diana Wu".into());
    office.sync_on("2026-01-02").await;
    office
        .rules(
            &(DEFAULT.to_owned()
                + &rule("Boxes of Diana Wu", "when = { account = \"sandbox*\" }\nteam = \"Sales\"")),
        )
        .await;
    let bill = "03-10 1 owner=di; 03-10 2 team=query; 03-10 4 account_name=sandbox/di@example.com;";
    office.add(bill).await;
    office.close("2026-03").await;
    office.org.remove("di");
    office.sync_on("2026-05-01").await;
    office.edit(Edit::Forget { who: "di@example.com".into() }).await;
    office.keeper().forget().await.unwrap();
    office.add(&format!("{bill} 03-11 8 owner=cy")).await;

    assert_eq!(office.sums("2026-03", "mobile,site").await, "+ 4, forgotten+Lima 3");
    assert!(office.sums("2026-03", "rule").await.starts_with("Boxes of forgotten-"));
    assert_eq!(office.sums("2026-04", "team").await, "Eng/Storage 8");
}

#[tokio::test]
async fn a_late_bill_that_no_rules_can_convert_is_adjusted_as_it_was_billed() {
    let store = MemoryStore::new();
    let office = Office::new(&store).await;
    office.rules("currency = \"USD\"").await;
    office.add("03-10 1 owner=cy").await;
    office.close("2026-03").await;
    office.rules("currency = \"EUR\"").await;
    office.add("03-10 5 owner=di currency=GBP bill=other").await;
    assert_eq!(office.report("2026-04", "team").await.totals[0].currency.as_deref(), Some("GBP"));
}
