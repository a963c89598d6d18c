//! Keeping up with the database.

use std::sync::Mutex;

use async_trait::async_trait;
use roster_core::ledger::{Contents, Extent, Log};
use roster_core::memory::MemoryStore;
use roster_core::testing::Scenario;
use roster_core::{Event, EventFilter, FieldChange, Person, PersonId, Reader, Run, RunFilter, StoreError};
use roster_server::schedule::Monitor;
use roster_server::{Access, Server};

use crate::{Client, serving, two_months, wait};

async fn knows(client: &Client, who: &str) -> bool {
    client.get(&format!("/v1/people/{who}")).await.status == 200
}

#[tokio::test(start_paused = true)]
async fn it_is_ready_after_the_first_sync_and_shows_syncs_in_seconds_and_edits_in_a_minute() {
    let store = MemoryStore::new();
    serving(&store, Access::loopback(), async |client| {
        assert_eq!(client.get("/healthz").await.status, 200);
        for path in ["/readyz", "/v1/resolve?label=di", "/"] {
            client.get(path).await.is_problem(503, "no roster");
        }
        let mut org = Scenario::small_company(&store);
        org.sync().await;
        wait(2).await;
        assert_eq!(client.get("/readyz").await.status, 200);

        let etag = client.get("/v1/groups").await.header("etag").to_owned();
        org.hire("ed", "sales", None);
        org.sync().await;
        wait(2).await;
        assert!(knows(&client, "ed").await);
        assert_eq!(client.get_with("/v1/groups", "if-none-match", &etag).await.status, 200);

        store.edit(|people, _| people[0].github_id = Some("by-hand".into()));
        wait(35).await;
        assert!(knows(&client, "by-hand").await);
    })
    .await;
}

#[derive(Clone, Copy)]
enum Mood {
    Working,
    Failing,
    Silent,
    Emptied,
}

/// A store that can go down.
struct Fickle(MemoryStore, Mutex<Mood>);

impl Fickle {
    async fn store(&self) -> Result<&dyn Reader, StoreError> {
        let mood = *self.1.lock().unwrap();
        match mood {
            Mood::Working => Ok(&self.0),
            Mood::Failing => Err(StoreError::Busy),
            Mood::Silent => std::future::pending().await,
            Mood::Emptied => Ok(Box::leak(Box::new(MemoryStore::new()))),
        }
    }
}

#[async_trait]
impl Reader for Fickle {
    async fn exists(&self) -> Result<bool, StoreError> {
        self.store().await?.exists().await
    }
    async fn load(&self, extent: Extent) -> Result<Contents, StoreError> {
        self.store().await?.load(extent).await
    }
    async fn log(&self) -> Result<Log, StoreError> {
        self.store().await?.log().await
    }
    async fn events_after(&self, id: i64, most: u16) -> Result<Vec<(i64, Event)>, StoreError> {
        self.store().await?.events_after(id, most).await
    }
    async fn people(&self, source: Option<&str>) -> Result<Vec<Person>, StoreError> {
        self.store().await?.people(source).await
    }
    async fn history(&self, source: &str, person: &PersonId) -> Result<Vec<FieldChange>, StoreError> {
        self.store().await?.history(source, person).await
    }
    async fn events(&self, filter: EventFilter) -> Result<Vec<Event>, StoreError> {
        self.store().await?.events(filter).await
    }
    async fn runs(&self, filter: RunFilter) -> Result<Vec<Run>, StoreError> {
        self.store().await?.runs(filter).await
    }
}

#[tokio::test(start_paused = true)]
async fn the_last_roster_is_served_through_an_outage_which_the_metrics_show() {
    let store = Fickle(two_months().await, Mutex::new(Mood::Working));
    serving(&store, Access::loopback(), async |client| {
        for (outage, login) in [(Mood::Failing, "one"), (Mood::Silent, "two"), (Mood::Emptied, "three")] {
            *store.1.lock().unwrap() = outage;
            store.0.edit(|people, _| people[0].github_id = Some(login.into()));
            wait(90).await;
            assert!(client.get("/metrics").await.text.contains("\nroster_database_up 0\n"));
            assert!(knows(&client, "di").await && !knows(&client, login).await);
            assert_eq!(client.get("/v1/events?after=4").await.each("id"), [5, 6, 7]);

            *store.1.lock().unwrap() = Mood::Working;
            wait(15).await;
            assert!(client.get("/metrics").await.text.contains("\nroster_database_up 1\n"));
            assert!(knows(&client, login).await);
        }
    })
    .await;
}

#[tokio::test]
async fn what_a_scheduler_reports_shows_in_the_metrics() {
    let server = Server::default();
    server.pulse().synced(false);
    server.pulse().connected(true);
    let metrics = Client(server.router(Access::loopback())).get("/metrics").await.text;
    for line in ["roster_source_up 0", "roster_live_connected 1", r#"roster_syncs_total{result="failed"} 1"#]
    {
        assert!(metrics.lines().any(|each| each == line), "{line} is not in {metrics}");
    }
}
