//! The page as its readers meet it.

use serde_json::{Value, json};

use crate::driver::Browser;
use crate::driver::key::{DOWN, END, ENTER, ESCAPE, HOME, LEFT, RIGHT, TAB, UP};
use crate::{HEADER, MARKUP, Site};

/// The row that a screen reader would name: the one to which the focused list refers.
pub(crate) fn focused(browser: &Browser) -> String {
    let id = browser.evaluate("document.activeElement.getAttribute('aria-activedescendant')");
    let id = id.as_str().expect("a list has the focus");
    let shows = browser.evaluate(&format!(
        "(({{ x, y, height }}) => document.elementFromPoint(x + 5, y + height / 2).closest('[role]')?.id)
            (document.getElementById('{id}').getBoundingClientRect())"
    ));
    assert_eq!(shows, id, "the row is out of sight");
    browser.texts(&format!("#{id}")).concat()
}

fn has_row(browser: &Browser, name: &str) -> bool {
    browser.texts("[role=treeitem] .name").iter().any(|shown| shown == name)
}

#[test]
#[ignore = "needs Chromium"]
fn both_views_have_headcounts_and_keep_the_chosen_person() {
    let site = Site::two_weeks();
    let browser = Browser::open(&site.chart());
    assert!(browser.texts("#summary")[0].starts_with("49 people in 20 groups"));
    insta::assert_snapshot!(browser.texts("[aria-level='1']").join("\n"), @r"
    Engineering | 28 people
    Executive | 1 person
    Go-to-Market | 9 people
    Operations | 5 people
    Product | 6 people
    ");

    browser.click("[role=treeitem]", "Tomás Ferreira");
    browser.click("button", "By manager");
    assert_eq!(browser.texts("[aria-pressed=true]"), ["By manager"]);
    assert_eq!(
        browser.texts("[aria-level='1']"),
        ["林若晴 | Rachel Lin | Chief Executive Officer · Executive | 48 reports"]
    );
    assert_eq!(
        browser.texts("[aria-selected=true]"),
        ["Tomás Ferreira | Chief Technology Officer · Engineering | 27 reports"]
    );
}

#[test]
#[ignore = "needs Chromium"]
fn a_click_chooses_a_row_and_only_its_chevron_closes_it() {
    let site = Site::one_week();
    let browser = Browser::open(&site.chart());
    assert!(!has_row(&browser, "Storage"));
    browser.click("[aria-expanded=false]", "Database");
    assert!(has_row(&browser, "Storage"));
    browser.click("[aria-expanded=true]", "Engineering");
    assert_eq!((browser.texts("h2"), has_row(&browser, "Storage")), (vec!["Engineering".into()], true));
    browser.click(".toggle", "Database");
    assert!(!has_row(&browser, "Storage"));

    browser.click("#expand", "");
    assert!(has_row(&browser, "Elena Marchetti"));
    browser.click("#collapse", "");
    assert_eq!(browser.texts("[role=treeitem]"), browser.texts("[aria-level='1'][aria-expanded=false]"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_double_click_shows_whoever_was_clicked_first() {
    let site = Site::two_weeks();
    let browser = Browser::open(&site.chart());
    let shown = || browser.texts("h2 .name").concat();
    browser.search("elena");
    browser.click_times("[role=option]", "Elena Marchetti", 2);
    assert_eq!(shown(), "Elena Marchetti");
    browser.click_times("#facts .entry", "Simon Chen", 2);
    assert_eq!(shown(), "陈思远");

    // Closing a branch at the end of the list scrolls other rows under the pointer.
    browser.click("#by-group", "");
    browser.click("#expand", "");
    browser.evaluate("document.getElementById('tree').scrollTop = 1e6");
    browser.click_times("[aria-level='1'] .toggle", "Product", 2);
    assert_eq!(shown(), "Product");
}

#[test]
#[ignore = "needs Chromium"]
fn the_keyboard_walks_the_tree() {
    let site = Site::new();
    site.sync(&format!("{HEADER}1,Ada,Eng,\n2,Bo,Eng/Storage,1\n3,Cy,Sales,1\n"));
    let browser = Browser::open(&site.chart());
    // From the search box, past the two buttons.
    browser.press(&["/", TAB, TAB, TAB]);
    assert_eq!(focused(&browser), "Eng | 2 people");

    for (keys, reached) in [
        (&[RIGHT, RIGHT][..], "Bo"),
        (&[LEFT], "Storage | 1 person"),
        (&[LEFT, DOWN], "Ada"),
        (&[UP, RIGHT, DOWN], "Bo"),
        (&[END], "Cy"),
        (&[HOME, ENTER, DOWN], "Sales | 1 person"),
        (&["e", " ", DOWN], "Storage | 1 person"),
    ] {
        browser.press(keys);
        assert_eq!(focused(&browser), reached, "after {keys:?}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_search_shows_where_somebody_sits_and_leads_there() {
    let site = Site::two_weeks();
    let browser = Browser::open(&site.chart());
    for query in ["俊杰", "huang JASON", "jason.huang@", "@jjhuang-kv"] {
        browser.press(&[ESCAPE, "/", query]);
        let hit = "黄俊杰 | Jason Huang | Moved | jason.huang@example.com | \
                   Engineering › Database › Query | reports to Elena Marchetti";
        assert_eq!(browser.texts("[role=option]"), [hit], "for {query}");
    }
    browser.press(&[ENTER]);
    assert_eq!(focused(&browser), "黄俊杰 | Jason Huang | Moved | Engineer");
    browser.click("#details a", "Elena Marchetti");
    assert_eq!(browser.texts("[aria-pressed=true]"), ["By manager"]);
    assert!(focused(&browser).starts_with("Elena Marchetti"));

    browser.press(&["/", "tomas", DOWN, ENTER]);
    assert!(focused(&browser).starts_with("Tomás Ferreira"));
    browser.press(&["/", "storage"]);
    browser.click("[role=option]", "Storage");
    assert_eq!(focused(&browser), "Storage | 6 people");
    browser.press(&["/", "nobody at all"]);
    assert_eq!(browser.texts("[role=status], [role=option]"), ["0 matches"]);
}

#[test]
#[ignore = "needs Chromium"]
fn people_without_a_group_a_manager_or_a_present_manager_are_shown() {
    let site = Site::new();
    site.sync(&format!("{HEADER}1,Ada,Eng,\n2,Bo,Eng,1\n3,Cy,Eng,2\n4,Di,,\n"));
    site.sync(&format!("{HEADER}1,Ada,Eng,\n3,Cy,Eng,2\n4,Di,,\n"));
    let browser = Browser::open(&site.chart());
    assert_eq!(
        browser.texts("[role=treeitem]"),
        ["Eng | 2 people", "Ada", "Cy", "No group | 1 person", "Di"]
    );
    browser.click("button", "By manager");
    assert_eq!(
        browser.texts("[role=treeitem]"),
        ["Ada | Eng | 1 report", "Bo | Left | 1 report", "Cy | Eng", "No manager | 1 person", "Di"]
    );
}

#[test]
#[ignore = "needs Chromium"]
fn a_name_full_of_markup_stays_text_and_nothing_is_requested() {
    let site = Site::full_of_markup();
    let browser = Browser::open(&site.chart());
    let (group, person) = (MARKUP, &*format!("</script>{MARKUP}"));
    assert_eq!(browser.texts("[role=treeitem] .name"), [group, person]);
    browser.press(&["/", "<img"]);
    assert_eq!(browser.texts("[role=option] .name, #details .name"), [group, person, group]);
    assert_eq!(browser.texts("h1"), [format!("{MARKUP} organisation chart")]);
    assert_eq!(browser.evaluate("document.images.length"), 0);

    let requests: Vec<_> = (browser.log("performance").iter())
        .map(|entry| serde_json::from_str::<Value>(entry).expect("an entry is JSON")["message"].take())
        .filter(|event| event["method"] == "Network.requestWillBeSent")
        .map(|event| event["params"]["request"]["url"].clone())
        .filter(|url| url.as_str().is_none_or(|url| !url.starts_with("data:")))
        .collect();
    assert_eq!(requests, [browser.evaluate("location.origin + location.pathname")]);
    // A script error or a request that the policy had to stop would show here.
    assert_eq!(browser.log("browser"), [""; 0]);
}

#[test]
#[ignore = "needs Chromium"]
fn the_policy_stops_a_script_that_is_not_the_pages_own() {
    let site = Site::one_week();
    let browser = Browser::open(&site.chart());
    browser.evaluate(
        "document.body.append(Object.assign(document.createElement('script'), { text: 'document.title = 1' }))",
    );
    assert_ne!(browser.evaluate("document.title"), "1");
    assert!(browser.log("browser").concat().contains("Content Security Policy"));
}

#[test]
#[ignore = "needs Chromium"]
fn it_follows_the_colour_scheme() {
    let site = Site::two_weeks();
    let browser = Browser::open(&site.chart());
    let [light, dark] = ["light", "dark"].map(|scheme| {
        let features = json!({ "features": [{ "name": "prefers-color-scheme", "value": scheme }] });
        browser.devtools("Emulation.setEmulatedMedia", features);
        browser.evaluate("getComputedStyle(document.body).backgroundColor")
    });
    assert_ne!(light, dark);
}

#[test]
#[ignore = "needs Chromium"]
fn ten_thousand_people_in_one_group_and_one_chain_need_few_elements() {
    let site = Site::new();
    let row = |id: u32| format!("{id},Person {id:05},Everybody,{}\n", id - 1);
    site.sync(&format!("{HEADER}{}", String::from_iter((1..=10_000).map(row))));
    let browser = Browser::open(&site.chart());
    browser.press(&[ESCAPE, HOME, RIGHT, END]);
    assert_eq!(focused(&browser), "Person 10000");
    assert!(browser.texts("[role=treeitem]").len() < 200);

    browser.evaluate(
        "new Promise((done) => {
            document.activeElement.addEventListener('scrollend', () => done(true));
            document.activeElement.scrollTop /= 2;
        })",
    );
    assert!(has_row(&browser, "Person 05000"));

    browser.click("button", "By manager");
    browser.press(&[ESCAPE, UP]);
    assert_eq!(focused(&browser), "level 9,999 | Person 09999 | Everybody | 1 report");
    assert!(browser.fact("Managers").ends_with("Person 09993 | Show 9,992 more"));
    browser.press(&["/", "person"]);
    assert_eq!(browser.texts("[role=status]"), ["10,000 matches"]);
    assert!(browser.texts("[role=option]").len() < 200);
}
