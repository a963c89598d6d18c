//! Reads people and departments by id.

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, try_join, try_join_all};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::department::Department;
use super::user::User;
use crate::api::{Api, Endpoint, Error, Request};

const BATCH_SIZE: usize = 50;

/// Those of them whom Lark knows and the app may see, the resigned included.
pub(super) async fn people(api: &Api, ids: &[String]) -> Result<Vec<User>, Error> {
    batches(api, Endpoint::People, "user_ids", ids).await
}

/// Those of them that Lark knows and the app may see, perhaps with deleted ones.
pub(super) async fn departments(api: &Api, ids: &[String]) -> Result<Vec<Department>, Error> {
    batches(api, Endpoint::Departments, "department_ids", ids).await
}

async fn batches<T: DeserializeOwned + Send + 'static>(
    api: &Api,
    endpoint: Endpoint,
    parameter: &'static str,
    ids: &[String],
) -> Result<Vec<T>, Error> {
    let batches = Vec::from_iter(ids.chunks(BATCH_SIZE).map(|ids| batch(api, endpoint, parameter, ids)));
    Ok(try_join_all(batches).await?.into_iter().flatten().collect())
}

/// Lark should leave out an id that it will not show, but may refuse the whole batch for it. Halving finds the rest.
fn batch<'a, T: DeserializeOwned + Send + 'static>(
    api: &'a Api,
    endpoint: Endpoint,
    parameter: &'static str,
    ids: &'a [String],
) -> BoxFuture<'a, Result<Vec<T>, Error>> {
    async move {
        let request =
            ids.iter().fold(Request::contact(endpoint, ""), |request, id| request.with(parameter, id));
        match api.call::<Batch<T>>(&request).await {
            Ok(answer) => Ok(answer.data.items.unwrap_or_default()),
            Err(error) if !error.is_unknown_id() && !error.is_out_of_range("") => Err(error),
            Err(_) if ids.len() == 1 => Ok(Vec::new()),
            Err(_) => {
                let (left, right) = ids.split_at(ids.len() / 2);
                let [left, right] = [left, right].map(|ids| batch(api, endpoint, parameter, ids));
                let (mut items, more) = try_join(left, right).await?;
                items.extend(more);
                Ok(items)
            }
        }
    }
    .boxed()
}

#[derive(Deserialize)]
struct Batch<T> {
    items: Option<Vec<T>>,
}
