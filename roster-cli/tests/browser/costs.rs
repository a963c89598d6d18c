//! The cost pages, as a manager and finance use them.

use serde_json::json;

use crate::Site;
use crate::driver::Browser;
use crate::driver::key::{ENTER, TAB};
use crate::service::{Service, oidc, wait_until};

const BILL: &str = r#"BilledCost,BillingCurrency,ChargePeriodStart,ServiceName,ResourceId,Tags
1000,USD,2026-01-31,Compute,arn:aws:ec2:eu-west-1:111122223333:instance/i-0a1b2c3d4e5f67890,"{""owner"":""mnovotny-io""}"
1200.5,USD,2026-02-28,Compute,arn:aws:ec2:eu-west-1:111122223333:instance/i-0a1b2c3d4e5f67890,"{""owner"":""mnovotny-io""}"
30,USD,2026-02-28,Compute,i-small,"{""owner"":""yutong-wal""}"
4,USD,2026-02-28,<img src=x>,bucket,"{""owner"":""yutong-wal""}"
500,USD,2026-02-28,Compute,i-query,"{""owner"":""emarchetti-sql""}"
77,USD,2026-02-28,Compute,i-demo,"{""owner"":""amehra-se""}"
88,USD,2026-02-28,Compute,i-stray,"{""owner"":""ci-bot""}"
"#;
const DIRECTOR: &str = "simon.chen@example.com";
const FINANCE: &str = "samuel.adeyemi@example.com";

/// Whatever is less than 44 pixels high for a finger, and the page if it sticks out at the side.
const FAULTS: &str = "[...document.querySelectorAll('a:not(svg a), button, summary')]
    .filter((each) => each.checkVisibility() && each.getBoundingClientRect().height < 43.5)
    .concat([document.documentElement].filter((each) => each.scrollWidth > screen.width))
    .map((each) => each.outerHTML.slice(0, 120))";

fn billed() -> (Site, Service) {
    let site = Site::new();
    let budgets = "team,period,amount,currency\nDatabase,2026-Q1,3000,USD\n";
    for (name, text) in [
        ("people.csv", include_str!("../../../fixtures/company.csv")),
        ("bill.csv", BILL),
        ("budgets.csv", budgets),
    ] {
        std::fs::write(site.path(name), text).expect("the directory is writable");
    }
    site.succeed(&["sync", "people.csv", "--as-of", "2026-01-01"]);
    site.succeed(&["bill", "add", "bill.csv"]);
    site.succeed(&["budget", "import", "budgets.csv"]);
    let finance = vec![("ROSTER_SERVE_FINANCE", "group:Operations/Finance".to_owned())];
    let service = Service::start(&site, &[], |url| [oidc(url), finance].concat());
    (site, service)
}

/// The page's title and its total.
fn in_view(browser: &Browser) -> Vec<String> {
    browser.texts("h1 bdi, .total strong")
}

#[test]
#[ignore = "needs Chromium and scripts/with-oidc"]
fn a_manager_signs_in_and_follows_the_figures_down_to_a_resource() {
    let (_site, service) = billed();
    let browser = service.sign_in(DIRECTOR, "/costs");
    assert_eq!(browser.texts("#site a"), ["Chart", "Costs"]);
    insta::assert_snapshot!(browser.texts("h1, .tile").join("\n"), @r"
    Database
    Cost | $1,734.50 | Up $734.50 (73%) on January 2026
    Budget, Jan – Mar 2026 | Heading over | Forecast $6,575.18 of $3,000.00
    Largest change | +$831.27 | Usage, above all Compute
    ");

    for (figure, page) in [("$1,234.50", "Storage"), ("$1,230.50", "Compute"), ("$1,200.50", "Marek Novotný")]
    {
        let table = if page == "Marek Novotný" { "[href*='person=']" } else { "" };
        browser.follow(&format!(".breakdown .figure{table}"), figure);
        assert_eq!(in_view(&browser), [page, figure]);
    }
    browser.follow(".breakdown .figure[href*='resource=']", "$1,200.50");
    assert!(in_view(&browser)[0].ends_with("i-0a1b2c3d4e5f67890"));
    browser.follow(".block", "January 2026: $1,000.00");
    assert_eq!(in_view(&browser)[1], "$1,000.00");

    browser.follow("a", "Org chart");
    assert_eq!(browser.texts("h2 .name"), ["Marek Novotný"]);
    browser.follow("#facts a", "See the cost");
    assert_eq!(in_view(&browser), ["Marek Novotný", "$1,200.50"]);
    // A style that the policy had to stop would show here, as would a request for the markup's picture.
    assert_eq!(browser.log("browser"), [""; 0]);

    browser.visit(&format!("{}/costs?team=Asia", service.url));
    assert_eq!(browser.texts("h1"), ["Forbidden"]);
    browser.follow("a", "Go to your costs");
    assert_eq!(in_view(&browser), ["Database", "$1,734.50"]);
}

#[test]
#[ignore = "needs Chromium and scripts/with-oidc"]
fn the_keyboard_reaches_a_figure_and_follows_it() {
    let (_site, service) = billed();
    let browser = service.sign_in(DIRECTOR, "/costs");
    let is_there = || browser.evaluate("document.activeElement.ariaLabel") == "Query, $500.00";
    assert!((0..30).any(|_| {
        browser.press(&[TAB]);
        is_there()
    }));
    browser.press(&[ENTER]);
    wait_until(|| in_view(&browser) == ["Query", "$500.00"]);
}

#[test]
#[ignore = "needs Chromium and scripts/with-oidc"]
fn finance_sees_the_bills_and_the_unowned_and_every_page_fits_a_phone() {
    let (_site, service) = billed();
    let browser = service.sign_in(FINANCE, "/costs");
    assert_eq!(in_view(&browser), ["Whole company", "$1,899.50"]);
    browser.follow("#site a", "Unowned");
    assert_eq!(browser.texts("tr > *"), ["ci-bot", "$88.00"]);
    browser.follow("#site a", "Bills");
    browser.follow(".ties a", "$88.00");
    assert_eq!(in_view(&browser), ["No owner", "$88.00"]);

    browser.be_a_phone(320, 568);
    for page in
        ["", "?team=Database", "/list?by=resource", "/change", "/budgets", "/leavers", "/bills", "/unowned"]
    {
        browser.visit(&format!("{}/costs{page}", service.url));
        assert_eq!(browser.evaluate(FAULTS), json!([]), "/costs{page}");
    }
}
