//! Long lists, a page at a time.

use std::num::NonZeroUsize;

use askama::Template;

use super::address::Address;
use super::focus::Focus;
use super::words::grouped;

const PAGE: usize = 50;

#[derive(Template)]
#[template(path = "pages/pager.html")]
pub(super) struct Pager {
    place: String,
    previous: Option<String>,
    next: Option<String>,
}

impl Focus<'_> {
    /// The page of `all` that the address asks for, or else the last.
    pub(super) fn paged<'l, T>(&self, all: &'l [T]) -> (&'l [T], Pager) {
        let pages = all.len().div_ceil(PAGE).max(1);
        let page = self.address.page.get().min(pages);
        let link = |page| {
            let page = NonZeroUsize::new(page).filter(|page| page.get() <= pages)?;
            Some(self.link(&Address { page, ..self.address.clone() }))
        };
        let (start, end) = ((page - 1) * PAGE, all.len().min(page * PAGE));
        let [first, last, count] = [start + 1, end, all.len()].map(|number| grouped(&number.to_string()));
        let pager = Pager {
            place: format!("{first}–{last} of {count}"),
            previous: link(page - 1),
            next: link(page + 1),
        };
        (&all[start..end], pager)
    }
}
