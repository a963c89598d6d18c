//! Whose is this?

use serde::Serialize;
use strum::{Display, EnumString, IntoStaticStr};

use crate::model::ByKey;
use crate::model::login;
use crate::{Employee, JoinKey, Roster};

/// Turns a label, such as the owner tag on a cloud resource, into exactly one person or says why not.
///
/// The levels of [`MatchKind`] are tried in order, and the first that knows the label decides. Letter case
/// is ignored, leavers match as well, and names are never looked at. The view `roster_handles` gives the
/// same answers in SQL.
#[derive(Debug)]
pub struct Resolver<'a> {
    aliases: ByKey<'a, &'a Employee>,
    emails: ByKey<'a, &'a Employee>,
    logins: ByKey<'a, &'a Employee>,
    local_parts: ByKey<'a, &'a Employee>,
}

/// The levels of a [`Resolver`], in order. The text form is such as `local_part`.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Display,
    EnumString,
    IntoStaticStr,
    Serialize,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum MatchKind {
    /// A label given to [`Resolver::add_alias`].
    Alias,
    /// An e-mail, also with `_at_` for its `@`.
    #[default]
    Email,
    /// A GitHub login, also as `@name` or a profile URL.
    Github,
    /// What comes before the `@` of an e-mail.
    LocalPart,
    /// An e-mail or its local part, respelt for a cloud label. Only a [`Timeline`](crate::Timeline) gives this and the next two.
    Label,
    /// A label that was nobody's at the time, and had last been this person's.
    Former,
    /// A label that had been nobody's until then, and was next this person's.
    Later,
}

/// A [`Resolver`]'s answer. A label fits one person, several or none, so there will be no other cases.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Resolution<'a> {
    /// The label is this person's, who may have left.
    One(&'a Employee, MatchKind),
    /// The label fits all of these equally well.
    Ambiguous(Vec<&'a Employee>, MatchKind),
    /// The label fits nobody.
    None,
}

impl<'a> Resolution<'a> {
    /// The owner, if there is exactly one.
    pub fn employee(&self) -> Option<&'a Employee> {
        match self {
            Self::One(employee, _) => Some(employee),
            Self::Ambiguous(..) | Self::None => None,
        }
    }
}

impl Roster {
    /// Indexes the roster, after which each label costs a few hash look-ups.
    pub fn resolver(&self) -> Resolver<'_> {
        let rows = || self.employees().iter();
        let mut emails = ByKey::new(rows().map(|row| (row.email.as_deref(), row)));
        for (row, email) in rows().filter_map(|row| Some((row, row.email.as_ref()?))) {
            if email.contains('@') {
                emails.insert(JoinKey::new(&email.replace('@', "_at_")).into_owned(), row);
            }
        }
        Resolver {
            aliases: ByKey::new([]),
            emails,
            logins: ByKey::new(rows().map(|row| (row.github_id.as_deref(), row))),
            local_parts: ByKey::new(rows().map(|row| (local_part(row), row))),
        }
    }
}

fn local_part(employee: &Employee) -> Option<&str> {
    Some(employee.email.as_ref()?.split_once('@')?.0)
}

impl<'a> Resolver<'a> {
    /// Gives `label`, such as a bot's name, to `owner`. A label given to two people is ambiguous.
    pub fn add_alias(&mut self, label: &str, owner: &'a Employee) {
        let label = label.trim();
        if self.aliases.get(label).iter().all(|known| known.id != owner.id) {
            self.aliases.insert(JoinKey::new(label).into_owned(), owner);
        }
    }

    /// Says whose `label` is.
    pub fn resolve(&self, label: &str) -> Resolution<'a> {
        let label = label.trim();
        // A login entered by hand need not be a valid one, so the label is first tried as it stands.
        let levels = [
            (MatchKind::Alias, &self.aliases, label),
            (MatchKind::Email, &self.emails, label),
            (MatchKind::Github, &self.logins, label),
            (MatchKind::Github, &self.logins, login::parse(label).unwrap_or_default()),
            (MatchKind::LocalPart, &self.local_parts, label),
        ];
        let mut answers =
            levels.into_iter().filter_map(|(kind, handles, handle)| match handles.get(handle) {
                [] => None,
                [employee] => Some(Resolution::One(employee, kind)),
                several => Some(Resolution::Ambiguous(several.to_vec(), kind)),
            });
        answers.next().unwrap_or(Resolution::None)
    }
}
