//! Exact amounts, and the sums of charges.

use std::num::NonZeroUsize;

use proptest::prelude::*;
use roster_core::Timeline;
use roster_core::costs::{Amount, AsOf, By, CostReport, Costs, InvalidAmount};
use roster_core::memory::MemoryStore;
use roster_core::testing::Scenario;

fn amount(text: &str) -> Amount {
    text.parse().unwrap()
}

#[test]
fn an_amount_is_printed_exactly_unless_it_is_asked_to_round() {
    let forms = [
        ("-0.50", "-0.5", "-0.50"),
        ("99.995", "99.995", "100.00"),
        ("-4E-3", "-0.004", "0.00"),
        ("-.125e1", "-1.25", "-1.25"),
        ("0E99", "0", "0.00"),
    ];
    for (written, exact, rounded) in forms {
        assert_eq!(
            (amount(written).to_string(), format!("{:.2}", amount(written))),
            (exact.into(), rounded.into())
        );
    }
}

#[test]
fn an_amount_that_would_have_to_be_rounded_is_refused() {
    let largest = format!("{}.{}", "9".repeat(20), "9".repeat(38));
    assert_eq!(amount(&largest) + amount("1E-38"), amount("5E19") + amount("5E19"));
    for text in [format!("1{largest}"), format!("{largest}1")] {
        assert_eq!(text.parse::<Amount>(), Err(InvalidAmount::TooManyDigits));
    }
    assert_eq!(Amount::new(i128::MIN, 2), Err(InvalidAmount::TooManyDigits));
    for text in ["", "-", ".", "e1", "1e", "1 ", "1,5", "+-1", "1e99999", "١"] {
        assert_eq!(text.parse::<Amount>(), Err(InvalidAmount::NotANumber), "{text}");
    }
}

proptest! {
    #[test]
    fn amounts_add_and_compare_as_integers_do(a: i64, b: i64, decimals in 0..=38_usize) {
        let of = |digits: i128| Amount::new(digits, decimals).unwrap();
        let (a, b) = (i128::from(a), i128::from(b));
        prop_assert_eq!(of(a) + of(b), of(a + b));
        prop_assert_eq!(of(a).cmp(&of(b)), a.cmp(&b));
        prop_assert_eq!(amount(&of(a).to_string()), of(a));
        prop_assert_eq!(amount(&format!("{a}e-{decimals}")), of(a));
    }
}

fn lines(report: &CostReport) -> Vec<String> {
    let line = |row: &roster_core::costs::CostRow| {
        format!("{} {} {}", row.currency.as_deref().unwrap(), row.key.as_deref().unwrap_or("-"), row.amount)
    };
    report.rows.iter().map(line).collect()
}

#[tokio::test]
async fn each_charge_goes_to_the_team_of_its_date_under_the_name_of_its_month() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    let before = org.sync().await.run.started_at;
    org.wait_hours(24 * 62);
    org.person("di").department_id = Some("sales".into());
    org.department("storage").name = Some("Engine".into());
    org.sync().await;
    let timeline = Timeline::load(&store, org.now).await.unwrap();

    let sum = |by, as_of| {
        let mut costs = Costs::new(&timeline, by, as_of);
        costs.add(["di-gh"], Some(before), "USD", amount("1"));
        costs.add(["", "bot", "di-gh"], Some(org.now), "USD", amount("2"));
        costs.add(["bot", "other"], Some(org.now), "USD", amount("4"));
        costs.add(["di-gh"], Some(before), "EUR", amount("-8"));
        costs.report()
    };
    let report = sum(By::Team, AsOf::ChargeDate);
    assert_eq!(lines(&report), ["EUR Eng/Storage -8", "USD Eng/Storage 1", "USD Sales 2", "USD - 4"]);
    assert_eq!((report.totals[1].amount, report.totals[1].owned), (amount("7"), amount("3")));
    assert_eq!(Vec::from_iter(report.unowned.iter().map(|label| &label.label)), ["bot"]);

    let at_depth = |depth| lines(&sum(By::TeamAtDepth(NonZeroUsize::new(depth).unwrap()), AsOf::ChargeDate));
    assert_eq!(at_depth(1)[1], "USD Eng 1");
    assert_eq!(at_depth(9), lines(&report));
    assert_eq!(lines(&sum(By::Team, AsOf::Today))[1], "USD Sales 1");
    assert_eq!(lines(&sum(By::Attribute("none".into()), AsOf::ChargeDate))[1], "USD  1");
}

#[tokio::test]
async fn a_label_of_many_small_charges_is_found_among_more_labels_than_are_kept() {
    let timeline = Timeline::load(&MemoryStore::new(), chrono::Utc::now()).await.unwrap();
    let sum = || {
        let mut costs = Costs::new(&timeline, By::Team, AsOf::ChargeDate);
        for row in 0..60_000 {
            costs.add([&*format!("once{row}")], None, "USD", amount("2"));
            if row > 25_000 && row % 100 == 0 {
                costs.add(["steady"], None, "USD", amount("1"));
            }
        }
        costs.report()
    };
    let report = sum();
    assert_eq!(lines(&report), ["USD - 120349"]);
    assert_eq!((report.unowned[0].label.as_str(), report.unowned[0].amount), ("steady", amount("349")));
    assert!(!report.unowned_is_complete && report.unowned.len() <= 20_000);
    assert!(report == sum(), "the order of a hash table changed the report");
}
