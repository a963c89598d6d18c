//! `show`.

use anyhow::Result;
use roster_core::Employee;
use serde::Serialize;

use super::Global;
use super::pick::{self, Who};
use crate::output::{self, Page, minute, or_dash};

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    employee: &'a Employee,
    group: Option<String>,
    managers: Vec<&'a Employee>,
}

pub(super) async fn run(who: &Who, global: &Global) -> Result<()> {
    let roster = global.roster().await?;
    let employee = who.employee(&roster, global)?;
    let group = roster.group_of(employee).map(|group| roster.readable_path(group));
    let managers: Vec<_> = roster.managers_of(employee).collect();
    if global.json {
        return output::print_json(&Json { employee, group, managers });
    }

    let direct = roster.direct_reports(employee.id).count();
    let facts = [
        ("E-mail", or_dash(&employee.email)),
        ("GitHub", or_dash(&employee.github_id)),
        ("Group", or_dash(&group)),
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
    page.section("Managers, from the direct one up", &managers, usize::MAX, |manager| {
        [pick::name(manager), or_dash(&manager.email), pick::group_path(&roster, manager)]
    });
    page.print()
}
