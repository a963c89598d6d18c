//! Managers who are named freely.

use roster_core::memory::MemoryStore;
use roster_core::testing::Scenario;
use roster_core::{Fetch, PersonRecord, Status, Time};

fn person(id: &str, name: &str, status: Status) -> PersonRecord {
    let mut person = PersonRecord::new(id, name, status);
    (person.email, person.employee_no) = (Some(format!("{id}@example.com")), Some(format!("E-{id}")));
    person
}

/// The manager of somebody who names `label` among `people`, which has to be the same in either order.
fn manager(people: &[PersonRecord], label: &str) -> Option<String> {
    let [forwards, backwards] = [people.to_vec(), people.iter().rev().cloned().collect()].map(|people| {
        let mut fetch = Fetch::new(people, Vec::new());
        let mut report = PersonRecord::new("report", "Bo Lind", Status::Active);
        report.manager_id = Some(label.into());
        fetch.people.push(report);
        fetch.find_managers(false);
        (fetch.people.pop().unwrap().manager_id, fetch.findings)
    });
    assert_eq!(forwards, backwards);
    assert_eq!(forwards.1.len(), usize::from(forwards.0.is_none()));
    forwards.0
}

#[test]
fn a_manager_is_found_however_the_name_is_written() {
    for name in ["Ada Okoro", "Okoro, Ada  K", "Ada K. Okoro"] {
        let mut ada = person("u1", name, Status::Active);
        ada.other_names.push("CN=Okoro\\, Ada,DC=example".into());
        for label in [
            "U1",
            "e-u1",
            "mailto:U1@example.com",
            "Ada Okoro <u1@example.com>",
            "Ada  Okoro",
            "OKORO,Ada",
            "Okoro, Ada K",
            "A. Okoro (u1)",
            "Ada Okoro (On Leave) (E-u1)",
            "Ada Okoro (On Leave)",
            "cn=okoro\\, ada,dc=example",
        ] {
            assert_eq!(manager(&[ada.clone()], label).as_deref(), Some("u1"), "{name} as {label}");
        }
    }
}

#[test]
fn a_label_that_may_be_somebody_elses_is_passed_on() {
    let people = [person("u1", "Ada K Okoro", Status::Active), person("u2", "Cy M", Status::Active)];
    for label in ["Ada K Okoro (u9)", "Ada M Okoro", "Cy", "Cy N", "u9"] {
        assert_eq!(manager(&people, label).as_deref(), Some(label));
    }
}

#[test]
fn somebody_employed_outranks_a_leaver_by_their_latest_record() {
    let (first, second) = (person("u1", "Ada", Status::Active), person("u2", "Ada", Status::OnLeave));
    let mut left = person("u1", "Ada", Status::Terminated);
    left.version = Time::from_timestamp(1, 0);
    assert_eq!(manager(&[first.clone(), second.clone()], "Ada"), None);
    assert_eq!(manager(&[first.clone(), left.clone(), second], "Ada").as_deref(), Some("u2"));
    assert_eq!(manager(&[first, left], "Ada").as_deref(), Some("u1"));
}

#[tokio::test]
async fn a_departed_manager_is_found_by_the_same_labels() {
    for label in ["Okoro, Bo", "Bo Okoro (bo)", "<BO@example.com>"] {
        let store = MemoryStore::new();
        let mut org = Scenario::small_company(&store);
        org.person("bo").name = Some("Bo Okoro".into());
        org.sync().await;
        org.remove("bo");
        org.person("cy").manager_id = Some(label.into());
        let mut fetch = Fetch::new(org.source.people.clone(), org.source.departments.clone());
        fetch.find_managers(false);
        roster_core::sync(&Fetched(fetch), &store, &Default::default(), chrono::Utc::now).await.unwrap();
        assert_eq!(org.employee("cy").await.manager_id, Some(org.employee("bo").await.id), "{label}");
    }
}

struct Fetched(Fetch);

#[async_trait::async_trait]
impl roster_core::Source for Fetched {
    fn kind(&self) -> &str {
        "memory"
    }

    async fn fetch(&self) -> Result<Fetch, roster_core::SourceError> {
        Ok(self.0.clone())
    }
}
