use roster_bills::{LabelledTable, Settings};

use crate::{assert_refused, everything, open, part, read, read_with, shown};

#[test]
fn the_clouds_need_no_settings() {
    let bills = [
        "EffectiveCost,BilledCost,BillingCurrency,ChargePeriodStart,Tags\n9,2.5,USD,2026-03-04T23:59:59Z,owner:ada",
        "lineItem/UsageStartDate,lineItem/UnblendedCost,lineItem/CurrencyCode,resourceTags/user:Owner\n2026-03-04,2.5,USD,ada",
        "line_item_usage_start_date,line_item_unblended_cost,line_item_currency_code,resource_tags_user_owner\n2026-03-04,2.5,USD,ada",
        "line_item_usage_start_date,line_item_unblended_cost,line_item_currency_code,resource_tags\n2026-03-04,2.5,USD,user_owner=ada",
        "\u{feff}date,costInBillingCurrency,billingCurrency,tags\n03/04/2026,2.5,USD,owner:ada",
        "Datum (UsageDateTime),Kosten (PreTaxCost),Währung (Currency),Tags (Tags)\n2026-03-04,2.5,USD,owner:ada",
    ];
    for bill in bills {
        assert_eq!(read(bill).unwrap(), ["2.5|USD|2026-03-04|ada"], "{bill}");
    }
}

#[test]
fn the_cost_after_discounts_counts_where_aws_gives_one() {
    let bill = "lineItem/UnblendedCost,lineItem/NetUnblendedCost\n10,9\n20,\n";
    assert_eq!(part(read(bill), 0), "9 20");
    assert_eq!(
        part(read_with(bill, |settings| settings.amount = Some("lineItem/UnblendedCost".into())), 0),
        "10 20"
    );
}

#[test]
fn any_other_table_names_its_columns() {
    let bill = "March\n\nWho;Sum;Day;Team tag\nbo;1;2026-03-04;db\n";
    let charges = read_with(bill, |settings| {
        settings.owners = vec!["who".into(), "team tag".into()];
        (settings.amount, settings.date) = (Some("sum".into()), Some("DAY".into()));
        settings.currency = Some("CHF".into());
    });
    assert_eq!(charges.unwrap(), ["1|CHF|2026-03-04|bo+db"]);
}

#[test]
fn a_missing_column_names_its_flag() {
    assert_refused(read("who,sum\nada,1\n"), "(see --amount); the columns seen are \"who\", \"sum\"");
    assert_refused(
        read_with("who,cost\nada,1\n", |settings| settings.owners = vec!["by".into()]),
        "(see --owner)",
    );
    assert_refused(read("owner,cost,cost\nada,1,2\n"), "several columns are called \"Cost\"");
    assert_refused(
        read_with("owner,cost\n", |settings| settings.date = Some("day".into())),
        "\"day\" (see --date)",
    );
}

#[test]
fn a_column_that_would_change_the_sums_is_never_passed_over() {
    let bill = |header: &str, cell: &str| format!("owner,cost,{header}\nada,1,{cell}\n");
    for (header, cell, flag) in [
        ("charged_at", "2026-03-04 09:00", "`--date`"),
        ("消费时间", "4/3/2026", "`--date`"),
        ("Zeitraum", "March 2026", "`--date`"),
        ("Billing period", "Q1", "`--date`"),
        ("Einheit", "usd", "`--currency`"),
        ("Paid currency", "dollars", "`--currency`"),
        ("credits", "3", "`--amount`"),
    ] {
        assert_refused(read(bill(header, cell)), flag);
    }
    for (header, cell) in [("paygCostInBillingCurrency", "1.2"), ("Price per month", "3"), ("SKU", "202603")]
    {
        assert_eq!(read(bill(header, cell)).unwrap(), ["1|||ada"], "{header}");
    }
    assert_eq!(read("owner,cost\nron,1\n").unwrap(), ["1|||ron"]);
    let undated = read_with(bill("created", "2026-03-04"), |settings| settings.date = Some("none".into()));
    assert_eq!(undated.unwrap(), ["1|||ada"]);
}

#[test]
fn the_header_of_the_amounts_may_name_their_currency() {
    assert_eq!(read("owner,Cost (CNY)\nada,1\n").unwrap(), ["1|CNY||ada"]);
    let azure = "costInBillingCurrency,billingCurrency,costInUsd,costInPricingCurrency,pricingCurrency\n100,EUR,108,90,GBP";
    for (column, expected) in [("costInUsd", "108|USD||"), ("costInPricingCurrency", "90|GBP||")] {
        assert_eq!(read_with(azure, |settings| settings.amount = Some(column.into())).unwrap(), [expected]);
    }
}

#[test]
fn a_plain_table_has_no_name_and_its_further_columns_are_tags() {
    let bill = open("Day,Cost,Currency,Team,Service\n2026-03-04,1,USD,Sales,Chat\n", &everything());
    let tags = shown(bill, |charge| {
        format!("{:?} {} {:?}", charge.bill, charge.item.fields().service, Vec::from_iter(charge.item.tags()))
    });
    assert_eq!(tags.unwrap(), [r#""" Chat [("service", "Chat"), ("team", "Sales")]"#]);
}

#[test]
fn a_bill_without_tags_is_summed_with_a_warning() {
    let bill = "BilledCost,BillingCurrency\n3,USD\n";
    assert_eq!(read(bill).unwrap(), ["3|USD||"]);
    assert!(open(bill, &Settings::default()).unwrap().warnings()[0].contains("has no tags"));
}

#[test]
fn a_labelled_table_keeps_its_cells() {
    let mut settings = Settings::default();
    (settings.owners, settings.date) = (vec!["tag:owner".into(), "by".into()], Some("day".into()));
    let text = "day,Tags,by\n3/4/2026,owner=ada, bo \n13/4/2026\nsoon,,\n";
    let mut table = LabelledTable::from_reader(text.as_bytes(), &settings).unwrap();
    let row = table.next_row().unwrap().unwrap();
    assert_eq!((row.cells[2].as_str(), row.labels.join("+")), (" bo ", "ada+bo".to_owned()));
    assert_eq!(row.at.unwrap().to_string(), "2026-04-03 23:59:59 UTC");
    assert_eq!(table.next_row().unwrap().unwrap().cells, ["13/4/2026", "", ""]);
    assert_eq!(table.next_row().unwrap_err().to_string(), "line 4: \"soon\" in \"day\" is not a date");
}
