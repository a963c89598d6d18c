//! The pages, from a CSV through SQLite to a browser.
//!
//! All tests but those in `command` need Chromium and `chromedriver` on `PATH`, and run with `-- --ignored`.

mod card;
mod chromium;
mod command;
mod costs;
mod driver;
mod links;
mod phone;
mod search;
mod served;
mod service;
mod signing_in;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

const HEADER: &str = "id,name,department,manager\n";

/// It has no `/` and no `;`, which would divide a department's name.
const MARKUP: &str = "<!--<script><img src=x onerror=document.title=1> &amp '{chart}{script}\\u003c";

/// A directory with a roster in it.
struct Site(TempDir);

impl Site {
    fn new() -> Self {
        Self(TempDir::new().expect("a scratch directory"))
    }

    /// The example company.
    fn one_week() -> Self {
        let site = Self::new();
        site.sync(include_str!("../../../fixtures/company.csv"));
        site
    }

    /// The example company, after a week with three hires, two moves and some leavers.
    fn two_weeks() -> Self {
        let site = Self::one_week();
        site.sync(include_str!("../../../fixtures/company-next-week.csv"));
        site
    }

    /// One person in one group, whose names would run a script and reverse the text if they could.
    fn full_of_markup() -> Self {
        let site = Self::new();
        site.sync(&format!("{HEADER}1,</script>\u{202e}{MARKUP},{MARKUP},\n"));
        site
    }

    /// Whoever is missing leaves at once.
    fn sync(&self, csv: &str) {
        self.sync_with_grace(csv, "0s");
    }

    fn sync_with_grace(&self, csv: &str, grace: &str) {
        fs::write(self.path("people.csv"), csv).expect("the directory is writable");
        self.succeed(&["sync", "people.csv", "--grace", grace, "--force", "--department-separator", "/"]);
    }

    fn chart(&self) -> PathBuf {
        self.succeed(&["chart", "--output", "chart.html"]);
        self.path("chart.html")
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn succeed(&self, args: &[&str]) -> Output {
        let output = self.roster(args).output().expect("roster starts");
        assert!(output.status.success(), "{args:?}: {}", String::from_utf8_lossy(&output.stderr));
        output
    }

    fn roster(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_roster"));
        command.args(args).env_clear().current_dir(self.0.path());
        command
    }
}
