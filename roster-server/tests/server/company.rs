//! A company with bills.

use std::sync::Arc;

use roster_core::costs::{Amount, Bookkeeper, BudgetEntry, Charge, Fields, Intake, Item, Month, Rules};
use roster_core::memory::{MemoryBooks, MemoryStore};
use roster_core::testing::Scenario;
use roster_core::{Time, Timeline};
use roster_server::Server;

use crate::signing_in::full_access;
use crate::{Client, serving_with};

const RULES: &str = r#"
[[rule]]
name = "Owner tag"
owner = "tag:owner"

[[rule]]
name = "Support"
when = { service = "Support" }
split = { Storage = 1, Query = 1, Ops = 1 }
"#;

pub(crate) const MARKUP: &str = "=<script>alert(1)</script>&*";

/// A day, an owner, a service, a resource and an amount.
pub(crate) type Row<'a> = [&'a str; 5];

/// What only Ops and finance may learn of.
pub(crate) const SECRETS: [Row<'_>; 3] = [
    ["2026-05-10", "gus", "Hush", "ops-only", "700"],
    ["2026-06-10", "gus", "Hush", "ops-only", "777.77"],
    ["2026-06-10", "nobody", "Hush", "stray", "555.55"],
];

pub(crate) const ENGINEERING: [Row<'_>; 11] = [
    ["2026-05-10", "cy", "Compute", "i-1", "100"],
    ["2026-05-10", "di", "Compute", "i-2", "30"],
    ["2026-05-10", "ed", "Database", "db-1", "40"],
    ["2026-06-05", "ada", "Compute", "", "5"],
    ["2026-06-05", "di", "Compute", "i-2", "20"],
    ["2026-06-10", "cy", MARKUP, MARKUP, "111.11"],
    ["2026-06-10", "cy", "Compute", "i-1", "-3"],
    ["2026-06-10", "", "Support", "", "10"],
    ["2026-06-20", "di", "Compute", "i-2", "22"],
    ["2026-06-20", "ed", "Database", "db-1", "44"],
    ["2026-06-20", "hal", "Compute", "i-3", "9"],
];

/// The small company, with Ed in Query under Eng, Fay in Sales, who is finance, and Gus in Ops.
///
/// In the middle of June, Di moves to Ops and still reports to Bo, Query moves under Storage, and Hal leaves.
pub(crate) struct Company {
    store: MemoryStore,
    books: Arc<MemoryBooks>,
}

impl Company {
    pub(crate) async fn new() -> Self {
        let store = MemoryStore::new();
        let mut org = Scenario::small_company(&store);
        org.open("query", Some("eng"));
        org.open("ops", None).manager_id = Some("gus".into());
        org.hire("ed", "query", Some("ada"));
        org.hire("fay", "sales", None);
        org.hire("gus", "ops", None).location = Some("Oslo".into());
        org.hire("hal", "storage", Some("bo"));
        org.sync().await;
        org.wait_hours(45 * 24);
        org.person("di").department_id = Some("ops".into());
        org.department("query").parent_id = Some("storage".into());
        org.remove("hal");
        org.sync().await;
        Self { store, books: Arc::default() }
    }

    /// With the rules, a budget for each team, and two months' bills.
    pub(crate) async fn billed() -> Self {
        let company = Self::new().await;
        let timeline = company.timeline().await;
        company.keeper().load_rules(&Rules::from_toml(RULES, &timeline).unwrap()).await.unwrap();
        company.add(&[&ENGINEERING[..], &SECRETS].concat()).await;
        let budget = |(team, amount): (&str, &str)| BudgetEntry {
            line: 1,
            team: team.into(),
            period: "2026-Q2".parse().unwrap(),
            amount: amount.parse().ok(),
            currency: "USD".into(),
        };
        company
            .keeper()
            .set_budgets(&[("Eng", "1000"), ("Storage", "100"), ("Ops", "888.88")].map(budget))
            .await
            .unwrap();
        company
    }

    pub(crate) async fn add(&self, rows: &[Row<'_>]) {
        let mut intake = Intake::new(None, true).unwrap();
        for &[day, owner, service, resource, amount] in rows {
            let item = &Item::new(Fields { service, resource, ..Fields::default() }, [("owner", owner)]);
            let (day, amount) = (day.parse().unwrap(), amount.parse().unwrap());
            let (month, days) = (Some(Month::of(day)), Some((day, day)));
            intake
                .add(&Charge {
                    item,
                    bill: "aws",
                    month,
                    days,
                    currency: "USD",
                    amount,
                    prepaid: Amount::ZERO,
                })
                .unwrap();
        }
        intake.end_delivery(None).unwrap();
        self.keeper().add_bills(intake).await.unwrap();
    }

    pub(crate) async fn timeline(&self) -> Timeline {
        Timeline::load(&self.store, now()).await.unwrap()
    }

    pub(crate) fn keeper(&self) -> Bookkeeper<'_> {
        Bookkeeper::new(&*self.books, &self.store, now())
    }

    pub(crate) async fn serving(&self, test: impl AsyncFnOnce(Client)) {
        serving_with(Server::default().with_books(self.books.clone()), &self.store, full_access(), test)
            .await;
    }
}

fn now() -> Time {
    "2026-07-02T00:00:00Z".parse().unwrap()
}
