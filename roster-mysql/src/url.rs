//! Database URLs, as SQLAlchemy and other MySQL clients write them.
//!
//! An error is the rest of a sentence that begins "the database URL", and never quotes a value.

use std::time::Duration;

use percent_encoding::percent_decode_str;
use url::{Host, Url};

use crate::connection::CertificateCheck::{Always, IfThereIsACa, Never};
use crate::connection::{Server, Tls};

pub(crate) fn parse(url: &str) -> Result<Server, String> {
    let (scheme, rest) = url.trim().split_once("://").unwrap_or_default();
    if !matches!(scheme.split('+').next(), Some("mysql" | "mariadb")) {
        return Err("must start with mysql://, mariadb:// or a form such as mysql+pymysql://".into());
    }
    let (credentials, address) =
        split_credentials(rest).ok_or("names no user, as in mysql://user@host/db")?;
    // Then the password went on past the first `@`, and what passes for the host is a part of it.
    if address.split('=').next().is_some_and(|start| start.contains('@')) {
        return Err("has an @ after its host; write one in the password as %40".into());
    }
    let (user, password) =
        credentials.split_once(':').map_or((credentials, None), |(user, word)| (user, Some(word)));
    let address =
        Url::parse(&format!("mysql://{address}")).map_err(|error| format!("cannot be read: {error}"))?;

    let mut server = Server {
        host: match address.host() {
            Some(Host::Ipv6(ip)) => ip.to_string(),
            host => host.map_or("localhost".to_owned(), |host| host.to_string()),
        },
        port: address.port().unwrap_or(3306),
        socket: None,
        user: decode(user)?,
        password: password.map(decode).transpose()?,
        database: decode(address.path().trim_start_matches('/'))?,
        connect_timeout: Duration::from_secs(30),
        tls: Tls::default(),
    };
    if server.database.is_empty() {
        return Err("names no database, as in mysql://user@host/db".into());
    }
    for (name, value) in address.query_pairs() {
        set(&mut server, &name.to_ascii_lowercase().replace('-', "_"), &value)?;
    }
    Ok(server)
}

/// SQLAlchemy lets a password hold `/`, `?` and `#` unescaped, which a URL parser would not.
fn split_credentials(rest: &str) -> Option<(&str, &str)> {
    let first_at = rest.find('@')?;
    let end_of_host = rest[first_at..].find(['/', '?']).map_or(rest.len(), |length| first_at + length);
    let last_at = rest[..end_of_host].rfind('@')?;
    Some((&rest[..last_at], &rest[last_at + 1..]))
}

fn decode(text: &str) -> Result<String, String> {
    Ok(percent_decode_str(text).decode_utf8().map_err(|_| "holds an escape that is not UTF-8")?.into_owned())
}

fn set(server: &mut Server, name: &str, value: &str) -> Result<(), String> {
    let invalid = |expected: &str| format!("needs {expected} for {name}");
    let flag = || match value.to_ascii_lowercase().as_str() {
        "true" | "1" | "yes" | "on" => Ok(true),
        "false" | "0" | "no" | "off" => Ok(false),
        _ => Err(invalid("true or false")),
    };
    let tls = &mut server.tls;
    match name {
        "ssl_ca" => tls.ca_file = Some(value.into()),
        "ssl_cert" => tls.client_certificate = Some(value.into()),
        "ssl_key" => tls.client_key = Some(value.into()),
        "ssl_server_name" => tls.server_name = Some(value.into()),
        "ssl" | "require_ssl" => tls.is_on = Some(flag()?),
        "ssl_disabled" if flag()? => tls.is_on = Some(false),
        "ssl_verify_cert" | "verify_ca" if !flag()? => tls.check = Never,
        "ssl_verify_cert"
        | "verify_ca"
        | "ssl_verify_identity"
        | "ssl_check_hostname"
        | "verify_identity" => {
            // The driver cannot check a certificate without its name, so turning that off does nothing.
            tls.is_on = tls.is_on.or(flag()?.then_some(true));
        }
        "ssl_mode" => {
            (tls.is_on, tls.check) = match value.to_ascii_lowercase().as_str() {
                "disabled" => (Some(false), Always),
                "required" => (Some(true), IfThereIsACa),
                "verify_ca" | "verify_identity" => (Some(true), Always),
                _ => return Err(invalid("DISABLED, REQUIRED, VERIFY_CA or VERIFY_IDENTITY")),
            };
        }
        "unix_socket" | "socket" => server.socket = Some(value.into()),
        "connect_timeout" => {
            let seconds =
                value.parse::<std::num::NonZeroU32>().map_err(|_| invalid("a number of seconds"))?;
            server.connect_timeout = Duration::from_secs(seconds.get().into());
        }
        // These tune another client's connection. Roster always speaks utf8mb4, in transactions of its own.
        "ssl_disabled" | "charset" | "collation" | "use_unicode" | "autocommit" | "binary_prefix"
        | "local_infile" | "read_timeout" | "write_timeout" | "program_name" => {}
        // Ignoring the rest could turn a misspelt TLS option into a connection in the clear.
        _ => return Err(format!("has a parameter, {name}, that roster does not know")),
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn tls(query: &str) -> Tls {
        parse(&format!("mysql://u@h/db?{query}")).unwrap().tls
    }

    #[test]
    fn a_sqlalchemy_url_is_read() {
        let server =
            parse("mysql+pymysql://ci%2Bro:p%40ss@db.example.com:4000/people?charset=utf8mb4").unwrap();
        assert_eq!(server.to_string(), "database people at db.example.com:4000");
        assert_eq!((server.user.as_str(), server.password.as_deref()), ("ci+ro", Some("p@ss")));
        assert_eq!(server.tls, Tls::default());
    }

    #[test]
    fn a_password_may_hold_anything_that_sqlalchemy_allows() {
        for password in ["a/b?c#d", "a:b", "a@b", "100%", ""] {
            let server = parse(&format!("mysql://u:{password}@[::1]/db?ssl_ca=/run/a@b.pem")).unwrap();
            assert_eq!((server.password.as_deref(), server.host.as_str()), (Some(password), "::1"));
        }
    }

    #[test]
    fn tls_options_are_translated() {
        assert_eq!(tls("ssl_ca=%2Fca.pem").ca_file, Some("/ca.pem".into()));
        for query in
            ["ssl_verify_cert=true", "ssl_verify_identity=True", "ssl-mode=VERIFY_CA", "require_ssl=1"]
        {
            assert_eq!(tls(query), Tls { is_on: Some(true), ..Tls::default() }, "{query}");
        }
        assert_eq!(
            (tls("ssl_mode=REQUIRED").check, tls("ssl_verify_cert=false").check),
            (IfThereIsACa, Never)
        );
        assert_eq!(tls("ssl_disabled=true&ssl_verify_cert=true").is_on, Some(false));
        assert_eq!(tls("ssl_check_hostname=false&ssl_disabled=false"), Tls::default());
    }

    #[test]
    fn a_fault_is_named_without_the_password() {
        let cases = [
            ("postgres://u:hunter2@h/db", "must start with"),
            ("mysql://u:hunter2/db", "names no user"),
            ("mysql://u:hunter2@h", "names no database"),
            ("mysql://u:a@b/hunter2@h/db", "%40"),
            ("mysql://u:a@b/c?hunter2@h/db", "%40"),
            ("mysql://u:hunter2@h:x/db", "invalid port"),
            ("mysql://u:hunter2@h/db?ssl=hunter2", "true or false for ssl"),
            ("mysql://u:hunter2@h/db?sslca=hunter2", "parameter, sslca,"),
        ];
        for (url, expected) in cases {
            let fault = parse(url).err().unwrap();
            assert!(fault.contains(expected) && !fault.contains("hunter2"), "{fault}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_text_is_an_error_or_names_a_database(rest in "([:@/?&=%#\\[\\]a-c0-9]|ssl_mode|\\PC){0,24}") {
            let parsed = parse(&format!("mysql://{rest}"));
            prop_assert!(parsed.ok().is_none_or(|server| !server.database.is_empty()));
        }
    }
}
