//! The groups, and those in them.

use std::num::NonZeroUsize;

use axum::extract::{Path, Query, State};
use roster_core::{Employee, GroupId, Roster};
use roster_views::TreeRow;
use serde::Deserialize;
use utoipa::IntoParams;

use super::dated::{Dated, moment};
use crate::Server;
use crate::problem::{Problem, Unmatched, only};
use crate::reply::Reply;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct Tree {
    /// Start from this group: an id, a name, or a path such as `Engineering/Storage`.
    group: Option<String>,
    /// Give only this many levels. Headcounts still include everybody below.
    #[param(value_type = Option<usize>, minimum = 1)]
    depth: Option<NonZeroUsize>,
    /// Answer as of this time, or as of the end of this day in UTC, such as `2026-03-14`.
    at: Option<String>,
}

/// The groups, with their headcounts
#[utoipa::path(get, path = "/v1/groups", params(Tree), responses(
    (status = OK, description = "What `roster tree --json` prints", body = Vec<TreeRow>), Unmatched,
))]
pub(super) async fn groups(
    State(server): State<Server>,
    Query(query): Query<Tree>,
) -> Result<Reply, Problem> {
    let (place, edition) = (server.workshop.enter().await?, server.edition()?);
    let at = moment(&edition.timeline, query.at.as_deref())?;
    let tree = move |roster: &Roster| {
        let branches = roster.tree(query.group.map(|typed| find(roster, &typed)).transpose()?);
        let shown =
            branches.iter().filter(|branch| query.depth.is_none_or(|levels| branch.depth < levels.get()));
        Reply::json(&Vec::from_iter(shown.map(TreeRow::from)))
    };
    place.make(move || edition.ask(at, tree)).await
}

/// The active people in or under a group
#[utoipa::path(get, path = "/v1/groups/{group}/members",
    params(("group" = String, Path, description = "An id, a name, or a path such as `Engineering%2FStorage`."), Dated),
    responses((status = OK, description = "What `roster members --json` prints", body = Vec<Employee>), Unmatched),
)]
pub(super) async fn members(
    State(server): State<Server>,
    Path(group): Path<String>,
    Query(query): Query<Dated>,
) -> Result<Reply, Problem> {
    let (place, edition) = (server.workshop.enter().await?, server.edition()?);
    let at = moment(&edition.timeline, query.at.as_deref())?;
    let members = move |roster: &Roster| Reply::json(&Vec::from_iter(roster.members(find(roster, &group)?)));
    place.make(move || edition.ask(at, members)).await
}

fn find(roster: &Roster, typed: &str) -> Result<GroupId, Problem> {
    Ok(only(roster.find_groups(typed), "group", typed)?.id)
}
