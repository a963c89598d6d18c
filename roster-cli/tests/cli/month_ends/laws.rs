//! What the books promise, whatever has happened to them.

use std::collections::BTreeMap;

use roster_core::GroupId;
use roster_core::costs::{
    Allocation, By, CostReport, Costs, Field, Figure, Filter, Month, Months, Question, Reason, Scope,
};

use super::steps::Row;

pub(super) type Bills = BTreeMap<(Month, &'static str), Vec<Row>>;

async fn report(costs: &Costs, months: Months, question: &Question) -> CostReport {
    costs.report(Some(months), question, &Scope::Everything).await.unwrap()
}

fn year() -> Months {
    "2026-01..2026-12".parse().unwrap()
}

/// A euro is two dollars wherever it is converted.
fn in_dollars(amount: &Figure, currency: Option<&str>) -> Figure {
    amount * &if currency == Some("EUR") { 2 } else { 1 }.into()
}

pub(super) async fn lines_add_up_to_the_bills(costs: &Costs, bills: &Bills) {
    let billed: Figure =
        bills.values().flatten().map(|row| in_dollars(&row.billed().into(), Some(row.currency))).sum();
    let totals = report(costs, year(), &Question::default()).await.totals;
    assert_eq!(
        totals.iter().map(|total| in_dollars(&total.amount, total.currency.as_deref())).sum::<Figure>(),
        billed
    );
}

pub(super) async fn a_closer_look_changes_no_total(costs: &Costs) {
    let by_team = async |by: Vec<By>| {
        let mut sums = BTreeMap::<_, Figure>::new();
        for row in report(costs, year(), &Question::by(by)).await.rows {
            *sums.entry((row.month, row.currency, row.id)).or_default() += &row.amount;
        }
        sums.retain(|_, sum| !sum.is_zero());
        sums
    };
    let closer = vec![By::Team, By::Person, By::Rule, By::Field(Field::Service), By::Field(Field::Resource)];
    assert_eq!(by_team(closer).await, by_team(vec![By::Team]).await);
}

pub(super) async fn files_give_the_sums_of_an_open_month(costs: &Costs, bills: &Bills) {
    let question =
        Question { filters: vec![Filter::Billed], ..Question::by([By::Team, By::Manager, By::Rule]) };
    for month in year().iter().take(4).filter(|&month| !costs.index().is_closed(month)) {
        let mut allocation = Allocation::new(costs.timeline(), costs.rules().clone(), question.detail());
        for ((_, name), rows) in bills.iter().filter(|((billed, _), _)| *billed == month) {
            rows.iter().rev().for_each(|row| allocation.add(&row.charge(month, name)).unwrap());
        }
        let (of_files, stored) =
            (allocation.finish().report(&question), report(costs, month.into(), &question).await);
        assert_eq!((of_files.rows, of_files.totals), (stored.rows, stored.totals));
    }
}

/// `parts` are the groups at the top, and everybody is in one.
pub(super) async fn the_steps_of_the_parts_add_up_to_the_whole(costs: &Costs, parts: &[GroupId]) {
    for month in year().iter().skip(1).take(3) {
        let mut unexplained = BTreeMap::<_, Figure>::new();
        for team in parts.iter().copied().map(Some).chain([None]) {
            for bridge in costs.explain(Some(month), team, &Scope::Everything).await.unwrap() {
                assert_eq!(
                    &bridge.before + &bridge.steps.iter().map(|step| &step.amount).sum(),
                    bridge.after
                );
                for step in bridge.steps {
                    // A move between parts is none for the whole, which also has the cost with no owner.
                    let reason = match step.reason {
                        Reason::MovedIn | Reason::MovedOut => Reason::Joined,
                        Reason::Adjustments | Reason::Unowned => continue,
                        reason => reason,
                    };
                    let amount = if team.is_some() { -&step.amount } else { step.amount };
                    *unexplained.entry((bridge.currency.clone(), reason)).or_default() += &amount;
                }
            }
        }
        assert!(unexplained.values().all(Figure::is_zero), "{month}: {unexplained:?}");
    }
}

/// Every answer about `month`. People are given by their ids, since forgetting takes their names.
pub(super) async fn answers(costs: &Costs, month: Month, parts: &[GroupId]) -> Vec<String> {
    let by = [By::Team, By::Rule, By::Field(Field::Service), By::Person, By::Manager];
    let sums = report(costs, month.into(), &Question::by(by)).await;
    let mut answers: Vec<_> = (sums.rows.iter())
        .map(|row| {
            format!("{:?} {:?} {:?}", &row.keys[..3], row.ids, [&row.amount, &row.shared, &row.adjustments])
        })
        .collect();
    answers.sort();
    answers.push(format!("{:?}", sums.totals));
    for team in parts.iter().copied().map(Some).chain([None]) {
        for bridge in costs.explain(Some(month), team, &Scope::Everything).await.unwrap() {
            answers.extend(
                bridge.steps.iter().map(|step| format!("{team:?} {:?} {}", step.reason, step.amount)),
            );
        }
    }
    answers
}
