//! A service that keeps its own list of staff, and embeds roster to find the owner of a failed build.

use std::io::Write;

use async_trait::async_trait;
use roster_core::memory::MemoryStore;
use roster_core::{DepartmentRecord, Fetch, PersonRecord, Reader, Source, SourceError, Status, SyncOptions};

/// Stands for whatever the service already has: a table, an API or a file.
struct StaffList(Vec<Staff>);

struct Staff {
    badge: u32,
    name: &'static str,
    github: &'static str,
    team: &'static str,
    state: &'static str,
}

#[async_trait]
impl Source for StaffList {
    fn kind(&self) -> &str {
        "staff-list"
    }

    async fn fetch(&self) -> Result<Fetch, SourceError> {
        let people = self.0.iter().map(record).collect();
        let teams = self.0.iter().map(|staff| DepartmentRecord::new(staff.team, staff.team)).collect();
        Ok(Fetch::new(people, teams))
    }
}

/// A source only translates. Roster does the cleaning, and reports what is untidy.
fn record(staff: &Staff) -> PersonRecord {
    let status = match staff.state {
        "working" => Status::Active,
        "gone" => Status::Terminated,
        _ => Status::Unknown,
    };
    let mut person = PersonRecord::new(staff.badge.to_string(), staff.name, status);
    person.raw_status = Some(staff.state.to_owned());
    person.github = Some(staff.github.to_owned());
    person.department_id = Some(staff.team.to_owned());
    person
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let source = StaffList(vec![
        Staff { badge: 1, name: "Ada Okafor", github: "@ada-o", team: "Storage", state: "working" },
        Staff {
            badge: 2,
            name: "Bo Lindqvist",
            github: "github.com/bo-l",
            team: "Storage",
            state: "working",
        },
        Staff { badge: 3, name: "Cy Moreau", github: "cy-m", team: "Storage", state: "seconded" },
    ]);
    let store = MemoryStore::new();
    let mut out = std::io::stdout();

    let report = roster_core::sync(&source, &store, &SyncOptions::default(), chrono::Utc::now).await?;
    for finding in &report.plan.findings {
        writeln!(out, "{}: {}", finding.kind, finding.message)?;
    }

    let roster = store.roster().await?;
    let author = roster.resolver().resolve("bo-l").employee().ok_or("nobody has that login")?;
    let team = roster.group_of(author).ok_or("the author has no team")?;
    writeln!(
        out,
        "The build is {}'s, one of {} in {}",
        author.name,
        roster.members(team.id).count(),
        team.name
    )?;
    Ok(())
}
