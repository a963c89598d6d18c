//! Helpers for the unit tests of the remote sources.

use proptest::test_runner::{Config, RngSeed};
use roster_core::Time;

/// The start of a day, given as `2026-05-01`.
pub(crate) fn at(day: &str) -> Time {
    format!("{day}T00:00:00Z").parse().unwrap()
}

/// The same cases on every run, and no files left behind.
pub(crate) fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}

#[cfg(any(feature = "bamboohr", feature = "entra", feature = "workday"))]
pub(crate) use json::*;

#[cfg(any(feature = "bamboohr", feature = "entra", feature = "workday"))]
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

    /// A good `reply` with some stretch of it replaced by arbitrary bytes.
    pub(crate) fn damaged(reply: &'static str) -> impl Strategy<Value = Vec<u8>> {
        (any::<[Index; 2]>(), vec(any::<u8>(), 0..8)).prop_map(move |(ends, noise)| {
            let [from, to] = ends.map(|end| end.index(reply.len() + 1));
            [&reply.as_bytes()[..from.min(to)], &noise, &reply.as_bytes()[from.max(to)..]].concat()
        })
    }
}
