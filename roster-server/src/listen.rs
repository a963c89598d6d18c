//! Connections. `axum::serve` would take any number of them, and wait for each for ever.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::Router;
use axum::http::StatusCode;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::sync::Semaphore;
use tokio::task::{AbortHandle, Id, JoinSet};
use tokio::time::{Instant, timeout};
use tokio_io_timeout::TimeoutStream;

use crate::limits::{CONNECTIONS, DRAIN_TIME, HEAD_BYTES, HEAD_TIME, STALL_TIME};
use crate::problem::Problem;

/// How many connections past the limit are told why they get no answer. Any more are just closed.
const REFUSALS: usize = 64;
const REFUSAL_TIME: Duration = Duration::from_secs(1);

/// Serves `router` until `stop` ends, and then gives the requests under way three seconds to finish.
///
/// It holds clients to the limits on connections, on the size of headers and on slowness.
pub async fn listen(mut listener: impl Listener, router: Router, stop: impl Future<Output = ()>) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEAD_TIME).max_header_size(HEAD_BYTES);
    let refusal = Router::new().fallback(async || {
        let detail = format!("the limit of {CONNECTIONS} connections is reached");
        Problem::new(StatusCode::SERVICE_UNAVAILABLE, detail)
    });
    let (mut open, refusals) = (Connections::default(), Arc::new(Semaphore::new(REFUSALS)));
    let (graceful, mut stop) = (GracefulShutdown::new(), pin!(stop));

    loop {
        let mut stream = tokio::select! {
            biased;
            () = &mut stop => break,
            Some(()) = open.reap() => continue,
            (stream, _) = listener.accept() => TimeoutStream::new(stream),
        };
        stream.set_write_timeout(Some(STALL_TIME));
        let stream = TokioIo::new(Box::pin(stream));

        // A connection that breaks or times out is its client's concern, so the results are dropped.
        if open.make_room().await {
            let (idle, routes) = (Idle::from_now(), TowerToHyperService::new(router.clone()));
            let watched = idle.clone();
            let service = service_fn(move |request| watched.clone().except_during(routes.call(request)));
            let connection = graceful.watch(http.serve_connection(stream, service));
            open.add(idle, async move { drop(connection.await) });
        } else if let Ok(place) = Arc::clone(&refusals).try_acquire_owned() {
            let service = TowerToHyperService::new(refusal.clone());
            let connection = http.clone().keep_alive(false).serve_connection(stream, service);
            tokio::spawn(async move { drop((timeout(REFUSAL_TIME, connection).await, place)) });
        }
    }
    drop(listener);
    timeout(DRAIN_TIME, graceful.shutdown()).await.ok();
}

#[derive(Default)]
struct Connections {
    tasks: JoinSet<()>,
    idleness: HashMap<Id, (Idle, AbortHandle)>,
}

impl Connections {
    fn add(&mut self, idle: Idle, connection: impl Future<Output = ()> + Send + 'static) {
        let task = self.tasks.spawn(connection);
        self.idleness.insert(task.id(), (idle, task));
    }

    /// Waits for a connection to end, unless there is none.
    async fn reap(&mut self) -> Option<()> {
        let ended = self.tasks.join_next_with_id().await?;
        self.idleness.remove(&ended.map_or_else(|aborted| aborted.id(), |(id, ())| id));
        Some(())
    }

    /// At the limit it closes the connection that has been idle longest, so that idlers lock nobody out.
    async fn make_room(&mut self) -> bool {
        if self.tasks.len() < CONNECTIONS {
            return true;
        }
        let idlers = self.idleness.values().filter_map(|(idle, task)| Some(((*idle.since())?, task)));
        let Some((_, idlest)) = idlers.min_by_key(|(since, _)| *since) else { return false };
        idlest.abort();
        self.reap().await.is_some()
    }
}

/// Since when no answer has been in the making for a connection.
#[derive(Clone)]
struct Idle(Arc<Mutex<Option<Instant>>>);

impl Idle {
    fn from_now() -> Self {
        Self(Arc::new(Mutex::new(Some(Instant::now()))))
    }

    async fn except_during<T>(self, answering: impl Future<Output = T>) -> T {
        *self.since() = None;
        let answer = answering.await;
        *self.since() = Some(Instant::now());
        answer
    }

    fn since(&self) -> MutexGuard<'_, Option<Instant>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
