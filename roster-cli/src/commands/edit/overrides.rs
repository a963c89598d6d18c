//! `override`.

use anyhow::Result;
use roster_core::ledger::{Override as Stored, Span};
use roster_core::{Edit, Employee, EmployeeId, GroupId, Time, Timeline, When};
use serde::Serialize;

use super::DryRun;
use crate::commands::{Global, pick};
use crate::output::{self, Page, minute, or_dash};

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Override {
    /// Give somebody a value that outranks the sources' and outlasts their syncs
    Set(Set),
    /// End an override, so that the sources' value counts again
    Clear(Field),
    /// List the overrides that are in force
    List,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Field {
    /// An e-mail, a GitHub login, an id or a name
    who: String,

    /// email, github, manager, group, or an attribute such as title
    field: String,

    #[command(flatten)]
    plan: DryRun,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Set {
    #[command(flatten)]
    of: Field,

    /// The value, which for a manager or a group is anything that finds one. "" blanks the field
    value: String,

    /// Why, for whoever finds the override later
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,

    /// When the value began to hold, which restates the past. A bare date is the start of that day [default: now]
    #[arg(long, value_name = "WHEN")]
    from: Option<When>,
}

impl Override {
    pub(crate) async fn run(self, global: &Global) -> Result<()> {
        match self {
            Self::Set(Set { of: Field { who, field, plan }, value, reason, from }) => {
                plan.run(
                    &[Edit::SetOverride { who, field, value, reason, from: from.map(When::start) }],
                    global,
                )
                .await
            }
            Self::Clear(Field { who, field, plan }) => {
                plan.run(&[Edit::ClearOverride { who, field }], global).await
            }
            Self::List => list(global).await,
        }
    }
}

#[derive(Serialize)]
struct Entry<'a> {
    employee: Option<Employee>,
    field: &'a str,
    /// A manager's name, a group's path, or the value itself.
    value: Option<String>,
    reason: Option<&'a str>,
    began_at: Time,
}

impl<'a> Entry<'a> {
    fn new(span: &'a Span<Stored>, timeline: &Timeline) -> Self {
        let Stored { employee_id, field, value, reason, .. } = &span.value;
        let row = value.as_ref().and_then(|id| id.parse().ok());
        let value = match field.as_str() {
            "manager" => {
                row.and_then(|id| timeline.employee(EmployeeId(id), None)).map(|manager| manager.name)
            }
            "group" => row.map(|id| timeline.readable_path(GroupId(id), None)),
            _ => value.clone(),
        };
        Self {
            employee: timeline.employee(*employee_id, None),
            field,
            value,
            reason: reason.as_deref(),
            began_at: span.began_at,
        }
    }

    fn cells(&self) -> [String; 5] {
        let name = or_dash(&self.employee.as_ref().map(pick::name));
        [name, self.field.to_owned(), or_dash(&self.value), minute(self.began_at), or_dash(&self.reason)]
    }
}

async fn list(global: &Global) -> Result<()> {
    let timeline = global.timeline().await?;
    let entries: Vec<_> = timeline.overrides().into_iter().map(|span| Entry::new(span, &timeline)).collect();
    if global.json {
        return output::print_json(&entries);
    }
    let mut page = Page::default();
    if entries.is_empty() {
        page.line("There are no overrides. Add one with `roster override set WHO FIELD VALUE`.");
    } else {
        page.columns(["Person", "Field", "Value", "Since (UTC)", "Reason"], entries.iter().map(Entry::cells));
    }
    page.print()
}
