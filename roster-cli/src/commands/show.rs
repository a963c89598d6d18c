//! `show`.

use anyhow::Result;
use roster_views::Profile;

use super::Global;
use super::pick::{self, Who};
use crate::output::{self, Page, minute, or_dash};

pub(super) async fn run(who: &Who, global: &Global) -> Result<()> {
    let roster = global.roster().await?;
    let employee = who.employee(&roster, global)?;
    let profile = Profile::new(&roster, employee);
    if global.json {
        return output::print_json(&profile);
    }

    let direct = roster.direct_reports(employee.id).count();
    let facts = [
        ("E-mail", or_dash(&employee.email)),
        ("GitHub", or_dash(&employee.github_id)),
        ("Group", or_dash(&profile.group)),
        ("Reports", format!("{direct} direct, {} in all", roster.reports(employee.id).count())),
        ("Employee no.", or_dash(&employee.employee_no)),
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
    page.section("Managers, from the direct one up", &profile.managers, usize::MAX, |manager| {
        [pick::name(manager), or_dash(&manager.email), pick::group_path(&roster, manager)]
    });
    page.print()
}
