//! The questions about cost, with the commands' flags as parameters.

use std::num::NonZeroUsize;
use std::str::FromStr;

use axum::extract::{Query, State};
use axum::http::StatusCode;
use roster_core::GroupId;
use roster_core::costs::{
    Bridge, BudgetState, By, CostReport, Costs, Filter, InvalidQuestion, Orphan, Question, Scope, find_team,
};
use roster_views::SHOWN_ATTRIBUTE;
use roster_views::costs::MOST_ROWS;
use serde::Deserialize;
use utoipa::IntoParams;

use crate::Server;
use crate::access::Sight;
use crate::limits::COST_FILTERS;
use crate::problem::Problem;
use crate::reply::Reply;

#[derive(Clone, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct Sums {
    /// Such as `2026-03` or `2026-01..2026-03`. By default it is the latest month that has a bill.
    month: Option<String>,
    /// What to sum by, such as `team,service`. By default it is `team`.
    by: Option<String>,
    /// Count each team in its group at this level, where 1 is the top.
    #[param(value_type = Option<usize>, minimum = 1)]
    depth: Option<NonZeroUsize>,
    /// Keep what was charged at or under this group.
    team: Option<String>,
    /// Round for a journal, so that the rows still add up to the rounded total.
    #[serde(default)]
    cents: bool,
    /// Charge each owner where they stand today. It is only for those who see all cost.
    #[serde(default)]
    today: bool,
}

#[derive(Clone, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct Change {
    /// Such as `2026-03`. By default it is the latest month that has a bill.
    month: Option<String>,
    /// The group. By default it is all that the asker may see.
    team: Option<String>,
}

#[derive(Clone, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct Team {
    /// Keep what is at or under this group.
    team: Option<String>,
}

/// Cost by team, person, service or anything else
#[utoipa::path(get, path = "/v1/costs",
    params(Sums, ("where" = Option<Vec<String>>, Query, description = "Such as `service=Amazon*`. All have to fit.")),
    responses((status = OK, description = "What `roster costs --json` prints", body = CostReport)),
)]
pub(super) async fn costs(
    State(server): State<Server>,
    Sight(scope): Sight,
    Query(pairs): Query<Vec<(String, String)>>,
) -> Result<Reply, Problem> {
    // A struct takes no parameter twice.
    let (filters, others): (Vec<_>, Vec<_>) = pairs.into_iter().partition(|(name, _)| name == "where");
    let others = serde_urlencoded::to_string(others).map_err(Problem::internal)?;
    let sums: Sums = serde_urlencoded::from_str(&others).map_err(Problem::bad_request)?;
    if filters.len() > COST_FILTERS {
        return Err(Problem::bad_request(format!("the limit is {COST_FILTERS} of `where`")));
    }
    let answer = async move |books: &Costs| {
        let (timeline, sees_everything) = (books.timeline(), scope == Scope::Everything);
        let unreadable = |error| match error {
            InvalidQuestion::UnknownKey(name, _) if !sees_everything => {
                Problem::bad_request(InvalidQuestion::UnknownKey(name, vec![SHOWN_ATTRIBUTE.to_owned()]))
            }
            error => Problem::bad_request(error),
        };
        let question = Question {
            by: By::parse_list(sums.by.as_deref().unwrap_or("team"), sums.depth, timeline)
                .map_err(unreadable)?,
            team: team(books, sums.team)?,
            filters: filters
                .iter()
                .map(|(_, text)| Filter::parse(text, timeline).map_err(unreadable))
                .collect::<Result<_, _>>()?,
            cents: sums.cents,
        };
        let is_hidden = |by: &By| matches!(by, By::Attribute(name) if name != SHOWN_ATTRIBUTE);
        if !sees_everything && (sums.today || question.by.iter().any(is_hidden)) {
            let detail = "`today`, and attributes that the chart does not show, are only for finance";
            return Err(Problem::new(StatusCode::FORBIDDEN, detail));
        }
        let afresh = sums.today.then(|| books.afresh(None, true));
        Reply::json(
            &afresh
                .as_ref()
                .unwrap_or(books)
                .report_up_to(MOST_ROWS, month(sums.month)?, &question, &scope)
                .await?,
        )
    };
    server.desk()?.ask(answer).await
}

/// Why a cost changed from the month before
#[utoipa::path(get, path = "/v1/explain", params(Change), responses(
    (status = OK, description = "What `roster explain --json` prints", body = Vec<Bridge>),
))]
pub(super) async fn explain(
    State(server): State<Server>,
    Sight(scope): Sight,
    Query(query): Query<Change>,
) -> Result<Reply, Problem> {
    let answer = async move |books: &Costs| {
        Reply::json(&books.explain(month(query.month)?, team(books, query.team)?, &scope).await?)
    };
    server.desk()?.ask(answer).await
}

/// What leavers left running
#[utoipa::path(get, path = "/v1/orphans", params(Team), responses(
    (status = OK, description = "What `roster orphans --json` prints", body = Vec<Orphan>),
))]
pub(super) async fn orphans(
    State(server): State<Server>,
    Sight(scope): Sight,
    Query(query): Query<Team>,
) -> Result<Reply, Problem> {
    let answer =
        async move |books: &Costs| Reply::json(&books.orphans(team(books, query.team)?, &scope).await?);
    server.desk()?.ask(answer).await
}

/// Budgets, with what is spent and forecast
#[utoipa::path(get, path = "/v1/budgets", params(Team), responses(
    (status = OK, description = "What `roster budget list --json` prints", body = Vec<BudgetState>),
))]
pub(super) async fn budgets(
    State(server): State<Server>,
    Sight(scope): Sight,
    Query(query): Query<Team>,
) -> Result<Reply, Problem> {
    let answer =
        async move |books: &Costs| Reply::json(&books.budgets(team(books, query.team)?, &scope).await?);
    server.desk()?.ask(answer).await
}

fn team(books: &Costs, typed: Option<String>) -> Result<Option<GroupId>, Problem> {
    Ok(typed.map(|typed| find_team(books.timeline(), &typed)).transpose()?)
}

fn month<T: FromStr<Err: std::fmt::Display>>(typed: Option<String>) -> Result<Option<T>, Problem> {
    let month = typed.as_deref().map(str::parse).transpose();
    month.map_err(|error| Problem::bad_request(format!("`month` cannot be read: {error}")))
}
