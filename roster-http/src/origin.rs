//! Where credentials may go.

use url::{Host, Url};

/// Accepts `https` to any host, and `http` to this machine alone.
pub fn check_origin(url: &Url) -> Result<(), InsecureOrigin> {
    let is_loopback = match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    };
    match url.scheme() {
        "https" => Ok(()),
        "http" if is_loopback => Ok(()),
        _ => Err(InsecureOrigin),
    }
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
