//! The timeline, and what operators add to the roster.

use roster_core::ledger::{
    Alias, Attribute, Forgotten, Handle, Link, Override, PersonAttribute, Position, SourceRules, Span, Spans,
    Target, Team,
};
use roster_core::{EmployeeId, GroupId, Plan};

use super::Gathered;
use crate::cell::Stored;
use crate::query::Query;
use crate::table::{Column, Table, columns};
use crate::{Dialect, Kind, Steps, writes};

/// One of the ledger's tables, whatever its spans hold.
pub(crate) trait SpanTable: Sync {
    fn name(&self) -> &'static str;

    /// Has `query` read the spans that `clause` picks.
    fn read(&'static self, query: Query<Gathered>, clause: &str) -> Query<Gathered>;

    fn sort(&self, spans: &mut Spans);

    /// What `plan` writes here. Its new spans are numbered on from the one in `last`.
    fn writes<'a>(&'static self, plan: &'a Plan, last: &Spans, dialect: &Dialect) -> Steps<'a>;
}

/// A table, and where its rows stand in [`Spans`].
pub(crate) struct Of<T: 'static> {
    table: Table<Span<T>>,
    list: fn(&Spans) -> &[Span<T>],
    list_mut: fn(&mut Spans) -> &mut Vec<Span<T>>,
}

/// Each entry is a field of [`Spans`], its type, its table, and the columns beyond those of every span.
macro_rules! ledger {
    ($($list:ident: $value:ty => $table:ident { $($field:ident),+ $(; $($other:ident),+)? })+) => {
        pub(crate) static LEDGER: &[&dyn SpanTable] = &[$(&Of::<$value> {
            table: Table {
                name: stringify!($table),
                key: &["id"],
                unique: &[],
                columns: columns! {
                    id, $($field = value.$field,)+ $($({ $other },)+)? began_at, ended_at, is_inferred
                },
            },
            list: |spans| &spans.$list,
            list_mut: |spans| &mut spans.$list,
        }),+];
    };
}

ledger! {
    employees: Position => roster_employee_spans {
        employee_id, is_active, group_id, manager_id, email, github_id, shared_email, shared_github_id,
        entered_github_id, joined_at, is_first
    }
    groups: Team => roster_group_spans { group_id, name, parent_id, manager_id, path, is_active }
    handles: Handle => roster_handle_spans { handle, kind, standing, employee_id, reaches_back }
    attributes: Attribute => roster_attributes { employee_id, name, value }
    aliases: Alias => roster_aliases { handle; TARGET, TARGET_EMPLOYEE, TARGET_GROUP }
    overrides: Override => roster_overrides { employee_id, field, value, reason }
    links: Link => roster_links { source, source_person_id, employee_id, was_driving }
    person_attributes: PersonAttribute => roster_person_attributes { source, source_person_id, name, value }
    sources: SourceRules => roster_sources {
        source, is_driving, is_github, fills, attributes, changed_at, forced_at
    }
    forgotten: Forgotten => roster_forgotten { employee_id, digest }
}

pub(crate) const SOURCES: &str = "roster_sources";
pub(crate) const HANDLES: &str = "roster_handle_spans";

/// This gives the variant, and the next two its id.
const TARGET: Column<Span<Alias>> = Column {
    name: "target",
    kind: Kind::Text,
    get: |span| {
        let word = match span.value.target {
            Target::Person(_) => "person",
            Target::Group(_) => "group",
            Target::Nobody => "nobody",
            Target::Unset => "unset",
        };
        word.to_owned().to_cell()
    },
    set: |span, cell| {
        span.value.target = match String::from_cell(cell)?.as_str() {
            "person" => Target::Person(EmployeeId::default()),
            "group" => Target::Group(GroupId::default()),
            "nobody" => Target::Nobody,
            "unset" => Target::Unset,
            other => return Err(format!("{other:?} is not person, group, nobody or unset")),
        };
        Ok(())
    },
};

/// The column for the id in one variant of [`Target`].
macro_rules! target_id {
    ($name:literal, $variant:ident) => {
        Column {
            name: $name,
            kind: Kind::Integer,
            get: |span| if let Target::$variant(id) = span.value.target { Some(id) } else { None }.to_cell(),
            set: |span, cell| match &mut span.value.target {
                Target::$variant(id) => Stored::from_cell(cell).map(|stored| *id = stored),
                _ => Ok(()),
            },
        }
    };
}

const TARGET_EMPLOYEE: Column<Span<Alias>> = target_id!("employee_id", Person);
const TARGET_GROUP: Column<Span<Alias>> = target_id!("group_id", Group);

impl<T: Default + Sync> SpanTable for Of<T> {
    fn name(&self) -> &'static str {
        self.table.name
    }

    fn read(&'static self, query: Query<Gathered>, clause: &str) -> Query<Gathered> {
        query.and(&self.table, clause, [], |(all, ..), _, span| (self.list_mut)(&mut all.spans).push(span))
    }

    fn sort(&self, spans: &mut Spans) {
        (self.list_mut)(spans).sort_unstable_by_key(|span| span.id);
    }

    fn writes<'a>(&'static self, plan: &'a Plan, last: &Spans, dialect: &Dialect) -> Steps<'a> {
        let next = (self.list)(last).last().map_or(1, |span| span.id.saturating_add(1));
        let opened = writes::append_from(&self.table, (self.list)(&plan.opened), Some(next));
        Box::new(writes::overwrite(&self.table, (self.list)(&plan.amended), dialect).chain(opened))
    }
}
