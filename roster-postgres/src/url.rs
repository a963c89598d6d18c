//! What a URL's parameters mean to libpq.

use std::time::Duration;

use roster_sql::server::Address;
use tokio_postgres::Config;
use tokio_postgres::config::{ChannelBinding, SslMode};

use crate::server::Server;
use crate::tls::{Check, Tls};

pub(crate) fn parse(url: &str) -> Result<Server, String> {
    let Address { mut user, mut password, mut host, port, database, deadlines, parameters } =
        Address::parse(url, ["postgres", "postgresql"])?;
    let (mut config, mut tls, mut port) = (Config::new(), Tls::default(), port.unwrap_or(5432));
    config.dbname(&database).application_name("roster").keepalives_idle(Duration::from_secs(30));
    let (mut mode, mut roots) = (None, None);
    for (name, value) in parameters {
        match name.as_str() {
            "host" => host = value,
            "port" => port = value.parse().map_err(|_| "needs a number for port")?,
            "user" => user = Some(value),
            "password" => password = Some(value),
            "sslmode" => mode = Some(value),
            "sslrootcert" => roots = Some(value),
            "sslcert" => tls.client_certificate = Some(value.into()),
            "sslkey" => tls.client_key = Some(value.into()),
            "channel_binding" => _ = config.channel_binding(channel_binding(&value)?),
            "application_name" => _ = config.application_name(value),
            "options" => _ = config.options(value),
            // Ignoring the rest could turn a misspelt TLS option into a connection in the clear.
            _ => return Err(format!("has a parameter, {name}, that roster does not know")),
        }
    }

    let (ssl_mode, check) = security(mode.as_deref(), roots.as_deref())?;
    (tls.check, tls.ca_file) = (check, roots.filter(|roots| roots != "system").map(Into::into));
    config.host(&host).port(port).ssl_mode(ssl_mode);
    if let Some(user) = user {
        config.user(user);
    }
    if let Some(password) = password {
        config.password(password);
    }
    Ok(Server { config, place: format!("database {database} at {host}:{port}"), deadlines, tls })
}

/// Naming an authority, and no mode, asks for the whole check. libpq would then also accept no TLS at all.
fn security(mode: Option<&str>, roots: Option<&str>) -> Result<(SslMode, Check), &'static str> {
    let check = match roots {
        // Anybody can get a certificate from a public authority, so only the name shows who has it.
        Some("system") => Check::IssuerAndName,
        Some(_) => Check::Issuer,
        None => Check::Nothing,
    };
    Ok(match mode.unwrap_or(if roots.is_some() { "verify-full" } else { "prefer" }) {
        "disable" => (SslMode::Disable, Check::Nothing),
        "allow" | "prefer" => (SslMode::Prefer, check),
        "require" => (SslMode::Require, check),
        "verify-ca" if roots.is_some() => (SslMode::Require, check),
        "verify-ca" => return Err("needs an sslrootcert for verify-ca; verify-full can do without"),
        "verify-full" => (SslMode::Require, Check::IssuerAndName),
        _ => return Err("needs disable, allow, prefer, require, verify-ca or verify-full for sslmode"),
    })
}

fn channel_binding(value: &str) -> Result<ChannelBinding, &'static str> {
    match value {
        "disable" => Ok(ChannelBinding::Disable),
        "prefer" => Ok(ChannelBinding::Prefer),
        "require" => Ok(ChannelBinding::Require),
        _ => Err("needs disable, prefer or require for channel_binding"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_forms_are_read() {
        let cases = [
            ("postgres://u:p%40ss@db.example.com/people", "database people at db.example.com:5432"),
            ("postgresql+psycopg2://u:p%40ss@[::1]:6432/people", "database people at ::1:6432"),
            ("postgresql:///people?host=/run/pg&user=u&password=p%40ss", "database people at /run/pg:5432"),
            ("postgresql://u:p%40ss@%2Frun%2Fpg/people?port=5433", "database people at /run/pg:5433"),
        ];
        for (url, place) in cases {
            let Server { config, place: read, .. } = parse(url).unwrap();
            assert_eq!(
                (&*read, config.get_user(), config.get_password()),
                (place, Some("u"), Some(&b"p@ss"[..]))
            );
        }
    }

    #[test]
    fn each_mode_checks_at_least_what_libpq_does() {
        let cases = [
            ("", SslMode::Prefer, Check::Nothing),
            ("sslmode=disable&sslrootcert=ca.pem", SslMode::Disable, Check::Nothing),
            ("sslmode=require", SslMode::Require, Check::Nothing),
            ("sslmode=require&sslrootcert=ca.pem", SslMode::Require, Check::Issuer),
            ("sslrootcert=ca.pem&sslmode=verify-ca", SslMode::Require, Check::Issuer),
            ("sslmode=verify-ca&sslrootcert=system", SslMode::Require, Check::IssuerAndName),
            ("sslmode=verify-full", SslMode::Require, Check::IssuerAndName),
            ("sslrootcert=ca.pem", SslMode::Require, Check::IssuerAndName),
        ];
        for (query, mode, check) in cases {
            let server = parse(&format!("postgres://h/db?{query}")).unwrap();
            assert_eq!((server.config.get_ssl_mode(), server.tls.check), (mode, check), "{query}");
        }
    }

    #[test]
    fn a_fault_is_named_without_the_password() {
        let cases = [
            ("mysql://u:hunter2@h/db", "must start with postgres://"),
            ("postgres://u:hunter2@h", "names no database"),
            ("postgres://u:hunter2/db", "names no user"),
            ("postgres://u:hunter2@h/db?sslmode=hunter2", "for sslmode"),
            ("postgres://u:hunter2@h/db?sslmode=verify-ca", "needs an sslrootcert"),
            ("postgres://u:hunter2@h/db?ssl_ca=hunter2", "parameter, ssl_ca,"),
        ];
        for (url, expected) in cases {
            let fault = parse(url).err().unwrap();
            assert!(fault.contains(expected) && !fault.contains("hunter2"), "{fault}");
        }
    }
}
