//! How long a server may stay silent.

use std::num::NonZeroU32;
use std::time::Duration;

use roster_core::BoxError;

use crate::Fault;

const TO_CONNECT: Duration = Duration::from_secs(30);
const TO_ANSWER: Duration = Duration::from_secs(60);

/// The deadlines that a URL sets. Each is for one answer, so a long read that keeps arriving never meets it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Deadlines {
    connect: Option<Duration>,
    read: Option<Duration>,
    write: Option<Duration>,
}

impl Deadlines {
    /// Takes a URL's parameter, and says whether it was a deadline.
    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<bool, String> {
        let deadline = match name {
            "connect_timeout" => &mut self.connect,
            "read_timeout" => &mut self.read,
            "write_timeout" => &mut self.write,
            _ => return Ok(false),
        };
        let seconds: NonZeroU32 =
            value.parse().map_err(|_| format!("needs a number of seconds for {name}"))?;
        *deadline = Some(Duration::from_secs(seconds.get().into()));
        Ok(true)
    }

    /// Awaits a connection.
    pub async fn connecting<T>(
        &self,
        work: impl Future<Output = Result<T, BoxError>>,
    ) -> Result<T, BoxError> {
        within(self.connect.unwrap_or(TO_CONNECT), "connect_timeout", work).await?
    }

    /// Awaits the answer to a query, or its next row.
    pub async fn reading<T>(&self, work: impl Future<Output = T>) -> Result<T, Fault> {
        within(self.read.unwrap_or(TO_ANSWER), "read_timeout", work).await
    }

    /// Awaits a write. That is to send it and to read its answer, so it gets the longer deadline.
    pub async fn writing<T>(&self, work: impl Future<Output = T>) -> Result<T, Fault> {
        within(self.write.max(self.read).unwrap_or(TO_ANSWER), "write_timeout", work).await
    }
}

async fn within<T>(
    waited: Duration,
    parameter: &'static str,
    work: impl Future<Output = T>,
) -> Result<T, Fault> {
    tokio::time::timeout(waited, work).await.map_err(|_| Fault::Silent { waited, parameter })
}
