//! Finding the rules whose `when` fits an item, without trying each of thousands.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::condition::spellings;
use super::rule::Rule;
use crate::costs::charge::{Field, Item};

#[derive(Debug, Default)]
pub(in crate::costs) struct Matcher {
    /// Each rule that asks for exact values, under those of one of its fields.
    by_value: BTreeMap<Field, HashMap<String, Vec<u32>>>,
    others: Vec<u32>,
}

impl Matcher {
    pub(in crate::costs) fn new(rules: &[Rule]) -> Self {
        let mut matcher = Self::default();
        for (at, rule) in (0..).zip(rules) {
            match rule.when.iter().find_map(|condition| Some((&condition.field, condition.exact_values()?))) {
                Some((field, values)) => {
                    let by_value = matcher.by_value.entry(field.clone()).or_default();
                    values.iter().for_each(|value| by_value.entry(value.clone()).or_default().push(at));
                }
                None => matcher.others.push(at),
            }
        }
        matcher
    }

    /// The places of those of `rules` that fit, in order.
    pub(in crate::costs) fn fitting(&self, rules: &[Rule], item: &Item) -> Box<[u32]> {
        let mut fitting = self.others.clone();
        for (field, by_value) in &self.by_value {
            fitting.extend(spellings(item, field).filter_map(|value| by_value.get(&value)).flatten());
        }
        fitting.sort_unstable();
        fitting.dedup();
        fitting.retain(|&at| rules[at as usize].when.iter().all(|condition| condition.fits(item)));
        fitting.into()
    }
}
