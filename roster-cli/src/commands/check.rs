//! `check`.

use std::process::ExitCode;

use anyhow::Result;
use roster_core::costs::Rules;
use serde_json::json;

use super::Global;
use crate::failure;
use crate::output::{self, Page, count};

pub(super) async fn run(global: &Global) -> Result<ExitCode> {
    let database = global.database()?;
    let mut problems = roster_core::check(database.existing().await?).await?;
    let rules = Rules::stored(&*database.books()).await?;
    if rules != Rules::default() {
        problems.extend(rules.problems(&global.timeline().await?));
    }
    let (errors, warnings) = problems.split_at(problems.partition_point(|problem| problem.rule.is_error()));

    if global.json {
        output::print_json(&json!({ "errors": errors, "warnings": warnings }))?;
    } else {
        let mut page = Page::default();
        for (severity, problems, most) in [("Error", errors, 50), ("Warning", warnings, 5)] {
            for problems in problems.chunk_by(|a, b| a.rule == b.rule) {
                let title = format!("{severity}: {}", problems[0].rule);
                page.section(title, problems, most, |problem| [problem.message.clone()]);
            }
        }
        let totals = [count(errors.len(), "error", "errors"), count(warnings.len(), "warning", "warnings")];
        page.heading(format_args!("{}.", totals.join(", ")));
        if !errors.is_empty() {
            page.line("The next sync mends all of these but blank ids and repeated people, which need SQL.");
        }
        page.print()?;
    }
    Ok(failure::verdict(errors.is_empty()))
}
