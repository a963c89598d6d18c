//! The command line, with a module for each command.

mod books;
mod chart;
mod check;
mod costs;
mod edit;
mod headers;
mod help;
mod history;
mod lists;
mod migrate;
mod owners;
mod pick;
mod reconcile;
mod resolve;
mod scene;
mod serve;
mod show;
mod status;
mod summary;
mod sync;
mod tree;
mod validate;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;

use crate::output;
use crate::settings::Database;

const AFTER_HELP: &str = "\
Examples:
  roster sync people.csv           fill ./roster.db from an export
  roster sync --dry-run            see what a sync from Lark would change
  roster show ada@example.com      look somebody up
  roster costs bill.csv            sum a cloud bill by team

Exit status: 0 done, 1 failed, 2 wrong usage or settings, 3 refused by the guard or a check did not hold.";

/// Keeps a company's people and teams with their past, and gives every charge on its cloud bills an owner.
#[derive(Debug, Parser)]
#[command(name = "roster", version, max_term_width = 110, after_help = AFTER_HELP)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,

    #[command(flatten)]
    global: Global,
}

/// What every command takes.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Every command")]
struct Global {
    /// sqlite://FILE, mysql://USER@HOST/DB or postgres://USER@HOST/DB [default: ROSTER_DB_URL, which can hold a password, or sqlite://roster.db]
    #[arg(long, global = true, value_name = "URL")]
    db: Option<String>,

    /// Print the result as JSON
    #[arg(long, global = true)]
    json: bool,
}

impl Global {
    fn database(&self) -> Result<Database> {
        Database::or_default(self.db.as_deref())
    }

    async fn timeline(&self) -> Result<roster_core::Timeline> {
        Ok(roster_core::Timeline::load(self.database()?.existing().await?, chrono::Utc::now()).await?)
    }
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Bring the roster into line with Lark, a directory, an HR system or a file
    Sync(sync::Sync),
    /// Show the last runs, the roster's age and its headcount
    Status(status::Status),
    /// Test the stored tables, and name the rows that are wrong
    Check,
    /// Create or upgrade the tables, or print the SQL that does
    Migrate(migrate::Migrate),
    /// Show one person, with their group and their chain of managers
    Show(show::Show),
    /// List everybody who reports to a person
    Reports(lists::Reports),
    /// List everybody in or under a group
    Members(lists::Members),
    /// Show the groups with their headcounts
    Tree(tree::Tree),
    /// Write the organisation as one web page, to search and to send round
    Chart(chart::Chart),
    /// Answer questions over HTTP, show the chart and the costs, and keep the roster in sync
    Serve(Box<serve::Serve>),
    /// Show the changes of a person or a group over time
    History(history::History),
    /// Add to each row of a table the person whom one of its columns names
    Resolve(resolve::Resolve),
    /// Sum stored bills or files by team, person, service or anything else
    Costs(Box<costs::Costs>),
    /// Show why a month's cost differs from that of the month before
    Explain(books::explain::Explain),
    /// List what leavers left running, and what it has cost since
    Orphans(books::orphans::Orphans),
    /// Store, list and remove bills
    #[command(subcommand)]
    Bill(books::bill::Bill),
    /// Load, show and suggest the rules that give each charge a team
    #[command(subcommand)]
    Rules(books::rules::Rules),
    /// Close, list and reopen months
    #[command(subcommand)]
    Month(books::month::Month),
    /// Set budgets, and list them beside their cost and forecast
    #[command(subcommand)]
    Budget(books::budget::Budget),
    /// List the owners in a CODEOWNERS file who have left or are unknown
    Owners(owners::Owners),
    /// Give labels that match nobody, such as bots' names, an owner
    #[command(subcommand)]
    Alias(edit::alias::Alias),
    /// Correct somebody's value until the source is mended
    #[command(subcommand)]
    Override(edit::overrides::Override),
    /// Give the days before a date to a new row, when two people were taken for one
    Split(edit::rows::Split),
    /// Make one person of two rows that followed each other
    Merge(edit::rows::Merge),
    /// Erase somebody who has left from every table
    Forget(edit::forget::Forget),
    /// List where the other sources disagree with the roster
    Reconcile,
    /// Print or send who joined, left and moved in the last week
    WeeklySummary(summary::WeeklySummary),
    /// `sync lark` for a scheduler: it logs its report, and needs a database to be configured
    SyncRoster(sync::Policy),
    /// Read Lark and count what is missing or duplicated, without a database
    ValidateLark,
    /// List the headers and status words that are recognised in a staff file
    Headers,
    /// Print a script that completes roster's commands in a shell
    Completions {
        /// The shell to complete for
        shell: Shell,
    },
}

impl Cli {
    /// Reads the command line, or exits with its help or its usage error.
    pub(crate) fn from_arguments() -> Result<Self> {
        let matches = help::grouped(Self::command()).get_matches();
        output::overwriting::spare_inputs(&matches)?;
        Ok(Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()))
    }

    pub(crate) async fn run(self) -> Result<ExitCode> {
        let global = &self.global;
        match self.command {
            Command::Status(command) => return command.run(global).await,
            Command::Check => return check::run(global).await,
            Command::Sync(command) => command.run(global).await,
            Command::Migrate(command) => command.run(global).await,
            Command::Show(command) => command.run(global).await,
            Command::Reports(command) => command.run(global).await,
            Command::Members(command) => command.run(global).await,
            Command::Tree(command) => command.run(global).await,
            Command::Chart(command) => command.run(global).await,
            Command::Serve(command) => command.run(global).await,
            Command::History(command) => command.run(global).await,
            Command::Alias(command) => command.run(global).await,
            Command::Override(command) => command.run(global).await,
            Command::Split(command) => command.run(global).await,
            Command::Merge(command) => command.run(global).await,
            Command::Forget(command) => command.run(global).await,
            Command::Resolve(command) => command.run(global).await,
            Command::Costs(command) => command.run(global).await,
            Command::Explain(command) => command.run(global).await,
            Command::Orphans(command) => return command.run(global).await,
            Command::Bill(command) => command.run(global).await,
            Command::Rules(command) => command.run(global).await,
            Command::Month(command) => command.run(global).await,
            Command::Budget(command) => return command.run(global).await,
            Command::Owners(command) => return command.run(global).await,
            Command::Reconcile => reconcile::run(global).await,
            Command::WeeklySummary(command) => command.run(global).await,
            Command::SyncRoster(policy) => sync::scheduled(&policy, global).await,
            Command::ValidateLark => validate::run().await,
            Command::Headers => headers::run(global),
            Command::Completions { shell } => completions(shell),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}

fn completions(shell: Shell) -> Result<()> {
    // The generator panics if it cannot write, so it is not given a pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "roster", &mut script);
    output::print(&String::from_utf8(script)?)
}
