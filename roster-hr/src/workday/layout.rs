//! Where a report keeps each column.
//!
//! The fields of a related object, such as the manager, arrive together in a group:
//! `"Manager_group": [{"Manager_ID": "1", "Manager_Name": "Ada"}]`. A row has no key for an empty or forbidden
//! field, so it takes all rows to show which there are.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::remote::json::Cells;

/// How many columns a message lists.
const MOST_LISTED: usize = 50;

/// The aliases that the rows have, each with the fields inside it if it is a group.
#[derive(Default)]
pub(super) struct Layout(BTreeMap<String, BTreeSet<String>>);

/// A column, or one field of a group.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    column: &'a str,
    field: Option<&'a str>,
}

impl Place<'_> {
    pub(super) fn text(self, row: &Cells) -> Option<String> {
        row.text_at(self.column, self.field)
    }
}

impl Layout {
    pub(super) fn learn(&mut self, row: Cells) {
        for (alias, value) in row.0 {
            let objects = match value {
                Value::Array(values) => values,
                value => vec![value],
            };
            let fields = self.0.entry(alias).or_default();
            for object in objects {
                if let Value::Object(members) = object {
                    fields.extend(members.into_iter().map(|(field, _)| field));
                }
            }
        }
    }

    /// The one place that `alias` can mean: a column, a group of one field, `Group.Field`, or a field that only
    /// one of the groups that are `searched` has.
    pub(super) fn find(&self, alias: &str, searched: impl Fn(&str) -> bool) -> Option<Place<'_>> {
        let inside = |group: &str, field: &str| {
            let (column, fields) = self.0.get_key_value(group)?;
            Some(Place { column, field: Some(fields.get(field)?) })
        };
        if let Some((column, fields)) = self.0.get_key_value(alias) {
            let field = fields.first().map(String::as_str);
            return if fields.len() > 1 { inside(alias, alias) } else { Some(Place { column, field }) };
        }
        if let Some((group, field)) = alias.split_once('.') {
            return inside(group, field);
        }
        let mut places =
            self.0.keys().filter(|group| searched(group)).filter_map(|group| inside(group, alias));
        places.next().filter(|_| places.next().is_none())
    }

    /// The fields that `alias` might have been meant for, as they can be named, if there are any.
    pub(super) fn choices(&self, alias: &str) -> Option<String> {
        let fits =
            |place: &Place<'_>| place.field.is_some_and(|field| field == alias || place.column == alias);
        Some(list(self.places().filter(fits))).filter(|choices| !choices.is_empty())
    }

    /// The columns and fields, as they can be named.
    pub(super) fn columns(&self) -> String {
        list(self.places())
    }

    fn places(&self) -> impl Iterator<Item = Place<'_>> {
        self.0.iter().flat_map(|(column, fields)| {
            let plain = fields.is_empty().then_some(None);
            fields.iter().map(|field| Some(field.as_str())).chain(plain).map(|field| Place { column, field })
        })
    }
}

fn list<'a>(places: impl Iterator<Item = Place<'a>>) -> String {
    let name = |Place { column, field }| match field {
        Some(field) => format!("{column:.80}.{field:.80}"),
        None => format!("{column:.80}"),
    };
    let names: Vec<_> = places.take(MOST_LISTED).map(name).collect();
    roster_core::printable(&names.join(", ")).into_owned()
}
