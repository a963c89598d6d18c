//! Budgets and their forecasts.

use roster_core::costs::{BudgetEntry, BudgetState, Scope};
use roster_core::memory::MemoryStore;

use super::office::{DEFAULT, Office, daily, rule};

async fn import(office: &Office<'_>, rows: &[[&str; 4]]) -> Result<(), String> {
    let entry = |(line, &[team, period, amount, currency]): (u64, &[&str; 4])| BudgetEntry {
        line,
        team: team.into(),
        period: period.parse().unwrap(),
        amount: amount.parse().ok(),
        currency: currency.into(),
    };
    office
        .keeper()
        .set_budgets(&Vec::from_iter((1..).zip(rows).map(entry)))
        .await
        .map_err(|error| error.to_string())
}

/// Each budget with what is spent, the forecast and what was reorganised.
async fn states(office: &Office<'_>, scope: &Scope) -> Vec<String> {
    let shown = |state: BudgetState| {
        let [spent, forecast, moved] = [state.spent, state.forecast, state.reorganised.unwrap_or_default()]
            .map(|figure| figure.rounded(6));
        format!(
            "{} {} {spent} {forecast} {moved}{}",
            state.team,
            state.period,
            if state.over { " over" } else { "" }
        )
    };
    office.costs().await.budgets(None, scope).await.unwrap().into_iter().map(shown).collect()
}

#[tokio::test]
async fn a_forecast_follows_each_arriving_bill_and_a_move_is_told_apart() {
    let store = MemoryStore::new();
    let mut office = Office::new(&store).await;
    office.org.person("di").department_id = Some("sales".into());
    office.sync_on("2026-08-01").await;
    let bill = [
        daily(7, 1..=31, "1 owner=cy"),
        daily(7, 1..=31, "2 owner=di"),
        daily(8, 1..=20, "10 owner=cy"),
        daily(8, 1..=20, "2 owner=di"),
    ];
    office.add(&(bill.concat() + "08-12 50 owner=fay bill=ended")).await;
    import(
        &office,
        &[
            ["Eng", "2026-08", "300", ""],
            ["Eng", "2026-Q3", "900", "usd"],
            ["Sales", "2026-Q3", "500", "USD"],
        ],
    )
    .await
    .unwrap();

    let expected = ["Eng 2026-Q3 293 703 -40", "Eng 2026-08 200 310 0 over", "Sales 2026-Q3 90 172 40"];
    assert_eq!(states(&office, &Scope::Everything).await, expected);
    let sales = Scope::Only { groups: [office.team("Sales").await].into(), people: [].into() };
    assert_eq!(states(&office, &sales).await, ["Sales 2026-Q3 90 172 0"]);

    import(&office, &[["Eng", "2026-08", "", ""], ["Sales", "2026-Q3", "100", "USD"]]).await.unwrap();
    assert_eq!(states(&office, &Scope::Everything).await, [expected[0], "Sales 2026-Q3 90 172 40 over"]);
}

#[tokio::test]
async fn the_mean_reaches_into_a_closed_month_and_a_fee_for_the_whole_month_counts_once() {
    let store = MemoryStore::new();
    let office = Office::new(&store).await;
    office.add(&(daily(7, 1..=31, "1 owner=cy") + "07-01..07-31 31 owner=cy kind=purchase")).await;
    office.close("2026-07").await;
    office.add(&(daily(8, 1..=7, "3 owner=cy") + "08-01..08-31 31 owner=cy kind=purchase")).await;
    import(&office, &[["Storage", "2026-08", "100", "USD"]]).await.unwrap();
    assert_eq!(states(&office, &Scope::Everything).await, ["Eng/Storage 2026-08 52 100 0"]);
}

#[tokio::test]
async fn shared_cost_would_have_stayed_with_the_people_whom_it_follows() {
    let store = MemoryStore::new();
    let mut office = Office::new(&store).await;
    office.org.person("di").department_id = Some("sales".into());
    office.sync_on("2026-02-01").await;
    office.rules(&(DEFAULT.to_owned() + &rule("Rest", "split = \"cost\""))).await;
    office.add("02-28 30 owner=cy; 02-28 10 owner=di; 02-28 8").await;
    import(&office, &[["Sales", "2026-Q1", "99", "USD"]]).await.unwrap();
    assert!(states(&office, &Scope::Everything).await[0].ends_with(" 12"));
}

#[tokio::test]
async fn any_mistake_stops_the_whole_import() {
    let store = MemoryStore::new();
    let office = Office::new(&store).await;
    office.rules("currency = \"USD\"").await;
    let rows = [
        ["Eng", "2026", "1", ""],
        ["Nowhere", "2026", "1", "USD"],
        ["Sales", "2026", "1", "EUR"],
        ["eng", "2026", "2", "USD"],
    ];
    insta::assert_snapshot!(import(&office, &rows).await.unwrap_err(), @r#"
    it has 3 mistakes
    - line 2: no group is called "Nowhere"
    - line 3: this budget is in EUR, and the rules report all cost in USD
    - line 4: line 1 gives this team and period another amount
    "#);
    assert!(states(&office, &Scope::Everything).await.is_empty());
}

#[tokio::test]
async fn what_is_billed_ahead_never_lowers_a_forecast() {
    let store = MemoryStore::new();
    let office = Office::new(&store).await;
    office.add(&(daily(3, 1..=14, "10 owner=cy") + "03-14..03-31 1800 owner=cy kind=purchase")).await;
    import(&office, &[["Storage", "2026-03", "1000", "USD"]]).await.unwrap();
    assert_eq!(states(&office, &Scope::Everything).await, ["Eng/Storage 2026-03 1940 2110 0 over"]);
}

#[tokio::test]
async fn a_new_head_sees_no_budget_for_a_time_when_the_team_was_elsewhere() {
    let store = MemoryStore::new();
    let mut office = Office::new(&store).await;
    office.org.department("query").parent_id = Some("sales".into());
    office.sync_on("2026-04-01").await;
    office.add("03-10 7 owner=di").await;
    import(&office, &[["Query", "2026", "9", "USD"], ["Query", "2026-Q2", "9", "USD"]]).await.unwrap();
    let sales = Scope::Only { groups: [office.team("Sales").await].into(), people: [].into() };
    assert!(matches!(&states(&office, &sales).await[..], [only] if only.starts_with("Sales/Query 2026-Q2")));
}
