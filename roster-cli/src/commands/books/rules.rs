//! `rules load`, `rules show` and `rules suggest`.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use roster_core::Timeline;
use roster_core::costs::{self, CostError, Costs, Months, Move};
use roster_views::costs::{money, signed, suggested_rules};
use serde_json::json;

use super::opening::{ask, change, warn_if_unbilled};
use crate::commands::Global;
use crate::commands::resolve::reading::Input;
use crate::output::{self, Page, count};

/// The teams that are shown for each month.
const MOST_MOVES: usize = 20;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Rules {
    /// Check a file of rules, show what it moves in the open months, and store it
    Load {
        /// The rules in TOML, or - for standard input
        file: PathBuf,

        /// Show what would move, and write nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Print the stored rules as a file that loads
    Show,
    /// Print rules to add for the costliest cost with no owner, each with its evidence
    Suggest {
        /// The month to look at, as 2026-03, or several, as 2026-01..2026-03 [default: the latest that has a bill]
        #[arg(long)]
        month: Option<Months>,
    },
}

impl Rules {
    pub(crate) async fn run(self, global: &Global) -> Result<()> {
        let timeline = Arc::new(global.timeline().await?);
        let toml = match self {
            Self::Load { file, dry_run } => {
                return load(&read(&file, &timeline)?, dry_run, &timeline, global).await;
            }
            Self::Show => costs::Rules::stored(&*global.database()?.books()).await?.to_toml(&timeline),
            Self::Suggest { month } => {
                let suggestions = ask(global, &timeline, async |costs| {
                    warn_if_unbilled(costs.index(), month);
                    Ok(costs.suggest(month).await?)
                });
                let toml = suggested_rules(&suggestions.await?, &timeline);
                output::remark(match toml.as_str() {
                    "" => "There is no rule to suggest.",
                    _ => {
                        "Read these, add them after the rules that `roster rules show` prints, and load the whole."
                    }
                });
                toml
            }
        };
        if global.json { output::print_json(&json!({ "toml": toml })) } else { output::print(&toml) }
    }
}

pub(in crate::commands) fn read(file: &Path, timeline: &Timeline) -> Result<costs::Rules> {
    let (input, mut text) = (Input(file), String::new());
    let most = costs::Rules::MOST_BYTES as u64 + 1;
    input
        .open_text()
        .and_then(|file| file.take(most).read_to_string(&mut text))
        .with_context(|| input.unreadable())?;
    costs::Rules::from_toml(&text, timeline)
        .with_context(|| format!("the rules in {} cannot be used", input.name()))
}

async fn load(
    rules: &costs::Rules,
    is_dry_run: bool,
    timeline: &Arc<Timeline>,
    global: &Global,
) -> Result<()> {
    if !is_dry_run {
        global.database()?.migrate().await?;
    }
    let (moves, notes) = ask(global, timeline, async |costs| compare(costs, rules).await).await?;
    change(global, is_dry_run, async |keeper| keeper.load_rules(rules).await).await?;
    if global.json {
        let rules = rules.rules().len();
        return output::print_json(
            &json!({ "rules": rules, "moves": moves, "notes": notes, "dry_run": is_dry_run }),
        );
    }

    let mut page = Page::default();
    for moves in moves.chunk_by(|one, other| (one.month, &one.currency) == (other.month, &other.currency)) {
        let currency = moves[0].currency.as_ref().map(|code| format!(", in {code}")).unwrap_or_default();
        page.heading(format_args!("What moves in {}{currency}", moves[0].month));
        let cells = |Move { team, before, after, .. }: &Move| {
            let team =
                team.as_deref().map_or("(no owner)", |team| if team.is_empty() { "(no team)" } else { team });
            [team.to_owned(), money(before), money(after), signed(&(after - before))]
        };
        let header = ["", "Before", "After", "Change"].map(str::to_owned);
        page.figures("  ", 1..4, [header].into_iter().chain(moves.iter().take(MOST_MOVES).map(cells)));
        if moves.len() > MOST_MOVES {
            page.line(format_args!("  and {} more; --json lists them all", moves.len() - MOST_MOVES));
        }
    }
    if moves.is_empty() && notes.is_empty() {
        page.line("Nothing moves in the open months.");
    }
    notes.iter().for_each(|note| page.heading(note));
    let rules = count(rules.rules().len(), "rule", "rules");
    page.heading(if is_dry_run {
        format!("Dry run, nothing written. The file has {rules}.")
    } else {
        format!("Loaded {rules}.")
    });
    page.print()
}

/// What moves in each open month. A month whose rate is still to come gets a note instead.
async fn compare(costs: &Costs, rules: &costs::Rules) -> Result<(Vec<Move>, Vec<String>)> {
    let (mut moves, mut notes) = (Vec::new(), Vec::new());
    for month in
        costs.index().month_entries().into_iter().filter(|entry| !entry.closed).map(|entry| entry.month)
    {
        match costs.moves(month, rules).await {
            Err(error @ CostError::MissingRate { .. }) => {
                notes.push(format!("{month} is not compared: before or after, {error}."))
            }
            moved => moves.extend(moved?),
        }
    }
    Ok((moves, notes))
}
