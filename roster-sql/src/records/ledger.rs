//! The timeline, and what operators add to the roster.

use diesel::dsl::{max, sql};
use diesel::{ExpressionMethods, QueryDsl};
use roster_core::ledger::{
    Alias, Attribute, Forgotten, Handle, Link, Override, PersonAttribute, Position, SourceRules, Span, Spans,
    Target, Team,
};
use roster_core::{EmployeeId, GroupId, Time};

use super::record::{Record, Shape, record};
use crate::portable::{Statement, Syntax};
use crate::schema::*;

/// A row of one of the ledger's tables.
pub(crate) trait SpanRecord: Record + Send + Sync + 'static {
    fn list(spans: &Spans) -> &[Self];

    fn list_mut(spans: &mut Spans) -> &mut Vec<Self>;

    fn id(&self) -> i64;

    fn with_id(&self, id: i64) -> Self;

    /// Selects the spans that end at that time or later, or else all of them.
    ///
    /// The time is written into the SQL, since a bound value would cost MySQL two round trips for each table.
    fn select(since: Option<Time>, syntax: Syntax) -> Statement;

    fn select_highest_id(syntax: Syntax) -> Statement;
}

/// Each entry is a field of [`Spans`], its type, its table, and the columns beyond those of every span.
macro_rules! ledger {
    ($($list:ident: $value:ty => $table:ident { $($field:ident),+ $(; $($other:tt)+)? })+) => {
        pub(crate) const LEDGER: &[Shape] = &[$(Span::<$value>::SHAPE),+];

        /// Gives an array of what a generic function makes of each table.
        macro_rules! each_span_table {
            ($function:ident $arguments:tt) => {{
                use roster_core::ledger::*;
                [$($function::<Span<$value>> $arguments),+]
            }};
        }
        pub(crate) use each_span_table;

        $(
            record!(Span<$value> => $table (id) {
                id, $($field = value.$field,)+ $($($other)+,)? began_at, ended_at, is_inferred
            });

            impl SpanRecord for Span<$value> {
                fn list(spans: &Spans) -> &[Self] {
                    &spans.$list
                }

                fn list_mut(spans: &mut Spans) -> &mut Vec<Self> {
                    &mut spans.$list
                }

                fn id(&self) -> i64 {
                    self.id
                }

                fn with_id(&self, id: i64) -> Self {
                    let mut span = self.clone();
                    span.id = id;
                    span
                }

                fn select(since: Option<Time>, syntax: Syntax) -> Statement {
                    let all = $table::table.select(Self::columns());
                    match since.map(|time| format!("'{}'", time.naive_utc().format("%F %T"))) {
                        Some(time) => Statement::new(&all.filter($table::ended_at.ge(sql(&time))), syntax),
                        None => Statement::new(&all, syntax),
                    }
                }

                fn select_highest_id(syntax: Syntax) -> Statement {
                    Statement::new(&$table::table.select(max($table::id)), syntax)
                }
            }
        )+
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
    aliases: Alias => roster_aliases {
        handle; target by (target, set_target), employee_id by (person, set_person), group_id by (group, set_group)
    }
    overrides: Override => roster_overrides { employee_id, field, value, reason }
    links: Link => roster_links { source, source_person_id, employee_id, was_driving }
    person_attributes: PersonAttribute => roster_person_attributes { source, source_person_id, name, value }
    sources: SourceRules => roster_sources {
        source, is_driving, is_github, fills, attributes, changed_at, forced_at
    }
    forgotten: Forgotten => roster_forgotten { employee_id, digest }
}

/// This column gives the variant, and one of the next two its id.
fn target(span: &Span<Alias>) -> &'static str {
    match span.value.target {
        Target::Person(_) => "person",
        Target::Group(_) => "group",
        Target::Nobody => "nobody",
        Target::Unset => "unset",
    }
}

fn set_target(span: &mut Span<Alias>, word: String) -> Result<(), String> {
    span.value.target = match word.as_str() {
        "person" => Target::Person(EmployeeId::default()),
        "group" => Target::Group(GroupId::default()),
        "nobody" => Target::Nobody,
        "unset" => Target::Unset,
        other => return Err(format!("{other:?} is not person, group, nobody or unset")),
    };
    Ok(())
}

fn person(span: &Span<Alias>) -> Option<EmployeeId> {
    if let Target::Person(id) = span.value.target { Some(id) } else { None }
}

fn set_person(span: &mut Span<Alias>, stored: Option<EmployeeId>) -> Result<(), String> {
    if let Target::Person(id) = &mut span.value.target {
        *id = stored.ok_or("it is NULL")?;
    }
    Ok(())
}

fn group(span: &Span<Alias>) -> Option<GroupId> {
    if let Target::Group(id) = span.value.target { Some(id) } else { None }
}

fn set_group(span: &mut Span<Alias>, stored: Option<GroupId>) -> Result<(), String> {
    if let Target::Group(id) = &mut span.value.target {
        *id = stored.ok_or("it is NULL")?;
    }
    Ok(())
}
