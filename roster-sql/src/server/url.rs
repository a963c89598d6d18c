//! Database URLs, as SQLAlchemy and the databases' own clients write them.
//!
//! An error is the rest of a sentence that begins "the database URL", and never quotes a value.

use percent_encoding::percent_decode_str;
use roster_core::StoreError;
use url::{Host, Url};

use super::Deadlines;

/// The parts of a URL. It has no `Debug`, since it holds the password.
#[allow(missing_docs, reason = "they are named as the parts of any URL are")]
pub struct Address {
    pub user: Option<String>,
    pub password: Option<String>,
    pub host: String,
    pub port: Option<u16>,
    pub database: String,
    pub deadlines: Deadlines,
    /// Those that are no deadlines, with their names in lower case and `_` for `-`.
    pub parameters: Vec<(String, String)>,
}

/// Makes the error for a URL that has `fault`.
pub fn unusable(fault: String) -> StoreError {
    StoreError::Settings(format!("the database URL {fault}").into())
}

impl Address {
    /// Reads a URL that has one of two schemes. Either may name a driver too, as `mysql+pymysql` does.
    pub fn parse(url: &str, schemes @ [first, second]: [&str; 2]) -> Result<Self, String> {
        let (scheme, rest) = url.trim().split_once("://").unwrap_or_default();
        if !scheme.split('+').next().is_some_and(|scheme| schemes.contains(&scheme)) {
            return Err(format!("must start with {first}:// or {second}://"));
        }
        let (credentials, rest) =
            split_credentials(rest).map_or((None, rest), |(own, rest)| (Some(own), rest));
        // Then the password went on past the first `@`, and what passes for the host is a part of it.
        if rest.split('=').next().is_some_and(|start| start.contains('@')) {
            return Err("has an @ after its host; write one in the password as %40".into());
        }
        let url = Url::parse(&format!("{first}://{rest}")).map_err(|error| match credentials {
            Some(_) => format!("cannot be read: {error}"),
            None => format!("names no user, as in {first}://user@host/db, and cannot be read: {error}"),
        })?;

        let mut credentials = credentials.into_iter().flat_map(|both| both.splitn(2, ':')).map(decode);
        let mut address = Self {
            user: credentials.next().transpose()?,
            password: credentials.next().transpose()?,
            host: match url.host() {
                Some(Host::Ipv6(ip)) => ip.to_string(),
                Some(host) => decode(&host.to_string())?,
                None => "localhost".to_owned(),
            },
            port: url.port(),
            database: decode(url.path().trim_start_matches('/'))?,
            deadlines: Deadlines::default(),
            parameters: Vec::new(),
        };
        if address.database.is_empty() {
            return Err(format!("names no database, as in {first}://user@host/db"));
        }
        for (name, value) in url.query_pairs() {
            let name = name.to_ascii_lowercase().replace('-', "_");
            if !address.deadlines.set(&name, &value)? {
                address.parameters.push((name, value.into_owned()));
            }
        }
        Ok(address)
    }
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
