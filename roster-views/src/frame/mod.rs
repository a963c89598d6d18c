//! What every page has: its look, its policy and the way to the other pages.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

const LOGO: &str = "M5 1h6v5H9v1h4v3h2v5H9v-5h2V9H5v1h2v5H1v-5h2V7h4V6H5z";

/// A finished page.
#[derive(Debug)]
pub struct Page {
    /// The whole document.
    pub html: String,
    /// Its Content-Security-Policy, which allows its own style and script and nothing else.
    pub policy: String,
}

/// A part of the site.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    /// The organisation chart.
    Chart,
    /// The cost of teams and people.
    Costs,
    /// The bills and the closed months.
    Bills,
    /// The cost with no owner.
    Unowned,
}

impl Section {
    /// From the site's root.
    fn path(self) -> &'static str {
        match self {
            Self::Chart => "",
            Self::Costs => "costs",
            Self::Bills => "costs/bills",
            Self::Unowned => "costs/unowned",
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Chart => "Chart",
            Self::Costs => "Costs",
            Self::Bills => "Bills",
            Self::Unowned => "Unowned",
        }
    }
}

/// The site, as one reader sees it from one page.
#[derive(Clone, Debug)]
pub struct Site {
    /// Such as the company's.
    pub name: Option<String>,
    /// The way up from this page, such as `./` or `../`. Links are relative, so a proxy may serve them anywhere.
    pub root: String,
    /// Those that the reader may open.
    pub sections: &'static [Section],
    /// The name of whoever is signed in.
    pub reader: Option<String>,
}

/// What a page puts into the frame.
pub(crate) struct Content<'a> {
    pub(crate) title: &'a str,
    pub(crate) section: Option<Section>,
    pub(crate) style: &'a str,
    /// The one that the body holds.
    pub(crate) script: Option<&'a str>,
    pub(crate) body: &'a dyn std::fmt::Display,
}

#[derive(Template)]
#[template(path = "frame.html")]
struct Frame<'a> {
    title: &'a str,
    policy: &'a str,
    style: &'a str,
    site: Option<&'a Site>,
    current: Option<Section>,
    body: &'a dyn std::fmt::Display,
}

impl Content<'_> {
    /// A page that is not served has no `site`.
    pub(crate) fn framed(&self, site: Option<&Site>) -> Page {
        let style = &[include_str!("frame.css"), self.style].concat();
        let policy = format!(
            "default-src 'none'; script-src {}; style-src {}; img-src data:; base-uri 'none'; form-action {}",
            self.script.map_or("'none'".to_owned(), allowing),
            allowing(style),
            if site.is_some() { "'self'" } else { "'none'" },
        );
        let Self { title, section: current, body, .. } = *self;
        let html = Frame { title, policy: &policy, style, site, current, body }.to_string();
        // Only a header can say this. A company's wiki may frame the chart.
        let framing = if current == Some(Section::Chart) { "" } else { "; frame-ancestors 'none'" };
        Page { html, policy: policy + framing }
    }
}

/// How a policy names an inline script or style.
fn allowing(source: &str) -> String {
    // Git may check the sources out with CRLF, which a browser reads as LF before it hashes them.
    format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(source.replace("\r\n", "\n"))))
}

/// A page with one thing to say, such as an error, and one way on.
#[derive(Debug, Template)]
#[template(path = "notice.html")]
pub struct Notice<'a> {
    /// What happened, in a few words.
    pub heading: &'a str,
    /// The cause, and what to do about it.
    pub text: &'a str,
    /// Where to go next.
    pub link: &'a str,
    /// What that is called.
    pub link_text: &'a str,
}

impl Notice<'_> {
    /// The page.
    pub fn page(&self, site: Option<&Site>) -> Page {
        Content { title: self.heading, section: None, style: "", script: None, body: self }.framed(site)
    }
}
