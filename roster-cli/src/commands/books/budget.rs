//! `budget import` and `budget list`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result};
use roster_bills::{Encoding, TableSettings};
use roster_core::costs::{BudgetState, Scope, find_team};
use roster_views::costs::{money, signed};
use serde_json::json;

use super::opening::{ask, change};
use crate::commands::Global;
use crate::commands::resolve::reading::Input;
use crate::failure;
use crate::output::{self, Page, count};

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Budget {
    /// Set budgets from a table with the columns team, period, amount and currency. A blank amount ends one
    Import {
        /// The table in CSV or XLSX, or - for standard input
        file: PathBuf,

        /// The sheet to read, if several have the columns
        #[arg(long)]
        sheet: Option<String>,

        /// The encoding of a table that is not UTF-8, such as gbk
        #[arg(long)]
        encoding: Option<Encoding>,

        /// Check the table, and write nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// List each budget with what is spent, the forecast, and what a reorganisation brought
    List {
        /// Keep the budgets of this group and those under it
        #[arg(long, value_name = "GROUP")]
        team: Option<String>,

        /// Exit with 3 if a forecast is above its budget
        #[arg(long)]
        check: bool,
    },
}

impl Budget {
    pub(crate) async fn run(self, global: &Global) -> Result<ExitCode> {
        match self {
            Self::Import { file, sheet, encoding, dry_run } => {
                let mut settings = TableSettings::default();
                (settings.sheet, settings.encoding) = (sheet, encoding);
                import(&file, &settings, dry_run, global).await.map(|()| ExitCode::SUCCESS)
            }
            Self::List { team, check } => {
                let timeline = Arc::new(global.timeline().await?);
                let team = team.as_deref().map(|group| find_team(&timeline, group)).transpose()?;
                let budgets =
                    ask(global, &timeline, async |costs| Ok(costs.budgets(team, &Scope::Everything).await?))
                        .await?;
                if global.json { output::print_json(&budgets) } else { page(&budgets).print() }?;
                Ok(failure::verdict(!(check && budgets.iter().any(|budget| budget.over))))
            }
        }
    }
}

async fn import(file: &Path, settings: &TableSettings, is_dry_run: bool, global: &Global) -> Result<()> {
    let input = Input(file);
    let entries = roster_bills::budgets::read(input.open().with_context(|| input.unreadable())?, settings);
    let entries = entries.with_context(|| input.unreadable())?;
    let imported = change(global, is_dry_run, async |keeper| keeper.set_budgets(&entries).await).await;
    imported.with_context(|| format!("the budgets in {} were not imported", input.name()))?;

    let set = entries.iter().filter(|entry| entry.amount.is_some()).count();
    let ended = entries.len() - set;
    if global.json {
        return output::print_json(&json!({ "set": set, "ended": ended, "dry_run": is_dry_run }));
    }
    let (set, ended) = (
        count(set, "budget", "budgets"),
        if ended > 0 { format!(", and ends {ended}") } else { String::new() },
    );
    output::print_line(format_args!(
        "The table sets {set}{ended}. {}",
        if is_dry_run { "Dry run, nothing written." } else { "Imported." }
    ))
}

fn page(budgets: &[BudgetState]) -> Page {
    let mut page = Page::default();
    let header = ["Team", "Period", "Budget", "Spent", "Forecast", "Reorganised", "", ""].map(str::to_owned);
    let cells = |budget: &BudgetState| {
        let [amount, spent, forecast] = [&budget.amount, &budget.spent, &budget.forecast].map(money);
        let verdict = if budget.over {
            format!("over by {}", money(&(&budget.forecast - &budget.amount)))
        } else {
            String::new()
        };
        let (team, period) = (budget.team.clone(), budget.period.to_string());
        [
            team,
            period,
            amount,
            spent,
            forecast,
            budget.reorganised.as_ref().map(signed).unwrap_or_default(),
            budget.currency.clone(),
            verdict,
        ]
    };
    match budgets {
        [] => page.line("There is no budget. Set some with `roster budget import FILE`."),
        _ => page.figures("", 2..6, [header].into_iter().chain(budgets.iter().map(cells))),
    }
    page
}
