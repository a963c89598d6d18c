//! The page as `roster serve` gives it.

use crate::driver::Browser;
use crate::service::{Service, wait_until};
use crate::{HEADER, Site};

#[test]
#[ignore = "needs Chromium"]
fn another_date_can_be_chosen_and_keeps_the_person_in_view() {
    let site = Site::new();
    for (day, group) in [("2025-01-01", "Eng"), ("2025-03-01", "Sales")] {
        std::fs::write(site.path("people.csv"), format!("{HEADER}1,Ada,{group},\n")).unwrap();
        site.succeed(&["sync", "people.csv", "--as-of", day]);
    }
    let browser = Browser::open(&site.chart());
    assert_eq!(browser.texts("#calendar"), [""; 0]);

    let service = Service::start(&site, &[], |_| Vec::new());
    browser.visit(&format!("{}/#person=1", service.url));
    assert_eq!(browser.texts("h1"), ["Acme"]);
    assert_eq!(browser.evaluate("document.getElementById('date').min"), "2025-01-01");

    browser.evaluate(
        "Object.assign(document.getElementById('date'), { value: '2025-02-01' }).dispatchEvent(new Event('input'))",
    );
    browser.follow("button", "Show");
    assert_eq!(browser.texts("#facts .step"), ["Eng"]);
    assert!(browser.url().ends_with("/?at=2025-02-01#person=1"));
    assert!(browser.texts("#summary")[0].ends_with("1 Feb 2025"));

    browser.back();
    wait_until(|| browser.texts("#facts .step") == ["Sales"]);
    assert_eq!(
        browser.evaluate("document.getElementById('date').value"),
        browser.evaluate("document.getElementById('date').max")
    );
    assert_eq!(browser.texts("#calendar button"), [""; 0]);

    browser.visit(&format!("{}/?at=2025-02-01#person=1", service.url));
    browser.follow("button", "Today");
    assert_eq!(browser.texts("#facts .step"), ["Sales"]);

    browser.visit(&format!("{}/?at=1999-01-01", service.url));
    assert_eq!(browser.texts("h1"), ["Bad Request"]);
    browser.follow("a", "Go to the chart");
    assert_eq!(browser.texts("h1"), ["Acme"]);
}
