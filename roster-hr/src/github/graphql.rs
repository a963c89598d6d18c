//! Reading one of GitHub's paged lists to its end.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use roster_core::SourceError;
use roster_http::Page;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{GITHUB, GitHubSource};
use crate::remote::json::not_a_list;

/// The arguments of a list, and the start of what is selected from it.
pub(super) const PAGE: &str = "(first:100,after:$after){totalCount pageInfo{hasNextPage endCursor}";

/// All that one list held.
pub(super) struct List<T> {
    pub(super) nodes: Vec<T>,
    /// The least total that any page gave, since the list can change while it is read.
    pub(super) total: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Connection {
    total_count: Option<usize>,
    page_info: PageInfo,
    nodes: Vec<Value>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PageInfo {
    has_next_page: bool,
    end_cursor: Option<String>,
}

impl GitHubSource {
    /// Runs `query` for each page, with the `variable` that names the organisation or the enterprise.
    ///
    /// `find` takes the list out of a reply's data. There is no list if it finds null on the first page.
    pub(super) async fn list<T: DeserializeOwned>(
        &self,
        query: &str,
        (variable, name): (&str, &str),
        find: impl Fn(&Value) -> Result<&Value, SourceError>,
    ) -> Result<Option<List<T>>, SourceError> {
        let malformed = |_| not_a_list(GITHUB.name, "nodes");
        let (find, total, is_there) = (&find, &AtomicUsize::new(usize::MAX), &AtomicBool::new(true));
        let page = |after: Option<String>| async move {
            let question = json!({"query": query, "variables": {variable: name, "after": after}});
            let body = self.api.post(&self.settings.url, &question).await?.json();
            let list = find(&body["data"])?;
            if list.is_null() && after.is_none() {
                is_there.store(false, Relaxed);
                return Ok(Page { items: Vec::new(), next: None });
            }
            let Connection { total_count, page_info, nodes } =
                Connection::deserialize(list).map_err(malformed)?;
            total.fetch_min(total_count.unwrap_or(0), Relaxed);
            Ok(Page {
                items: nodes,
                next: page_info.has_next_page.then(|| page_info.end_cursor.unwrap_or_default()),
            })
        };
        let nodes = self.api.list(page, Value::to_string).await?;
        let nodes = nodes.into_iter().map(T::deserialize).collect::<Result<_, _>>().map_err(malformed)?;
        Ok(is_there.load(Relaxed).then(|| List { nodes, total: total.load(Relaxed) }))
    }
}
