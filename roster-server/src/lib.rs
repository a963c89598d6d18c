//! Serves a roster over HTTP, and keeps it in sync.
//!
//! A [`Server`] holds the roster in memory. It takes the ports of `roster-core`, and knows no database and
//! no source. Its [router](Server::router) can be served by [`listen`], or nested in an axum service.
//!
//! ```no_run
//! use roster_server::{Access, Server};
//!
//! # async fn serve(store: &dyn roster_core::Reader) -> std::io::Result<()> {
//! let server = Server::default();
//! let listener = tokio::net::TcpListener::bind("127.0.0.1:8080").await?;
//! tokio::spawn(roster_server::listen(listener, server.router(Access::loopback()), std::future::pending()));
//! match server.follow(async || Ok(store)).await {}
//! # }
//! ```

mod access;
mod books;
mod edition;
mod follow;
mod limits;
mod listen;
mod problem;
mod pulse;
mod reply;
mod routes;
mod trouble;
mod workshop;

use std::fmt;
use std::sync::Arc;

use axum::http::StatusCode;
use axum::{Router, middleware};
use roster_core::costs::Books;
use tokio::sync::watch;

pub use access::{Access, InvalidPublicUrl, SignIn};
pub use listen::listen;
pub use pulse::Pulse;
/// What keeps the roster in sync beside a server, and reports to its [pulse](Server::pulse).
pub use roster_schedule as schedule;

use crate::books::Desk;
use crate::edition::Edition;
use crate::problem::Problem;
use crate::workshop::Workshop;

/// The roster in memory, and the routes that answer from it. Clones share one roster.
#[derive(Clone)]
pub struct Server {
    edition: watch::Sender<Option<Arc<Edition>>>,
    desk: Option<Arc<Desk>>,
    title: Option<Arc<str>>,
    workshop: Workshop,
    pulse: Pulse,
}

impl Default for Server {
    /// A server that is not ready until it [follows](Self::follow) a store.
    fn default() -> Self {
        Self {
            edition: watch::Sender::new(None),
            desk: None,
            title: None,
            workshop: Workshop::new(),
            pulse: Pulse::new(),
        }
    }
}

impl Server {
    /// Gives the pages a heading, such as the company's name.
    #[must_use]
    pub fn with_title(self, title: &str) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Also serves the costs in `books`. Call it before the server is cloned or [follows](Self::follow) a store.
    #[must_use]
    pub fn with_books(self, books: Arc<dyn Books>) -> Self {
        Self { desk: Some(Arc::new(Desk::new(books))), ..self }
    }

    /// Every route, behind `access`.
    pub fn router(&self, access: Access) -> Router {
        access
            .guard(routes::all(), self)
            .layer(middleware::from_fn_with_state(self.pulse(), reply::finish))
            .with_state(self.clone())
    }

    /// What a scheduler beside this server reports to.
    pub fn pulse(&self) -> Pulse {
        self.pulse.clone()
    }

    fn desk(&self) -> Result<&Desk, Problem> {
        self.desk
            .as_deref()
            .ok_or_else(|| Problem::new(StatusCode::NOT_FOUND, "this server was given no books"))
    }

    fn edition(&self) -> Result<Arc<Edition>, Problem> {
        let detail = "no roster has been loaded yet; the server's log says why";
        self.edition.borrow().clone().ok_or_else(|| Problem::new(StatusCode::SERVICE_UNAVAILABLE, detail))
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server").field("is_ready", &self.edition().is_ok()).finish_non_exhaustive()
    }
}
