//! A record on its way out of a source.

use std::borrow::Borrow;

use roster_core::{Finding, FindingKind, PersonRecord, Request};

/// A record, with what is needed only until the whole listing is in.
#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    pub(crate) record: PersonRecord,
    /// The department, if the source knows it by name alone.
    pub(crate) department_name: Option<String>,
    /// What the source calls accounts like this one, in the plural, if it marks them as not being people.
    pub(crate) marked_as: Option<&'static str>,
    /// Findings travel with their row, so that nothing is reported about an account that is left out.
    pub(crate) findings: Vec<Finding>,
}

impl Borrow<PersonRecord> for Row {
    fn borrow(&self) -> &PersonRecord {
        &self.record
    }
}

impl Row {
    pub(crate) fn new(id: Option<String>, name: Option<String>) -> Self {
        let mut row = Self::default();
        row.record.id = id.unwrap_or_default();
        row.record.name = name;
        row
    }

    /// Parses the `text` of `field`, and reports it if it cannot be read.
    pub(crate) fn parse<T>(
        &mut self,
        field: &str,
        text: Option<String>,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let text = text?;
        let value = parse(&text);
        if value.is_none() {
            let problem = format!("has the {field} \"{text:.80}\", which cannot be read and was not used");
            self.report(FindingKind::UnusableValue, &problem);
        }
        value
    }

    /// Gives the record each requested attribute for whose field there is `text`.
    pub(crate) fn keep_attributes(&mut self, request: &Request, text: impl Fn(&str) -> Option<String>) {
        let value = |(name, field): (&String, &String)| Some((name.clone(), text(field)?));
        self.record.attributes = request.attributes.iter().filter_map(value).collect();
    }

    /// Adds a finding whose sentence is the person's name followed by `problem`.
    pub(crate) fn report(&mut self, kind: FindingKind, problem: &str) {
        let PersonRecord { id, name, .. } = &self.record;
        let who = name.as_ref().map_or_else(|| id.clone(), |name| format!("{name} ({id})"));
        let ids = if id.is_empty() { Vec::new() } else { vec![id.clone()] };
        self.findings.push(Finding::new(kind, ids, format!("{who} {problem}.")));
    }
}
