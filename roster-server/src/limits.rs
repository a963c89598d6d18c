//! What one client, and all of them together, may ask of the server. `docs/service.md` states each.

use std::time::Duration;

/// Open connections. It leaves room under the usual limit of 1,024 open files.
pub(crate) const CONNECTIONS: usize = 512;

/// The bytes of a request's line and headers.
pub(crate) const HEAD_BYTES: usize = 32 << 10;

/// The time for a request's line and headers to arrive, which is also how long an idle connection is kept.
pub(crate) const HEAD_TIME: Duration = Duration::from_secs(15);

/// The bytes of a request's body.
pub(crate) const BODY_BYTES: usize = 4 << 20;

/// The time for a request's body to arrive.
pub(crate) const BODY_TIME: Duration = Duration::from_secs(15);

/// The labels in one request.
pub(crate) const LABELS: usize = 10_000;

/// The events in one answer.
pub(crate) const EVENTS: usize = 1_000;

/// The filters in one question about cost.
pub(crate) const COST_FILTERS: usize = 16;

/// Requests for the chart, a list or many labels that are under way at once.
pub(crate) const LARGE_REQUESTS: usize = 32;

/// How long a further one waits for its turn.
pub(crate) const QUEUE_TIME: Duration = Duration::from_secs(5);

/// Rosters of past moments that are kept in memory.
pub(crate) const PAST_ROSTERS: usize = 4;

/// How long a client may take nothing of an answer.
pub(crate) const STALL_TIME: Duration = Duration::from_secs(15);

/// How long requests under way get to finish when the server stops.
pub(crate) const DRAIN_TIME: Duration = Duration::from_secs(3);
