//! AWS's Cost and Usage Reports, 1 and 2.0.

use roster_core::costs::Kind;

use super::shape::{ANY, Cost, Layout, Names, Term, Test};

pub(super) const AWS: Layout = Layout {
    cloud: "aws",
    marks: &[&["lineItem/UnblendedCost", "lineItem/NetUnblendedCost", "lineItem/UsageStartDate"]],
    billed: &["lineItem/UnblendedCost"],
    net: &["lineItem/NetUnblendedCost"],
    discounts: Some(DISCOUNTS),
    effective: EFFECTIVE,
    currency: &["lineItem/CurrencyCode"],
    start: &["lineItem/UsageStartDate"],
    end: &["lineItem/UsageEndDate"],
    month: &["bill/BillingPeriodStartDate"],
    payer: &["bill/PayerAccountId"],
    account: &["lineItem/UsageAccountId"],
    account_name: &["lineItem/UsageAccountName"],
    service: &["lineItem/ProductCode"],
    region: &["product/regionCode", "product/region"],
    resource: &["lineItem/ResourceId"],
    kinds: &[
        (line(&["Fee", "SavingsPlanUpfrontFee"]), Kind::Purchase),
        (line(&["RIFee", "SavingsPlanRecurringFee"]), Kind::Unused),
        (line(&["Tax"]), Kind::Tax),
        (line(&["Credit", "Refund"]), Kind::Credit),
        (DISCOUNTS, Kind::Credit),
    ],
    ..ANY
};

const DISCOUNTS: Test = line(&[
    "EdpDiscount",
    "PrivateRateDiscount",
    "BundledDiscount",
    "SppDiscount",
    "DistributorDiscount",
    "Discount",
]);

/// As in AWS's Cloud Intelligence Dashboards. A commitment's fee keeps only the part that nothing used.
const EFFECTIVE: &[(&[Test], Cost)] = &[
    (
        &[line(&["SavingsPlanCoveredUsage"])],
        sum(&[Term("savingsPlan/SavingsPlanEffectiveCost", &["savingsPlan/NetSavingsPlanEffectiveCost"])]),
    ),
    (
        &[line(&["SavingsPlanRecurringFee"])],
        Cost {
            plus: &[Term("savingsPlan/TotalCommitmentToDate", &[])],
            less: Some(Term("savingsPlan/UsedCommitment", &[])),
        },
    ),
    (
        &[line(&["DiscountedUsage"])],
        sum(&[Term("reservation/EffectiveCost", &["reservation/NetEffectiveCost"])]),
    ),
    (
        &[line(&["RIFee"])],
        sum(&[
            Term(
                "reservation/UnusedAmortizedUpfrontFeeForBillingPeriod",
                &["reservation/NetUnusedAmortizedUpfrontFeeForBillingPeriod"],
            ),
            Term("reservation/UnusedRecurringFee", &["reservation/NetUnusedRecurringFee"]),
        ]),
    ),
    (&[line(&["SavingsPlanNegation", "SavingsPlanUpfrontFee"])], sum(&[])),
    (&[line(&["Fee"]), Test("reservation/ReservationARN", &[])], sum(&[])),
    (&[line(&["Refund"]), Test("lineItem/ProductCode", &["ComputeSavingsPlans"])], sum(&[])),
];

const fn line(types: Names) -> Test {
    Test("lineItem/LineItemType", types)
}

const fn sum(plus: &'static [Term]) -> Cost {
    Cost { plus, less: None }
}
