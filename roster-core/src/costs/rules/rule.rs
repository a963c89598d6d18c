//! One rule.

use chrono::NaiveDate;

use super::condition::Condition;
use crate::costs::charge::Field;
use crate::costs::days::Days;
use crate::costs::figure::Figure;
use crate::{EmployeeId, GroupId, printable};

/// Which charges go to whom. The people and groups in it are rows, so it survives their renaming.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub(in crate::costs) name: String,
    pub(in crate::costs) when: Vec<Condition>,
    pub(in crate::costs) from: Option<NaiveDate>,
    pub(in crate::costs) until: Option<NaiveDate>,
    pub(in crate::costs) gives: Gives,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::costs) enum Gives {
    /// Whoever owns the label in this field.
    Owner(Field),
    /// The group that this field names.
    Team(Field),
    Person(EmployeeId),
    Group(GroupId),
    Split(Split),
}

/// An empty `among` is the whole company.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::costs) enum Split {
    Cost { among: Vec<GroupId>, per: Vec<Field> },
    People { among: Vec<GroupId> },
    Fixed(Vec<(GroupId, Figure)>),
}

impl Rule {
    /// The most characters of a name.
    pub(super) const LONGEST_NAME: usize = 255;

    /// `name` is made one that a file of rules may hold.
    pub(in crate::costs) fn named(name: &str, when: Vec<Condition>, gives: Gives) -> Self {
        let mut rule = Self { name: String::new(), when, from: None, until: None, gives };
        rule.rename(name);
        rule
    }

    pub(in crate::costs) fn rename(&mut self, name: &str) {
        self.name = printable(name).chars().take(Self::LONGEST_NAME).collect();
    }

    /// What reports call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is in force on `day`. Narrows `days` to those with the same answer.
    pub(in crate::costs) fn is_in_force(&self, day: NaiveDate, days: &mut Days) -> bool {
        let ended = self.until.and_then(|until| until.succ_opt());
        [self.from, ended].into_iter().flatten().for_each(|change| days.cut(day, change));
        self.from.is_none_or(|from| from <= day) && ended.is_none_or(|ended| day < ended)
    }

    pub(in crate::costs) fn fields(&self) -> impl Iterator<Item = &Field> {
        let read = match &self.gives {
            Gives::Owner(field) | Gives::Team(field) => std::slice::from_ref(field),
            Gives::Split(split) => split.per(),
            Gives::Person(_) | Gives::Group(_) => &[],
        };
        self.when.iter().map(|condition| &condition.field).chain(read)
    }

    pub(in crate::costs) fn groups(&self) -> Vec<GroupId> {
        match &self.gives {
            Gives::Group(group) => vec![*group],
            Gives::Split(Split::Cost { among, .. } | Split::People { among }) => among.clone(),
            Gives::Split(Split::Fixed(weights)) => weights.iter().map(|&(group, _)| group).collect(),
            Gives::Owner(_) | Gives::Team(_) | Gives::Person(_) => Vec::new(),
        }
    }
}

impl Split {
    pub(in crate::costs) fn per(&self) -> &[Field] {
        if let Self::Cost { per, .. } = self { per } else { &[] }
    }
}
