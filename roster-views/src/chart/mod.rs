//! The organisation as one web page that needs nothing else.
//!
//! What is shown, in which order and with which headcount is settled here. The scripts only draw it.

mod outline;
mod people;

use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};

use askama::Template;
use chrono::{NaiveDate, NaiveTime, TimeDelta};
use roster_core::costs::Scope;
use roster_core::{Digest, Employee, Health, Person, Reader, Roster, StoreError, Time, Timeline, printable};
use serde_json::{Value, json};

use crate::frame::{Content, Page, Section, Site};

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
    /// Where job titles come from.
    pub timeline: &'a Timeline,
    /// The past moment that the page shows, or `None` for today.
    pub at: Option<Time>,
    /// The people and groups of that moment.
    pub roster: &'a Roster,
    /// The hires and moves to mark, which are those of a [`period`].
    pub recent: &'a Digest,
    /// What [`unseen`] gives.
    pub unseen: &'a [Person],
    /// The days that a reader may ask the server for.
    pub calendar: Option<RangeInclusive<NaiveDate>>,
    /// Whose cost the reader may see, to link to it.
    pub costs: Option<&'a Scope>,
}

#[derive(Template)]
#[template(path = "chart.html")]
struct Body<'a> {
    title: &'a str,
    data: String,
}

impl Chart<'_> {
    /// The page. One that is written to a file has no `site`.
    pub fn page(&self, site: Option<&Site>) -> Page {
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
            "costs": self.costs.map(|scope| self.in_scope(scope)),
            "people": people::describe(by_manager.iter().filter_map(outline::Line::employee), self),
            "byGroup": by_group,
            "byManager": by_manager,
        });
        // Without a `<`, nothing can end the element that holds the data or open a comment in it.
        let body = &Body { title: &title, data: chart.to_string().replace('<', r"\u003c") };
        let title = &format!("{title} · {}", day.format("%-d %b %Y"));
        Content { title, section: Some(Section::Chart), style: STYLE, script: Some(SCRIPT), body }
            .framed(site)
    }

    fn in_scope(&self, scope: &Scope) -> Value {
        let Scope::Only { people, .. } = scope else { return json!("all") };
        let groups = self.roster.groups().iter().map(|group| group.id);
        let groups = BTreeSet::from_iter(groups.filter(|&group| scope.has_team(group, self.timeline)));
        let is_seen =
            |row: &&Employee| people.contains(&row.id) || row.group_id.is_some_and(|id| groups.contains(&id));
        json!({
            "people": Vec::from_iter(self.roster.active_employees().filter(is_seen).map(|row| row.id.to_string())),
            "groups": Vec::from_iter(groups.iter().map(ToString::to_string)),
        })
    }
}

/// The day of `end`, up to and with that instant, and the `days` before it.
pub fn period(end: Time, days: u16) -> Range<Time> {
    let start = (end - TimeDelta::days(days.into())).date_naive().and_time(NaiveTime::MIN).and_utc();
    start..end + TimeDelta::microseconds(1)
}

/// What the driving source last said of each of its people.
pub async fn said(store: &dyn Reader, health: &Health) -> Result<Vec<Person>, StoreError> {
    let Some(source) = &health.driving_source else { return Ok(Vec::new()) };
    store.people(Some(source)).await
}

/// The people whom the driving source no longer employs. For the grace period they are still in the chart.
pub fn unseen(said: Vec<Person>) -> Vec<Person> {
    said.into_iter().filter(|person| !person.status.is_employed()).collect()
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
