//! `owners`.

mod file;

use std::collections::BTreeMap;
use std::io::Read;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use roster_core::{CodeOwner, Time, Timeline};
use serde::Serialize;

use super::Global;
use super::resolve::fits;
use super::resolve::reading::{Aliases, Input};
use crate::failure::verdict;
use crate::output::{self, Page, count};

/// GitHub ignores a file past 3 MB.
const MOST_BYTES: usize = 16 << 20;

#[derive(Debug, clap::Args)]
pub(super) struct Owners {
    /// A CODEOWNERS file of GitHub or GitLab, or - for standard input
    #[arg(value_name = "CODEOWNERS")]
    file: PathBuf,

    #[command(flatten)]
    aliases: Aliases,
}

/// Each owner is counted once, however many lines name them.
#[derive(Default, Serialize)]
struct Report<'a> {
    checked: usize,
    teams_passed_over: usize,
    problems: Vec<Problem<'a>>,
}

#[derive(Serialize)]
struct Problem<'a> {
    line: usize,
    owner: &'a str,
    #[serde(flatten)]
    fault: Fault,
}

#[derive(Serialize)]
#[serde(tag = "problem", rename_all = "snake_case")]
enum Fault {
    Left { name: String, left_at: Option<Time>, successor: Option<String> },
    Leaving { name: String, successor: Option<String> },
    Unknown,
    Ambiguous,
    Invalid,
}

impl Owners {
    pub(super) async fn run(&self, global: &Global) -> Result<ExitCode> {
        let input = Input(&self.file);
        let text = read(input).with_context(|| input.unreadable())?;
        let timeline = self.aliases.timeline(global).await?;

        let (mut report, mut judged) = (Report::default(), BTreeMap::new());
        for (line, text) in (1..).zip(text.lines()) {
            for owner in file::owners(text) {
                let judged =
                    *judged.entry(owner.to_lowercase()).or_insert_with(|| timeline.code_owner(owner));
                report.problems.extend(Fault::of(judged).map(|fault| Problem { line, owner, fault }));
            }
        }
        report.teams_passed_over = judged.values().filter(|&&owner| owner == CodeOwner::Team).count();
        report.checked = judged.len() - report.teams_passed_over;

        if global.json { output::print_json(&report) } else { report.page(&timeline).print() }?;
        Ok(verdict(report.problems.is_empty()))
    }
}

fn read(input: Input<'_>) -> Result<String> {
    let mut bytes = Vec::new();
    input.open_text()?.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= MOST_BYTES, "it is larger than {} MiB, which is the limit", MOST_BYTES >> 20);
    ensure!(!bytes.contains(&0), "it is not text; save it as UTF-8");
    Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
}

impl Fault {
    fn of(owner: CodeOwner<'_>) -> Option<Self> {
        Some(match owner {
            CodeOwner::Sound | CodeOwner::Team => return None,
            CodeOwner::Invalid => Self::Invalid,
            CodeOwner::Unknown => Self::Unknown,
            CodeOwner::Ambiguous => Self::Ambiguous,
            CodeOwner::Leaver { employee, left_at, successor } => {
                let name = employee.name.clone();
                let successor = successor.map(|row| row.email.as_ref().unwrap_or(&row.name).clone());
                if employee.leaving {
                    Self::Leaving { name, successor }
                } else {
                    Self::Left { name, left_at, successor }
                }
            }
        })
    }
}

impl Report<'_> {
    fn page(&self, timeline: &Timeline) -> Page {
        let mut page = Page::default();
        let row = |Problem { line, owner, fault }: &Problem<'_>| {
            let (what, successor) = match fault {
                Fault::Left { name, left_at, successor } => {
                    let when = left_at.map(|time| format!(" on {}", time.date_naive())).unwrap_or_default();
                    (format!("{name} left{when}"), successor.clone())
                }
                Fault::Leaving { name, successor } => (format!("{name} is leaving"), successor.clone()),
                Fault::Unknown => ("unknown".to_owned(), None),
                Fault::Ambiguous => (fits(timeline, owner), None),
                Fault::Invalid => ("neither @login nor an address".to_owned(), None),
            };
            [line.to_string(), (*owner).to_owned(), what, output::or_dash(&successor)]
        };
        if !self.problems.is_empty() {
            page.columns(["LINE", "OWNER", "PROBLEM", "SUCCESSOR"], self.problems.iter().map(row));
        }
        page.heading(format_args!(
            "{} checked, {} passed over: {}.",
            count(self.checked, "owner", "owners"),
            count(self.teams_passed_over, "team", "teams"),
            count(self.problems.len(), "problem", "problems"),
        ));
        page
    }
}
