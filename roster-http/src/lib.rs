//! The retries, limits, pacing, paging and tokens that roster's adapters share.
//!
//! **This crate is internal to roster's adapters.** Its API may change in any release, so do not depend on it.
//!
//! [`send`] makes one bounded request. [`Patience::retry`] repeats an attempt for as long as the adapter's
//! [`Verdict`] on each failure allows. [`Api`] joins the two for a source with no envelope of its own, and
//! [`Session`] adds OAuth. [`Pacer`] spaces calls out, [`Tokens`] shares a token between them, and [`Cursors`]
//! and [`Progress`] see a listing to its end.
//!
//! ```no_run
//! use std::time::Duration;
//!
//! use roster_http::{Failure, Limits, Patience, send};
//!
//! # async fn read(client: reqwest::Client) -> Result<Vec<u8>, Failure<String>> {
//! let limits = Limits { timeout: Duration::from_secs(10), max_reply_bytes: 8 << 20 };
//! let attempt = || async {
//!     let reply = send(client.get("https://hr.example.com/people"), limits)
//!         .await
//!         .map_err(|error| error.verdict().on(error.to_string()))?;
//!     if !reply.status.is_success() {
//!         return Err(reply.verdict().on(format!("the server answered {}", reply.status)));
//!     }
//!     Ok(reply.body)
//! };
//! Patience::default().retry(attempt).await
//! # }
//! ```

mod api;
mod oauth;
mod origin;
mod pacer;
mod paging;
mod quote;
mod reply;
mod retry;
mod send;
mod tokens;

pub use api::Api;
pub use oauth::{Grant, Session};
pub use origin::{InsecureOrigin, below, check_origin, check_url, is_loopback};
pub use pacer::{MAX_CALLS_AT_ONCE, Pacer, Turn};
pub use paging::{Cursors, PagingError, Progress};
pub use quote::{error_code, quote};
pub use reply::Reply;
pub use retry::{Failure, Patience, Verdict};
pub use send::{Limits, SendError, send};
pub use tokens::{Lease, Tokens};
