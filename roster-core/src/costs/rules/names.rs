//! The one person or group that a rule, a budget or a question names.

use crate::{EmployeeId, GroupId, Timeline};

/// How many of several that fit are named.
const MOST_NAMED: usize = 5;

/// Text that fits no person or group, or several.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotOne {
    /// What was looked for, and the text.
    #[error("no {0} is called {1:?}")]
    Unknown(&'static str, String),
    /// The text, and some of those that it fits.
    #[error("{0:?} fits several: {names}", names = .1.join(", "))]
    Several(String, Vec<String>),
}

/// The group that `text` names. An open one outranks a closed one.
///
/// # Errors
///
/// If it fits none, or several.
pub fn find_team(timeline: &Timeline, text: &str) -> Result<GroupId, NotOne> {
    let mut found = timeline.find_groups(text);
    if found.iter().any(|group| group.is_active) {
        found.retain(|group| group.is_active);
    }
    let found: Vec<_> = found.iter().map(|group| group.id).collect();
    only(&found, "group", text, |group| format!("/{} (id:{group})", timeline.readable_path(group, None)))
}

/// The person whom `text` names.
///
/// # Errors
///
/// If it fits nobody, or several.
pub(crate) fn find_person(timeline: &Timeline, text: &str) -> Result<EmployeeId, NotOne> {
    only(&timeline.find_employees(text, None), "person", text, |person| {
        format!("{} (id:{person})", timeline.name(person))
    })
}

fn only<T: Copy>(
    found: &[T],
    kind: &'static str,
    text: &str,
    name: impl Fn(T) -> String,
) -> Result<T, NotOne> {
    match found {
        [one] => Ok(*one),
        [] => Err(NotOne::Unknown(kind, text.to_owned())),
        _ => {
            Err(NotOne::Several(text.to_owned(), found.iter().take(MOST_NAMED).copied().map(name).collect()))
        }
    }
}

/// How a file of rules spells rows: by their names in a timeline or, in the stored form, as `id:7`.
#[derive(Clone, Copy)]
pub(super) struct Names<'t>(pub(super) Option<&'t Timeline>);

impl Names<'_> {
    pub(super) fn group(self, text: &str) -> Result<GroupId, NotOne> {
        self.0.map_or_else(|| row_id("group", text).map(GroupId), |timeline| find_team(timeline, text))
    }

    pub(super) fn person(self, text: &str) -> Result<EmployeeId, NotOne> {
        self.0.map_or_else(|| row_id("person", text).map(EmployeeId), |timeline| find_person(timeline, text))
    }

    /// The most readable text that leads back to `group`, and is not taken for a field.
    pub(super) fn of_group(self, group: GroupId) -> String {
        let path = self.0.map(|timeline| timeline.readable_path(group, None));
        let forms = path.into_iter().flat_map(|path| [path.clone(), format!("/{path}")]);
        let mut forms = forms.filter(|form| field_named(form).is_none() && self.group(form) == Ok(group));
        forms.next().unwrap_or_else(|| format!("id:{group}"))
    }

    pub(super) fn of_person(self, person: EmployeeId) -> String {
        let email = self.0.and_then(|timeline| timeline.today().employee(person)?.email.clone());
        email.filter(|email| self.person(email) == Ok(person)).unwrap_or_else(|| format!("id:{person}"))
    }
}

/// The field in `tag:KEY` or `bill:FIELD`. A bare `account` would be a group's name.
pub(super) fn field_named(text: &str) -> Option<&str> {
    let (prefix, rest) = text.trim().split_once(':')?;
    match prefix.to_lowercase().as_str() {
        "tag" => Some(text),
        "bill" => Some(rest),
        _ => None,
    }
}

fn row_id(kind: &'static str, text: &str) -> Result<i64, NotOne> {
    text.strip_prefix("id:")
        .and_then(|id| id.parse().ok())
        .ok_or_else(|| NotOne::Unknown(kind, text.to_owned()))
}
