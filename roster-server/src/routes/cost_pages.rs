//! The pages about cost.

use axum::Router;
use axum::extract::{RawQuery, State};
use axum::routing::get;
use roster_core::costs::Costs;
use roster_views::pages::{self, Rendered, Unanswered, View, Visitor};

use super::visit::Visit;
use crate::Server;
use crate::access::Sight;
use crate::problem::Problem;
use crate::reply::Reply;

pub(super) fn routes() -> Router<Server> {
    View::all().fold(Router::new(), |router, view| {
        router.route(
            &format!("/{}", view.path()),
            get(move |server, sight, visit, query| page(view, server, sight, visit, query)),
        )
    })
}

async fn page(
    view: View,
    State(server): State<Server>,
    Sight(scope): Sight,
    Visit(site): Visit,
    RawQuery(query): RawQuery,
) -> Result<Reply, Problem> {
    let answer = async move |costs: &Costs| {
        let visitor = Visitor { costs, scope: &scope, site: &site };
        match pages::render(view, &query.unwrap_or_default(), visitor).await {
            Ok(Rendered::Page(page)) => Ok(Reply::page(page)),
            Ok(Rendered::Csv(table)) => Ok(Reply::csv(&view.path().replace('/', "-"), table)),
            Err(Unanswered::Cost(error)) => Err(error.into()),
            Err(Unanswered::Team(error)) => Err(error.into()),
            Err(error @ Unanswered::Parameter(..)) => Err(Problem::bad_request(error)),
        }
    };
    server.desk()?.ask(answer).await
}
