//! A company with books, and short ways to write charges and to read sums.

use std::sync::Arc;

use roster_core::costs::{
    Added, Amount, Bookkeeper, By, Charge, CostError, CostReport, CostRow, Costs, Fields, Intake, Item,
    Month, Question, Rules, Scope, find_team,
};
use roster_core::memory::{MemoryBooks, MemoryStore};
use roster_core::testing::Scenario;
use roster_core::{Edit, GroupId, Owner, Timeline};

pub(super) const DEFAULT: &str = r#"
[[rule]]
name = "Owner tag"
owner = "tag:owner"
[[rule]]
name = "Team tag"
team = "tag:team"
"#;

/// The small company, synced on 1 January 2026. `fay` is in Sales, and `di` in a team of their own, Query.
pub(super) struct Office<'a> {
    pub(super) org: Scenario<'a>,
    pub(super) books: Arc<MemoryBooks>,
}

impl<'a> Office<'a> {
    pub(super) async fn new(store: &'a MemoryStore) -> Self {
        let mut org = Scenario::small_company(store);
        org.open("query", Some("eng"));
        org.person("di").department_id = Some("query".into());
        org.hire("fay", "sales", Some("ada"));
        org.options.grace = std::time::Duration::ZERO;
        let mut office = Self { org, books: Arc::default() };
        office.sync_on("2026-01-01").await;
        office
    }

    /// Everything else happens at the end of 2026.
    pub(super) async fn sync_on(&mut self, day: &str) {
        self.org.now = format!("{day}T02:00:00Z").parse().unwrap();
        self.org.sync().await;
        self.org.now = "2026-12-20T00:00:00Z".parse().unwrap();
    }

    pub(super) async fn edit(&self, edit: Edit) {
        roster_core::edit(self.org.store, &[edit], || self.org.now).await.unwrap();
    }

    pub(super) async fn alias(&self, label: &str, owner: Owner) {
        self.edit(Edit::AddAlias { label: label.into(), owner, from: None }).await;
    }

    pub(super) async fn timeline(&self) -> Timeline {
        Timeline::load(self.org.store, self.org.now).await.unwrap()
    }

    pub(super) async fn team(&self, name: &str) -> GroupId {
        find_team(&self.timeline().await, name).unwrap()
    }

    pub(super) fn keeper(&self) -> Bookkeeper<'_> {
        Bookkeeper::new(&*self.books, self.org.store, self.org.now)
    }

    pub(super) async fn costs(&self) -> Costs {
        Costs::open(self.books.clone(), Arc::new(self.timeline().await)).await.unwrap()
    }

    pub(super) async fn rules(&self, text: &str) {
        self.keeper().load_rules(&Rules::from_toml(text, &self.timeline().await).unwrap()).await.unwrap();
    }

    pub(super) async fn add(&self, rows: &str) {
        self.try_add(rows, None, false).await.unwrap();
    }

    pub(super) async fn try_add(
        &self,
        rows: &str,
        name: Option<&str>,
        force: bool,
    ) -> Result<Vec<Added>, CostError> {
        let mut intake = Intake::new(name, force)?;
        deliver(&mut intake, rows, None)?;
        self.keeper().add_bills(intake).await
    }

    pub(super) async fn close(&self, month: &str) {
        self.keeper().close(month.parse().unwrap()).await.unwrap();
    }

    pub(super) async fn report(&self, months: &str, by: &str) -> CostReport {
        let costs = self.costs().await;
        let question = Question::by(By::parse_list(by, None, costs.timeline()).unwrap());
        costs.report(Some(months.parse().unwrap()), &question, &Scope::Everything).await.unwrap()
    }

    pub(super) async fn sums(&self, months: &str, by: &str) -> String {
        shown(&self.report(months, by).await)
    }
}

/// Each row's keys and its amount to six places, as `Eng/Storage 3, - 1.5`.
pub(super) fn shown(report: &CostReport) -> String {
    let row = |row: &CostRow| {
        let keys = row.keys.iter().map(|key| key.as_deref().unwrap_or("-"));
        format!("{} {}", Vec::from_iter(keys).join("+"), row.amount.rounded(6))
    };
    Vec::from_iter(report.rows.iter().map(row)).join(", ")
}

pub(super) fn deliver(intake: &mut Intake, rows: &str, fingerprint: Option<&str>) -> Result<(), CostError> {
    each_charge(rows, |charge| intake.add(charge))?;
    intake.end_delivery(fingerprint)
}

/// Rows are parted by `;`. Each is a day of 2026 or a run of them, an amount, and any `name=value`, as in
/// `03-01..03-10 30 owner=cy service=Disk`. A name that is no part of a charge is a tag.
pub(super) fn each_charge(
    rows: &str,
    mut take: impl FnMut(&Charge<'_>) -> Result<(), CostError>,
) -> Result<(), CostError> {
    for row in rows.split(';').filter(|row| !row.trim().is_empty()) {
        let words = Vec::from_iter(row.split_whitespace());
        let mut pairs = Vec::from_iter(words[2..].iter().map(|pair| pair.split_once('=').unwrap()));
        let mut value =
            |name, default| pairs.extract_if(.., |pair| pair.0 == name).last().map_or(default, |pair| pair.1);
        let (first, last) = words[0].split_once("..").unwrap_or((words[0], words[0]));
        let [first, last] = [first, last].map(|day| format!("2026-{day}").parse().unwrap());
        let month = value("month", "").parse().unwrap_or(Month::of(first));
        let (bill, currency) = (value("bill", "aws"), value("currency", "USD"));
        let [amount, prepaid]: [Amount; 2] =
            [words[1], value("prepaid", "0")].map(|text| text.parse().unwrap());
        let fields = Fields {
            account: value("account", "111"),
            account_name: value("account_name", ""),
            service: value("service", "Compute"),
            resource: value("resource", ""),
            kind: value("kind", "usage").parse().unwrap(),
            ..Fields::default()
        };
        let item = &Item::new(fields, pairs);
        take(&Charge {
            item,
            bill,
            month: Some(month),
            days: Some((first, last)),
            currency,
            amount,
            prepaid,
        })?;
    }
    Ok(())
}

/// The same row on each of these days of a month.
pub(super) fn daily(month: u32, days: std::ops::RangeInclusive<u32>, rest: &str) -> String {
    days.map(|day| format!("{month:02}-{day:02} {rest};")).collect()
}

pub(super) fn rule(name: &str, body: &str) -> String {
    format!("\n[[rule]]\nname = \"{name}\"\n{body}\n")
}
