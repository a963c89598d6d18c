//! What one client, and all of them together, may ask of the server. `docs/service.md` states each.

use std::time::Duration;

/// Open connections. It leaves room under the usual limit of 1,024 open files.
pub(crate) const CONNECTIONS: usize = 512;

/// The bytes of a request's line and headers.
pub(crate) const HEAD_BYTES: usize = 32 << 10;

/// The time for a request's line and headers to arrive, which is also how long an idle connection is kept.
pub(crate) const HEAD_TIME: Duration = Duration::from_secs(15);

/// How long a client may take nothing of an answer.
pub(crate) const STALL_TIME: Duration = Duration::from_secs(15);

/// How long requests under way get to finish when the server stops.
pub(crate) const DRAIN_TIME: Duration = Duration::from_secs(3);
