//! What holds over any history of syncs, fills, edits and take-overs, on every store.

mod company;
mod laws;
mod steps;

use std::collections::BTreeMap;

use chrono::TimeDelta;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use roster_core::ledger::Extent;
use roster_core::memory::{MemorySource, MemoryStore};
use roster_core::{
    Answer, Edit, EditError, PersonRecord, Report, Roster, Status, Store, SyncError, SyncOptions, Time,
    Timeline,
};
use roster_testkit::Database;
use tokio::runtime::Runtime;

use self::company::Company;
use self::steps::Step;
use crate::databases::{runtime, store_at};
use crate::product::Product;

#[test]
fn any_history_keeps_its_promises_in_memory() {
    for_histories(200, |steps| Life::new(&MemoryStore::new(), None).live(steps));
}

#[test]
fn any_history_keeps_its_promises_on_sqlite() {
    on_databases(24, Database::sqlite);
}

#[test]
#[ignore = "needs a MySQL server"]
fn any_history_keeps_its_promises_on_mysql() {
    on_databases(8, Database::mysql);
}

#[test]
#[ignore = "needs a PostgreSQL server"]
fn any_history_keeps_its_promises_on_postgres() {
    on_databases(8, Database::postgres);
}

fn on_databases(cases: u32, database: fn() -> Database) {
    for_histories(cases, |steps| {
        let roster = Product::new(database());
        roster.ok(&["migrate"]);
        Life::new(&*store_at(&roster.db.url()), Some(&roster.db)).live(steps);
    });
}

fn for_histories(cases: u32, test: impl Fn(&[Step])) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_time: 20_000,
        ..Config::default()
    };
    let result = TestRunner::new(config).run(&steps::history(), |steps| {
        test(&steps);
        Ok(())
    });
    result.unwrap();
}

/// So many hours after the first step.
fn after(hours: i64) -> Time {
    "2026-05-01T00:00:00Z".parse::<Time>().unwrap() + TimeDelta::hours(hours)
}

struct Life<'a> {
    store: &'a dyn Store,
    db: Option<&'a Database>,
    runtime: Runtime,
    company: Company,
    driver: &'static str,
    now: Time,
    /// The instants that are asked about: those of the steps, and the second before each.
    times: Vec<Time>,
    /// Each past answer that has had an owner and a team, and that team's path.
    promised: BTreeMap<(String, Time), (Answer, String)>,
}

impl<'a> Life<'a> {
    fn new(store: &'a dyn Store, db: Option<&'a Database>) -> Self {
        let (now, times) = (after(0), vec![after(-50)]);
        Self {
            store,
            db,
            runtime: runtime(),
            company: Company::new(),
            driver: "memory",
            now,
            times,
            promised: BTreeMap::new(),
        }
    }

    fn live(mut self, steps: &[Step]) {
        for step in steps {
            match step {
                Step::Sync { changes, hours, force } => {
                    changes.iter().for_each(|change| self.company.apply(change));
                    self.now += TimeDelta::hours(*hours);
                    self.sync(*force);
                }
                Step::Fill(rows) => self.fill(rows),
                Step::Edit(edit) => self.edit(edit),
                Step::TakeOver(name) => self.take_over(name),
            }
            self.audit();
        }
    }

    fn run(&self, source: &MemorySource, name: &str, set: impl FnOnce(&mut SyncOptions)) -> Option<Report> {
        let (mut options, before) = (SyncOptions::default(), self.roster());
        options.name = Some(name.into());
        set(&mut options);
        let report = match self.runtime.block_on(roster_core::sync(source, self.store, &options, || self.now))
        {
            Err(SyncError::Refused { .. }) => {
                assert_eq!(self.roster(), before);
                return None;
            }
            result => result.unwrap(),
        };
        options.take_over = false;
        let again = self
            .runtime
            .block_on(roster_core::preview(source, self.store, &options, || self.now))
            .unwrap()
            .plan;
        assert!(again.is_empty() && again.events.is_empty() && again.history.is_empty(), "{again:#?}");
        Some(report)
    }

    fn sync(&self, force: bool) -> Option<Report> {
        let (source, before) = (self.company.source(), self.roster());
        let report = self.run(&source, self.driver, |options| options.force = force)?;
        let timeline = self.timeline();
        laws::keys_are_held_by_whoever_is_given_them(&timeline, &source);
        assert!(
            before
                .employees()
                .iter()
                .all(|row| timeline.today().employee(row.id).unwrap().lark_id == row.lark_id)
        );
        Some(report)
    }

    fn fill(&self, rows: &[(&str, &str)]) {
        let record = |&(email, login): &(&str, &str)| {
            let mut record = PersonRecord::new(email.to_lowercase(), "", Status::Active);
            (record.email, record.github) = (Some(email.into()), Some(login.into()));
            record
        };
        let clocks = || {
            Vec::from_iter(
                self.roster().employees().iter().map(|row| (row.last_seen_at, row.updated_at, row.is_active)),
            )
        };
        let (sheet, before) = (MemorySource::new(rows.iter().map(record).collect(), Vec::new()), clocks());
        self.run(&sheet, "logins", |options| options.fill = Some(vec!["github".into()]));
        assert_eq!(clocks(), before);
    }

    fn edit(&mut self, edit: &Edit) {
        let before = self.roster();
        match self.runtime.block_on(roster_core::edit(self.store, std::slice::from_ref(edit), || self.now)) {
            Err(EditError::Unfit { .. }) => return assert_eq!(self.roster(), before),
            result => drop(result.unwrap()),
        }
        let timeline = self.timeline();
        match edit {
            Edit::AddAlias { .. } | Edit::RemoveAlias { .. } => self.promised.clear(),
            // What was theirs goes to nobody else.
            Edit::Forget { .. } => self.promised.retain(|(label, time), (promised, _)| {
                let answer = timeline.resolve(label, Some(*time));
                assert!(
                    answer.employee == promised.employee || !answer.is_owned(),
                    "{label} at {time}: {promised:?} became {answer:?}"
                );
                answer.is_owned()
            }),
            _ => {}
        }
    }

    /// With everybody who has a row listed, and no loop of managers, nothing but the source's ids may change.
    fn take_over(&mut self, name: &'static str) {
        let Some(synced) = self.sync(true) else { return };
        let is_plain =
            synced.plan.findings.iter().all(|finding| finding.kind != roster_core::FindingKind::Cycle);
        let (before, listed) = (self.roster(), self.company.source().people);
        let is_listed = |id: &str| listed.iter().any(|record| record.id == id && record.status.is_employed());
        let is_same_company =
            is_plain && before.employees().iter().all(|row| is_listed(row.lark_id.as_str()));

        self.company.shift += 1;
        self.driver = name;
        let report = self
            .run(&self.company.source(), name, |options| (options.take_over, options.force) = (true, true))
            .unwrap();
        if is_same_company {
            let joins = |roster: &Roster| {
                Vec::from_iter(roster.employees().iter().map(|row| {
                    (
                        row.id,
                        row.name.clone(),
                        row.manager_path.clone(),
                        row.group_path.clone(),
                        row.is_active,
                    )
                }))
            };
            assert_eq!((joins(&self.roster()), report.plan.events), (joins(&before), Vec::new()));
        }
    }

    fn audit(&mut self) {
        let problems = self.runtime.block_on(roster_core::check(self.store)).unwrap();
        assert!(problems.iter().all(|problem| !problem.rule.is_error()), "{problems:?}");
        laws::spans_never_overlap(&self.runtime.block_on(self.store.load(Extent::All)).unwrap().spans);

        let timeline = self.timeline();
        if timeline.began_at().is_none() {
            return;
        }
        if self.times.last() != Some(&self.now) {
            self.times.extend([self.now - TimeDelta::seconds(1), self.now]);
        }
        let mut cached = roster_core::costs::Labels::new(&timeline);
        for label in laws::labels() {
            let trace = timeline.trace(&label);
            for &time in self.times.iter().filter(|&&time| time < self.now) {
                let answer = trace.at(Some(time));
                assert_eq!(cached.resolve([label.as_str()], Some(time)).1, answer, "{label} at {time}");
                let path = answer.group.map(|group| timeline.readable_path(group, Some(time)));
                match self.promised.get(&(label.clone(), time)) {
                    Some((promised, path_then)) => {
                        assert_eq!((answer, path.as_ref()), (*promised, Some(path_then)), "{label} at {time}")
                    }
                    None => self.promised.extend(path.map(|path| ((label.clone(), time), (answer, path)))),
                }
            }
        }
        self.db.into_iter().for_each(|db| laws::sql_agrees_with_the_resolver(db, &timeline, &self.times));
    }

    fn roster(&self) -> Roster {
        self.runtime.block_on(self.store.roster()).unwrap()
    }

    fn timeline(&self) -> Timeline {
        self.runtime.block_on(Timeline::load(self.store, self.now)).unwrap()
    }
}
