//! Binding the core's own types, for which diesel's `AsExpression` cannot be derived from here.

use std::marker::PhantomData;

use diesel::expression::{TypedExpressionType, ValidGrouping, is_aggregate};
use diesel::query_builder::{AstPass, QueryFragment};
use diesel::serialize::ToSql;
use diesel::sql_types::{HasSqlType, SqlType};
use diesel::{AppearsOnTable, Column, Expression, QueryResult};

use crate::portable::Portable;

/// A bound value of the SQL type `S`.
pub(crate) struct Bound<S, T>(T, PhantomData<S>);

/// Binds `value` as a value of `column`, as in `column.eq(bound(column, value))`.
pub(crate) fn bound<C: Column, T: ToSql<C::SqlType, Portable>>(_column: C, value: T) -> Bound<C::SqlType, T> {
    Bound(value, PhantomData)
}

impl<S: SqlType + TypedExpressionType, T> Expression for Bound<S, T> {
    type SqlType = S;
}

impl<S, T, Table> AppearsOnTable<Table> for Bound<S, T> where Self: Expression {}

impl<S, T, Group> ValidGrouping<Group> for Bound<S, T> {
    type IsAggregate = is_aggregate::Never;
}

impl<S, T: ToSql<S, Portable>> QueryFragment<Portable> for Bound<S, T>
where
    Portable: HasSqlType<S>,
{
    fn walk_ast<'b>(&'b self, mut out: AstPass<'_, 'b, Portable>) -> QueryResult<()> {
        out.push_bind_param(&self.0)
    }
}
