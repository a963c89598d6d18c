//! A source, a store and a recipient that a test can reach while a schedule runs.

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use async_trait::async_trait;
use chrono::{DateTime, Utc};
use roster_core::memory::MemoryStore;
use roster_core::*;
use roster_schedule::{Alerts, Schedule};
use tokio::sync::Notify;
use tokio::time::{Instant, sleep};

pub(crate) const HOUR: u64 = 3600;

#[derive(Clone)]
pub(crate) struct World {
    pub(crate) store: Arc<MemoryStore>,
    state: Arc<Mutex<State>>,
    announced: Arc<Notify>,
    began: Instant,
}

#[derive(Default)]
pub(crate) struct State {
    pub(crate) people: Vec<PersonRecord>,
    /// Somebody whom a listing misses, and a recheck finds.
    pub(crate) elusive: Option<PersonRecord>,
    pub(crate) listing_is_down: bool,
    pub(crate) database_is_down: bool,
    pub(crate) chat_is_down: bool,
    pub(crate) fetch_takes: Duration,
    pub(crate) fetches: usize,
    /// How many ids each read asked for.
    pub(crate) rereads: Vec<usize>,
    pub(crate) messages: Vec<Message>,
    hints: Vec<Hint>,
}

pub(crate) async fn pass(seconds: u64) {
    sleep(Duration::from_secs(seconds)).await;
}

impl World {
    /// A hundred people, `p0` to `p99`.
    pub(crate) fn new() -> Self {
        let people = (0..100).map(|number| PersonRecord::new(format!("p{number}"), "Name", Status::Active));
        let state = State { people: people.collect(), hints: vec![Hint::Connected], ..State::default() };
        Self {
            store: Arc::default(),
            state: Arc::new(state.into()),
            announced: Arc::default(),
            began: Instant::now(),
        }
    }

    /// Runs `story` beside hourly syncs, from just after the first.
    pub(crate) async fn polled(&self, story: impl Future<Output = ()>) {
        let schedule =
            Schedule::new(Box::new(self.clone()), Duration::from_secs(HOUR), SyncOptions::default());
        self.run(schedule, story).await;
    }

    /// The same, with events.
    pub(crate) async fn live(&self, story: impl Future<Output = ()>) {
        let schedule =
            Schedule::live(Box::new(self.clone()), Duration::from_secs(HOUR), SyncOptions::default());
        self.run(schedule, story).await;
    }

    async fn run(&self, schedule: Schedule, story: impl Future<Output = ()>) {
        let schedule = schedule.with_alerts(Alerts::new(
            vec![Box::new(self.clone())],
            roster_notices::Language::English,
            Utc,
        ));
        let migrate = async || if self.state().database_is_down { Err(StoreError::Busy) } else { Ok(()) };
        tokio::select! {
            never = schedule.run(&*self.store, migrate, || self.now(), &()) => match never {},
            () = async { pass(1).await; story.await } => {}
        }
    }

    pub(crate) fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    pub(crate) fn announce(&self, hint: Hint) {
        self.state().hints.push(hint);
        self.announced.notify_one();
    }

    pub(crate) fn mention(&self, number: usize) {
        self.announce(Hint::Changed(RecordId::Person(format!("p{number}"))));
    }

    pub(crate) fn rename(&self, number: usize, name: &str) {
        self.state().people[number].name = Some(name.into());
    }

    pub(crate) async fn name_of(&self, number: usize) -> String {
        let (roster, id) = (self.store.roster().await.unwrap(), format!("p{number}"));
        roster.employees().iter().find(|row| row.lark_id.as_str() == id).unwrap().name.clone()
    }

    /// The oldest first.
    pub(crate) async fn outcomes(&self) -> Vec<Outcome> {
        self.store.runs(RunFilter::Latest(1000)).await.unwrap().iter().rev().map(|run| run.outcome).collect()
    }

    pub(crate) async fn sync_elsewhere(&self, force: bool) {
        let mut options = SyncOptions::default();
        options.force = force;
        sync(self, &*self.store, &options, || self.now()).await.unwrap();
    }

    fn now(&self) -> Time {
        DateTime::from_timestamp_secs(1_777_600_000).unwrap() + self.began.elapsed()
    }
}

#[async_trait]
impl Source for World {
    fn kind(&self) -> &str {
        "world"
    }

    async fn fetch(&self) -> Result<Fetch, SourceError> {
        let (people, takes) = {
            let mut state = self.state();
            state.fetches += 1;
            ((!state.listing_is_down).then(|| state.people.clone()), std::mem::take(&mut state.fetch_takes))
        };
        sleep(takes).await;
        Ok(Fetch::new(people.ok_or(SourceError::Unavailable("the listing is down".into()))?, Vec::new()))
    }

    async fn recheck(&self, fetch: &mut Fetch, _: &[PersonId], _: &Request) -> Result<(), SourceError> {
        fetch.people.extend(self.state().elusive.take());
        Ok(())
    }
}

#[async_trait]
impl LiveSource for World {
    async fn listen(&self, tell: &(dyn Fn(Hint) + Send + Sync)) -> Infallible {
        loop {
            self.state().hints.drain(..).for_each(tell);
            self.announced.notified().await;
        }
    }

    async fn reread(&self, ids: &BTreeSet<RecordId>, _: &Fetch, _: &Request) -> Result<Patch, SourceError> {
        let (mut state, mut patch) = (self.state(), Patch::default());
        state.rereads.push(ids.len());
        patch.unread = ids.clone();
        let asked =
            state.people.iter().filter(|person| patch.unread.remove(&RecordId::Person(person.id.clone())));
        patch.people = asked.cloned().collect();
        Ok(patch)
    }
}

#[async_trait]
impl Notifier for World {
    fn recipient(&self) -> String {
        "the chat".into()
    }

    fn max_bytes(&self) -> usize {
        10_000
    }

    /// Like Lark, it drops a repeat.
    async fn send(&self, message: &Message) -> Result<(), NotifyError> {
        let mut state = self.state();
        if state.chat_is_down {
            return Err(NotifyError::Unavailable("the chat is down".into()));
        }
        if !state.messages.contains(message) {
            state.messages.push(message.clone());
        }
        Ok(())
    }
}
