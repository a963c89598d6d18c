//! Reading one of GitHub's paged lists to its end.

use reqwest::Client;
use reqwest::header::USER_AGENT;
use roster_core::SourceError;
use roster_http::{Cursors, Progress};
use secrecy::ExposeSecret;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{GitHubSource, VENDOR, replies};
use crate::remote::json::not_a_list;

/// The arguments of a list, and the start of what is selected from it.
pub(super) const PAGE: &str = "(first:100,after:$after){totalCount pageInfo{hasNextPage endCursor}";

/// All that one list held.
pub(super) struct List<T> {
    pub(super) nodes: Vec<T>,
    /// The least total that any page gave, since the list can change while it is read.
    pub(super) total: Option<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Page {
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
        let malformed = |_| not_a_list(VENDOR, "nodes");
        let mut list = List { nodes: Vec::new(), total: None };
        let (mut cursors, mut progress, mut after) = (Cursors::default(), Progress::default(), None);
        loop {
            let data =
                self.ask(&json!({"query": query, "variables": {variable: name, "after": after}})).await?;
            let page = match find(&data)? {
                Value::Null if after.is_none() => return Ok(None),
                page => Page::deserialize(page).map_err(malformed)?,
            };
            progress.page(page.nodes.iter().map(Value::to_string)).map_err(|error| error.at(VENDOR))?;
            list.total = list.total.into_iter().chain(page.total_count).min();
            for node in page.nodes {
                list.nodes.push(T::deserialize(node).map_err(malformed)?);
            }
            let PageInfo { has_next_page, end_cursor } = page.page_info;
            after = cursors.follow(has_next_page, end_cursor.as_deref()).map_err(|error| error.at(VENDOR))?;
            if after.is_none() {
                return Ok(Some(list));
            }
        }
    }

    async fn ask(&self, body: &Value) -> Result<Value, SourceError> {
        let token = self.settings.token.expose_secret();
        let request = |client: &Client| {
            // GitHub refuses a request without an agent, and the caller's client may have none.
            let agent = concat!("roster/", env!("CARGO_PKG_VERSION"));
            client.post(self.settings.url.clone()).bearer_auth(token).header(USER_AGENT, agent).json(body)
        };
        replies::data(&self.api, &self.api.call(request).await?, token)
    }
}
