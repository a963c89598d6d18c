//! The organisation as one web page that needs nothing else.
//!
//! What is shown, in which order and with which headcount is settled here. The scripts only draw it.

mod outline;
mod people;

use base64::prelude::{BASE64_STANDARD, Engine};
use roster_core::{Digest, Roster};
use serde_json::json;
use sha2::{Digest as _, Sha256};

const STYLE: &str = concat!(include_str!("list.css"), include_str!("page.css"));
const SCRIPT: &str = concat!(
    include_str!("outline.js"),
    include_str!("search.js"),
    include_str!("list.js"),
    include_str!("draw.js"),
    include_str!("page.js"),
);

/// The page for `roster`, with the hires and moves of `recent` marked.
pub fn page(roster: &Roster, recent: &Digest) -> String {
    let by_manager = outline::by_manager(roster);
    let chart = json!({
        "since": recent.period.start,
        "drawn": recent.period.end,
        "people": people::describe(by_manager.iter().filter_map(outline::Line::employee), recent),
        "byGroup": outline::by_group(roster),
        "byManager": by_manager,
    });
    // The template is filled in one pass, so a name that looks like a placeholder stays as it is.
    format!(
        include_str!("page.html"),
        style = STYLE,
        style_hash = policy_hash(STYLE),
        script = SCRIPT,
        script_hash = policy_hash(SCRIPT),
        // Without a `<`, nothing can end the element that holds the data or open a comment in it.
        chart = chart.to_string().replace('<', r"\u003c"),
    )
}

/// How a Content-Security-Policy names the one inline script or style that it allows.
fn policy_hash(source: &str) -> String {
    // Git may check the sources out with CRLF, which a browser reads as LF before it hashes them.
    format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(source.replace("\r\n", "\n"))))
}
