//! Connections. `axum::serve` would take any number of them, and wait for each for ever.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::StatusCode;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::sync::Semaphore;
use tokio::task::JoinSet;
use tokio::time::timeout;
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
    http.timer(TokioTimer::new()).header_read_timeout(HEAD_TIME).max_buf_size(HEAD_BYTES);
    let refusal = Router::new().fallback(async || {
        Problem::new(
            StatusCode::SERVICE_UNAVAILABLE,
            format!("the limit of {CONNECTIONS} connections is reached"),
        )
    });
    let [places, refusals] = [CONNECTIONS, REFUSALS].map(|count| Arc::new(Semaphore::new(count)));
    let (graceful, mut connections, mut stop) = (GracefulShutdown::new(), JoinSet::new(), pin!(stop));

    loop {
        let mut stream = tokio::select! {
            (stream, _) = listener.accept() => TimeoutStream::new(stream),
            Some(_) = connections.join_next() => continue,
            () = &mut stop => break,
        };
        stream.set_write_timeout(Some(STALL_TIME));
        let stream = TokioIo::new(Box::pin(stream));

        // A connection that breaks or times out is its client's concern, so the results are dropped.
        if let Ok(place) = Arc::clone(&places).try_acquire_owned() {
            let connection =
                graceful.watch(http.serve_connection(stream, TowerToHyperService::new(router.clone())));
            connections.spawn(async move { drop((connection.await, place)) });
        } else if let Ok(place) = Arc::clone(&refusals).try_acquire_owned() {
            let service = TowerToHyperService::new(refusal.clone());
            let connection = http.clone().keep_alive(false).serve_connection(stream, service);
            connections.spawn(async move { drop((timeout(REFUSAL_TIME, connection).await, place)) });
        }
    }
    drop(listener);
    timeout(DRAIN_TIME, graceful.shutdown()).await.ok();
}
