//! The retries, limits, pacing, paging and tokens that roster's adapters share.
//!
//! **This crate is internal to roster's adapters.** Its API may change in any release, so do not depend on it.
//!
//! A source describes its [`Vendor`], which says what each refusal means, and its [`Credentials`]. An [`Api`]
//! then signs in, paces, retries and pages for it, and keeps secrets out of every message.
//!
//! An adapter with errors of its own uses the parts: [`send`] makes one bounded request, [`Patience::retry`]
//! repeats an attempt for as long as the [`Verdict`] on each failure allows, [`Pacer`] spaces calls out,
//! [`Tokens`] shares a token between them, and [`Cursors`] and [`Headway`] see a listing to its end.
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
mod credentials;
mod listing;
mod origin;
mod pacer;
mod paging;
mod parallel;
mod quote;
mod refusal;
mod reply;
mod retry;
mod send;
mod tally;
mod tokens;

pub use api::{Api, Vendor};
pub use credentials::{Credentials, Exchange, Grant};
pub use listing::Page;
pub use origin::{InsecureOrigin, below, check_origin, check_url, is_loopback};
pub use pacer::{MAX_CALLS_AT_ONCE, Pacer, Turn};
pub use paging::{Cursors, Headway, PagingError};
pub use parallel::{in_parallel, level_by_level};
pub use quote::{error_code, oauth_error, quote};
pub use refusal::{Meaning, Refusal};
pub use reply::Reply;
pub use retry::{Failure, Patience, Verdict};
pub use send::{Limits, SendError, send};
pub use tally::Tally;
pub use tokens::{Lease, Tokens};
