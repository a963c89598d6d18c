//! Rules that name somebody who has left, or a group that has closed.

use super::rule::Gives;
use super::set::Rules;
use crate::model::Row;
use crate::{Problem, Rule, Timeline};

impl Rules {
    /// A warning for each row that a rule still in force names, and that is no longer active.
    pub fn problems(&self, timeline: &Timeline) -> Vec<Problem> {
        let (roster, today) = (timeline.today(), timeline.now().date_naive());
        let mut problems = Vec::new();
        for rule in self.rules.iter().filter(|rule| rule.until.is_none_or(|until| today <= until)) {
            let groups = rule.groups().into_iter().filter_map(|id| roster.group(id));
            let closed = groups.filter(|group| !group.is_active).map(|group| (group.who(), "has closed"));
            let person = if let Gives::Person(id) = rule.gives {
                roster.employee(timeline.merged_into(id))
            } else {
                None
            };
            let left = person.filter(|row| !row.is_active).map(|row| (row.who(), "has left"));
            problems.extend(closed.chain(left).map(|(who, fate)| {
                let message = format!("{who} {fate}, but the rule {:?} still names them", rule.name);
                Problem::new(Rule::StaleRule, &[who], message)
            }));
        }
        problems
    }
}
