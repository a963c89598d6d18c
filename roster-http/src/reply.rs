//! A reply, and what HTTP itself says about trying again.

use std::time::{Duration, SystemTime};

use reqwest::StatusCode;
use reqwest::header::{HeaderMap, LINK};
use serde_json::Value;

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

    /// The wait until the time that the header `name` gives in seconds since 1970, by the server's own clock.
    pub fn wait_until(&self, name: &str) -> Option<Duration> {
        let now = self.header("date").and_then(|date| httpdate::parse_http_date(date).ok());
        let now = now.unwrap_or_else(SystemTime::now).duration_since(SystemTime::UNIX_EPOCH).ok()?;
        Some(Duration::from_secs(self.header(name)?.parse().ok()?).saturating_sub(now))
    }

    /// The target of the link whose relation is `next`, in whichever `Link` header it stands.
    pub fn next_link(&self) -> Option<String> {
        self.headers
            .get_all(LINK)
            .iter()
            .find_map(|links| next_link(&String::from_utf8_lossy(links.as_bytes())))
    }

    /// The body as JSON, or null if it is anything else.
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_default()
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

/// A target may hold commas, but no angle brackets.
fn next_link(links: &str) -> Option<String> {
    let is_next = |parameter: &str| {
        parameter.split_once('=').is_some_and(|(name, relations)| {
            name.trim().eq_ignore_ascii_case("rel")
                && relations.split(['"', ' ']).any(|relation| relation.eq_ignore_ascii_case("next"))
        })
    };
    let mut links = links.split('<').filter_map(|link| link.split_once('>'));
    links
        .find(|(_, parameters)| parameters.split([';', ',']).any(is_next))
        .map(|(target, _)| target.to_owned())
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
    fn the_next_link_is_found_among_others() {
        for links in [
            r#"<a>; rel="self", <b,c>; rel="next""#,
            "<b,c>;REL=Next,<a>;rel=self",
            r#"<b,c>; rel="last next""#,
        ] {
            assert_eq!(next_link(links).as_deref(), Some("b,c"), "{links}");
        }
        assert_eq!(next_link(r#"<a?rel=next>; rel="self"; title="next""#), None);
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
