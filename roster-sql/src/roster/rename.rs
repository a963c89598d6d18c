//! Giving rows of `roster_people` other ids, which are a part of their primary key.

use diesel::expression::{ValidGrouping, is_aggregate};
use diesel::query_builder::{AstPass, QueryFragment};
use diesel::sql_types::Text;
use diesel::{AppearsOnTable, Expression, ExpressionMethods, QueryDsl, QueryResult, update};
use roster_core::{Change, Person};

use crate::portable::Portable;
use crate::schema::roster_people::{source, source_person_id, table};
use crate::{Statement, Statements, Syntax};

/// A `CASE` is searched from its start for each row, so it cannot be long.
const ROWS_PER_STATEMENT: usize = 250;

/// What holds a unique column while its value passes to another row. No real value begins with a space.
pub(super) fn stand_in(number: usize) -> String {
    format!(" {number}")
}

/// Parks every id that changes, and then gives each row its new one.
pub(super) fn people(changes: &[Change<Person>], syntax: Syntax) -> Statements<'static> {
    let mut renamed =
        Vec::from_iter(changes.iter().filter(|it| it.before.source_person_id != it.after.source_person_id));
    renamed.sort_by_key(|change| &change.before.source);
    let (mut parking, mut naming) = (Vec::new(), Vec::new());
    for of_source in renamed.chunk_by(|a, b| a.before.source == b.before.source) {
        let (mut parked, mut named) = (Vec::new(), Vec::new());
        for (number, Change { before, after, .. }) in of_source.iter().enumerate() {
            parked.push((before.source_person_id.to_string(), stand_in(number)));
            named.push((stand_in(number), after.source_person_id.to_string()));
        }
        let rename = |pairs: &[(String, String)]| {
            let rows = table.filter(source.eq(&of_source[0].before.source));
            let rows = rows.filter(source_person_id.eq_any(pairs.iter().map(|(old, _)| old)));
            Statement::new(&update(rows).set(source_person_id.eq(NewId(pairs))), syntax)
        };
        parking.extend(parked.chunks(ROWS_PER_STATEMENT).map(rename));
        naming.extend(named.chunks(ROWS_PER_STATEMENT).map(rename));
    }
    Box::new(parking.into_iter().chain(naming))
}

/// A `CASE` from old ids to new ones. diesel's own has a number of arms that is fixed when it is compiled.
struct NewId<'a>(&'a [(String, String)]);

impl Expression for NewId<'_> {
    type SqlType = Text;
}

impl AppearsOnTable<table> for NewId<'_> {}

impl ValidGrouping<()> for NewId<'_> {
    type IsAggregate = is_aggregate::No;
}

impl QueryFragment<Portable> for NewId<'_> {
    fn walk_ast<'b>(&'b self, mut out: AstPass<'_, 'b, Portable>) -> QueryResult<()> {
        out.push_sql("CASE source_person_id");
        for (old, new) in self.0 {
            out.push_sql(" WHEN ");
            out.push_bind_param::<Text, _>(old)?;
            out.push_sql(" THEN ");
            out.push_bind_param::<Text, _>(new)?;
        }
        out.push_sql(" END");
        Ok(())
    }
}
