//! What holds over any history of syncs, edits, bills, rules, closes and forgetting, on every store.

mod laws;
mod steps;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use chrono::TimeDelta;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use roster_core::costs::{Bookkeeper, Books, Costs, Intake, Month, Question, Rules, Scope};
use roster_core::memory::{MemoryBooks, MemoryStore};
use roster_core::testing::Scenario;
use roster_core::{Edit, GroupId, Owner, Store, Time, Timeline};
use roster_testkit::Database;

use self::steps::{PEOPLE, RULES, Step, TEAMS};
use crate::databases::{runtime, store_at};

#[test]
fn any_month_end_keeps_its_promises_in_memory() {
    for_histories(40, async |steps| {
        Life::new(&MemoryStore::new(), Arc::new(MemoryBooks::new())).await.live(steps).await;
    });
}

#[test]
fn any_month_end_keeps_its_promises_on_sqlite() {
    on_databases(6, Database::sqlite);
}

#[test]
#[ignore = "needs a MySQL server"]
fn any_month_end_keeps_its_promises_on_mysql() {
    on_databases(4, Database::mysql);
}

#[test]
#[ignore = "needs a PostgreSQL server"]
fn any_month_end_keeps_its_promises_on_postgres() {
    on_databases(4, Database::postgres);
}

fn on_databases(cases: u32, database: fn() -> Database) {
    for_histories(cases, async |steps| {
        let database = database();
        let store = store_at(&database.url());
        store.migrate().await.unwrap();
        let closed = Life::new(&store, Arc::new(store.clone())).await.live(steps).await;
        let in_sql = database.query("SELECT COALESCE(SUM(amount), 0) FROM roster_costs");
        assert!((in_sql[0].parse::<f64>().unwrap() - closed).abs() < 1e-6, "{in_sql:?} is not {closed}");
    });
}

fn for_histories(cases: u32, test: impl AsyncFn(&[Step])) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_time: 20_000,
        ..Config::default()
    };
    let runtime = runtime();
    let result = TestRunner::new(config).run(&steps::history(), |steps| {
        runtime.block_on(test(&steps));
        Ok(())
    });
    result.unwrap();
}

/// Syncs are replayed from January on, so they restate months that are closed.
struct Life<'a> {
    org: Scenario<'a>,
    books: Arc<dyn Books>,
    /// Eng and Sales.
    parts: Vec<GroupId>,
    bills: laws::Bills,
    forgotten: BTreeSet<usize>,
    /// What each closed month answered just before it was closed.
    closed: BTreeMap<Month, Vec<String>>,
}

impl<'a> Life<'a> {
    async fn new(store: &'a dyn Store, books: Arc<dyn Books>) -> Self {
        let mut org = Scenario::small_company(store);
        org.open("query", Some("eng"));
        org.hire("eve", "query", Some("ada"));
        org.hire("fay", "sales", Some("ada"));
        (org.options.grace, org.options.force) = (Default::default(), true);
        org.now = "2026-01-01T00:00:00Z".parse().unwrap();
        org.sync().await;
        let parts = vec![org.group("eng").await.id, org.group("sales").await.id];
        Self {
            org,
            books,
            parts,
            bills: BTreeMap::new(),
            forgotten: BTreeSet::new(),
            closed: BTreeMap::new(),
        }
    }

    /// Gives the sum of the closed months at the end.
    async fn live(mut self, steps: &[Step]) -> f64 {
        for step in steps {
            self.take(step).await;
            let costs = self.costs().await;
            laws::lines_add_up_to_the_bills(&costs, &self.bills).await;
            for (&month, answers) in &self.closed {
                assert_eq!(
                    &laws::answers(&costs, month, &self.parts).await,
                    answers,
                    "{month} after {step:?}"
                );
            }
        }
        let costs = self.costs().await;
        laws::a_closer_look_changes_no_total(&costs).await;
        laws::files_give_the_sums_of_an_open_month(&costs, &self.bills).await;
        laws::the_steps_of_the_parts_add_up_to_the_whole(&costs, &self.parts).await;

        let mut sum = 0.0;
        for &month in self.closed.keys() {
            let report =
                costs.report(Some(month.into()), &Question::default(), &Scope::Everything).await.unwrap();
            sum += report.totals.iter().map(|total| total.amount.to_f64()).sum::<f64>();
        }
        sum
    }

    async fn take(&mut self, step: &Step) {
        let books = Arc::clone(&self.books);
        let keeper = Bookkeeper::new(&*books, self.org.store, self.later());
        match step {
            Step::Place(who, _) if self.forgotten.contains(who) => {}
            &Step::Place(who, team) => {
                self.org.remove(PEOPLE[who]);
                if let Some(team) = team {
                    self.org.hire(PEOPLE[who], TEAMS[team], Some("ada"));
                }
                self.sync().await;
            }
            &Step::Reorganise(parent) => {
                self.org.department("query").parent_id = Some(TEAMS[parent].into());
                self.sync().await;
            }
            &Step::Alias(who) if !self.forgotten.contains(&who) => {
                let owner = Owner::Person(format!("{}@example.com", PEOPLE[who]));
                self.edit(Edit::AddAlias { label: "bot".into(), owner, from: None }).await;
            }
            &Step::Forget(who) if self.forgotten.insert(who) => {
                self.org.remove(PEOPLE[who]);
                self.sync().await;
                self.edit(Edit::Forget { who: format!("{}@example.com", PEOPLE[who]) }).await;
                keeper.forget().await.unwrap();
            }
            Step::Alias(_) | Step::Forget(_) => {}
            &Step::Rules(at) => keeper.load_rules(&self.rules(at).await).await.unwrap(),
            Step::Bill(month, name, rows) => {
                let mut intake = Intake::new(None, true).unwrap();
                rows.iter().for_each(|row| intake.add(&row.charge(*month, name)).unwrap());
                intake.end_delivery(None).unwrap();
                keeper.add_bills(intake).await.unwrap();
                self.bills.insert((*month, name), rows.clone());
            }
            Step::Close => {
                let next = self.closed.keys().last().map(|month| month.next());
                if let Some(month) = next.or(self.bills.keys().next().map(|&(month, _)| month)) {
                    let answers = laws::answers(&self.costs().await, month, &self.parts).await;
                    keeper.close(month).await.unwrap();
                    self.closed.insert(month, answers);
                }
            }
            Step::Reopen => {
                if let Some((month, _)) = self.closed.pop_last() {
                    keeper.reopen(month).await.unwrap();
                }
            }
        }
    }

    /// Every second set of rules reports in dollars.
    async fn rules(&self, at: usize) -> Rules {
        let timeline = self.timeline().await;
        let rates =
            "currency = \"USD\"\nrates.EUR = { 2026-01 = 2, 2026-02 = 2, 2026-03 = 2, 2026-04 = 2 }\n";
        let (rates, default) =
            (if at.is_multiple_of(2) { rates } else { "" }, Rules::default().to_toml(&timeline));
        Rules::from_toml(&format!("{rates}{default}[[rule]]\nname = \"Rest\"\n{}", RULES[at]), &timeline)
            .unwrap()
    }

    async fn sync(&mut self) {
        self.org.now += TimeDelta::hours(9 * 24 + 5);
        self.org.sync().await;
    }

    async fn edit(&self, edit: Edit) {
        roster_core::edit(self.org.store, &[edit], || self.org.now).await.unwrap();
    }

    /// When the books are kept, by which time every month has ended.
    fn later(&self) -> Time {
        "2029-01-01T00:00:00Z".parse().unwrap()
    }

    async fn timeline(&self) -> Timeline {
        Timeline::load(self.org.store, self.later()).await.unwrap()
    }

    async fn costs(&self) -> Costs {
        Costs::open(Arc::clone(&self.books), Arc::new(self.timeline().await)).await.unwrap()
    }
}
