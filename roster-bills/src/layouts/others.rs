//! FOCUS, Azure, Google Cloud, Alibaba Cloud and plain tables.

use roster_core::costs::Kind;

use super::shape::{ANY, Cost, Layout, Term, Test};

pub(super) const FOCUS: Layout = Layout {
    marks: &[&["BilledCost"]],
    billed: &["BilledCost"],
    // On other rows it cannot be trusted: the official sample rounds it to whole dollars.
    effective: &[(
        &[Test("CommitmentDiscountId", &[])],
        Cost { plus: &[Term("EffectiveCost", &[])], less: None },
    )],
    start: &["ChargePeriodStart"],
    end: &["ChargePeriodEnd"],
    month: &["BillingPeriodStart"],
    provider: &["ProviderName", "ServiceProviderName"],
    payer: &["BillingAccountId"],
    account: &["SubAccountId"],
    account_name: &["SubAccountName"],
    service: &["ServiceName"],
    region: &["RegionId"],
    resource: &["ResourceId"],
    kinds: &[
        (Test("CommitmentDiscountStatus", &["Unused"]), Kind::Unused),
        (Test("ChargeCategory", &["Purchase"]), Kind::Purchase),
        (Test("ChargeCategory", &["Tax"]), Kind::Tax),
        (Test("ChargeCategory", &["Credit"]), Kind::Credit),
        (Test("ChargeCategory", &["Adjustment"]), Kind::Adjustment),
    ],
    tags: &["Tags", "x_Labels", "x_Tags"],
    account_tags: &["x_ProjectLabels"],
    ..ANY
};

pub(super) const AZURE: Layout = Layout {
    cloud: "azure",
    marks: &[&["CostInBillingCurrency", "PreTaxCost", "BillingCurrencyCode", "MeterId", "MeterCategory"]],
    billed: &["CostInBillingCurrency", "PreTaxCost"],
    start: &["Date", "UsageDateTime"],
    month: &["BillingPeriodStartDate"],
    is_month_first: true,
    payer: &["BillingAccountId", "BillingProfileId"],
    account: &["SubscriptionId", "SubscriptionGuid"],
    account_name: &["SubscriptionName"],
    service: &["MeterCategory"],
    region: &["ResourceLocation"],
    resource: &["ResourceId", "InstanceId"],
    kinds: &[
        (Test("ChargeType", &["UnusedReservation", "UnusedSavingsPlan"]), Kind::Unused),
        (Test("ChargeType", &["Purchase"]), Kind::Purchase),
        (Test("ChargeType", &["Tax"]), Kind::Tax),
        (Test("ChargeType", &["Refund"]), Kind::Credit),
        (Test("ChargeType", &["RoundingAdjustment"]), Kind::Adjustment),
    ],
    ..ANY
};

pub(super) const GOOGLE: Layout = Layout {
    cloud: "gcp",
    marks: &[
        &["usage_start_time", "billing_account_id", "service.description"],
        &["credits", "credits.amount", "invoice.month", "project.id", "labels"],
    ],
    credits: &["credits", "credits.amount"],
    start: &["usage_start_time"],
    end: &["usage_end_time"],
    // Where `invoice` was left nested in a cell, reading it gives an error in place of a wrong month.
    month: &["invoice.month", "invoice"],
    payer: &["billing_account_id"],
    account: &["project.id"],
    account_name: &["project.name"],
    service: &["service.description"],
    region: &["location.region"],
    resource: &["resource.global_name", "resource.name"],
    kinds: &[
        (Test("cost_type", &["tax"]), Kind::Tax),
        (Test("cost_type", &["adjustment", "rounding_error"]), Kind::Adjustment),
    ],
    tags: &["labels", "tags"],
    account_tags: &["project.labels"],
    ..ANY
};

pub(super) const ALIBABA: Layout = Layout {
    cloud: "alibaba",
    marks: &[&["PretaxAmount", "应付金额"]],
    billed: &["PretaxAmount", "应付金额"],
    start: &["UsageStartTime", "BillingDate", "账单日期"],
    end: &["UsageEndTime"],
    month: &["BillingCycle", "账期"],
    account: &["OwnerID"],
    service: &["ProductCode"],
    region: &["Region"],
    resource: &["InstanceID"],
    kinds: &[
        (Test("Item", &["SubscriptionOrder"]), Kind::Purchase),
        (Test("Item", &["Refund"]), Kind::Credit),
        (Test("Item", &["Adjustment"]), Kind::Adjustment),
    ],
    ..ANY
};

/// Each further column is a tag, as are those that fill a field.
pub(super) const PLAIN: Layout = Layout {
    month: &["InvoiceMonth"],
    provider: &["Provider"],
    account: &["Account"],
    service: &["Service"],
    region: &["Region"],
    resource: &["Resource"],
    ..ANY
};
