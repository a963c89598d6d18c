//! When to ping and when to reconnect, which Lark dictates.

use std::time::Duration;

use serde::Deserialize;

const SECOND: Duration = Duration::from_secs(1);
/// What Lark's own clients assume, both between pings and between attempts to connect.
const USUAL_INTERVAL: Duration = Duration::from_secs(120);
const USUAL_SPREAD: Duration = Duration::from_secs(30);
const LONGEST: Duration = Duration::from_secs(600);

/// Lark's wishes, in seconds. Its limit on attempts is not read, since a server must never stop trying.
#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub(super) struct ClientConfig {
    ping_interval: Option<i64>,
    reconnect_interval: Option<i64>,
    reconnect_nonce: Option<i64>,
}

#[derive(Default)]
pub(super) struct Timing {
    ping: Option<Duration>,
    retry: Option<Duration>,
    spread: Option<Duration>,
    last_guess: Duration,
}

impl Timing {
    pub(super) fn obey(&mut self, config: ClientConfig) {
        let span = |seconds: Option<i64>| {
            Some(Duration::from_secs(seconds?.try_into().ok()?).clamp(SECOND, LONGEST))
        };
        self.ping = span(config.ping_interval).or(self.ping);
        self.retry = span(config.reconnect_interval).or(self.retry);
        self.spread = span(config.reconnect_nonce).or(self.spread);
    }

    pub(super) fn between_pings(&self) -> Duration {
        self.ping.unwrap_or(USUAL_INTERVAL)
    }

    /// A random pause, so that all who lost a connection together do not come back together.
    pub(super) fn pause_after_loss(&self) -> Duration {
        self.spread.unwrap_or(USUAL_SPREAD).mul_f64(fastrand::f64())
    }

    /// Until Lark has named an interval the pauses start short, since a new container's network is often late.
    pub(super) fn pause_after_failure(&mut self) -> Duration {
        self.last_guess = (2 * self.last_guess).clamp(SECOND, USUAL_INTERVAL);
        self.retry.unwrap_or(self.last_guess)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pauses_double_until_lark_names_one() {
        let mut timing = Timing::default();
        assert_eq!(
            [(); 9].map(|()| timing.pause_after_failure().as_secs()),
            [1, 2, 4, 8, 16, 32, 64, 120, 120]
        );
        timing.obey(ClientConfig { reconnect_interval: Some(7), ..ClientConfig::default() });
        assert_eq!(timing.pause_after_failure(), 7 * SECOND);
    }

    #[test]
    fn absurd_intervals_are_bounded_or_ignored() {
        for (seconds, expected) in [(0, SECOND), (-1, USUAL_INTERVAL), (i64::MAX, LONGEST)] {
            let mut timing = Timing::default();
            timing.obey(ClientConfig { ping_interval: Some(seconds), ..ClientConfig::default() });
            assert_eq!(timing.between_pings(), expected);
        }
    }
}
