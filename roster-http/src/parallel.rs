//! Many calls at once, which all stop at the first that fails.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use futures_util::{StreamExt, TryFutureExt, TryStreamExt, stream};

use crate::MAX_CALLS_AT_ONCE;

// No vendor allows nearly so many. These only stop a server that invents more for ever.
const MAX_DEPARTMENTS: usize = 100_000;
const MAX_DEPTH: usize = 1000;

/// Calls `read` for each of `items`, and gives the results in their order.
pub async fn in_parallel<I, T, E, F>(items: Vec<I>, read: impl Fn(I) -> F) -> Result<Vec<T>, E>
where
    F: Future<Output = Result<T, E>>,
{
    // An ordered buffer would go on calling after a failure, until the calls before it had ended.
    let calls =
        stream::iter(items).enumerate().map(|(at, item)| read(item).map_ok(move |result| (at, result)));
    let mut results: Vec<_> = calls.buffer_unordered(MAX_CALLS_AT_ONCE).try_collect().await?;
    results.sort_unstable_by_key(|(at, _)| *at);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}

/// Calls `list` once for `top` and each department below it, and gives the results breadth first.
///
/// `list` gives the ids of a department's children beside its result. `endless` makes the error for a tree
/// that goes past a limit of so many of a unit.
pub async fn level_by_level<T, E, F>(
    top: &str,
    list: impl Fn(String) -> F,
    endless: impl Fn(usize, &'static str) -> E,
) -> Result<Vec<T>, E>
where
    F: Future<Output = Result<(Vec<String>, T), E>>,
{
    let found = Mutex::new(HashSet::from([top.to_owned()]));
    let list_new = |id| async {
        let (mut children, result) = list(id).await?;
        let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
        children.retain(|id| found.insert(id.clone()));
        if found.len() > MAX_DEPARTMENTS {
            Err(endless(MAX_DEPARTMENTS, "departments"))
        } else {
            Ok((children, result))
        }
    };
    let (mut level, mut results) = (vec![top.to_owned()], Vec::new());
    for _ in 0..MAX_DEPTH {
        for (children, result) in in_parallel(std::mem::take(&mut level), &list_new).await? {
            level.extend(children);
            results.push(result);
        }
        if level.is_empty() {
            return Ok(results);
        }
    }
    Err(endless(MAX_DEPTH, "levels"))
}

#[cfg(test)]
mod tests {
    use std::future::ready;
    use std::time::Duration;

    use tokio::time::{Instant, sleep};

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn calls_overlap_keep_their_order_and_stop_at_a_failure() {
        let wait = |seconds| async move {
            sleep(Duration::from_secs(seconds)).await;
            if seconds == 0 { Err("no") } else { Ok(seconds) }
        };
        let start = Instant::now();
        assert_eq!(in_parallel(vec![3, 1, 2], wait).await, Ok(vec![3, 1, 2]));
        assert_eq!(in_parallel(vec![60, 0], wait).await, Err("no"));
        assert_eq!(start.elapsed().as_secs(), 3);
    }

    #[tokio::test]
    async fn a_loop_is_walked_once_and_an_endless_tree_is_refused() {
        let looping = |id: String| ready(Ok((vec!["a".into(), "b".into()], id)));
        assert_eq!(level_by_level("a", looping, |_, unit| unit).await, Ok(vec!["a".into(), "b".into()]));
        let deep = |id| ready(Ok((vec![format!("{id}0")], ())));
        assert_eq!(level_by_level("", deep, |_, unit| unit).await, Err("levels"));
        let wide = |id| ready(Ok(((0..500).map(|child| format!("{id}/{child}")).collect(), ())));
        assert_eq!(level_by_level("", wide, |_, unit| unit).await, Err("departments"));
    }
}
