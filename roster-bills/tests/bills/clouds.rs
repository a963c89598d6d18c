//! The fields of each cloud's charges.

use roster_core::costs::Fields;

use crate::{assert_refused, everything, open, part, quoted, read, shown};

/// All that a bill of one row says.
fn described(cells: &[(&str, &str)]) -> String {
    let (header, row): (Vec<_>, Vec<_>) = cells.iter().map(|&(header, cell)| (header, quoted(cell))).unzip();
    let bill = open(format!("{}\n{}\n", header.join(","), row.join(",")), &everything());
    let lines = shown(bill, |charge| {
        let Fields { provider, account, account_name, service, region, resource, kind } =
            charge.item.fields();
        let (month, amount, owner) =
            (charge.month.unwrap(), charge.amount, String::from_iter(charge.labels()));
        let (bill, currency) = (charge.bill, charge.currency);
        format!(
            "{bill} {month} {provider} {account}/{account_name} {service} {region} {resource} {kind:?} {amount} {currency} {owner}"
        )
    });
    lines.unwrap().concat()
}

#[test]
fn aws() {
    let row = [
        ("bill_payer_account_id", "100"),
        ("bill_billing_period_start_date", "2026-03-01T00:00:00Z"),
        ("line_item_usage_start_date", "2026-02-27T00:00:00Z"),
        ("line_item_usage_account_id", "111"),
        ("line_item_usage_account_name", "data"),
        ("line_item_product_code", "AmazonS3"),
        ("product_region_code", ""),
        ("product_region", "us-east-1"),
        ("line_item_resource_id", "logs"),
        ("line_item_line_item_type", "Refund"),
        ("line_item_unblended_cost", "-2"),
        ("line_item_currency_code", "USD"),
        ("resource_tags", r#"{"user_owner": "ada"}"#),
    ];
    assert_eq!(described(&row), "aws-100 2026-03 aws 111/data AmazonS3 us-east-1 logs Credit -2 USD ada");
}

#[test]
fn azure() {
    let row = [
        ("billingAccountId", "77"),
        ("billingPeriodStartDate", "03/01/2026"),
        ("date", ""),
        ("subscriptionId", "s1"),
        ("subscriptionName", "Sales"),
        ("meterCategory", "Storage"),
        ("resourceLocation", "westus"),
        ("resourceId", "/disks/d1"),
        ("chargeType", "RoundingAdjustment"),
        ("costInBillingCurrency", "0.01"),
        ("paygCostInBillingCurrency", "0.02"),
        ("billingCurrency", "EUR"),
        ("tags", r#""owner": "ada""#),
    ];
    assert_eq!(
        described(&row),
        "azure-77 2026-03 azure s1/Sales Storage westus /disks/d1 Adjustment 0.01 EUR ada"
    );
}

#[test]
fn google() {
    let row = [
        ("billing_account_id", "0A-1B"),
        ("invoice_month", "202603"),
        ("usage_start_time", "2026-04-01 03:00:00 UTC"),
        ("project_id", "p1"),
        ("project_name", "Web"),
        ("service_description", "BigQuery"),
        ("location_region", "us-west1"),
        ("resource_name", "events"),
        ("cost_type", "regular"),
        ("cost", "100"),
        ("credits", r#"[{"name": "Discount, {big}", "amount": -30}, {"amount": "-2e1", "id": null}]"#),
        ("currency", "USD"),
        ("project_labels", r#"[{"key": "owner", "value": "bo"}]"#),
        ("labels", r#"[{"key": "owner", "value": "ada"}]"#),
    ];
    assert_eq!(described(&row), "gcp-0A-1B 2026-03 gcp p1/Web BigQuery us-west1 events Usage 50 USD ada");
}

#[test]
fn google_s_credits_are_all_read_or_refused() {
    let bill = |header: &str, credits: &str| {
        read(format!("usage_start_time,cost,{header}\n2026-03-04,10,{credits}\n"))
    };
    for credits in ["-3", "\"[{'name': x, 'amount': -1}, {'name': y, 'amount': -2}]\""] {
        assert_eq!(part(bill("credits", credits), 0), "7");
    }
    for credits in ["[{name: x}]", "[{amount: -1}", "[-3]"] {
        assert_refused(bill("credits", credits), "is not a list of credits");
    }
    assert_refused(bill("credits.amount,credits.name", "-3,x"), "repeats the cost");
}

#[test]
fn alibaba() {
    let row = [
        ("BillingCycle", "2026-03"),
        ("UsageStartTime", "2026-03-10 12:00:00"),
        ("OwnerID", "55"),
        ("ProductCode", "ecs"),
        ("Region", "cn-hangzhou"),
        ("InstanceID", "i-1"),
        ("Item", "SubscriptionOrder"),
        ("PretaxGrossAmount", "9"),
        ("PretaxAmount", "7"),
        ("Currency", "CNY"),
        ("Tag", "key:owner value:ada"),
    ];
    assert_eq!(described(&row), "alibaba 2026-03 alibaba 55/ ecs cn-hangzhou i-1 Purchase 7 CNY ada");
}

#[test]
fn focus() {
    let row = [
        ("BilledCost", "3"),
        ("ChargePeriodStart", "2026-03-02T00:00Z"),
        ("BillingCurrency", "USD"),
        ("ProviderName", "Microsoft"),
        ("BillingAccountId", "/providers/Microsoft.Billing/billingAccounts/77"),
        ("SubAccountId", "s1"),
        ("SubAccountName", "Sales"),
        ("ServiceName", "Storage"),
        ("RegionId", "westus"),
        ("ResourceId", "d1"),
        ("ChargeCategory", "Tax"),
        ("x_ProjectLabels", r#"[{"Key": "owner", "Value": "ada"}]"#),
    ];
    assert_eq!(described(&row), "azure-77 2026-03 azure s1/Sales Storage westus d1 Tax 3 USD ada");
    assert!(described(&row[..4]).starts_with("azure "));
    assert!(described(&row[..3]).starts_with("focus "));
}
