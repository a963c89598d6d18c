//! Finding the person whom somebody has typed, by all that they have ever been known as.

use std::collections::HashMap;
use std::sync::Arc;

use super::Timeline;
use crate::model::label;
use crate::reading::query::row_id;
use crate::{EmployeeId, JoinKey, MatchKind, Time, Trace, Verdict};

/// A row that [`Timeline::add_aliases`] cannot use.
#[derive(Debug, thiserror::Error)]
#[error("{problem}")]
#[non_exhaustive]
pub struct UnusableAlias {
    /// The row's place among those given, from 0.
    pub row: usize,
    /// What is wrong with it, as the rest of a sentence that starts with the row.
    pub problem: String,
}

impl Timeline {
    /// Everybody whom `who` could mean at `time`, in order of id.
    ///
    /// It may be any label that [`resolve`](Self::resolve) takes, a source id, a row id, a name or an English
    /// name. A key of another time counts only if nothing else fits.
    pub fn find_employees(&self, who: &str, time: Option<Time>) -> Vec<EmployeeId> {
        let trace = self.trace(who);
        let trace = if trace.at(time).employee.is_none() { trace.without_aliases() } else { trace };
        self.found_by(&trace, who, time)
    }

    /// Like [`find_employees`](Self::find_employees) today, with whoever an alias overrules. An edit must not
    /// reach the colleague who was merely given somebody's address.
    pub(crate) fn find_for_edit(&self, who: &str) -> Vec<EmployeeId> {
        let mut found = self.find_employees(who, None);
        found.extend(self.found_by(&self.trace(who).without_aliases(), who, None));
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The handles that `label` is a form of.
    pub(crate) fn handles_in(&self, label: &str) -> Vec<&str> {
        self.trace(label).handles().collect()
    }

    fn found_by(&self, trace: &Trace<'_>, who: &str, time: Option<Time>) -> Vec<EmployeeId> {
        let (who, instant) = (who.trim(), self.instant(time));
        let named = self.names().get(JoinKey::new(who).as_str()).into_iter().flatten().copied();
        let mut found: Vec<_> = named.chain(row_id(who).map(EmployeeId)).collect();
        let had_a_row = |id: &EmployeeId| {
            let is_there = instant < self.owners.now || self.today.employee(*id).is_some();
            is_there && self.owners.position(*id, instant).is_some_and(|span| span.began_at <= instant)
        };
        found.retain(had_a_row);

        let answer = trace.at(time);
        match answer.verdict {
            Verdict::Match(MatchKind::Former | MatchKind::Later | MatchKind::Label) if !found.is_empty() => {}
            Verdict::Ambiguous => found.extend(trace.claimants(instant)),
            _ => found.extend(answer.employee.filter(had_a_row)),
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The people whom an ambiguous `label` fits today, in order of id. This looks at everybody.
    pub fn candidates(&self, label: &str) -> Vec<EmployeeId> {
        self.trace(label).claimants(self.owners.now)
    }

    /// Gives each label to its owner for all time, over any stored alias. Nothing is written to the store.
    ///
    /// An owner is anything that resolves to one person today. All are found before any alias is added, so
    /// the order of the rows does not matter. A label that is given to two people is ambiguous.
    pub fn add_aliases(&mut self, rows: &[(impl AsRef<str>, impl AsRef<str>)]) -> Result<(), UnusableAlias> {
        let mut targets = HashMap::new();
        for (row, (label, owner)) in rows.iter().enumerate() {
            let (label, owner) = (label::key(label.as_ref().trim()), owner.as_ref());
            let answer = self.resolve(owner, None);
            // An owner who is not found is an error, or the label would fall through to what it is to overrule.
            let problem = match (answer.employee, answer.verdict) {
                _ if label.is_blank() => "has no label".to_owned(),
                (Some(employee), _) => {
                    let target = targets.entry(label.as_str().to_owned()).or_insert(Some(employee));
                    *target = target.filter(|&first| first == employee);
                    continue;
                }
                (None, Verdict::Ambiguous) => {
                    format!("names {owner:?}, which fits several people; give a whole e-mail")
                }
                (None, _) => format!("names {owner:?}, which is no e-mail or login in the roster"),
            };
            return Err(UnusableAlias { row, problem });
        }
        let rows = std::mem::take(&mut self.today).detached();
        let owners = Arc::make_mut(&mut self.owners);
        targets.into_iter().for_each(|(key, owner)| owners.overrule(key, owner));
        self.today = rows.of(&self.owners, self.owners.now);
        Ok(())
    }

    fn names(&self) -> &HashMap<String, Vec<EmployeeId>> {
        self.names.get_or_init(|| {
            let mut names = HashMap::<_, Vec<_>>::new();
            for row in self.today.employees() {
                let labels = [Some(row.lark_id.as_str()), Some(&row.name), row.en_name.as_deref()];
                for key in labels.into_iter().flatten().map(JoinKey::new).filter(|key| !key.is_blank()) {
                    names.entry(key.as_str().to_owned()).or_default().push(row.id);
                }
            }
            names
        })
    }
}
