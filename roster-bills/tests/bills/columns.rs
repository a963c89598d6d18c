use roster_bills::{Bill, LabelledTable, Settings};

use crate::{assert_refused, part, read, read_with};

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
        assert_eq!(read(bill).unwrap(), ["2.5|USD|2026-03-04 23:59:59|ada"], "{bill}");
    }
}

#[test]
fn the_manual_lists_every_known_header() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/costs.md")).unwrap();
    let lists = include_str!("../../src/headers.rs").lines().filter(|line| !line.starts_with("//"));
    let headers: Vec<_> = lists.flat_map(|line| line.split('"').skip(1).step_by(2)).collect();
    assert!(headers.len() > 20);
    for header in headers {
        assert!(page.contains(&format!("`{header}")), "{header}");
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
    let bill = "March\n\nWho;who;Sum;Day;Team tag\nada;bo;1;2026-03-04;db\n";
    let charges = read_with(bill, |settings| {
        settings.owners = vec!["who".into(), "team tag".into()];
        (settings.amount, settings.date) = (Some("sum".into()), Some("DAY".into()));
        settings.currency = Some("CHF".into());
    });
    assert_eq!(charges.unwrap(), ["1|CHF|2026-03-04 23:59:59|bo+db"]);
}

#[test]
fn a_missing_column_names_its_flag() {
    assert_refused(read("who,sum\nada,1\n"), "(see --amount); the columns seen are \"who\", \"sum\"");
    assert_refused(read("who,cost\nada,1\n"), "(see --owner)");
    assert_refused(read("owner,cost,cost\nada,1,2\n"), "several columns are called \"Cost\"");
    assert_refused(
        read_with("owner,cost\n", |settings| settings.date = Some("day".into())),
        "\"day\" (see --date)",
    );
}

#[test]
fn a_column_that_would_change_the_sums_is_read_or_warned_of() {
    let warnings = |header: &str| {
        let text = std::io::Cursor::new(format!("owner,cost,{header}\n"));
        Bill::from_reader(text, &Settings::default()).unwrap().warnings().join("\n")
    };
    for (header, flag) in
        [("Invoice Date", "--date"), ("Paid currency", "--currency"), ("credits", "--amount")]
    {
        assert!(warnings(header).contains(flag), "{header}");
    }
    assert_eq!(warnings("usage_start_time,Invoice Date,币种,Paid currency"), "");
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
