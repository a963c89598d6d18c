//! Adding and removing aliases.

use chrono::SubsecRound;

use super::desk::Desk;
use super::error::Unfit;
use super::request::Owner;
use crate::model::label::{self, LONGEST_HANDLE};
use crate::model::ledger::{Alias, DAWN, OPEN, Span, Target};
use crate::model::text::excerpt;
use crate::{Time, printable};

impl Desk<'_> {
    pub(super) fn add_alias(
        &mut self,
        label: &str,
        owner: &Owner,
        from: Option<Time>,
    ) -> Result<String, Unfit> {
        let (target, name) = match owner {
            Owner::Person(who) => self.employee(who).map(|row| (Target::Person(row.id), row.name.clone()))?,
            Owner::Group(group) => self
                .group(group)
                .map(|group| (Target::Group(group.id), self.state.roster.readable_path(group)))?,
            Owner::Nobody => (Target::Nobody, "nobody".to_owned()),
        };
        let (label, name) = (label.trim(), printable(&name));
        Ok(match self.point(label, target, from)? {
            Some(from) if from == DAWN => format!("{label} belongs to {name}, for all time"),
            Some(from) => format!("{label} belongs to {name} from {from}"),
            None => format!("{label} already belongs to {name}"),
        })
    }

    pub(super) fn remove_alias(&mut self, label: &str, from: Option<Time>) -> Result<String, Unfit> {
        match self.point(label.trim(), Target::Unset, from)? {
            Some(from) => Ok(format!("{} is no alias from {from}", label.trim())),
            None => Err(Unfit::NoAlias(label.to_owned())),
        }
    }

    /// Makes `target` hold from a time on, and gives that time unless it held already.
    pub(super) fn point(
        &mut self,
        label: &str,
        target: Target,
        from: Option<Time>,
    ) -> Result<Option<Time>, Unfit> {
        let (key, handle) = (label::key(label), label.to_lowercase());
        if key.is_blank() || handle.chars().count() > LONGEST_HANDLE || printable(label) != label {
            return Err(Unfit::Invalid(format!(
                "{} cannot be a label: give 1 to {LONGEST_HANDLE} printable characters",
                excerpt(label)
            )));
        }
        let (spans, known) =
            (&mut self.ledger.aliases, self.aliases.entry(key.as_str().to_owned()).or_default());
        if known.given.replace((target, from)).is_some_and(|(other, since)| other != target && since == from)
        {
            return Err(Unfit::Refused(format!("{} is given to two owners at once", excerpt(label))));
        }

        let from = from.map(|from| from.trunc_subsecs(0).max(DAWN)).unwrap_or(if known.places.is_empty() {
            DAWN
        } else {
            self.time
        });
        if from >= OPEN {
            return Err(Unfit::Invalid(format!("{from} is too far ahead")));
        }
        let later: Vec<_> = known
            .places
            .iter()
            .copied()
            .filter(|&place| spans[place].ended_at > from.max(spans[place].began_at))
            .collect();
        let holds_already = if later.is_empty() {
            target == Target::Unset
        } else {
            later.iter().all(|&place| spans[place].value.target == target)
        };
        if holds_already {
            return Ok(None);
        }

        // All spans of a label spell it alike, since SQLite would tell two accents apart.
        let handle = known.places.first().map_or(handle, |&place| spans[place].value.handle.clone());
        let mut add = |span| {
            known.places.push(spans.len());
            spans.push(span);
        };
        if later.is_empty() && from > DAWN {
            let mut before = Span::new(DAWN, Alias { handle: handle.clone(), target: Target::Unset });
            before.end(from);
            add(before);
        }
        add(Span::new(from, Alias { handle, target }));
        later.into_iter().for_each(|place| spans[place].end(from));
        Ok(Some(from))
    }
}
