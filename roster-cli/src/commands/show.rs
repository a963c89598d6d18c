//! `show`.

use anyhow::Result;
use roster_core::{Origin, Roster};
use roster_views::Profile;

use super::Global;
use super::pick::{self, Who};
use super::scene::At;
use crate::output::{self, Page, minute, or_dash};

#[derive(Debug, clap::Args)]
pub(super) struct Show {
    #[command(flatten)]
    who: Who,

    #[command(flatten)]
    at: At,
}

impl Show {
    pub(super) async fn run(&self, global: &Global) -> Result<()> {
        let scene = self.at.scene(global).await?;
        let profile = Profile::new(&scene.timeline, self.who.employee(&scene, global)?, scene.at);
        if global.json { output::print_json(&profile) } else { page(&profile, scene.roster()).print() }
    }
}

fn page(profile: &Profile<'_>, roster: &Roster) -> Page {
    let employee = &profile.employee;
    let direct = roster.direct_reports(employee.id).count();
    let noted = |name, value: String| value + &profile.origins.get(name).map(note).unwrap_or_default();
    let facts = [
        ("E-mail", noted("email", or_dash(&employee.email))),
        ("GitHub", noted("github", or_dash(&employee.github_id))),
        ("Group", noted("group", or_dash(&profile.group))),
        ("Reports", format!("{direct} direct, {} in all", roster.reports(employee.id).count())),
        ("Employee no.", noted("employee_no", or_dash(&employee.employee_no))),
        ("Joined", or_dash(&employee.join_time.map(|time| time.date_naive()))),
        (
            "Last seen",
            employee.last_seen_at.map_or("never; the row was added by hand".into(), |at| minute(at) + " UTC"),
        ),
        ("Ids", format!("{} in the roster, {} in the source", employee.id, employee.lark_id)),
    ];
    let mut page = Page::default();
    page.line(pick::name(employee));
    page.table("  ", facts.map(|(label, value)| [label.to_owned(), value]));
    let attributes = Vec::from_iter(&profile.attributes);
    page.section("Attributes", &attributes, usize::MAX, |&(&name, &value)| {
        [name.to_owned(), noted(name, value.to_owned())]
    });
    page.section("Managers, from the direct one up", &profile.managers, usize::MAX, |manager| {
        let group = pick::group_path(roster, manager);
        let is_direct = Some(manager.id) == employee.manager_id;
        [
            pick::name(manager),
            or_dash(&manager.email),
            if is_direct { noted("manager", group) } else { group },
        ]
    });
    page
}

/// Most values are the driving source's, so only the others say where they came from.
fn note(origin: &Origin<'_>) -> String {
    match origin {
        Origin::Override { reason: Some(reason) } => format!("  (override: {reason})"),
        Origin::Override { reason: None } => "  (override)".to_owned(),
        Origin::Fill { source } => format!("  (filled from {source})"),
        Origin::Sql => "  (entered in SQL, or kept from a former source)".to_owned(),
        _ => String::new(),
    }
}
