//! The words that a notice is laid out with.

use std::fmt::Display;

/// The words of a [`Notice`](crate::Notice) in one language. `roster-notices` has English and Chinese.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wording {
    /// The title of a summary.
    pub summary_title: &'static str,
    /// The title of an alert.
    pub alert_title: &'static str,
    /// The title of the notice that the syncs work again.
    pub recovery_title: &'static str,
    /// Heads those who joined.
    pub hires: &'static str,
    /// Heads those who left.
    pub leaves: &'static str,
    /// Heads those who changed group.
    pub moves: &'static str,
    /// Follows a number of people.
    pub counter: &'static str,
    /// Parts the items of a list.
    pub comma: &'static str,
    /// The sentence for a period with no event.
    pub nothing_happened: &'static str,
    /// Labels an address.
    pub email: &'static str,
    /// Labels a manager.
    pub manager: &'static str,
    /// Labels a group.
    pub group: &'static str,
    /// What opens and closes an aside.
    pub parentheses: (&'static str, &'static str),
}

impl Wording {
    pub(super) fn aside(&self, text: impl Display) -> String {
        format!("{}{text}{}", self.parentheses.0, self.parentheses.1)
    }
}
