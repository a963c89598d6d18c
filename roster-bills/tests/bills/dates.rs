use roster_bills::DateFormat;

use crate::{assert_refused, everything, open, part, quoted, read, read_with, shown};

fn table(header: &str, dates: &[&str]) -> String {
    let separator = if header.contains(';') { ';' } else { ',' };
    let rows: String =
        dates.iter().map(|date| format!("{}{separator}1{separator}ada\n", quoted(date))).collect();
    format!("{header}\n{rows}")
}

const PLAIN: &str = "Date,Cost,Owner";

#[test]
fn the_day_is_in_utc_however_it_is_written() {
    let times = [
        "2026-03-14T09:30:00Z",
        "2026-03-14T09:30Z",
        "2026-03-14T09:30:00.000Z",
        "2026-03-14 09:30:00",
        "2026-03-14 09:30:00 UTC",
        "2026-03-15T07:30:00+08:00",
        "2026-03-14 09:30:00+00",
        "3/14/2026 9:30 AM",
    ];
    for time in times {
        assert_eq!(part(read(table(PLAIN, &[time])), 2), "2026-03-14", "{time}");
    }
    for day in ["2026-03-14", "2026/3/14", "14.03.2026", "14 Mar 2026", "20260314", "2026年3月14日"] {
        assert_eq!(part(read(table(PLAIN, &[day])), 2), "2026-03-14", "{day}");
    }
}

#[test]
fn what_is_no_date_is_refused_with_its_line() {
    let faults = [
        ("2026-13-45", "is not a date"),
        ("2026-02-30T00:00:00Z", "is not a date"),
        ("NULL", "is no date"),
        ("2026-03-14 25:00:00", "has a time or a zone that cannot be read"),
        ("2026-03-14 09:30:00 CST", "has a time or a zone that cannot be read"),
        ("46095", "give `--date-format excel`"),
    ];
    for (date, expected) in faults {
        let charges = read(table(PLAIN, &["2026-03-01", date]));
        assert_refused(charges.clone(), "line 3: ");
        assert_refused(charges, expected);
    }
}

#[test]
fn day_and_month_are_never_guessed() {
    assert_refused(read(table(PLAIN, &["3/4/2026"])), "give `--date-format dmy`, `mdy`");
    assert!(part(read(table(PLAIN, &["3/4/2026", "13/4/2026"])), 2).starts_with("2026-04-03"));
    assert_refused(read(table(PLAIN, &["13/4/2026", "4/14/2026"])), "line 3: \"4/14/2026\"");
    let told = read_with(table(PLAIN, &["3/4/2026"]), |settings| {
        settings.date_format = Some(DateFormat::MonthFirst)
    });
    assert!(part(told, 2).starts_with("2026-03-04"));
}

#[test]
fn azure_has_the_month_first_until_a_spreadsheet_has_saved_it() {
    let azure = "Date,CostInBillingCurrency,Owner";
    assert!(part(read(table(azure, &["3/4/2026"])), 2).starts_with("2026-03-04"));
    assert!(part(read(table(azure, &["3/4/2026", "13/4/2026"])), 2).starts_with("2026-04-03"));
    assert_refused(read(table(&azure.replace(',', ";"), &["3/4/2026"])), "--date-format");
}

#[test]
fn azure_s_order_holds_only_for_slashes() {
    assert_refused(read(table("Date,CostInBillingCurrency,Owner", &["01.03.2026"])), "--date-format");
}

/// Each row of FOCUS as `month first..last`.
fn periods(rows: &[&str]) -> Result<Vec<String>, String> {
    let bill =
        format!("BillingPeriodStart,ChargePeriodStart,ChargePeriodEnd,BilledCost\n{},1\n", rows.join(",1\n"));
    shown(open(bill, &everything()), |charge| {
        let (first, last) = charge.days.unwrap();
        format!("{} {first}..{last}", charge.month.unwrap())
    })
}

#[test]
fn a_row_is_on_its_invoice_s_month_and_has_the_days_of_its_use() {
    for (row, expected) in [
        ("2026-04-01,2026-03-10T05:00Z,2026-03-10T06:00Z", "2026-04 2026-03-10..2026-03-10"),
        (",2026-03-10,2026-03-11", "2026-03 2026-03-10..2026-03-10"),
        ("2026-03-01T00:00+08:00,2026-03-09T16:00Z,2026-03-10T16:00Z", "2026-03 2026-03-09..2026-03-09"),
        ("202603,2026-03-01T00:00Z,2026-04-01T00:00Z", "2026-03 2026-03-01..2026-03-31"),
        ("2026-02,,", "2026-02 2026-02-01..2026-02-28"),
        (",March 2026,", "2026-03 2026-03-01..2026-03-31"),
    ] {
        assert_eq!(periods(&[row]).unwrap(), [expected]);
    }
    assert_refused(periods(&["soon,2026-03-10,"]), "\"soon\" in \"BillingPeriodStart\"");
}
