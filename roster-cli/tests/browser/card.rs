//! What the card and the marks tell.

use chrono::{TimeDelta, Utc};
use serde_json::json;

use crate::Site;
use crate::driver::Browser;
use crate::driver::key::ENTER;

#[test]
#[ignore = "needs Chromium"]
fn a_card_names_reports_managers_and_groups_in_both_languages_and_opens_its_long_lists() {
    let site = Site::new();
    let chain = (1..=9).map(|n| format!("{n},经理{n},Boss {n},A/B/C/D/E/F/G/H,{}\n", n - 1));
    let reports = (10..=19).map(|n| format!("{n},员工{n},Staff {n},A,9\n"));
    site.sync(&format!("id,name,en_name,department,manager\n{}", String::from_iter(chain.chain(reports))));
    let browser = Browser::open(&site.chart());
    browser.search("boss 9");
    assert!(browser.texts("[role=option]")[0].ends_with("reports to 经理8 Boss 8"));
    browser.press(&[ENTER]);

    assert_eq!(browser.fact("Group"), "… | C | D | E | F | G | H");
    assert!(browser.fact("Managers").ends_with("经理3 Boss 3 | Show 2 more"));
    assert!(browser.fact("Reports: 10").starts_with("员工10 Staff 10 | 员工11 Staff 11"));
    for more in ["…", "Show 2 more", "Show 4 more"] {
        browser.click("#facts button", more);
    }
    assert_eq!(browser.fact("Group"), "A | B | C | D | E | F | G | H");
    assert!(browser.fact("Managers").ends_with("经理2 Boss 2 | 经理1 Boss 1"));
    browser.click("#facts a", "Staff 19");
    assert_eq!(browser.texts("h2"), ["员工19 | Staff 19"]);
}

#[test]
#[ignore = "needs Chromium"]
fn hires_moves_and_departures_are_marked_with_their_own_dates() {
    let site = Site::new();
    let days_ago = |days| Utc::now().date_naive() - TimeDelta::days(days);
    let header = "id,name,department,status,hire_date,termination_date\n";
    let both_times = format!("{header}1,Ada,Eng,active,2019-03-01,\n2,Bo,Eng,active,{},\n", days_ago(9));
    site.sync(&format!("{both_times}3,Cy,Sales/EU/QA,active,,\n4,Di,Eng,active,,\n5,Ed,Eng,active,,\n"));
    let changes =
        format!("3,Cy,Eng/QA,active,,\n4,Di,Eng,terminated,,2026-01-09\n6,Fay,Eng,active,{},\n", days_ago(3));
    site.sync_with_grace(&format!("{both_times}{changes}7,Gus,Eng,active,2020-05-04,\n"), "2d");

    let browser = Browser::open(&site.chart());
    // West of Greenwich, midnight UTC is still the day before.
    browser.devtools("Emulation.setTimezoneOverride", json!({ "timezoneId": "America/Los_Angeles" }));
    browser.visit(&browser.url());
    assert_eq!(browser.texts("#legend button"), ["3 new", "1 moved", "1 leaving", "1 unconfirmed"]);
    let listed = |mark| {
        browser.click("#legend button", mark);
        browser.texts("[role=option] :is(.name, .when)").join(" | ").replace("Sept", "Sep")
    };
    let [today, fay, bo] = [0, 3, 9].map(|days| days_ago(days).format("%-d %b %Y"));
    assert_eq!(
        listed("new"),
        format!("Gus | Listed {today}, joined 4 May 2020 | Fay | Joined {fay} | Bo | Joined {bo}")
    );
    assert_eq!(listed("moved"), format!("Cy | {today}, from Sales › EU › QA"));
    assert_eq!(listed("leaving"), "Di | Last day 9 Jan 2026");
    assert_eq!(listed("unconfirmed"), "Ed");
    browser.search("ada");
    assert_eq!((browser.texts("h2"), browser.fact("Joined")), (vec!["Ada".into()], "1 Mar 2019".into()));
}
