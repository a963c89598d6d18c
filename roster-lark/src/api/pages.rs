//! Lark's listings.

use roster_http::Cursors;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{Answer, Api, Error, Request};

/// The longest listing that Lark allows, 30,000 departments, fills 600 pages.
const MAX_PAGES: usize = 2000;

/// The `data` of one page of a listing.
pub(crate) trait Paged: DeserializeOwned {
    /// Whether there are more pages, and the token that leads to the next.
    fn next(&self) -> (bool, Option<&str>);
}

/// A page with one list on it.
#[derive(Deserialize)]
pub(crate) struct Page<T> {
    has_more: bool,
    page_token: Option<String>,
    /// An empty list is left out.
    #[serde(alias = "collaboration_entity_list", alias = "memberlist")]
    items: Option<Vec<T>>,
}

impl<T> Page<T> {
    pub(crate) fn into_items(self) -> Vec<T> {
        self.items.unwrap_or_default()
    }
}

impl<T: DeserializeOwned> Paged for Page<T> {
    fn next(&self) -> (bool, Option<&str>) {
        (self.has_more, self.page_token.as_deref())
    }
}

impl Api {
    /// Hands each page to `take` as it arrives. Only `has_more` ends a listing: a short page does not.
    pub(crate) async fn each_page<P: Paged>(
        &self,
        mut request: Request,
        mut take: impl FnMut(P),
    ) -> Result<(), Error> {
        let mut tokens = Cursors::default();
        for _ in 0..MAX_PAGES {
            let Answer { data: page, trace } = self.call::<P>(&request).await?;
            let (has_more, token) = page.next();
            let token = tokens.follow(has_more, token);
            request.page_token =
                token.map_err(|error| Error::malformed(&request, &error.to_string(), trace))?;
            take(page);
            if request.page_token.is_none() {
                return Ok(());
            }
        }
        Err(Error::endless(&request, MAX_PAGES, "pages"))
    }

    /// The items on all pages.
    pub(crate) async fn list<T: DeserializeOwned>(&self, request: Request) -> Result<Vec<T>, Error> {
        let mut items = Vec::new();
        self.each_page(request, |page: Page<T>| items.extend(page.into_items())).await?;
        Ok(items)
    }
}
