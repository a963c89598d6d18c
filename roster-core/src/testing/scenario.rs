//! A company, a store and a clock.

use chrono::TimeDelta;

use crate::memory::MemorySource;
use crate::{
    DepartmentRecord, Employee, Group, PersonRecord, Report, Roster, Status, Store, SyncError, SyncOptions,
    Time,
};

/// A company to change, a clock to move, and a store to sync them into.
///
/// ```
/// use roster_core::memory::MemoryStore;
/// use roster_core::testing::Scenario;
///
/// # #[tokio::main(flavor = "current_thread")]
/// # async fn main() {
/// let store = MemoryStore::new();
/// let mut org = Scenario::small_company(&store);
/// org.sync().await;
///
/// org.remove("di");
/// org.wait_hours(49);
/// assert_eq!(org.sync().await.run.counts.leaves, 1);
/// assert!(!org.employee("di").await.is_active);
/// # }
/// ```
#[non_exhaustive]
pub struct Scenario<'a> {
    /// What the next sync will fetch.
    pub source: MemorySource,
    /// What it will write to.
    pub store: &'a dyn Store,
    /// How it will run.
    pub options: SyncOptions,
    /// When it will run. This starts at 2026-05-01 00:00 UTC.
    pub now: Time,
}

impl<'a> Scenario<'a> {
    /// A company with nobody in it.
    pub fn new(store: &'a dyn Store) -> Self {
        let now = "2026-05-01T00:00:00Z".parse().expect("a valid time");
        Self { source: MemorySource::default(), store, options: SyncOptions::default(), now }
    }

    /// `ada` heads `eng` and manages `bo`, who heads `storage` under it and manages `cy` and `di` there.
    /// `sales` is empty.
    pub fn small_company(store: &'a dyn Store) -> Self {
        let mut org = Self::new(store);
        org.open("eng", None).manager_id = Some("ada".into());
        org.open("storage", Some("eng")).manager_id = Some("bo".into());
        org.open("sales", None);
        org.hire("ada", "eng", None);
        org.hire("bo", "storage", Some("ada"));
        org.hire("cy", "storage", Some("bo"));
        org.hire("di", "storage", Some("bo"));
        org
    }

    /// Adds a department. The id `eng` gives the name `Eng`.
    pub fn open(&mut self, id: &str, parent: Option<&str>) -> &mut DepartmentRecord {
        self.source.departments.push(department(id, parent));
        self.source.departments.last_mut().expect("the one just added")
    }

    /// Adds an active person. The id `bo` gives the names `Bo`, `bo@example.com`, `bo-gh` and `E-bo`.
    pub fn hire(&mut self, id: &str, department: &str, manager: Option<&str>) -> &mut PersonRecord {
        self.source.people.push(person(id, department, manager));
        self.source.people.last_mut().expect("the one just added")
    }

    /// The source's record of a person, to change.
    pub fn person(&mut self, id: &str) -> &mut PersonRecord {
        self.source.people.iter_mut().find(|person| person.id == id).expect("a person with that id")
    }

    /// The source's record of a department, to change.
    pub fn department(&mut self, id: &str) -> &mut DepartmentRecord {
        self.source
            .departments
            .iter_mut()
            .find(|department| department.id == id)
            .expect("a department with that id")
    }

    /// Makes the source stop returning a person or department.
    pub fn remove(&mut self, id: &str) {
        self.source.people.retain(|person| person.id != id);
        self.source.departments.retain(|department| department.id != id);
    }

    /// Moves the clock on.
    pub fn wait_hours(&mut self, hours: i64) {
        self.now += TimeDelta::hours(hours);
    }

    /// Syncs, and expects that to succeed.
    pub async fn sync(&self) -> Report {
        self.try_sync().await.expect("a successful sync")
    }

    /// Syncs.
    pub async fn try_sync(&self) -> Result<Report, SyncError> {
        crate::sync(&self.source, self.store, &self.options, || self.now).await
    }

    /// What is stored.
    pub async fn roster(&self) -> Roster {
        self.store.load(crate::ledger::Extent::Roster).await.expect("a readable store").roster
    }

    /// The stored row of a person.
    pub async fn employee(&self, id: &str) -> Employee {
        let roster = self.roster().await;
        roster
            .employees()
            .iter()
            .find(|row| row.lark_id.as_str() == id)
            .expect("a row for that person")
            .clone()
    }

    /// The stored row of a department.
    pub async fn group(&self, id: &str) -> Group {
        let roster = self.roster().await;
        roster
            .groups()
            .iter()
            .find(|row| row.lark_group_id.as_str() == id)
            .expect("a row for that department")
            .clone()
    }
}

/// `people` people, `p0` onwards, in a tenth as many departments, `d0` onwards.
///
/// Each manager has `width` reports and each department as many children, so a width of 1 is one chain.
pub fn generated_company(people: usize, width: usize) -> MemorySource {
    let departments = people.div_ceil(10);
    let above =
        |prefix, number: usize| Some(format!("{prefix}{}", number.checked_sub(1)?.checked_div(width)?));
    MemorySource::new(
        (0..people)
            .map(|n| person(&format!("p{n}"), &format!("d{}", n / 10), above('p', n).as_deref()))
            .collect(),
        (0..departments).map(|n| department(&format!("d{n}"), above('d', n).as_deref())).collect(),
    )
}

fn person(id: &str, department: &str, manager: Option<&str>) -> PersonRecord {
    PersonRecord {
        en_name: Some(capitalised(id)),
        email: Some(format!("{id}@example.com")),
        github: Some(format!("{id}-gh")),
        employee_no: Some(format!("E-{id}")),
        department_id: Some(department.to_owned()),
        manager_id: manager.map(str::to_owned),
        ..PersonRecord::new(id, capitalised(id), Status::Active)
    }
}

fn department(id: &str, parent: Option<&str>) -> DepartmentRecord {
    DepartmentRecord { parent_id: parent.map(str::to_owned), ..DepartmentRecord::new(id, capitalised(id)) }
}

fn capitalised(id: &str) -> String {
    let mut characters = id.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
