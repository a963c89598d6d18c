//! What can be changed by hand.

use crate::Time;

/// One change by hand. People and groups are given as for [`find_employees`](crate::Timeline::find_employees) and
/// [`find_groups`](crate::Roster::find_groups).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// Gives a label, such as a bot's name, to an owner.
    AddAlias {
        /// The label.
        label: String,
        /// Whose it is.
        owner: Owner,
        /// When that begins to hold. By default a new alias holds for all time, and any other from now.
        from: Option<Time>,
    },
    /// Ends an alias.
    RemoveAlias {
        /// The label.
        label: String,
        /// When it ends, which by default is now.
        from: Option<Time>,
    },
    /// Gives somebody a value that outranks the sources' and outlasts their syncs.
    SetOverride {
        /// Whose value it is.
        who: String,
        /// `email`, `github`, `manager`, `group` or an attribute.
        field: String,
        /// The value. A blank one blanks the field.
        value: String,
        /// Why.
        reason: Option<String>,
        /// When it began to hold, for a late correction, which restates the past. By default it holds from now.
        from: Option<Time>,
    },
    /// Ends an override, so that the sources' value counts again.
    ClearOverride {
        /// Whose value it is.
        who: String,
        /// The field.
        field: String,
    },
    /// Makes the time before `from` that of a new row, for two people who were taken for one.
    Split {
        /// Whose row it is now.
        who: String,
        /// When it became theirs.
        from: Time,
    },
    /// Makes one person of two rows that followed each other. The later row stays, and gets the other's past.
    Merge {
        /// One row.
        who: String,
        /// The other.
        other: String,
    },
    /// Erases somebody who is not active from every table. Their row's `id` and spans stay.
    Forget {
        /// Whom to forget.
        who: String,
    },
}

/// Whom an alias gives its label to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Owner {
    /// A person, whom the alias follows through any change of address.
    Person(String),
    /// A group, for what a team owns.
    Group(String),
    /// Nobody, whatever else the label matches.
    Nobody,
}
