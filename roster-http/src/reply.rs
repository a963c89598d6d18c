//! A reply, and what HTTP itself says about trying again.

use std::time::{Duration, SystemTime};

use reqwest::StatusCode;
use reqwest::header::HeaderMap;

use crate::Verdict;

/// A reply that was read to its end. It is not `Debug`, since a body may hold a token.
#[non_exhaustive]
pub struct Reply {
    /// The status, which may be any but a redirect.
    pub status: StatusCode,
    /// The headers.
    pub headers: HeaderMap,
    /// The whole body.
    pub body: Vec<u8>,
}

impl Reply {
    /// The value of the header `name`, if it is there and is ASCII.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// The wait that the header `name` asks for, as decimal seconds or as an HTTP date.
    pub fn wait_in(&self, name: &str) -> Option<Duration> {
        parse_wait(self.header(name)?, SystemTime::now())
    }

    /// The standard verdict on a reply that the adapter cannot use.
    ///
    /// 429 is a throttle. 408, 500, 502, 503 and 504 may pass, and every other status is final.
    pub fn verdict(&self) -> Verdict {
        let wait = self.wait_in("retry-after");
        match self.status.as_u16() {
            429 => Verdict::Throttled(wait),
            408 | 500 | 502..=504 => Verdict::Passing(wait),
            _ => Verdict::Final,
        }
    }
}

fn parse_wait(text: &str, now: SystemTime) -> Option<Duration> {
    match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => Some(httpdate::parse_http_date(text).ok()?.duration_since(now).unwrap_or_default()),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn wait(text: &str) -> Option<Duration> {
        parse_wait(text, httpdate::parse_http_date("Mon, 05 Jan 2026 08:00:00 GMT").unwrap())
    }

    #[test]
    fn a_wait_is_decimal_seconds_or_a_date() {
        assert_eq!(wait("2.125"), Some(Duration::from_millis(2125)));
        assert_eq!(wait("Mon, 05 Jan 2026 08:00:30 GMT"), Some(Duration::from_secs(30)));
        assert_eq!(wait("Mon, 05 Jan 2026 07:00:00 GMT"), Some(Duration::ZERO));
    }

    #[test]
    fn anything_else_is_no_wait() {
        for text in ["", "soon", "-1", "NaN", "inf", "1e400"] {
            assert_eq!(wait(text), None, "{text}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn decimal_seconds_are_that_wait_and_with_a_minus_or_a_unit_none(seconds in 1..1_000_000u64, eighths in 0..8u64) {
            let text = format!("{seconds}.{:03}", eighths * 125);
            prop_assert_eq!(wait(&text), Some(Duration::from_millis(seconds * 1000 + eighths * 125)));
            prop_assert_eq!([wait(&format!("-{text}")), wait(&format!("{text}s"))], [None, None]);
        }

        #[test]
        fn a_date_is_a_wait_until_then(now in 0..4_000_000_000u64, then in 0..4_000_000_000u64) {
            let time = |seconds| SystemTime::UNIX_EPOCH + Duration::from_secs(seconds);
            let wait = parse_wait(&httpdate::fmt_http_date(time(then)), time(now));
            prop_assert_eq!(wait, Some(Duration::from_secs(then.saturating_sub(now))));
        }
    }
}
