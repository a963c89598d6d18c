//! The address, and what stays in view.

use crate::HEADER;
use crate::Site;
use crate::chromium::focused;
use crate::driver::Browser;
use crate::driver::key::{DOWN, ENTER, UP};

/// The tree, the chosen row and the card.
fn in_view(browser: &Browser) -> Vec<String> {
    browser.texts("[aria-pressed=true], [aria-selected=true] .name, h2 .name")
}

#[test]
#[ignore = "needs Chromium"]
fn a_link_leads_to_the_same_person_or_group_in_a_later_chart() {
    let site = Site::one_week();
    let browser = Browser::open(&site.chart());
    browser.click("[role=treeitem]", "Database");
    let group = browser.url();
    browser.press(&["/", "jason", ENTER]);
    browser.click("#by-manager", "");
    let person = browser.url();
    assert!(person.ends_with("#person=12&by=manager"), "{person}");

    site.sync(include_str!("../../../fixtures/company-next-week.csv"));
    site.chart();
    browser.visit(&person);
    assert_eq!(in_view(&browser), ["By manager", "黄俊杰", "黄俊杰"]);
    assert!(browser.evaluate("document.title").as_str().unwrap().starts_with("黄俊杰 Jason Huang · Org"));
    browser.visit(&group);
    assert_eq!(in_view(&browser), ["By group", "Database", "Database"]);

    browser.visit(&person.replace("=12", "=999"));
    assert_eq!(browser.texts("[role=status]"), ["The person in this link is not in this chart"]);
    browser.visit(&person.replace("person=12", "marked=constructor&group=%"));
    assert_eq!(browser.texts("[role=status]"), ["The group in this link is not in this chart"]);
}

#[test]
#[ignore = "needs Chromium"]
fn back_undoes_each_step_and_takes_a_whole_search_as_one() {
    let site = Site::two_weeks();
    let browser = Browser::open(&site.chart());
    browser.click("[role=treeitem]", "Database");
    browser.press(&["/", "elena", ENTER]);
    browser.click("#facts a", "Simon Chen");
    assert_eq!(in_view(&browser), ["By manager", "陈思远", "陈思远"]);

    browser.back();
    assert_eq!(in_view(&browser), ["By group", "Elena Marchetti", "Elena Marchetti"]);
    browser.back();
    assert_eq!(browser.texts("[role=status]"), ["1 match"]);
    assert_eq!(browser.evaluate("document.getElementById('search').value"), "elena");
    browser.back();
    assert_eq!(in_view(&browser), ["By group", "Database", "Database"]);
    browser.back();
    assert_eq!(in_view(&browser), ["By group"]);
}

#[test]
#[ignore = "needs Chromium"]
fn switching_the_tree_keeps_whoever_was_found_or_chosen() {
    let site = Site::two_weeks();
    let browser = Browser::open(&site.chart());
    browser.search("yusuf");
    for tree in ["By manager", "By group"] {
        browser.click("button", tree);
        assert_eq!(in_view(&browser), [tree, "Yusuf Karaca", "Yusuf Karaca"]);
    }
    browser.click("#facts a", "Query");
    browser.click("button", "By manager");
    assert_eq!(in_view(&browser), ["By manager", "Query"]);
    browser.click("button", "By group");
    assert_eq!(in_view(&browser), ["By group", "Query", "Query"]);
}

#[test]
#[ignore = "needs Chromium"]
fn back_returns_to_the_person_in_a_link_after_a_chevron_or_the_arrows() {
    let site = Site::one_week();
    let browser = Browser::open(&site.chart());
    let link = format!("{}#person=12", browser.url());
    let wanderings: [&dyn Fn(); 2] = [&|| browser.click(".toggle", "Product"), &|| {
        browser.evaluate("document.getElementById('tree').focus()");
        browser.press(&[DOWN, UP, UP, UP]);
    }];
    for wander in wanderings {
        browser.visit(&link);
        wander();
        assert_ne!(in_view(&browser)[1], "黄俊杰");
        browser.back();
        assert_eq!(in_view(&browser), ["By group", "黄俊杰", "黄俊杰"]);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn back_finds_a_list_of_matches_as_it_was_left() {
    let site = Site::new();
    let rows = (1..=200).map(|id| format!("{id},Person {id:03},Eng,\n"));
    site.sync(&format!("{HEADER}{}", String::from_iter(rows)));
    let browser = Browser::open(&site.chart());
    let place = || browser.evaluate("document.getElementById('hits').scrollTop");
    browser.search("person");
    browser.press(&[DOWN; 41]);
    let left_at = place();
    assert_ne!(left_at, 0);

    browser.click("[role=option]", "Person 038");
    browser.back();
    assert!(focused(&browser).starts_with("Person 038"));
    assert_eq!((place(), browser.texts("h2")), (left_at, vec!["Person 038".to_owned()]));
}
