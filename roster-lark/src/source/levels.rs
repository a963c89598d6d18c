//! Walks a tree that can only be listed one level at a time.

use std::collections::HashSet;

use futures_util::{StreamExt, TryStreamExt, stream};

use crate::api::{Error, MAX_CALLS_AT_ONCE, Request};

// Lark allows 30,000 departments, 25 deep. These only stop a server that invents more for ever.
const MAX_DEPARTMENTS: usize = 100_000;
const MAX_DEPTH: usize = 1000;

/// Calls `list` once for `top` and each department below it, and gives the results breadth first.
///
/// `list` gives the ids of a department's children beside its result. An error names `whole` as the listing.
pub(super) async fn level_by_level<T, F>(
    whole: Request,
    top: &str,
    list: impl Fn(String) -> F,
) -> Result<Vec<T>, Error>
where
    F: Future<Output = Result<(Vec<String>, T), Error>>,
{
    let mut level = vec![top.to_owned()];
    let mut found = HashSet::from([top.to_owned()]);
    let mut results = Vec::new();
    for _ in 0..MAX_DEPTH {
        let mut listings = stream::iter(std::mem::take(&mut level)).map(&list).buffered(MAX_CALLS_AT_ONCE);
        while let Some((children, result)) = listings.try_next().await? {
            level.extend(children.into_iter().filter(|id| found.insert(id.clone())));
            results.push(result);
            if found.len() > MAX_DEPARTMENTS {
                return Err(Error::endless(&whole, MAX_DEPARTMENTS, "departments"));
            }
        }
        if level.is_empty() {
            return Ok(results);
        }
    }
    Err(Error::endless(&whole, MAX_DEPTH, "levels"))
}
