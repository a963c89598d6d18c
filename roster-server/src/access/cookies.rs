//! Values that a browser keeps for us, and cannot change.

use std::marker::PhantomData;
use std::time::Duration;

use axum::http::{HeaderMap, HeaderName, header};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use chrono::Utc;
use cookie::{Cookie, CookieBuilder, CookieJar, Key, SameSite};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha512};
use url::Url;

/// One kind of signed cookie, which holds a `T`.
pub(super) struct Cookies<T> {
    name: String,
    key: Key,
    lifetime: Duration,
    is_secure: bool,
    content: PhantomData<fn(T)>,
}

impl<T: Serialize + DeserializeOwned> Cookies<T> {
    /// Replicas arrive at one key, and other sites and other kinds of cookie at others.
    pub(super) fn new(name: &str, lifetime: Duration, site: &Url, secret: &str) -> Self {
        let is_secure = site.scheme() == "https";
        Self {
            // A browser lets no neighbouring host set a cookie with this prefix.
            name: format!("{}{name}", if is_secure { "__Host-" } else { "" }),
            key: Key::from(&Sha512::digest([name, site.as_str(), secret].join("\0"))),
            lifetime,
            is_secure,
            content: PhantomData,
        }
    }

    /// The header that sets one. A browser holds one of this kind for each `tag`.
    pub(super) fn set(&self, tag: &str, content: &T) -> (HeaderName, String) {
        let expires_at = (Utc::now() + self.lifetime).timestamp();
        let json = serde_json::to_vec(&(expires_at, content)).expect("plain data is JSON");
        let mut jar = CookieJar::new();
        jar.signed_mut(&self.key).add(self.cookie(tag, BASE64_URL_SAFE_NO_PAD.encode(json), self.lifetime));
        (header::SET_COOKIE, jar.delta().map(ToString::to_string).collect())
    }

    /// What the browser has brought, if we signed it and it has not expired.
    pub(super) fn get(&self, tag: &str, headers: &HeaderMap) -> Option<T> {
        let lines =
            headers.get_all(header::COOKIE).iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
        let name = format!("{}{tag}", self.name);
        let mut named = lines.flat_map(Cookie::split_parse).flatten().filter(|cookie| cookie.name() == name);
        let signed =
            named.find_map(|cookie| CookieJar::new().signed(&self.key).verify(cookie.into_owned()))?;
        let json = BASE64_URL_SAFE_NO_PAD.decode(signed.value()).ok()?;
        let (expires_at, content): (i64, T) = serde_json::from_slice(&json).ok()?;
        (Utc::now().timestamp() < expires_at).then_some(content)
    }

    /// The header that removes one.
    pub(super) fn remove(&self, tag: &str) -> (HeaderName, String) {
        (header::SET_COOKIE, self.cookie(tag, String::new(), Duration::ZERO).to_string())
    }

    fn cookie(&self, tag: &str, value: String, lifetime: Duration) -> CookieBuilder<'static> {
        Cookie::build((format!("{}{tag}", self.name), value))
            .path("/")
            .http_only(true)
            .secure(self.is_secure)
            // A stricter one would not come along from a link in a message, or back from the provider.
            .same_site(SameSite::Lax)
            .max_age(lifetime.try_into().unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kind(name: &str, seconds: u64, site: &str, secret: &str) -> Cookies<u8> {
        Cookies::new(name, Duration::from_secs(seconds), &site.parse().unwrap(), secret)
    }

    fn brought(cookies: &Cookies<u8>) -> HeaderMap {
        let (_, line) = cookies.set("", &7);
        let line = format!("other=é; {}", line.split(';').next().unwrap());
        HeaderMap::from_iter([(header::COOKIE, line.as_bytes().try_into().unwrap())])
    }

    #[test]
    fn a_cookie_holds_only_for_its_site_its_secret_and_its_lifetime() {
        let headers = brought(&kind("a", 60, "https://one.example", "s"));
        assert_eq!(kind("a", 60, "https://one.example", "s").get("", &headers), Some(7));
        assert_eq!(kind("a", 60, "https://two.example", "s").get("", &headers), None);
        assert_eq!(kind("a", 60, "https://one.example", "t").get("", &headers), None);
        let brief = kind("a", 0, "https://one.example", "s");
        assert_eq!(brief.get("", &brought(&brief)), None);
    }

    #[test]
    fn scripts_and_plain_connections_do_not_get_it() {
        let (_, line) = kind("a", 60, "https://one.example", "s").set("", &7);
        assert!(line.starts_with("__Host-a="), "{line}");
        assert!(line.ends_with("; HttpOnly; SameSite=Lax; Secure; Path=/; Max-Age=60"), "{line}");
    }
}
