//! The page on a touch screen, upright and on its side.

use crate::Site;
use crate::chromium::focused;
use crate::driver::Browser;

const SCREENS: [(u32, u32); 4] = [(320, 568), (390, 844), (568, 320), (844, 390)];

/// What can be pressed but is less than 44 pixels wide or high, and whatever sticks out at the side.
const FAULTS: &str =
    "[...document.querySelectorAll('a, button, input, .toggle, [role=treeitem], [role=option]')]
    .filter((each) => each.checkVisibility())
    .filter((each) => (({ width, height }) => Math.min(width, height) < 43.5)(each.getBoundingClientRect()))
    .concat([document.documentElement, ...document.querySelectorAll('#controls, #details, #facts')]
        .filter((each) => each.scrollWidth > each.clientWidth))
    .map((each) => each.outerHTML.slice(0, 80))";

#[test]
#[ignore = "needs Chromium"]
fn the_tree_has_room_the_whole_card_can_be_read_and_a_finger_fits_everything() {
    let site = Site::two_weeks();
    let browser = Browser::open(&site.chart());
    let start = browser.url();
    for (width, height) in SCREENS {
        let fits = || assert_eq!(browser.evaluate(FAULTS), serde_json::json!([]), "at {width}x{height}");
        browser.be_a_phone(width, height);
        browser.visit(&start);
        browser.click("[role=treeitem]", "Cloud");
        let room = browser.evaluate("document.getElementById('tree').clientHeight").as_u64().unwrap();
        assert!(room >= 200, "{room} pixels of tree at {width}x{height}");
        assert!(focused(&browser).starts_with("Cloud"));
        fits();

        browser.search("simon chen");
        fits();
        browser.click("[role=option]", "Simon Chen");
        fits();
        // The last thing on the card is reached, and leads on.
        browser.click("#facts dd:last-child a:last-child", "");
        assert_eq!(browser.texts("[aria-pressed=true]"), ["By manager"]);
        browser.back();
        assert_eq!(browser.texts("h2"), ["陈思远 | Simon Chen"]);
        assert_eq!(browser.evaluate("document.documentElement.scrollHeight"), height);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn upright_the_card_opens_over_the_tree_and_closes_again() {
    let site = Site::two_weeks();
    let browser = Browser::open(&site.chart());
    browser.be_a_phone(320, 568);
    browser.visit(&format!("{}#person=12", browser.url()));
    assert_eq!(browser.fact("E-mail"), "jason.huang@example.com");
    browser.click("#card-toggle", "");
    assert_eq!(browser.texts("h2 .name, #facts dt"), ["黄俊杰"]);
    browser.click("[role=treeitem]", "Cindy Wu");
    assert_eq!(browser.fact("E-mail"), "cindy.wu@example.com");
}

#[test]
#[ignore = "needs Chromium"]
fn an_address_of_several_lines_stays_clear_of_the_labels() {
    let site = Site::new();
    site.sync(&format!("id,name,email,github\n1,Ada,{}@example.com,ada\n", "long.".repeat(12) + "name"));
    let browser = Browser::open(&site.chart());
    browser.be_a_phone(320, 568);
    browser.visit(&format!("{}#person=1", browser.url()));
    let gaps = "(([above, address, below]) => [address.top - above.bottom, below.top - address.bottom])(
        [...document.querySelectorAll('#facts dt, #facts a')].map((each) => {
            const text = document.createRange();
            text.selectNodeContents(each);
            return text.getBoundingClientRect();
        }))";
    let gaps = browser.evaluate(gaps);
    assert!(gaps.as_array().unwrap().iter().all(|gap| gap.as_f64() >= Some(0.0)), "{gaps}");
}
