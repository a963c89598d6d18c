//! Keeping attributes: what each source says, and what each row gets.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::offers::Known;
use crate::model::field;
use crate::model::ledger::record::{Dating, Layer};
use crate::model::ledger::{self, Attribute, PersonAttribute, SourceRules, Span, Update};
use crate::model::said::{Additions, Said};
use crate::writing::snapshot::Sighting;
use crate::{FieldChange, PersonId, Roster, Time};

/// Records what the source of `rules` has just said, and gives the rows of history for it.
///
/// Whoever it did not return keeps their values, unless the attribute is no longer kept at all.
pub(super) fn hear(
    spans: &mut Vec<Span<PersonAttribute>>,
    rules: &SourceRules,
    admitted: &[&Sighting],
    now: Time,
    time: Time,
) -> Vec<FieldChange> {
    let (source, kept) = (&rules.source, rules.requested());
    let own = ledger::open(spans).filter(|(_, attribute)| attribute.source == *source);
    let mut open: BTreeMap<_, _> =
        own.map(|open| ((&open.1.source_person_id, open.1.name.as_str()), open)).collect();

    let (mut update, mut history) = (Update::new(), Vec::new());
    let mut set =
        |id: &PersonId, name: &str, open: Option<(usize, &PersonAttribute)>, value: Option<&String>| {
            let old_value = open.map(|(_, attribute)| &attribute.value);
            if old_value != value {
                let (source, source_person_id, name) = (source.clone(), id.clone(), name.to_owned());
                let change = FieldChange {
                    source,
                    source_person_id,
                    field: name,
                    old_value: old_value.cloned(),
                    new_value: value.cloned(),
                    changed_at: now,
                };
                let FieldChange { source, source_person_id, field: name, new_value, .. } = change.clone();
                update.set(
                    open,
                    new_value.map(|value| PersonAttribute { source, source_person_id, name, value }),
                    time,
                );
                history.push(change);
            }
        };
    for Sighting { person, attributes, .. } in admitted {
        for name in kept.keys() {
            let value = attributes.iter().find(|(said, _)| said == name).map(|(_, value)| value);
            set(
                &person.source_person_id,
                name,
                open.remove(&(&person.source_person_id, name.as_str())),
                value,
            );
        }
    }
    for ((id, name), open) in open.into_iter().filter(|((_, name), _)| !kept.contains_key(*name)) {
        set(id, name, Some(open), None);
    }
    update.apply(spans);
    history
}

/// How many active people have a value for each attribute.
pub(super) fn holders(spans: &[Span<Attribute>], roster: &Roster) -> HashMap<String, usize> {
    let mut holders = HashMap::new();
    for (_, held) in ledger::open(spans)
        .filter(|(_, held)| roster.employee(held.employee_id).is_some_and(|row| row.is_active))
    {
        *holders.entry(&held.name).or_default() += 1;
    }
    holders.into_iter().map(|(name, people)| (name.clone(), people)).collect()
}

/// Gives each row the attributes of its overrides, the driving source and its fills, in that order.
pub(super) fn record<'a>(
    spans: &mut Vec<Span<Attribute>>,
    rows: &[Known<'a>],
    said: &Said<'a>,
    additions: &Additions<'a>,
    sources: &[Span<SourceRules>],
    dating: &Dating,
) {
    let requested = ledger::open(sources).flat_map(|(_, rules)| rules.requested().into_keys());
    let supplied: HashSet<_> = requested.chain(field::BUILT_IN_ATTRIBUTES.map(str::to_owned)).collect();
    let places = ledger::places_by(spans, |attribute| attribute.employee_id);

    let mut update =
        Update::with_capacity(rows.len().saturating_sub(places.len()) * field::BUILT_IN_ATTRIBUTES.len());
    for row in rows {
        let own = || places.get(&row.id).into_iter().flatten().map(|&place| (place, &spans[place]));
        let open = || own().filter(|(_, span)| span.is_open()).map(|(_, span)| &span.value);
        let given = row.said.into_iter().flat_map(|person| said.attributes(person));
        let filled = additions.fills(row.id).iter().map(|fill| (fill.field, fill.value));
        // Whoever is not seen keeps what no source speaks of any more.
        let kept = open().map(|Attribute { name, value, .. }| {
            let is_withdrawn = row.withdrawn.is_some_and(|record| said.value(record, name) == Some(value));
            (
                name.as_str(),
                (!row.is_seen && supplied.contains(name) && !is_withdrawn).then_some(value.as_str()),
            )
        });
        let overridden = additions.overrides(row.id).iter().map(|each| (each.field.as_str(), None));

        let mut beneath = BTreeMap::new();
        for (name, value) in
            given.chain(filled).map(|(name, value)| (name, Some(value))).chain(kept).chain(overridden)
        {
            beneath.entry(name).or_insert(value);
        }
        for (name, beneath) in beneath.into_iter().filter(|(name, _)| field::is_attribute(name)) {
            let latest = additions.overriding(row.id, name).map_or(beneath, |each| each.value.as_deref());
            let held = open().find(|held| held.name == name).map(|held| held.value.as_str());
            if held == latest && dating.overrides(row.id, name).next().is_none() {
                continue;
            }
            let attribute = |value: &str| Attribute {
                employee_id: row.id,
                name: name.to_owned(),
                value: value.to_owned(),
            };
            let places =
                Vec::from_iter(own().filter(|(_, span)| span.value.name == name).map(|(place, _)| place));
            update.restate(spans, &places, dating.times(row.id, name), |time, held| {
                match dating.layer(row.id, name, time) {
                    Layer::Beneath if row.is_seen => beneath.map(attribute),
                    Layer::Beneath | Layer::Recorded => held.cloned(),
                    Layer::Latest => latest.map(attribute),
                }
            });
        }
    }
    update.apply(spans);
}
