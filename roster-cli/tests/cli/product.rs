//! Running `roster`.

use std::collections::BTreeMap;
use std::io::Write;
use std::process::{Child, Command, Output, Stdio};

use roster_testkit::Database;
use roster_testkit::lark::{Company, FakeLark};
use tempfile::TempDir;

pub(crate) const FAILED: i32 = 1;
pub(crate) const MISUSED: i32 = 2;
pub(crate) const REFUSED: i32 = 3;

pub(crate) const COMPANY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/company.csv");
pub(crate) const NEXT_WEEK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/company-next-week.csv");

/// The executable in an empty folder, with a database and a fake Lark and no other variable set.
pub(crate) struct Product {
    pub(crate) db: Database,
    pub(crate) lark: FakeLark,
    pub(crate) folder: TempDir,
    variables: BTreeMap<String, String>,
}

pub(crate) struct Printed {
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Product {
    pub(crate) fn new(db: Database) -> Self {
        let (lark, folder) = (FakeLark::start(Company::small()), TempDir::new().unwrap());
        let mut variables = BTreeMap::from(lark.variables().map(|(name, value)| (name.to_owned(), value)));
        variables.extend([("ROSTER_DB_URL".into(), db.url()), ("TZ".into(), "America/Los_Angeles".into())]);
        Self { db, lark, folder, variables }
    }

    /// On SQLite, after one sync of the small company in Lark.
    pub(crate) fn synced() -> Self {
        let roster = Self::new(Database::sqlite());
        roster.ok(&["sync"]);
        roster
    }

    /// After both weeks of the fixture, three days apart, so that the leaver has left.
    pub(crate) fn with_fixtures(db: Database) -> Self {
        let roster = Self::new(db);
        roster.ok(&["sync", COMPANY]);
        roster.db.let_pass(72);
        roster.ok(&["sync", NEXT_WEEK]);
        roster
    }

    /// After both exports of the fixture, replayed as those of 1 and 16 March 2026.
    pub(crate) fn replayed(db: Database) -> Self {
        let roster = Self::new(db);
        roster.ok(&["sync", COMPANY, "--as-of", "2026-03-01"]);
        roster.ok(&["sync", NEXT_WEEK, "--as-of", "2026-03-16"]);
        roster
    }

    pub(crate) fn set(&mut self, name: &str, value: impl Into<String>) -> &mut Self {
        self.variables.insert(name.to_owned(), value.into());
        self
    }

    pub(crate) fn unset(&mut self, name: &str) -> &mut Self {
        self.variables.remove(name);
        self
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.folder.path().join(name), content).unwrap();
    }

    pub(crate) fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_roster"));
        command.args(args).env_clear().envs(&self.variables).current_dir(&self.folder);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn start(&self, args: &[&str]) -> Child {
        self.command(args).spawn().unwrap()
    }

    /// Waits for the command, and checks its exit status.
    pub(crate) fn finish(&self, child: Child, expected: i32) -> Printed {
        let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
        let path = self.db.url().replace("sqlite://", "");
        let [stdout, stderr] =
            [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap().replace(&path, "DB"));
        assert_eq!(status.code(), Some(expected), "{stdout}{stderr}");
        Printed { stdout, stderr }
    }

    pub(crate) fn run(&self, args: &[&str], expected: i32) -> Printed {
        self.finish(self.start(args), expected)
    }

    pub(crate) fn feed(&self, args: &[&str], input: &str, expected: i32) -> Printed {
        let mut child = self.start(args);
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        self.finish(child, expected)
    }

    /// The standard output of a command that succeeds.
    pub(crate) fn ok(&self, args: &[&str]) -> String {
        self.run(args, 0).stdout
    }

    pub(crate) fn json(&self, args: &[&str]) -> serde_json::Value {
        self.run(&[args, &["--json"]].concat(), 0).json()
    }

    pub(crate) fn outcomes(&self) -> Vec<String> {
        self.db.query("SELECT outcome FROM roster_sync_runs ORDER BY id")
    }

    /// Gives every stored time one value, so that output can be compared whole.
    pub(crate) fn fix_clock(&self) {
        let columns = [
            ("roster_employees", "last_seen_at"),
            ("roster_employee_change_events", "event_at"),
            ("roster_person_history", "changed_at"),
            ("roster_sources", "changed_at"),
            ("roster_sync_runs", "started_at"),
        ];
        for (table, column) in columns {
            self.db.execute(&format!("UPDATE {table} SET {column} = '2026-01-05 19:00:00'"));
        }
    }
}

impl Printed {
    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    #[track_caller]
    pub(crate) fn says(&self, text: &str) -> &Self {
        assert!(self.stderr.contains(text), "{text:?} is not in {}", self.stderr);
        self
    }

    #[track_caller]
    pub(crate) fn hides(&self, secret: &str) -> &Self {
        assert!(
            !self.stdout.contains(secret) && !self.stderr.contains(secret),
            "{}{}",
            self.stdout,
            self.stderr
        );
        self
    }
}
