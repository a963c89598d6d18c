//! What the clouds call their columns, best first. `docs/costs.md` lists the same.
//!
//! Only letters and digits are compared, so each AWS header also stands for its form in CUR 2.0 and Athena,
//! such as `line_item_unblended_cost`.

/// The amount that was billed.
pub(crate) const AMOUNT: &[&str] =
    &["BilledCost", "lineItem/UnblendedCost", "CostInBillingCurrency", "PreTaxCost", "Cost"];

/// An amount that outranks the one beside it, in the rows where it is filled: AWS's cost after discounts.
pub(crate) const DISCOUNTED_AMOUNT: &[&str] = &["lineItem/NetUnblendedCost"];

pub(crate) const DATE: &[&str] = &[
    "ChargePeriodStart",
    "lineItem/UsageStartDate",
    "Date",
    "UsageDateTime",
    "UsageDate",
    "UsageStartDate",
    "usage_start_time",
    "BillingDate",
    "账单日期",
];

pub(crate) const CURRENCY: &[&str] =
    &["BillingCurrency", "lineItem/CurrencyCode", "BillingCurrencyCode", "Currency", "CurrencyCode", "币种"];

/// Parts of a header that is not listed, but seems to be of dates.
pub(crate) const ABOUT_DATES: &[&str] = &["date", "month", "period", "日期", "账期"];

/// The same for currencies.
pub(crate) const ABOUT_CURRENCIES: &[&str] = &["currency", "币"];

/// What Google Cloud leaves out of the amount beside it.
pub(crate) const CREDITS: &[&str] = &["credits"];

/// Columns that hold all of a row's tags.
pub(crate) const TAGS: &[&str] = &["resource_tags", "Tags", "labels", "Tag", "实例标签"];

/// What starts the header of a column that holds one tag.
pub(crate) const TAG_PREFIXES: &[&str] = &["resourceTags/", "resource_tags_"];

/// Columns that show a bill to be Azure's own, whose dates have the month first.
pub(crate) const MONTH_FIRST: &[&str] =
    &["CostInBillingCurrency", "PreTaxCost", "BillingCurrencyCode", "MeterId", "MeterCategory"];

/// Columns that only AWS's reports have. These have no column for a tag that nothing carried that month.
pub(crate) const OMITS_UNUSED_TAGS: &[&str] = &["lineItem/UnblendedCost"];
