//! What diesel needs to know of a back end.

use diesel::QueryResult;
use diesel::backend::{Backend, DieselReserveSpecialization, SqlDialect, TrustedBackend, sql_dialect as sql};
use diesel::query_builder::{AstPass, BindCollector, LimitOffsetClause, QueryBuilder, QueryFragment};
use diesel::result::Error;
use diesel::serialize::{Output, ToSql};
use diesel::sql_types::{self, HasSqlType, TypeMetadata};

use super::statement::{Statement, Syntax};
use super::value::Value;

/// A query compiles for this only if SQLite, MySQL and PostgreSQL all have its syntax.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Portable;

impl Backend for Portable {
    type QueryBuilder = Text;
    type RawValue<'a> = &'a Value;
    type BindCollector<'a> = Values;
}

impl SqlDialect for Portable {
    type ReturningClause = sql::returning_clause::DoesNotSupportReturningClause;
    type OnConflictClause = sql::on_conflict_clause::DoesNotSupportOnConflictClause;
    /// diesel asks for this before it inserts many rows at once. SQLite lacks it, so give every column a value.
    type InsertWithDefaultKeyword = sql::default_keyword_for_insert::IsoSqlDefaultKeyword;
    type BatchInsertSupport = sql::batch_insert_support::PostgresLikeBatchInsertSupport;
    type BatchUpdateSupport = sql::batch_update_support::DoesNotSupportBatchUpdate;
    type ConcatClause = ();
    type DefaultValueClauseForInsert = sql::default_value_clause::AnsiDefaultValueClause;
    type EmptyFromClauseSyntax = sql::from_clause_syntax::AnsiSqlFromClauseSyntax;
    type ExistsSyntax = sql::exists_syntax::AnsiSqlExistsSyntax;
    type ArrayComparison = sql::array_comparison::AnsiSqlArrayComparison;
    type SelectStatementSyntax = sql::select_statement_syntax::AnsiSqlSelectStatement;
    type AliasSyntax = sql::alias_syntax::AsAliasSyntax;
    type WindowFrameClauseGroupSupport = sql::window_frame_clause_group_support::NoGroupWindowFrameUnit;
    type WindowFrameExclusionSupport = sql::window_frame_exclusion_support::NoFrameFrameExclusionSupport;
    type AggregateFunctionExpressions = sql::aggregate_function_expressions::NoAggregateFunctionExpressions;
    type BuiltInWindowFunctionRequireOrder = sql::built_in_window_function_require_order::NoOrderRequired;
    type SqlFunctionParameterNotation = sql::sql_function_parameter_notation::PositionalNotationOnly;
}

impl TrustedBackend for Portable {}
impl DieselReserveSpecialization for Portable {}

/// A [`Value`] knows its own type.
impl TypeMetadata for Portable {
    type TypeMetadata = ();
    type MetadataLookup = ();
}

macro_rules! has_sql_types {
    ($($name:ident),+) => {$(
        impl HasSqlType<sql_types::$name> for Portable {
            fn metadata((): &mut ()) {}
        }
    )+};
}

has_sql_types!(Bool, SmallInt, Integer, BigInt, Float, Double, Text, Binary, Date, Time, Timestamp);

impl<L: QueryFragment<Portable>, O: QueryFragment<Portable>> QueryFragment<Portable>
    for LimitOffsetClause<L, O>
{
    fn walk_ast<'b>(&'b self, mut out: AstPass<'_, 'b, Portable>) -> QueryResult<()> {
        self.limit_clause.walk_ast(out.reborrow())?;
        self.offset_clause.walk_ast(out)
    }
}

impl Statement {
    /// Spells `query` in `syntax`, and takes its values.
    pub(crate) fn new(query: &dyn QueryFragment<Portable>, syntax: Syntax) -> Self {
        let (mut text, mut values) = (Text { sql: String::new(), syntax, values: 0 }, Values(Vec::new()));
        let built =
            query.to_sql(&mut text, &Portable).and(query.collect_binds(&mut values, &mut (), &Portable));
        built.expect("every value can be bound, and no update is empty");
        Self { sql: text.sql, values: values.0 }
    }
}

/// A statement's SQL, while diesel writes it.
pub(crate) struct Text {
    sql: String,
    syntax: Syntax,
    values: usize,
}

impl QueryBuilder<Portable> for Text {
    fn push_sql(&mut self, sql: &str) {
        self.sql.push_str(sql);
    }

    fn push_identifier(&mut self, name: &str) -> QueryResult<()> {
        self.sql.push(self.syntax.quote);
        self.sql.push_str(name);
        self.sql.push(self.syntax.quote);
        Ok(())
    }

    fn push_bind_param(&mut self) {
        self.values += 1;
        if self.syntax.numbers_values {
            self.sql += &format!("${}", self.values);
        } else {
            self.sql.push('?');
        }
    }

    fn finish(self) -> String {
        self.sql
    }
}

/// A statement's values, while diesel gathers them.
pub(crate) struct Values(Vec<Value>);

impl<'a> BindCollector<'a, Portable> for Values {
    type Buffer = Value;

    fn push_bound_value<T, U>(&mut self, bind: &'a U, lookup: &mut ()) -> QueryResult<()>
    where
        Portable: HasSqlType<T>,
        U: ToSql<T, Portable> + ?Sized + 'a,
    {
        let mut out = Output::new(Value::Null, lookup);
        bind.to_sql(&mut out).map_err(Error::SerializationError)?;
        self.0.push(out.into_inner());
        Ok(())
    }
}
