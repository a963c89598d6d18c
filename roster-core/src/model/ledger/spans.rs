//! The ledger's tables, side by side.

use super::edits::{Alias, Forgotten, Link, Override, PersonAttribute, SourceRules};
use super::past::{Attribute, Handle, Position, Team};
use super::span::{self, Span};
use crate::Time;

/// Declares the tables once, for all that is done to each of them alike.
macro_rules! tables {
    ($($(#[$doc:meta])* $table:ident: $value:ty,)*) => {
        /// Rows of each of the ledger's tables.
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Spans {
            $($(#[$doc])* pub $table: Vec<Span<$value>>,)*
        }

        impl Spans {
            /// Whether no table has a row.
            pub fn is_empty(&self) -> bool {
                $(self.$table.is_empty())&&*
            }

            /// Whether nothing but the clocks and rules of sources is here.
            pub(crate) fn is_empty_but_for_sources(&self) -> bool {
                0 $(+ self.$table.len())* == self.sources.len()
            }

            /// Parts spans that the rules have worked on into those to insert and those to overwrite.
            pub(crate) fn into_writes(self) -> (Self, Self) {
                let (mut opened, mut amended) = (Self::default(), Self::default());
                $((opened.$table, amended.$table) = span::writes(self.$table);)*
                (opened, amended)
            }

            /// Does what a store does with the `opened` and `amended` of a plan.
            pub(crate) fn write(&mut self, opened: Self, amended: Self) {
                $(span::write(&mut self.$table, opened.$table, amended.$table);)*
            }

            pub(crate) fn since(&self, time: Time) -> Self {
                Self { $($table: self.$table.iter().filter(|span| span.ended_at >= time).cloned().collect(),)* }
            }
        }
    };
}

tables! {
    /// `roster_employee_spans`.
    employees: Position,
    /// `roster_group_spans`.
    groups: Team,
    /// `roster_handle_spans`.
    handles: Handle,
    /// `roster_attributes`.
    attributes: Attribute,
    /// `roster_aliases`.
    aliases: Alias,
    /// `roster_overrides`.
    overrides: Override,
    /// `roster_links`.
    links: Link,
    /// `roster_person_attributes`.
    person_attributes: PersonAttribute,
    /// `roster_sources`.
    sources: SourceRules,
    /// `roster_forgotten`.
    forgotten: Forgotten,
}
