//! Is this the same person? For when an id or an address may have been given out again.

use std::collections::BTreeSet;

use chrono::NaiveDate;

use super::key::{JoinKey, same_key};
use super::person::Person;
use super::record::PersonRecord;
use super::tables::Employee;

/// What tells one person from another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Likeness<'a> {
    id: &'a str,
    /// The name to display and the English one.
    names: [Option<&'a str>; 2],
    /// The e-mail, the login and the employee number.
    keys: [Option<&'a str>; 3],
    hire_date: Option<NaiveDate>,
}

/// Who the later of two holders of an id is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Identity {
    Same,
    /// The name has changed in part, and nothing else speaks either way.
    PresumablySame,
    Other,
}

fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

impl<'a> From<&'a PersonRecord> for Likeness<'a> {
    fn from(record: &'a PersonRecord) -> Self {
        Self {
            id: &record.id,
            names: [&record.name, &record.en_name].map(given),
            keys: [&record.email, &record.github, &record.employee_no].map(given),
            hire_date: record.hired_at.map(|time| time.date_naive()),
        }
    }
}

impl<'a> From<&'a Person> for Likeness<'a> {
    fn from(person: &'a Person) -> Self {
        Self {
            id: person.source_person_id.as_str(),
            names: [&person.name, &person.en_name].map(given),
            keys: [&person.email, &person.github_id, &person.employee_no].map(given),
            hire_date: person.hire_date,
        }
    }
}

impl<'a> From<&'a Employee> for Likeness<'a> {
    fn from(row: &'a Employee) -> Self {
        let id = row.lark_id.as_str();
        Self {
            id,
            // An id stands in for a name that is missing.
            names: [Some(row.name.as_str()).filter(|&name| name != id), given(&row.en_name)],
            keys: [&row.email, &row.github_id, &row.employee_no].map(given),
            hire_date: row.join_time.map(|time| time.date_naive()),
        }
    }
}

impl Likeness<'_> {
    /// Leaves out the keys that tell nothing.
    pub(crate) fn without(self, is_placeholder: impl Fn(&str) -> bool) -> Self {
        Self { keys: self.keys.map(|key| key.filter(|key| !is_placeholder(key))), ..self }
    }

    /// Who `next` is, who comes with this one's id. This one may have left by then.
    pub(crate) fn followed_by(&self, next: &Likeness<'_>, has_left: bool) -> Identity {
        if !self.has_another_name_than(next) {
            return Identity::Same;
        }
        let shares_a_key = (self.keys.into_iter().zip(next.keys))
            .any(|(ours, theirs)| same_key(ours, theirs) && !self.serves_as_id(ours));
        let hire_dates = self.hire_date.zip(next.hire_date);
        let shares_a_word = self.shares_a_word_with(next);

        if shares_a_key || shares_a_word && hire_dates.is_some_and(|(ours, theirs)| ours == theirs) {
            Identity::Same
        } else if has_left || hire_dates.is_some_and(|(ours, theirs)| ours < theirs) || !shares_a_word {
            Identity::Other
        } else {
            Identity::PresumablySame
        }
    }

    /// Whether both have a name, and these differ by more than their words' order or letter case.
    pub(crate) fn has_another_name_than(&self, other: &Likeness<'_>) -> bool {
        self.names[0].is_some() && other.names[0].is_some() && !self.has_the_name_of(other)
    }

    /// Two people easily have one English name, so that counts only against the other's name to display.
    pub(crate) fn has_the_name_of(&self, other: &Likeness<'_>) -> bool {
        let ([name, en_name], [other_name, other_en_name]) = (self.names, other.names);
        [name.zip(other_name), name.zip(other_en_name), en_name.zip(other_name)]
            .into_iter()
            .flatten()
            .any(|(one, other)| one == other || words(one) == words(other))
    }

    pub(crate) fn shares_a_word_with(&self, other: &Likeness<'_>) -> bool {
        let is_initial = |word: &String| matches!(word.as_bytes(), [_]);
        let theirs: BTreeSet<_> = other.names.into_iter().flatten().flat_map(words).collect();
        self.names
            .into_iter()
            .flatten()
            .flat_map(words)
            .any(|word| !is_initial(&word) && theirs.contains(&word))
    }

    pub(crate) fn has_another_hire_date_than(&self, other: &Likeness<'_>) -> bool {
        self.hire_date.zip(other.hire_date).is_some_and(|(ours, theirs)| ours != theirs)
    }

    pub(crate) fn has_the_number_of(&self, other: &Likeness<'_>) -> bool {
        same_key(self.keys[2], other.keys[2])
    }

    /// An address that is made of the id is given out again with it.
    fn serves_as_id(&self, key: Option<&str>) -> bool {
        let local_part = key.and_then(|key| key.split('@').next());
        same_key(key, Some(self.id)) || same_key(local_part, Some(self.id))
    }
}

/// The words of a name, as they are compared.
pub(crate) fn words(name: &str) -> BTreeSet<String> {
    let folded = JoinKey::new(name);
    let words = folded.as_str().split(|c: char| c.is_whitespace() || c.is_ascii_punctuation());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
