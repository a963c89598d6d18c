//! What a layout can say.

use roster_core::costs::Kind;

pub(crate) type Names = &'static [&'static str];

/// The columns of one kind of bill.
pub(crate) struct Layout {
    /// The provider, where no column names one. It is empty in FOCUS and in a plain table.
    pub(crate) cloud: &'static str,
    /// A bill has this layout if it has a header from each of these lists. A plain table has no marks.
    pub(crate) marks: &'static [Names],

    pub(crate) billed: Names,
    /// The amount after discounts, which outranks `billed` where it is filled.
    pub(crate) net: Names,
    /// Rows that say again what `net` includes, in a bill that has net amounts.
    pub(crate) discounts: Option<Test>,
    /// What is added to `billed`: an amount, or a list of records that each have one.
    pub(crate) credits: Names,
    /// The effective cost of the rows that pass all of the tests. The first that fits counts.
    pub(crate) effective: &'static [(&'static [Test], Cost)],
    pub(crate) currency: Names,

    pub(crate) start: Names,
    pub(crate) end: Names,
    /// The invoice's month, or a time at its start.
    pub(crate) month: Names,
    /// Whether `3/4/2026` is in March.
    pub(crate) is_month_first: bool,

    /// Of these, the first that is filled in a row counts.
    pub(crate) provider: Names,
    pub(crate) payer: Names,
    pub(crate) account: Names,
    pub(crate) account_name: Names,
    pub(crate) service: Names,
    pub(crate) region: Names,
    pub(crate) resource: Names,
    /// A row that passes none is usage.
    pub(crate) kinds: &'static [(Test, Kind)],

    /// Columns that hold all of a resource's tags.
    pub(crate) tags: Names,
    /// Those of its account or project, which the resource's outrank.
    pub(crate) account_tags: Names,
}

/// Whether a column has one of some values, in any case. With no values listed, any will do.
#[derive(Clone, Copy)]
pub(crate) struct Test(pub(crate) &'static str, pub(crate) Names);

/// The sum of some columns, less another. With no columns it is nothing.
pub(crate) struct Cost {
    pub(crate) plus: &'static [Term],
    pub(crate) less: Option<Term>,
}

/// A column of amounts, and its twin after discounts, if it has one.
#[derive(Clone, Copy)]
pub(crate) struct Term(pub(crate) &'static str, pub(crate) Names);

/// What any table may have. People put the clouds' columns together as they like, so these are tried last in all.
pub(crate) const ANY: Layout = Layout {
    cloud: "",
    marks: &[],
    billed: &["Cost"],
    net: &[],
    discounts: None,
    credits: &[],
    effective: &[],
    currency: &["BillingCurrency", "BillingCurrencyCode", "Currency", "CurrencyCode", "币种"],
    start: &[
        "ChargePeriodStart",
        "Date",
        "UsageDateTime",
        "UsageDate",
        "UsageStartDate",
        "usage_start_time",
        "BillingDate",
        "账单日期",
        "Day",
        "Month",
    ],
    end: &[],
    month: &[],
    is_month_first: false,
    provider: &[],
    payer: &[],
    account: &[],
    account_name: &[],
    service: &[],
    region: &[],
    resource: &[],
    kinds: &[],
    tags: &["resource_tags", "Tags", "labels", "Tag", "实例标签"],
    account_tags: &[],
};

impl Layout {
    pub(crate) fn is_plain(&self) -> bool {
        self.marks.is_empty()
    }

    /// The columns that a row may lack, apart from its dates.
    pub(crate) fn optional_columns(&self) -> impl Iterator<Item = &'static str> {
        let Self { net, credits, provider, payer, account, account_name, .. } = *self;
        let Self { service, region, resource, tags, account_tags, .. } = *self;
        let plain = [net, credits, provider, payer, account, account_name, service, region, resource];
        let tests = self
            .effective
            .iter()
            .flat_map(|(tests, _)| *tests)
            .chain(self.kinds.iter().map(|(test, _)| test));
        let lists = plain.into_iter().chain([tags, account_tags]).flatten().copied();
        lists.chain(tests.map(|test| test.0)).chain(self.term_columns())
    }

    /// The columns from which effective costs are worked out.
    pub(crate) fn term_columns(&self) -> impl Iterator<Item = &'static str> {
        let terms = self.effective.iter().flat_map(|(_, cost)| cost.plus.iter().chain(&cost.less));
        terms.flat_map(|&Term(gross, net)| net.iter().copied().chain([gross]))
    }
}
