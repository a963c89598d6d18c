//! Where the large answers are made, so that lookups never wait behind them.

use std::sync::Arc;

use axum::http::StatusCode;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::limits::{LARGE_REQUESTS, QUEUE_TIME};
use crate::problem::Problem;
use crate::reply::Reply;

#[derive(Clone)]
pub(crate) struct Workshop {
    /// These bound the memory that bodies and unsent answers take.
    places: Arc<Semaphore>,
    /// These leave a core to the lookups.
    threads: Arc<Semaphore>,
}

/// One of the places for large requests.
pub(crate) struct Place {
    place: OwnedSemaphorePermit,
    workshop: Workshop,
}

impl Workshop {
    pub(crate) fn new() -> Self {
        let threads = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
        let [places, threads] = [LARGE_REQUESTS, threads].map(|count| Arc::new(Semaphore::new(count)));
        Self { places, threads }
    }

    pub(crate) async fn enter(&self) -> Result<Place, Problem> {
        let place = tokio::time::timeout(QUEUE_TIME, Arc::clone(&self.places).acquire_owned()).await;
        let place = place.map_err(|_| {
            let detail = format!("the limit of {LARGE_REQUESTS} large requests at once is reached");
            Problem::new(StatusCode::SERVICE_UNAVAILABLE, detail)
        })?;
        Ok(Place { place: place.map_err(Problem::internal)?, workshop: self.clone() })
    }

    pub(crate) async fn work<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Problem> {
        let thread = Arc::clone(&self.threads).acquire_owned().await.map_err(Problem::internal)?;
        // The job holds the permit, since it goes on even if its client goes away.
        let working = tokio::task::spawn_blocking(move || (job(), thread).0);
        working.await.map_err(Problem::internal)
    }
}

impl Place {
    pub(crate) async fn make(
        self,
        answer: impl FnOnce() -> Result<Reply, Problem> + Send + 'static,
    ) -> Result<Reply, Problem> {
        let Self { place, workshop } = self;
        let mut reply = workshop.work(answer).await??;
        reply.place = Some(place);
        Ok(reply)
    }
}
