//! The page as `roster serve` gives it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use crate::browser::Browser;
use crate::{HEADER, Site};

struct KilledOnDrop(Child);

impl Drop for KilledOnDrop {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

fn wait_until(mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !holds() {
        assert!(Instant::now() < deadline, "the page did not come");
        std::thread::sleep(Duration::from_millis(100));
    }
}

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

    let mut serve = site.roster(&["serve", "--listen", "127.0.0.1:0", "--title", "Acme"]);
    let mut server = KilledOnDrop(serve.stderr(Stdio::piped()).spawn().unwrap());
    let mut log = BufReader::new(server.0.stderr.take().unwrap()).lines();
    let address = log.find_map(|line| Some(line.ok()?.split_once("http://")?.1.to_owned())).unwrap();
    wait_until(|| {
        browser.visit(&format!("http://{address}/#person=1"));
        browser.texts("h1") == ["Acme"]
    });
    assert_eq!(browser.evaluate("document.getElementById('date').min"), "2025-01-01");

    browser.evaluate(
        "Object.assign(document.getElementById('date'), { value: '2025-02-01' }).dispatchEvent(new Event('input'))",
    );
    browser.click("button", "Show");
    wait_until(|| browser.texts("#facts .step") == ["Eng"]);
    assert!(browser.url().ends_with("/?at=2025-02-01#person=1"));
    assert!(browser.texts("#summary")[0].ends_with("1 Feb 2025"));
    browser.click("button", "Today");
    wait_until(|| browser.texts("#facts .step") == ["Sales"]);
}
