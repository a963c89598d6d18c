//! What a source is used for in one run: its stored rules, as the options change them.

use std::collections::BTreeMap;

use crate::model::field;
use crate::model::ledger::{self, SourceRules, Span};
use crate::{Request, SyncError, SyncOptions, Time};

#[derive(Clone, Debug, Default)]
pub(crate) struct Role {
    /// As they will be stored, but for their times and whether the source drives.
    pub(crate) rules: SourceRules,
    pub(crate) part: Part,
}

/// How far a source's word reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Part {
    /// The roster holds its ids.
    #[default]
    Drives,
    /// It drives from this run on, or goes on driving under other ids.
    TakesOver,
    /// It supplies values that the driving source lacks, or did until this run.
    Fills,
    /// Its people are only recorded and linked.
    StandsBeside,
}

impl Role {
    pub(crate) fn new(
        source: &str,
        is_github: bool,
        options: &SyncOptions,
        stored: &[Span<SourceRules>],
    ) -> Result<Self, SyncError> {
        let invalid = SyncError::invalid;
        let stored = ledger::open(stored).map(|(_, rules)| rules).find(|rules| rules.source == source);
        let mut rules = stored.cloned().unwrap_or_else(|| {
            let fills = Vec::from_iter(is_github.then(|| field::GITHUB.to_owned()));
            SourceRules { source: source.to_owned(), fills, ..SourceRules::default() }
        });
        rules.is_github = is_github;

        for (name, column) in &options.attributes {
            field::check_attribute(name).map_err(invalid)?;
            if field::BUILT_IN_ATTRIBUTES.contains(&name.as_str()) {
                return Err(invalid(format!(
                    "{name} is kept from every source that has it, and needs no mapping"
                )));
            }
            match column {
                Some(column) => rules.attributes.insert(name.clone(), column.clone()),
                None => rules.attributes.remove(name),
            };
        }
        if let Some(fills) = &options.fill {
            let is_fillable = |name: &str| {
                [field::EMAIL, field::GITHUB, field::EMPLOYEE_NO].contains(&name)
                    || field::check_attribute(name).is_ok()
            };
            if let Some(name) = fills.iter().find(|name| !is_fillable(name)) {
                return Err(invalid(format!(
                    "{name:?} cannot be filled: name github, email, employee_no or an attribute"
                )));
            }
            rules.fills.clone_from(fills);
            rules.fills.sort_unstable();
            rules.fills.dedup();
        }

        let is_second = is_github || options.people_only || options.fill.is_some();
        if options.take_over {
            if is_second {
                let why = if is_github {
                    "GitHub's members cannot drive a roster"
                } else {
                    "a source cannot both take over and stand beside another"
                };
                return Err(invalid(why.to_owned()));
            }
            rules.fills.clear();
        }
        let part = if options.take_over {
            Part::TakesOver
        } else if options.fill.is_some() || !rules.fills.is_empty() {
            Part::Fills
        } else if is_second {
            Part::StandsBeside
        } else {
            Part::Drives
        };
        Ok(Self { rules, part })
    }

    pub(crate) fn drives(&self) -> bool {
        matches!(self.part, Part::Drives | Part::TakesOver)
    }

    pub(crate) fn takes_over(&self) -> bool {
        self.part == Part::TakesOver
    }

    pub(crate) fn fills(&self) -> bool {
        self.part == Part::Fills
    }

    pub(crate) fn source(&self) -> &str {
        &self.rules.source
    }

    pub(crate) fn request(&self, as_of: Option<Time>) -> Request {
        Request {
            attributes: self.rules.requested(),
            remembered: self.rules.remembered(),
            only_fills: self.fills(),
            as_of,
        }
    }

    /// Stores the rules, with the times at which the source said something new and waived the guard.
    pub(super) fn record(
        &self,
        sources: &mut Vec<Span<SourceRules>>,
        changed_at: Option<Time>,
        forced_at: Option<Time>,
        time: Time,
    ) {
        for span in sources
            .iter_mut()
            .filter(|span| self.drives() && span.value.is_driving && span.value.source != self.source())
        {
            span.amend().is_driving = false;
        }
        let rules = SourceRules { is_driving: self.drives(), ..self.rules.clone() };
        match sources.iter_mut().find(|span| span.value.source == self.source()) {
            Some(span) => {
                let (changed_at, forced_at) =
                    (changed_at.unwrap_or(span.value.changed_at), forced_at.or(span.value.forced_at));
                let rules = SourceRules { changed_at, forced_at, ..rules };
                if span.value != rules {
                    *span.amend() = rules;
                }
            }
            None => sources.push(Span::new(
                time,
                SourceRules { changed_at: changed_at.unwrap_or(time), forced_at, ..rules },
            )),
        }
    }
}

impl SourceRules {
    /// The mapped attributes, and those that are filled from a column of their own name.
    pub(crate) fn requested(&self) -> BTreeMap<String, String> {
        let unmapped =
            self.fills.iter().filter(|name| field::is_mapped(name)).map(|name| (name.clone(), name.clone()));
        unmapped.chain(self.mappings()).collect()
    }
}
