//! `owners`.

mod file;

use std::collections::BTreeMap;
use std::io::Read;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use roster_core::{Answer, MatchKind, Timeline, Verdict};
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

#[derive(Clone, Serialize)]
#[serde(tag = "problem", rename_all = "snake_case")]
enum Fault {
    Left {
        name: String,
        left_at: Option<roster_core::Time>,
        successor: Option<String>,
    },
    Unknown,
    Ambiguous,
    /// It is neither `@name` nor an address, so GitHub ignores its whole line.
    Invalid,
}

#[derive(Clone)]
enum Standing {
    Sound,
    Team,
    Faulty(Fault),
}

impl Owners {
    pub(super) async fn run(&self, global: &Global) -> Result<ExitCode> {
        let input = Input(&self.file);
        let text = read(input).with_context(|| input.unreadable())?;
        let timeline = self.aliases.timeline(global).await?;

        let (mut report, mut standings) = (Report::default(), BTreeMap::new());
        for (line, text) in (1..).zip(text.lines()) {
            for owner in file::owners(text) {
                let standing =
                    standings.entry(owner.to_lowercase()).or_insert_with(|| standing(owner, &timeline));
                if let Standing::Faulty(fault) = standing.clone() {
                    report.problems.push(Problem { line, owner, fault });
                }
            }
        }
        report.teams_passed_over =
            standings.values().filter(|standing| matches!(standing, Standing::Team)).count();
        report.checked = standings.len() - report.teams_passed_over;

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

fn standing(owner: &str, timeline: &Timeline) -> Standing {
    let is_alias = |answer: &Answer| answer.verdict == Verdict::Match(MatchKind::Alias);
    // An alias counts with or without the `@`.
    let forms = [owner, owner.trim_start_matches('@')].map(|label| timeline.resolve(label, None));
    let answer = match forms.into_iter().find(is_alias) {
        _ if !owner.contains('@') => return Standing::Faulty(Fault::Invalid),
        Some(answer) => answer,
        // GitLab writes a role as `@@maintainer`.
        None if owner.starts_with("@@") || owner.starts_with('@') && owner.contains('/') => {
            return Standing::Team;
        }
        None => forms[0],
    };
    let today = timeline.today();
    let person = answer.employee.and_then(|id| today.employee(id));
    Standing::Faulty(match (answer.verdict, person) {
        (Verdict::None, _) => Fault::Unknown,
        (Verdict::Ambiguous, _) => Fault::Ambiguous,
        (_, Some(person)) if !person.is_active => {
            let successor = timeline.successor(person.id, None).and_then(|id| today.employee(id));
            Fault::Left {
                name: person.name.clone(),
                left_at: timeline.left_at(person.id, None),
                successor: successor.map(|row| row.email.clone().unwrap_or_else(|| row.name.clone())),
            }
        }
        _ => return Standing::Sound,
    })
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
