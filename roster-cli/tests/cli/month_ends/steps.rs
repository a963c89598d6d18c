//! What can happen between January and April.

use chrono::NaiveDate;
use proptest::prelude::*;
use roster_core::costs::{Amount, Charge, Fields, Item, Kind, Month};

pub(super) const PEOPLE: [&str; 6] = ["ada", "bo", "cy", "di", "eve", "fay"];
pub(super) const TEAMS: [&str; 4] = ["eng", "sales", "storage", "query"];

/// Each is added to the default rules, and converts at one rate so that sums can be compared.
pub(super) const RULES: [&str; 5] = [
    "team = \"Query\"\nfrom = 2026-02-15",
    "split = \"cost\"",
    "split = \"cost\"\nper = [\"service\"]\namong = [\"Eng\"]",
    "when = { service = \"S1\" }\nsplit = \"people\"",
    "split = { Storage = 1, Sales = 2, Eng = 4 }",
];

#[derive(Clone, Debug)]
pub(super) enum Step {
    /// A person joins this team, or with `None` leaves. Then some days pass, and a sync runs.
    Place(usize, Option<usize>),
    /// Query goes under this team.
    Reorganise(usize),
    Alias(usize),
    Forget(usize),
    Rules(usize),
    /// A bill for a month, which replaces any that has its name.
    Bill(Month, &'static str, Vec<Row>),
    Close,
    Reopen,
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    item: Item,
    /// Its first day may lie in the month before the invoice's.
    start: i64,
    length: i64,
    pub(super) currency: &'static str,
    amount: Amount,
    prepaid: Amount,
}

impl Row {
    pub(super) fn charge<'a>(&'a self, month: Month, bill: &'a str) -> Charge<'a> {
        let day = |days| -> NaiveDate { month.first_day() + chrono::TimeDelta::days(days) };
        let days = Some((day(self.start), day(self.start + self.length)));
        let Self { ref item, currency, amount, prepaid, .. } = *self;
        Charge { item, bill, month: Some(month), days, currency, amount, prepaid }
    }

    pub(super) fn billed(&self) -> Amount {
        self.amount + self.prepaid
    }
}

pub(super) fn history() -> impl Strategy<Value = Vec<Step>> {
    let month = (1..=4_u32).prop_map(|number| Month::new(2026, number).expect("a month"));
    let bill = (month, prop::sample::select(&["aws", "gcp"][..]), prop::collection::vec(row(), 1..8));
    let step = prop_oneof![
        4 => (1..PEOPLE.len(), prop::option::weighted(0.6, 0..TEAMS.len())).prop_map(|(who, team)| Step::Place(who, team)),
        1 => (0..2_usize).prop_map(Step::Reorganise),
        1 => (0..PEOPLE.len()).prop_map(Step::Alias),
        2 => (1..PEOPLE.len()).prop_map(Step::Forget),
        2 => (0..RULES.len()).prop_map(Step::Rules),
        6 => bill.prop_map(|(month, name, rows)| Step::Bill(month, name, rows)),
        3 => Just(Step::Close),
        1 => Just(Step::Reopen),
    ];
    prop::collection::vec(step, 10..24)
}

fn row() -> impl Strategy<Value = Row> {
    let tag = prop_oneof![
        4 => prop::sample::select(&PEOPLE[..]).prop_map(|who| ("owner", format!("{who}@example.com"))),
        1 => prop::sample::select(&TEAMS[..]).prop_map(|team| ("team", team.to_owned())),
        1 => Just(("owner", "bot".to_owned())),
        2 => Just(("env", "ci".to_owned())),
    ];
    let item = (tag, 0..3_u8, 0..3_u8).prop_map(|(tag, service, resource)| {
        let (service, resource) = (&format!("S{service}"), &format!("r{resource}"));
        Item::new(Fields { service, resource, kind: Kind::Usage, ..Fields::default() }, [tag])
    });
    let amount = || {
        (-2000..9000_i128, prop::sample::select(&[0, 2, 37][..]))
            .prop_map(|(digits, places)| Amount::new(digits, places).expect("an amount"))
    };
    let length = prop_oneof![3 => Just(0), 1 => 1..40_i64];
    let currency = prop::sample::select(&["USD", "USD", "EUR"][..]);
    (item, -5..28_i64, length, currency, amount(), prop::option::weighted(0.1, amount())).prop_map(
        |(item, start, length, currency, amount, prepaid)| Row {
            item,
            start,
            length,
            currency,
            amount,
            prepaid: prepaid.unwrap_or_default(),
        },
    )
}
