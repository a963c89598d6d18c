//! Paging through Graph's users.

use reqwest::StatusCode;
use roster_core::{Request, SourceError, Time};
use roster_http::{Api, Cursors, Progress, Reply, Session, below, error_code};
use serde::Deserialize;
use serde_json::Value;
use url::Url;

use super::{EntraSettings, VENDOR, users};
use crate::remote::Row;
use crate::remote::json::{Cells, not_a_list};

/// Reads every page, and starts again once if Graph forgets its place.
pub(super) async fn list(
    api: &Api,
    session: &Session<'_>,
    settings: &EntraSettings,
    request: &Request,
    now: Time,
) -> Result<Vec<Row>, SourceError> {
    let mut may_start_again = true;
    'listing: loop {
        let mut rows = Vec::new();
        let mut progress = Progress::default();
        let mut links = Cursors::default();
        let mut next = Some(first_page(settings, request));
        while let Some(url) = next {
            let reply = session.get(&url).await?;
            if !reply.status.is_success() {
                let error = GraphError::read(&reply.body);
                if error.is_lost_page() && std::mem::take(&mut may_start_again) {
                    continue 'listing;
                }
                return Err(api.refusal(&reply, error.reason(), error.advice(&reply, settings)));
            }
            let page = Page::read(&reply.body)?;
            let ids = page.users.iter().map(|user| user.text("id").unwrap_or_default());
            progress.page(ids).map_err(|error| error.at(VENDOR))?;
            rows.extend(page.users.iter().map(|user| users::row(user, settings, request, now)));
            let link = links
                .follow(page.next_link.is_some(), page.next_link.as_deref())
                .map_err(|error| error.at(VENDOR))?;
            next = link.map(|link| at_graph(&link, &settings.graph_url)).transpose()?;
        }
        return Ok(rows);
    }
}

fn first_page(settings: &EntraSettings, request: &Request) -> Url {
    let mut url = below(&settings.graph_url, &["v1.0", "users"]);
    // With `$expand`, Graph never gives more than 100 to a page.
    let select = users::properties(settings, request).join(",");
    url.set_query(Some(&format!("$select={select}&$expand=manager($select=id)&$top=100")));
    url
}

/// The next page, if it may be sent the token.
fn at_graph(link: &str, graph: &Url) -> Result<Url, SourceError> {
    let problem = "Entra ID's link to the next page is not at the configured Graph URL, so it was not followed; \
                   check that setting";
    let url = Url::parse(link).ok().filter(|url| url.origin() == graph.origin());
    url.ok_or_else(|| SourceError::Invalid(problem.into()))
}

#[derive(Deserialize)]
struct Page {
    #[serde(rename = "value")]
    users: Vec<Cells>,
    #[serde(rename = "@odata.nextLink")]
    next_link: Option<String>,
}

impl Page {
    fn read(body: &[u8]) -> Result<Self, SourceError> {
        serde_json::from_slice(body).map_err(|_| not_a_list(VENDOR, "value"))
    }
}

struct GraphError {
    code: Option<String>,
    request_id: Option<String>,
}

impl GraphError {
    fn read(body: &[u8]) -> Self {
        let body: Value = serde_json::from_slice(body).unwrap_or_default();
        let is_guid =
            |id: &&str| id.len() == 36 && id.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
        Self {
            code: error_code(&body["error"]["code"]).map(str::to_owned),
            request_id: body["error"]["innerError"]["request-id"].as_str().filter(is_guid).map(str::to_owned),
        }
    }

    fn is_lost_page(&self) -> bool {
        // Such as `Directory_ExpiredPageToken` and `DirectoryPageTokenNotFoundException`.
        let code = self.code.as_deref().unwrap_or_default().to_lowercase();
        code.contains("pagetoken") || code.contains("skiptoken")
    }

    fn reason(&self) -> Option<String> {
        let code = self.code.as_ref()?;
        Some(self.request_id.as_ref().map_or_else(|| code.clone(), |id| format!("{code}, request {id}")))
    }

    fn advice(&self, reply: &Reply, settings: &EntraSettings) -> &'static str {
        match reply.status {
            _ if self.is_lost_page() => "it did so on a second listing too, so try again later",
            StatusCode::FORBIDDEN if settings.read_leave_date => {
                "the app needs the application permissions User.Read.All and User-LifeCycleInfo.Read.All, \
                 with an administrator's consent"
            }
            StatusCode::FORBIDDEN => {
                "the app needs the application permission User.Read.All, with an administrator's consent"
            }
            StatusCode::UNAUTHORIZED => "check that the login URL and the Graph URL are of the same cloud",
            StatusCode::BAD_REQUEST | StatusCode::NOT_FOUND => {
                "check the Graph URL, the GitHub field and the fields of any attributes"
            }
            _ => "try again later",
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::remote::testing::{damaged, seeded};

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_damaged_page_never_leads_to_another_origin(
            body in damaged(r#"{"@odata.nextLink":"https://graph.example/v1.0/users?$skiptoken=a","value":[{"id":"1"}]}"#),
        ) {
            let graph = "https://graph.example".parse().unwrap();
            let link = Page::read(&body).ok().and_then(|page| page.next_link);
            if let Some(Ok(url)) = link.map(|link| at_graph(&link, &graph)) {
                prop_assert_eq!((url.scheme(), url.host_str(), url.port()), ("https", Some("graph.example"), None));
            }
        }

        #[test]
        fn a_damaged_error_is_repeated_only_as_a_code(
            body in damaged(r#"{"error":{"code":"BadRequest","message":"a 5ecret","innerError":{"request-id":"x"}}}"#),
        ) {
            prop_assert!(GraphError::read(&body).reason().is_none_or(|reason| !reason.contains("5ecret")));
        }
    }
}
