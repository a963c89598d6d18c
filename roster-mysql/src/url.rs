//! What a URL's parameters mean to MySQL's clients.

use roster_sql::server::Address;

use crate::server::CertificateCheck::{Always, IfThereIsACa, Never};
use crate::server::{Server, Tls};

pub(crate) fn parse(url: &str) -> Result<Server, String> {
    let Address { user, password, host, port, database, deadlines, parameters } =
        Address::parse(url, ["mysql", "mariadb"])?;
    let user = user.ok_or("names no user, as in mysql://user@host/db")?;
    let port = port.unwrap_or(3306);
    let mut server =
        Server { host, port, socket: None, user, password, database, deadlines, tls: Tls::default() };
    for (name, value) in parameters {
        set(&mut server, &name, &value)?;
    }
    Ok(server)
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
        // These tune another client's connection. Roster always speaks utf8mb4, in transactions of its own.
        "ssl_disabled" | "charset" | "collation" | "use_unicode" | "autocommit" | "binary_prefix"
        | "local_infile" | "program_name" => {}
        // Ignoring the rest could turn a misspelt TLS option into a connection in the clear.
        _ => return Err(format!("has a parameter, {name}, that roster does not know")),
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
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
            ("mysql://u:hunter2@h/db?read_timeout=hunter2", "seconds for read_timeout"),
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
        fn any_escaped_parts_come_back_as_they_were(
            user in "\\PC{0,8}", password in "\\PC{0,8}", database in "\\PC{0,8}", port: u16,
        ) {
            let database = format!("db{database}");
            let [u, p, d] = [&user, &password, &database].map(|part| utf8_percent_encode(part, NON_ALPHANUMERIC));
            let server = parse(&format!("mysql://{u}:{p}@h:{port}/{d}")).unwrap();
            prop_assert_eq!(
                (server.user, server.password, server.host.as_str(), server.port, server.database),
                (user, Some(password), "h", port, database)
            );
        }

        #[test]
        fn an_unescaped_password_is_read_whole_or_refused_unquoted(marks in "[:@/?&#\\[\\]x]{0,6}") {
            let password = format!("hunter{marks}hunter");
            match parse(&format!("mysql://u:{password}@h/db")) {
                Ok(server) => {
                    prop_assert_eq!(server.to_string(), "database db at h:3306");
                    prop_assert_eq!(server.password, Some(password));
                }
                Err(fault) => prop_assert!(marks.contains('@') && fault.contains("%40") && !fault.contains("hunter")),
            }
        }
    }
}
