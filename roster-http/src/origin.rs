//! Where credentials may go.

use std::net::IpAddr;

use roster_core::SourceError;
use url::Url;

/// Refuses a setting's URL that must not be given credentials, or that holds some. `name` is what the user calls it.
pub fn check_url(name: &str, url: &Url) -> Result<(), SourceError> {
    let problem = match check_origin(url) {
        Err(error) => format!("{name} cannot be used: {error}"),
        Ok(()) if url.username().is_empty() && url.password().is_none() => return Ok(()),
        Ok(()) => format!("{name} must not hold a user or a password, which have their own settings"),
    };
    Err(SourceError::Settings(problem.into()))
}

/// The URL of `segments` below `base`, whether or not that ends in a slash.
pub fn below(base: &Url, segments: &[&str]) -> Url {
    let mut url = base.clone();
    if let Ok(mut path) = url.path_segments_mut() {
        path.pop_if_empty().extend(segments);
    }
    url
}

/// Accepts `https` to any host, and `http` to this machine alone.
pub fn check_origin(url: &Url) -> Result<(), InsecureOrigin> {
    match url.scheme() {
        "https" => Ok(()),
        "http" if is_loopback(url) => Ok(()),
        _ => Err(InsecureOrigin),
    }
}

/// Whether the URL's host is this machine.
pub fn is_loopback(url: &Url) -> bool {
    // Under a scheme such as `ldap`, the host has been left as it was written.
    let host = url.host_str().unwrap_or_default();
    host.eq_ignore_ascii_case("localhost")
        || host.trim_matches(['[', ']']).parse().is_ok_and(|address: IpAddr| address.is_loopback())
}

/// A URL that must not be given credentials. The error leaves it out, since it may itself be a secret.
#[derive(Debug, thiserror::Error)]
#[error("the URL must start with https://, since credentials go without TLS only to this machine")]
#[non_exhaustive]
pub struct InsecureOrigin;

#[cfg(test)]
mod tests {
    use super::*;

    fn is_allowed(url: &str) -> bool {
        check_origin(&url.parse().unwrap()).is_ok()
    }

    #[test]
    fn tls_and_loopback_may_carry_credentials() {
        for url in ["https://example.com", "http://127.0.0.1:8080/a", "http://LOCALHOST", "http://[::1]"] {
            assert!(is_allowed(url), "{url}");
        }
    }

    #[test]
    fn this_machine_is_known_under_any_scheme() {
        let urls =
            ["ldap://127.0.0.1:389", "ldap://LocalHost", "ldap://[::1]", "ldap://127.0.0.1.example.com"];
        assert_eq!(urls.map(|url| is_loopback(&url.parse().unwrap())), [true, true, true, false]);
    }

    #[test]
    fn nothing_else_may_carry_credentials() {
        for url in [
            "http://example.com",
            "http://192.0.2.1",
            "http://localhost.example.com",
            "http://127.0.0.1@example.com",
            "ftp://localhost",
            "example.com:443",
        ] {
            assert!(!is_allowed(url), "{url}");
        }
    }
}
