//! Every value by which somebody can be known, and which of them are also somebody else's.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use crate::model::field;
use crate::model::ledger::{Log, Mention, Position, Spans};
use crate::model::same_key;
use crate::model::state::State;
use crate::reading::query::Tenure;
use crate::writing::snapshot::{phrases, plain_name, readings};
use crate::{JoinKey, Person, PersonId, Subject, Time};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Name,
    Address,
    Login,
    Number,
}

impl Kind {
    const COLUMNS: [(&str, Self); 5] = [
        ("name", Self::Name),
        ("en_name", Self::Name),
        ("email", Self::Address),
        ("github_id", Self::Login),
        ("employee_no", Self::Number),
    ];

    fn plural(self) -> &'static str {
        match self {
            Self::Name => "Names",
            Self::Address => "E-mails",
            Self::Login => "GitHub logins",
            Self::Number => "Employee numbers",
        }
    }
}

#[derive(Default)]
pub(super) struct Values {
    theirs: BTreeSet<(Kind, String)>,
    /// The keys of `theirs`, and of what anybody else holds or held.
    keys: HashSet<String>,
    others: HashSet<String>,
    /// Those of `keys` that are employee numbers.
    numbers: HashSet<String>,
    /// Each source's ids for them, and whether it has since given the id to somebody else.
    ids: BTreeMap<(String, String), bool>,
    /// The attributes in which even a bare number is somebody's id.
    references: HashSet<String>,
}

fn key(value: &str) -> String {
    JoinKey::new(value.trim()).as_str().to_owned()
}

pub(super) fn covers(tenure: &Tenure<'_>, source: Option<&str>, id: &PersonId, at: Time) -> bool {
    tenure.source == source
        && same_key(Some(tenure.id.as_str()), Some(id.as_str()))
        && tenure.period.contains(&at)
}

/// Tells whether a record is the driving source's for a row, or is linked to one.
pub(super) fn has_a_row<'a>(state: &'a State, ledger: &'a Spans) -> impl Fn(&Person) -> bool {
    let rows: HashSet<_> = state.roster.employees().iter().map(|row| &row.lark_id).collect();
    let links = ledger.links.iter().filter(|span| span.is_open() && span.value.employee_id.is_some());
    let linked: HashSet<_> = links.map(|span| (&span.value.source, &span.value.source_person_id)).collect();
    move |Person { source, source_person_id: id, .. }| {
        state.driving_source() == Some(source) && rows.contains(id) || linked.contains(&(source, id))
    }
}

/// The attributes that most people have their manager's id for.
fn naming_managers(state: &State, ledger: &Spans) -> HashSet<String> {
    let managers: HashMap<_, _> = state
        .people
        .iter()
        .map(|each| ((&each.source, &each.source_person_id), each.text("source_manager_id")))
        .collect();
    let mut votes = HashMap::<_, isize>::new();
    for said in ledger.person_attributes.iter().filter(|span| span.is_open()).map(|span| &span.value) {
        let is_manager = managers.get(&(&said.source, &said.source_person_id)) == Some(&Some(&said.value));
        *votes.entry(&said.name).or_default() += if is_manager { 1 } else { -1 };
    }
    votes.into_iter().filter(|&(_, votes)| votes > 0).map(|(name, _)| name.clone()).collect()
}

fn of_person(person: &Person) -> impl Iterator<Item = (Kind, Option<&str>)> {
    let values = [&person.name, &person.en_name, &person.email, &person.github_id, &person.employee_no];
    Kind::COLUMNS.into_iter().zip(values).map(|((_, kind), value)| (kind, value.as_deref()))
}

fn of_position(position: &Position) -> impl Iterator<Item = (Kind, Option<&str>)> {
    let addresses = [&position.email, &position.shared_email].map(|email| (Kind::Address, email.as_deref()));
    let logins = [&position.github_id, &position.shared_github_id, &position.entered_github_id];
    addresses.into_iter().chain(logins.map(|login| (Kind::Login, login.as_deref())))
}

impl Values {
    /// Also adds to `subject` each record that is linked to nobody, and has a key that was only ever theirs.
    pub(super) fn gather(subject: &mut Subject, state: &State, ledger: &Spans, log: &Log) -> Self {
        let row = subject.employee.as_ref().map(|row| row.id);
        let mut values = Self { references: naming_managers(state, ledger), ..Self::default() };
        for each in state.roster.employees() {
            let columns = [
                Some(each.name.as_str()),
                each.en_name.as_deref(),
                each.email.as_deref(),
                each.github_id.as_deref(),
                each.employee_no.as_deref(),
            ];
            values.add(row == Some(each.id), Kind::COLUMNS.into_iter().map(|(_, kind)| kind).zip(columns));
        }
        for span in &ledger.employees {
            values.add(row == Some(span.value.employee_id), of_position(&span.value));
        }
        subject.people.iter().for_each(|person| values.add(true, of_person(person)));

        let (driver, has_a_row) = (state.driving_source(), has_a_row(state, ledger));
        let strays = state.people.iter().filter(|person| {
            let keys = [&person.email, &person.github_id].into_iter().flatten();
            // The driving source may list the heir to their address before that person has a row.
            let may_be_heir = driver == Some(&person.source)
                && person.name.as_deref().is_some_and(|name| !values.is_theirs(name));
            !has_a_row(person)
                && !may_be_heir
                && !subject.people.contains(person)
                && keys.into_iter().any(|key| values.is_theirs_alone(key))
        });
        let strays: Vec<_> = strays.cloned().collect();
        subject.people.extend(strays);
        state.people.iter().for_each(|person| values.add(subject.people.contains(person), of_person(person)));
        values.add_log(subject, state, log);
        values
    }

    fn add_log(&mut self, subject: &Subject, state: &State, log: &Log) {
        let tenures = subject.tenures();
        for (_, change) in &log.history {
            let is_theirs = tenures.iter().any(|tenure| {
                covers(tenure, Some(&change.source), &change.source_person_id, change.changed_at)
            });
            if let Some((_, kind)) = Kind::COLUMNS.into_iter().find(|(column, _)| *column == change.field) {
                self.add(
                    is_theirs,
                    [&change.old_value, &change.new_value].map(|value| (kind, value.as_deref())),
                );
            }
        }
        for (_, event) in &log.events {
            let is_theirs =
                tenures.iter().any(|tenure| covers(tenure, None, &event.employee_lark_id, event.event_at));
            self.add(
                is_theirs,
                [
                    (Kind::Name, Some(event.employee_name.as_str())),
                    (Kind::Address, event.employee_email.as_deref()),
                ],
            );
        }
        for tenure in &tenures {
            let source = tenure.source.or(state.driving_source()).unwrap_or_default();
            // The events name no source, and a former id is also listed with the one that had it.
            if tenure.source.is_some()
                || subject.employee.as_ref().is_some_and(|row| row.lark_id == *tenure.id)
            {
                let is_passed_on = state
                    .people_of(source)
                    .any(|person| person.source_person_id == *tenure.id && !subject.people.contains(person));
                self.ids.insert((source.to_owned(), tenure.id.to_string()), is_passed_on);
            }
        }
    }

    fn add<'a>(&mut self, is_theirs: bool, values: impl IntoIterator<Item = (Kind, Option<&'a str>)>) {
        for (kind, value) in values.into_iter().filter_map(|(kind, value)| Some((kind, value?))) {
            let keys = [key(value)].into_iter().chain((kind == Kind::Name).then(|| key(&plain_name(value))));
            if is_theirs {
                self.theirs.insert((kind, value.to_owned()));
                self.numbers.extend((kind == Kind::Number).then(|| key(value)));
                self.keys.extend(keys);
            } else {
                self.others.extend(keys);
            }
        }
    }

    pub(super) fn is_theirs(&self, value: &str) -> bool {
        self.keys.contains(&key(value))
    }

    pub(super) fn is_theirs_alone(&self, value: &str) -> bool {
        self.is_theirs(value) && !self.others.contains(&key(value))
    }

    /// Whether `source` means them by `manager`.
    pub(super) fn is_reference(&self, source: &str, manager: &str) -> bool {
        let is_their_id = |text: &String| self.ids.get(&(source.to_owned(), text.clone())) == Some(&false);
        readings(manager).iter().any(|text| is_their_id(text) || self.is_theirs_alone(text))
    }

    /// Whether somebody else's `attribute` names them. A bare number does not, since a cost centre may well have
    /// the same, and nor does a title of one word.
    pub(super) fn is_named_by(&self, attribute: &str, value: &str) -> bool {
        let is_their_id = |text: &String| {
            let is_telling = text.contains(char::is_alphabetic) || self.references.contains(attribute);
            is_telling && self.ids.iter().any(|((_, id), is_passed_on)| id == text && !is_passed_on)
        };
        let is_mapped = field::is_mapped(attribute);
        let is_mention = |text: &String| is_their_id(text) || self.is_named_in(text);
        is_mapped && readings(value).iter().any(is_mention)
            || (is_mapped || attribute == field::TITLE) && phrases(value).iter().any(is_mention)
    }

    pub(super) fn is_named_in(&self, text: &str) -> bool {
        readings(text).iter().any(|text| self.is_theirs_alone(text) && !self.numbers.contains(&key(text)))
    }

    /// Takes out each line of a free text that mentions them, and says whether there was one.
    pub(super) fn scrub(&self, text: &mut String) -> bool {
        let values = self.theirs.iter().map(|(_, value)| value).chain(self.ids.keys().map(|(_, id)| id));
        let words: Vec<_> = values.map(|value| key(value)).filter(|word| !word.is_empty()).collect();
        let mentions = |line: &str| {
            let line = key(line);
            let is_inside_a_word = |at: Option<usize>| {
                at.and_then(|at| line.as_bytes().get(at)).is_some_and(u8::is_ascii_alphanumeric)
            };
            let stands_in = |word: &String| {
                line.match_indices(word).any(|(at, _)| {
                    !is_inside_a_word(at.checked_sub(1)) && !is_inside_a_word(Some(at + word.len()))
                })
            };
            words.iter().any(stands_in)
        };
        let is_mentioned = text.lines().any(mentions);
        if is_mentioned {
            *text = Vec::from_iter(text.lines().map(|line| if mentions(line) { "(erased)" } else { line }))
                .join("\n");
        }
        is_mentioned
    }

    /// What has to be recognised again: their ids and values, and the `labels` that led to them.
    pub(super) fn digests(&self, labels: &[String]) -> impl Iterator<Item = String> + use<> {
        let ids = self
            .ids
            .iter()
            .filter(|(_, is_passed_on)| !**is_passed_on)
            .map(|((source, id), _)| Mention::Id(source, id).digest());
        let values = self.theirs.iter().filter(|(_, value)| self.is_theirs_alone(value)).map(
            |(kind, value)| match kind {
                Kind::Address | Kind::Login => Mention::Key(value).digest(),
                Kind::Name => Mention::Name(&plain_name(value)).digest(),
                Kind::Number => Mention::Number(value).digest(),
            },
        );
        let digests: BTreeSet<_> =
            ids.chain(values).chain(labels.iter().map(|label| Mention::Label(label).digest())).collect();
        digests.into_iter()
    }

    /// For an operator to read before they agree.
    pub(super) fn listed(&self) -> impl Iterator<Item = (&'static str, Vec<String>)> {
        let mut kinds = BTreeMap::<_, Vec<_>>::new();
        self.theirs.iter().for_each(|(kind, value)| kinds.entry(*kind).or_default().push(value.clone()));
        let ids = Vec::from_iter(self.ids.keys().map(|(source, id)| format!("{id} in {source}")));
        kinds.into_iter().map(|(kind, values)| (kind.plural(), values)).chain([("Source ids", ids)])
    }
}
