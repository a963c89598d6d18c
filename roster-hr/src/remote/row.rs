//! A record on its way out of a source.

use std::borrow::Borrow;

use roster_core::{Finding, FindingKind, PersonRecord, Request, Standing, Time};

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

    pub(crate) fn id(&self) -> String {
        self.record.id.clone()
    }

    /// Sets the status, once the record has its dates and its raw status.
    pub(crate) fn settle(&mut self, standing: Standing, now: Time) {
        self.findings.extend(self.record.settle(standing, now));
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

    /// Gives the record its attributes and its GitHub login, whose fields are named in the same way.
    pub(crate) fn keep_named(
        &mut self,
        github_field: Option<&str>,
        request: &Request,
        text: impl Fn(&str) -> Option<String>,
    ) {
        self.record.github = github_field.and_then(&text);
        self.keep_attributes(request, text);
    }

    /// Adds a finding whose sentence is the person's name followed by `problem`.
    pub(crate) fn report(&mut self, kind: FindingKind, problem: &str) {
        let PersonRecord { id, name, .. } = &self.record;
        let who = name.as_ref().map_or_else(|| id.clone(), |name| format!("{name} ({id})"));
        let ids = if id.is_empty() { Vec::new() } else { vec![id.clone()] };
        self.findings.push(Finding::new(kind, ids, format!("{who} {problem}.")));
    }
}
