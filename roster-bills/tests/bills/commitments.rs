//! Whoever uses a commitment pays for it, and the total stays that of the invoice.

use std::collections::BTreeSet;

use crate::{assert_refused, everything, open, part, read, read_with, shown};

type Row<'a> = (&'a str, &'a str, &'a [(&'a str, &'a str)]);

/// A report of rows that each have a type, a billed amount and further cells.
fn report(rows: &[Row<'_>]) -> String {
    let more: BTreeSet<_> = rows.iter().flat_map(|row| row.2).map(|cell| cell.0).collect();
    let mut text = String::from_iter(more.iter().map(|name| format!("{name},")));
    text += "lineItem/LineItemType,lineItem/UnblendedCost\n";
    for (kind, billed, cells) in rows {
        let cell = |name| cells.iter().find(|cell| cell.0 == name).map_or("", |cell| cell.1);
        text.extend(more.iter().map(|&name| format!("{},", cell(name))));
        text += &format!("{kind},{billed}\n");
    }
    text
}

/// Each charge as `amount+prepaid`.
fn costs(bill: &str) -> Result<String, String> {
    let costs = shown(open(bill, &everything()), |charge| format!("{}+{}", charge.amount, charge.prepaid));
    costs.map(|costs| costs.join(" "))
}

const NET: &str = "lineItem/NetUnblendedCost";
const PLAN: &str = "savingsPlan/SavingsPlanEffectiveCost";
const FEE: [(&str, &str); 2] =
    [("savingsPlan/TotalCommitmentToDate", "70"), ("savingsPlan/UsedCommitment", "60")];

#[test]
fn each_of_aws_s_line_types_has_its_effective_cost() {
    let unused = [
        ("reservation/UnusedAmortizedUpfrontFeeForBillingPeriod", "4"),
        ("reservation/UnusedRecurringFee", "6"),
    ];
    let rows: [Row<'_>; 10] = [
        ("SavingsPlanCoveredUsage", "100", &[(PLAN, "60")]),
        ("SavingsPlanNegation", "-100", &[]),
        ("SavingsPlanRecurringFee", "70", &FEE),
        ("SavingsPlanUpfrontFee", "500", &[]),
        ("Refund", "-500", &[("lineItem/ProductCode", "ComputeSavingsPlans")]),
        ("DiscountedUsage", "0", &[("reservation/EffectiveCost", "40")]),
        ("RIFee", "30", &unused),
        ("Fee", "240", &[("reservation/ReservationARN", "arn:r-1")]),
        ("Fee", "9", &[]),
        ("Refund", "-5", &[]),
    ];
    assert_eq!(costs(&report(&rows)).unwrap(), "60+40 0+-100 10+60 0+500 0+-500 40+-40 10+20 0+240 9+0 -5+0");
}

#[test]
fn a_discount_reaches_the_commitments_and_counts_once() {
    let rows: [Row<'_>; 3] = [
        ("EdpDiscount", "-17", &[]),
        (
            "SavingsPlanCoveredUsage",
            "100",
            &[(NET, "90"), (PLAN, "60"), ("savingsPlan/NetSavingsPlanEffectiveCost", "54")],
        ),
        ("SavingsPlanRecurringFee", "70", &[(NET, "63"), FEE[0], FEE[1]]),
    ];
    assert_eq!(costs(&report(&rows)).unwrap(), "54+36 9+54");
}

#[test]
fn a_discount_counts_where_the_net_column_is_all_blank() {
    let rows: [Row<'_>; 2] = [("EdpDiscount", "-10", &[]), ("Usage", "100", &[(NET, "")])];
    assert_eq!(costs(&report(&rows)).unwrap(), "100+0 -10+0");
}

#[test]
fn only_a_commitment_s_rows_of_focus_have_their_effective_cost() {
    let bill = "BilledCost,EffectiveCost,CommitmentDiscountId\n1200,0,plan\n0,90,plan\n0.4,0,NULL\n";
    assert_eq!(costs(bill).unwrap(), "0+1200 90+-90 0.4+0");
    assert_eq!(
        part(read_with(bill, |settings| settings.amount = Some("BilledCost".into())), 0),
        "1200 0 0.4"
    );
}

#[test]
fn a_commitment_without_its_columns_is_an_error() {
    assert_refused(read(report(&[("SavingsPlanCoveredUsage", "100", &[])])), PLAN);
    assert_refused(read(report(&[("SavingsPlanRecurringFee", "70", &FEE[..1])])), FEE[1].0);
    assert_refused(read("BilledCost,CommitmentDiscountId\n0,plan\n"), "`--amount`");
}

#[test]
fn a_column_that_leaves_out_billed_rows_is_no_total() {
    for other in ["", "0.0"] {
        let bill =
            report(&[("SavingsPlanCoveredUsage", "100", &[(PLAN, "60")]), ("Usage", "5", &[(PLAN, other)])]);
        assert_refused(read_with(bill, |settings| settings.amount = Some(PLAN.into())), "line 3: \"5\"");
    }
}
