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
        fn only_text_with_a_digit_is_a_wait(text in ".*|[-+0-9.e]{1,30}|Mon, [0-9]{2} Jan [0-9]{4} [0-9:]{8} GMT") {
            prop_assert!(wait(&text).is_none() || text.contains(|c: char| c.is_ascii_digit()));
        }
    }
}
