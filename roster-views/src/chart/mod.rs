//! The organisation as one web page that needs nothing else.
//!
//! What is shown, in which order and with which headcount is settled here. The scripts only draw it.

mod outline;
mod people;

use std::ops::RangeInclusive;

use base64::prelude::{BASE64_STANDARD, Engine};
use chrono::NaiveDate;
use roster_core::{Digest, Person, Roster, printable};
use serde_json::json;
use sha2::{Digest as _, Sha256};

/// Each file as one text, in the order in which they build on each other.
macro_rules! joined {
    ($folder:literal: $($file:literal),+) => { concat!($(include_str!(concat!($folder, "/", $file))),+) };
}

const STYLE: &str = joined!("styles": "page.css", "controls.css", "list.css", "card.css", "screens.css");
const SCRIPT: &str = joined!("scripts":
    "elements.js", "outline.js", "company.js", "marks.js", "search.js", "address.js",
    "list.js", "rows.js", "card.js", "view.js", "controls.js"
);

/// For how many days a hire or a move is marked, unless somebody says otherwise.
pub const RECENT_DAYS: u16 = 30;

/// What a page is made from.
#[derive(Debug)]
pub struct Chart<'a> {
    /// The page's heading. Without one, it is named after the top group, if there is only one.
    pub title: Option<&'a str>,
    /// The people and groups.
    pub roster: &'a Roster,
    /// The hires and moves to mark. The end of its period is the day that the page shows.
    pub recent: &'a Digest,
    /// What the driving source says of people. It shows who is counted only because of the grace period.
    pub said: &'a [Person],
    /// The days that a reader may ask the server for.
    pub calendar: Option<RangeInclusive<NaiveDate>>,
}

impl Chart<'_> {
    /// The page.
    pub fn html(&self) -> String {
        let (by_group, by_manager) = (outline::by_group(self.roster), outline::by_manager(self.roster));
        let title = match (self.title, outline::only_top(&by_group)) {
            (Some(title), _) => printable(title).into_owned(),
            (None, Some(top)) => format!("{top} organisation chart"),
            (None, None) => "Organisation chart".to_owned(),
        };
        let day = self.recent.period.end.date_naive();
        let chart = json!({
            "since": self.recent.period.start.date_naive(),
            "day": day,
            "calendar": self.calendar.as_ref().map(|days| json!({ "first": days.start(), "last": days.end() })),
            "people": people::describe(by_manager.iter().filter_map(outline::Line::employee), self),
            "byGroup": by_group,
            "byManager": by_manager,
        });
        // The template is filled in one pass, so a name that looks like a placeholder stays as it is.
        format!(
            include_str!("page.html"),
            title = title.replace('&', "&amp;").replace('<', "&lt;"),
            day = day.format("%-d %b %Y"),
            style = STYLE,
            style_hash = policy_hash(STYLE),
            script = SCRIPT,
            script_hash = policy_hash(SCRIPT),
            // Without a `<`, nothing can end the element that holds the data or open a comment in it.
            chart = chart.to_string().replace('<', r"\u003c"),
        )
    }
}

/// How a Content-Security-Policy names the one inline script or style that it allows.
fn policy_hash(source: &str) -> String {
    // Git may check the sources out with CRLF, which a browser reads as LF before it hashes them.
    format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(source.replace("\r\n", "\n"))))
}

/// The `Mark` of `outline.js`.
#[derive(serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum Mark {
    Hired,
    Moved,
    Leaving,
    Unconfirmed,
    Left,
    Closed,
    Loop,
}
