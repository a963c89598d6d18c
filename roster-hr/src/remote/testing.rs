//! Helpers for the unit tests of the remote sources.

use proptest::test_runner::{Config, RngSeed};
use roster_core::Time;

/// The start of a day, given as `2026-05-01`.
pub(crate) fn at(day: &str) -> Time {
    format!("{day}T00:00:00Z").parse().unwrap()
}

/// A record with the fields that bear on a status.
pub(crate) fn record(
    word: Option<&str>,
    hired: Option<Time>,
    left: Option<Time>,
) -> roster_core::PersonRecord {
    let mut record = roster_core::PersonRecord::default();
    (record.raw_status, record.hired_at) = (word.map(Into::into), hired);
    record.termination_date = left.map(|left| left.date_naive());
    record
}

/// The same cases on every run, and no files left behind.
pub(crate) fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}

#[cfg(feature = "_http")]
pub(crate) use json::*;

#[cfg(feature = "_http")]
mod json {
    use proptest::collection::{btree_map, vec};
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use serde_json::Value;

    /// A list of objects with some of `keys`, whose values are of any shape and often nearly right.
    pub(crate) fn json_rows(keys: &[&'static str]) -> impl Strategy<Value = Value> + use<> {
        let leaf = prop_oneof![
            Just(Value::Null),
            any::<bool>().prop_map(Value::from),
            any::<f64>().prop_map(Value::from),
            ".{0,12}|[0-9]{4}-[01][0-9]-[0-3][0-9].{0,3}|Active|[12]|[AB]( \\([AB]\\))?"
                .prop_map(Value::from),
        ];
        let value = leaf.prop_recursive(2, 6, 3, |inner| {
            prop_oneof![
                vec(inner.clone(), 0..3).prop_map(Value::from),
                btree_map("id|.", inner, 0..3).prop_map(Value::from_iter),
            ]
        });
        let row = btree_map(select(keys.to_vec()), value, 0..keys.len()).prop_map(Value::from_iter);
        vec(row, 0..5).prop_map(Value::from)
    }

    /// Holds the outcome of reading `body` against a plain reading of the rows under `list`: it is refused
    /// unless they are whole, and otherwise gives each row's id, with nobody active who does not say so.
    pub(crate) fn assert_read_or_refused(
        outcome: Result<roster_core::Fetch, roster_core::SourceError>,
        body: &[u8],
        list: &str,
        [id, status]: [&str; 2],
    ) {
        let text = |row: &Value, key: &str| row[key].as_str().unwrap_or_default().trim().to_owned();
        let reply: Value = serde_json::from_slice(body).unwrap_or_default();
        let rows = reply[list].as_array().filter(|rows| {
            let has = |key| rows.is_empty() || rows.iter().any(|row| !text(row, key).is_empty());
            rows.iter().all(Value::is_object) && has(id) && has(status)
        });
        let expected = rows.map(|rows| {
            Vec::from_iter(
                rows.iter().map(|row| (text(row, id), text(row, status).eq_ignore_ascii_case("active"))),
            )
        });
        let people = outcome.ok().map(|fetch| {
            Vec::from_iter(fetch.people.into_iter().map(|person| (person.id, person.status.is_employed())))
        });
        assert_eq!(people, expected, "{}", body.escape_ascii());
    }

    /// A good `reply` with a stretch of it replaced by a little noise. Short stretches often leave it JSON.
    pub(crate) fn damaged(reply: &'static str) -> impl Strategy<Value = Vec<u8>> {
        (any::<Index>(), prop_oneof![0..3usize, 0..reply.len()], "[a-z\"},]{0,2}").prop_map(
            move |(from, length, noise)| {
                let from = from.index(reply.len());
                [&reply[..from], &noise, &reply[reply.len().min(from + length)..]].concat().into_bytes()
            },
        )
    }
}
