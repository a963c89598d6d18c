//! What each cloud calls its columns, and what its rows mean. It is data: [`crate::rows`] does the reading.
//!
//! Only letters and digits of a header are compared, so `lineItem/UnblendedCost` also stands for
//! `line_item_unblended_cost`, and `invoice.month` for `invoice_month`. Where several are listed, the best is first.

mod aws;
mod others;
mod shape;

use self::aws::AWS;
use self::others::{ALIBABA, AZURE, FOCUS, GOOGLE, PLAIN};
pub(crate) use self::shape::{ANY, Layout, Names, Term, Test};
use crate::header::Header;

const CLOUDS: [&Layout; 5] = [&FOCUS, &AWS, &AZURE, &ALIBABA, &GOOGLE];

/// What FOCUS bills call a provider, in lower case and from its start, and what roster calls it.
pub(crate) const PROVIDERS: [(&str, &str); 4] =
    [("amazon web", "aws"), ("microsoft", "azure"), ("google", "gcp"), ("alibaba", "alibaba")];

/// Columns of amounts that are not in the billing currency, and the columns that name theirs.
pub(crate) const OTHER_CURRENCIES: [(&str, &str); 2] =
    [("CostInPricingCurrency", "PricingCurrency"), ("PricingCurrencyEffectiveCost", "PricingCurrency")];

/// The first cloud whose marks the header has, or else that of a plain table.
pub(crate) fn of(header: &Header<'_>) -> &'static Layout {
    let fits = |layout: &&Layout| layout.marks.iter().all(|names| header.has_any(names));
    CLOUDS.into_iter().find(fits).unwrap_or(&PLAIN)
}

/// Whether a nested column is a cell of tags, and not a group of columns.
pub(crate) fn holds_tags(name: &str) -> bool {
    let mut names = CLOUDS.into_iter().flat_map(|layout| [layout.tags, layout.account_tags]).flatten();
    names.any(|known| known.eq_ignore_ascii_case(name))
}
