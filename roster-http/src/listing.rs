//! Reading a paged list to its end.

use roster_core::SourceError;
use url::Url;

use crate::refusal::LostPlace;
use crate::{Api, Cursors, Headway};

/// One page of a list, as a source has translated it.
#[derive(Debug)]
pub struct Page<T> {
    /// What the page holds.
    pub items: Vec<T>,
    /// The cursor of the next page, or none after the last. A blank one promises a page without leading to it.
    pub next: Option<String>,
}

impl Api {
    /// The items on all pages. `page` reads the one at a cursor, or the first, and `key` tells items apart.
    ///
    /// A list that loops or never ends is an error. One whose place the server forgets is started again, once.
    pub async fn list<T, F>(
        &self,
        page: impl Fn(Option<String>) -> F,
        key: impl Fn(&T) -> String,
    ) -> Result<Vec<T>, SourceError>
    where
        F: Future<Output = Result<Page<T>, SourceError>>,
    {
        let listing = || async {
            let (mut cursors, mut headway) = (Cursors::default(), Headway::default());
            let (mut all, mut cursor) = (Vec::new(), None);
            loop {
                let Page { items, next } = page(cursor).await?;
                cursor = headway
                    .page(items.iter().map(&key))
                    .and_then(|()| cursors.follow(next.is_some(), next.as_deref()))
                    .map_err(|error| error.at(self.vendor.name))?;
                all.extend(items);
                if cursor.is_none() {
                    return Ok(all);
                }
            }
        };
        match listing().await {
            Err(SourceError::Invalid(error)) if error.is::<LostPlace>() => {}
            outcome => return outcome,
        }
        listing().await
    }

    /// The address of a page: the `first`, or a `link` to a later one, if that may be sent the credentials.
    pub fn page_at(&self, first: &Url, link: Option<String>) -> Result<Url, SourceError> {
        let Some(link) = link else { return Ok(first.clone()) };
        Url::parse(&link).ok().filter(|url| url.origin() == first.origin()).ok_or_else(|| {
            let (vendor, origin) = (self.vendor.name, first.origin().ascii_serialization());
            let problem = format!(
                "{vendor}'s link to the next page is not at {origin}, so it was not followed; check that address"
            );
            SourceError::Invalid(problem.into())
        })
    }
}
