//! What holds over any history of syncs, fills, edits and take-overs, on every store.

mod company;
mod laws;
mod steps;

use std::collections::BTreeMap;

use chrono::{NaiveTime, TimeDelta};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use roster_core::ledger::{Contents, Extent};
use roster_core::memory::{MemorySource, MemoryStore};
use roster_core::{
    Answer, Edit, EditError, EmployeeId, MatchKind, Person, PersonRecord, Report, Roster, Status, Store,
    SyncError, SyncOptions, Time, Timeline, Verdict,
};
use roster_testkit::Database;
use tokio::runtime::Runtime;

use self::company::Company;
use self::steps::Step;
use crate::databases::{runtime, store_at};
use crate::product::Product;

#[test]
fn any_history_keeps_its_promises_in_memory() {
    for_histories(120, |steps| Life::new(&MemoryStore::new(), None).live(steps));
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
        Life::new(&store_at(&roster.db.url()), Some(&roster.db)).live(steps);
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
    /// Of any source, and of the driving one.
    last_sync: Time,
    last_driven: Time,
    /// The instants that are asked about: those of the steps, the midnights before them, and the second before each.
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
            last_sync: now,
            last_driven: now,
            times,
            promised: BTreeMap::new(),
        }
    }

    fn live(mut self, steps: &[Step]) {
        for step in steps {
            match step {
                Step::Sync { changes, hours, force, is_replay } => {
                    let time = if *is_replay { self.last_sync } else { self.now } + TimeDelta::hours(*hours);
                    changes.iter().for_each(|change| self.company.apply(change, time));
                    self.now = self.now.max(time);
                    self.sync(*force, is_replay.then_some(time));
                }
                Step::Wait(hours) => self.now += TimeDelta::hours(*hours),
                Step::Fill(rows) => self.fill(rows),
                Step::Edit(edit) => self.edit(edit),
                Step::TakeOver(name) => self.take_over(name),
            }
            self.audit();
        }
    }

    fn run(
        &mut self,
        source: &MemorySource,
        name: &str,
        set: impl FnOnce(&mut SyncOptions),
    ) -> Option<Report> {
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
        self.last_sync = report.run.started_at;
        if !report.run.people_only {
            // Its dates may reach back into the day of the sync before it, and no further.
            let passed = std::mem::replace(&mut self.last_driven, self.last_sync).date_naive();
            self.promised.retain(|(_, time), _| time.date_naive() < passed);
        }
        options.take_over = false;
        let again = self
            .runtime
            .block_on(roster_core::preview(source, self.store, &options, || self.now))
            .unwrap()
            .plan;
        assert!(again.is_empty() && again.events.is_empty() && again.history.is_empty(), "{again:#?}");
        Some(report)
    }

    fn sync(&mut self, force: bool, as_of: Option<Time>) -> Option<Report> {
        let (source, before) = (self.company.source(), self.contents());
        let report =
            self.run(&source, self.driver, |options| (options.force, options.as_of) = (force, as_of))?;
        let (timeline, mut people) = (self.timeline(), self.contents().people);
        people.retain(|person| person.source == self.driver);
        laws::keys_are_held_by_whoever_is_given_them(&timeline, &people);
        // Nobody here changes their name, so a row that did has gone to a newcomer, who needs its key for that.
        for row in before.roster.employees() {
            let keys = |people: &[Person]| {
                let said = people
                    .iter()
                    .find(|each| each.source == self.driver && each.source_person_id == row.lark_id)?;
                Some([&said.email, &said.github_id].map(|key| Some(key.as_ref()?.to_lowercase())))
            };
            let pairs = keys(&before.people)
                .zip(keys(&people))
                .into_iter()
                .flat_map(|(old, new)| old.into_iter().zip(new));
            let has_its_key = pairs.into_iter().any(|(old, new)| old.is_some() && old == new);
            assert!(timeline.today().employee(row.id).unwrap().name == row.name || has_its_key, "{row:?}");
        }
        Some(report)
    }

    fn fill(&mut self, rows: &[(&str, &str)]) {
        let record = |&(email, login): &(&str, &str)| {
            let mut record = PersonRecord::new(email.to_lowercase(), "", Status::Active);
            (record.email, record.github) = (Some(email.into()), Some(login.into()));
            record
        };
        let clocks = |roster: Roster| {
            Vec::from_iter(
                roster.employees().iter().map(|row| (row.last_seen_at, row.updated_at, row.is_active)),
            )
        };
        let (sheet, before) =
            (MemorySource::new(rows.iter().map(record).collect(), Vec::new()), clocks(self.roster()));
        self.run(&sheet, "logins", |options| options.fill = Some(vec!["github".into()]));
        assert_eq!(clocks(self.roster()), before);
    }

    fn edit(&mut self, edit: &Edit) {
        let before = self.roster();
        match self.runtime.block_on(roster_core::edit(self.store, std::slice::from_ref(edit), || self.now)) {
            Err(EditError::Unfit { .. }) => return assert_eq!(self.roster(), before),
            result => drop(result.unwrap()),
        }
        let timeline = self.timeline();
        let row = |who: &str| Some(EmployeeId(who["id:".len()..].parse().unwrap()));
        match edit {
            Edit::AddAlias { .. } | Edit::RemoveAlias { .. } => self.promised.clear(),
            Edit::SetOverride { who, from: Some(from), .. } => {
                self.promised.retain(|(_, time), (promised, _)| time < from && promised.employee != row(who))
            }
            // Nobody else's labels change hands, or teams.
            Edit::Split { who, .. } | Edit::Merge { who, .. } => {
                let other = if let Edit::Merge { other, .. } = edit { other } else { who };
                for ((label, time), (promised, _)) in std::mem::take(&mut self.promised) {
                    let Answer { employee, group, .. } = timeline.resolve(&label, Some(time));
                    if ![row(who), row(other)].contains(&promised.employee) {
                        assert_eq!(
                            (employee, group),
                            (promised.employee, promised.group),
                            "{label} at {time}"
                        );
                    }
                }
            }
            // What was theirs goes to nobody else, and nobody else's goes with it but an alias that spells theirs.
            Edit::Forget { who } => self.promised.retain(|(label, time), (promised, _)| {
                let answer = timeline.resolve(label, Some(*time));
                let may_go =
                    promised.employee == row(who) || promised.verdict == Verdict::Match(MatchKind::Alias);
                assert!(
                    answer == *promised || may_go && !answer.is_owned(),
                    "{label} at {time}: {promised:?} became {answer:?}"
                );
                answer.is_owned()
            }),
            _ => {}
        }
    }

    /// With everybody who has a row listed, and no loop of managers, nothing but the source's ids may change.
    fn take_over(&mut self, name: &'static str) {
        let Some(synced) = self.sync(true, None) else { return };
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
        let spans = self.contents().spans;
        laws::spans_never_overlap(&spans);

        let timeline = self.timeline();
        if timeline.began_at().is_none() {
            return;
        }
        let midnight = self.now.date_naive().and_time(NaiveTime::MIN).and_utc();
        for time in [midnight, self.last_sync, self.now] {
            if !self.times.contains(&time) {
                self.times.extend([time - TimeDelta::seconds(1), time]);
            }
        }
        laws::addresses_follow_their_holders(&spans, &timeline, &self.times);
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
        let then = self.times[self.times.len() / 2];
        laws::a_roster_resolves_as_the_timeline_does(&timeline.at(then), &timeline, Some(then));
        if let Some(db) = self.db {
            laws::sql_agrees_with_the_resolver(db, &timeline, &self.times);
            laws::sql_has_the_exact_levels(db, timeline.today());
        }
    }

    fn contents(&self) -> Contents {
        self.runtime.block_on(self.store.load(Extent::All)).unwrap()
    }

    fn roster(&self) -> Roster {
        self.runtime.block_on(self.store.roster()).unwrap()
    }

    fn timeline(&self) -> Timeline {
        self.runtime.block_on(Timeline::load(self.store, self.now)).unwrap()
    }
}
