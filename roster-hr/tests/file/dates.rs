use roster_core::{Fetch, SourceError};

use crate::support::{assert_says, each, fetch, hire_dates, try_fetch};

pub(crate) fn column(field: &str, dates: &[&str], format: Option<&str>) -> Result<Fetch, SourceError> {
    let rows = dates.iter().enumerate().map(|(id, date)| format!("{id},Ada,\"{date}\"\n"));
    let options = format.map(|format| ("--date-format", format));
    try_fetch(format!("id,name,{field}\n{}", rows.collect::<String>()), options.as_slice())
}

fn hired(dates: &[&str], format: Option<&str>) -> Vec<String> {
    hire_dates(&column("hire_date", dates, format).unwrap())
}

#[test]
fn dates_that_say_their_order_are_always_read() {
    let dates = [
        "2021-03-04",
        "2021/3/4",
        "2021.3.4",
        "20210304",
        "2021年3月4日",
        "21年3月4号",
        "２０２１－０３－０４",
        "2021-03-04T00:30:00+08:00",
        "2021-03-04 23:30",
        "4 Mar 2021",
        "04-MAR-21",
        "04Mar2021",
        "March\u{a0}4, 2021",
        "Thursday, 4th of March 2021",
        "2021-Mar-04",
    ];
    for format in [None, Some("dmy"), Some("mdy")] {
        assert_eq!(hired(&dates, format), ["2021-03-04"; 15]);
    }
    assert_eq!(hired(&["Sept. 4, 2021", "4 September 99"], None), ["2021-09-04", "1999-09-04"]);
}

#[test]
fn one_date_settles_the_order_of_its_column() {
    assert_eq!(hired(&["03/04/2021", "14.03.2021"], None), ["2021-04-03", "2021-03-14"]);
    assert_eq!(hired(&["3/4/21", "3/14/21"], None), ["2021-03-04", "2021-03-14"]);
    assert_eq!(hired(&["05/05/2021", "99/99/2021"], None), ["2021-05-05", "-"]);
}

#[test]
fn a_column_that_cannot_settle_itself_follows_the_others() {
    let found = fetch("id,name,hire_date,termination_date\n1,Ada,14/03/2021,01/02/2024\n");
    assert_eq!(each(&found, |person| person.termination_date), ["2024-02-01"]);
    assert!(found.notes.contains(&"Dates in termination_date were read as day, month, year.".to_owned()));
}

#[test]
fn an_order_is_never_guessed() {
    let error = |dates| column("hire_date", dates, None).unwrap_err();
    assert_says(error(&["2021-03-14", "03/04/2021"]), &["line 3", "03/04/2021", "--date-format"]);
    assert_says(error(&["04/03/21"]), &["line 2", "--date-format"]);
    assert_says(
        error(&["01/02/2021", "14/03/2021", "03/15/2021"]),
        &["line 4", "03/15/2021", "the date on line 3", "--date-format"],
    );
}

#[test]
fn a_two_digit_year_comes_first_only_when_asked() {
    assert_eq!(hired(&["14/03/21", "25/12/20"], None), ["2021-03-14", "2020-12-25"]);
    let found = column("hire_date", &["14/03/21", "25/12/19", "31/02/20"], None).unwrap();
    assert_eq!(hire_dates(&found), ["2021-03-14", "2019-12-25", "-"]);
    assert_says(&found.findings[0].message, &["31/02/20", "--date-format ymd"]);
    assert_eq!(hired(&["14/03/21"], Some("ymd")), ["2014-03-21"]);
}

#[test]
fn a_given_order_is_followed() {
    for (format, expected) in
        [("DD/MM/YYYY", "2005-04-03"), ("%m/%d/%y %H:%M", "2005-03-04"), ("year-first", "2003-04-05")]
    {
        assert_eq!(hired(&["03/04/05"], Some(format)), [expected]);
    }
    let misfit = column("hire_date", &["03/14/2021"], Some("dmy")).unwrap();
    assert_eq!(hire_dates(&misfit), ["-"]);
    assert_says(&misfit.findings[0].message, &["03/14/2021", "--date-format"]);
}

#[test]
fn what_is_no_date_is_reported_but_a_zero_date_is_not() {
    let wrong =
        ["soon", "2021-02-30", "2021", "Mar-21", "1021-01-01", "2021-02-30 9:00", "2021-03-04 2021-03-05"];
    let found = column("hire_date", &wrong, None).unwrap();
    assert_eq!((hire_dates(&found), found.findings.len()), (vec!["-".to_owned(); 7], 7));
    assert_eq!(found.findings[0].message, "Ada (0) is read with no hire_date: \"soon\" is not a date.");

    let zero = column("hire_date", &["0000-00-00", "0000-00-00 00:00:00"], None).unwrap();
    assert_eq!((hire_dates(&zero), zero.findings), (vec!["-".to_owned(); 2], vec![]));
}

#[test]
fn day_numbers_in_text_are_read_only_when_asked() {
    let found = column("hire_date", &["44269"], None).unwrap();
    assert_eq!(hire_dates(&found), ["-"]);
    assert_says(&found.findings[0].message, &["--date-format excel"]);
    assert_eq!(hired(&["44269", "44269.75", "2021"], Some("excel")), ["2021-03-14", "2021-03-14", "-"]);
}

#[test]
fn versions_are_instants_in_utc() {
    let times = [
        "2026-07-01T13:30:00Z",
        "2026-07-01T21:30:00.000+08:00",
        "2026-07-01 08:30:00 -0500",
        "2026-07-01 21:30+08",
        "2026-07-01 21:30 GMT+8",
        "2026-07-01 13:30:00 UTC",
        "2026-07-01 13:30",
        "Jul 1, 2026 at 1:30\u{202f}PM",
        "2026/7/1 下午1:30:00",
    ];
    let found = column("updated_at", &times, None).unwrap();
    assert_eq!(each(&found, |person| person.version), ["2026-07-01 13:30:00 UTC"; 9]);
    assert_says(&found.notes[1], &["offset", "UTC"]);

    let night = column("updated_at", &["2026-07-01 12:05 AM"], None).unwrap();
    assert_eq!(each(&night, |person| person.version), ["2026-07-01 00:05:00 UTC"]);
}

#[test]
fn a_zone_or_clock_that_cannot_be_read_does_not_cost_the_day() {
    let dates = ["6/14/2021 12:00:00 AM EST", "2021-06-14 25:00", "14-JUN-21 12.00.00 AM"];
    assert_eq!(hired(&dates, None), ["2021-06-14"; 3]);

    let found = column("updated_at", &["2024-06-01 09:00 PST", "2024-06-01 25:00"], None).unwrap();
    assert_eq!(each(&found, |person| person.version), ["2024-06-01 09:00:00 UTC", "2024-06-01 00:00:00 UTC"]);
    assert_says(&found.notes[1], &["09:00 PST", "without their zone or clock"]);
}

#[test]
fn last_days_that_are_day_numbers_leave_no_leaver_employed() {
    assert_says(
        column("termination_date", &["44269"], None).unwrap_err(),
        &["line 2", "--date-format excel"],
    );
}

#[test]
fn a_row_that_does_not_hold_yet_yields_to_one_that_does() {
    let found = fetch("id,name,effective date\n1,Ada,2020-01-01\n1,Ada,2999-01-01\n2,Bo,2999-01-01\n");
    assert_eq!(each(&found, |person| person.effective_date), ["2020-01-01", "2999-01-01"]);
}
