//! The past that a migration rebuilds for rows that have no spans.

use chrono::TimeDelta;
use roster_core::ledger::{Extent, Spans};
use roster_core::memory::MemoryStore;
use roster_core::testing::Scenario;
use roster_core::*;

use crate::{enter_login, owner, timeline};

/// Syncs `org`, and has `old` written as a job without a timeline would write it.
async fn sync_both(org: &Scenario<'_>, old: &MemoryStore) {
    let Report { mut plan, run, .. } = org.sync().await;
    (plan.opened, plan.amended) = (Spans::default(), Spans::default());
    old.apply(&plan, &run).await.unwrap();
}

/// The same company at the same time, in another store.
fn moved<'a>(org: &Scenario<'_>, store: &'a MemoryStore) -> Scenario<'a> {
    let mut moved = Scenario::new(store);
    (moved.source, moved.now) = (org.source.clone(), org.now);
    moved
}

/// Moves, a rename, a changed, a reused and a shared key, a leaver who returns, and a hire who waits.
const MONTHS: [fn(&mut Scenario<'_>); 6] = [
    |org| org.hire("gus", "sales", None).status = Status::Pending,
    |org| {
        let di = org.person("di");
        (di.email, di.department_id, di.manager_id) =
            (Some("di.novak@example.com".into()), Some("sales".into()), Some("ada".into()));
        di.title = Some("Lead".into());
        org.person("cy").status = Status::Terminated;
    },
    |org| {
        org.hire("cyrus", "eng", Some("ada")).email = Some("cy@example.com".into());
        org.department("storage").name = Some("Data".into());
        org.person("ada").github = Some("bo-gh".into());
    },
    |org| {
        (org.person("bo").github, org.person("gus").status) = (None, Status::Active);
        org.remove("di");
    },
    |org| {
        (org.person("cy").status, org.person("cy").email) =
            (Status::Active, Some("cy.marsh@example.com".into()))
    },
    |_| {},
];

#[tokio::test]
async fn a_rebuilt_past_answers_as_one_that_was_kept() {
    let (kept, rebuilt) = (MemoryStore::new(), MemoryStore::new());
    let mut twin = Scenario::small_company(&kept);
    let mut times = vec![twin.now - TimeDelta::days(1)];
    for change in MONTHS {
        change(&mut twin);
        sync_both(&twin, &rebuilt).await;
        twin.wait_hours(720);
        times.push(twin.now - TimeDelta::days(1));
    }
    rebuilt.migrate().await.unwrap();
    let (org, spans) = (moved(&twin, &rebuilt), rebuilt.load(Extent::All).await.unwrap().spans);

    let (ours, theirs) = (timeline(&org).await, timeline(&twin).await);
    for time in times {
        for label in [
            "di@example.com",
            "di.novak",
            "cy@example.com",
            "cy.marsh",
            "cy-gh",
            "bo-gh",
            "ada-gh",
            "bo",
            "gus",
            "cyrus-gh",
        ] {
            assert_eq!(owner(&org, label, time).await, owner(&twin, label, time).await, "{label} at {time}");
            assert_eq!(
                ours.resolve(label, Some(time)),
                theirs.resolve(label, Some(time)),
                "{label} at {time}"
            );
        }
        assert_eq!(ours.at(time).employees(), theirs.at(time).employees(), "{time}");
        assert_eq!(
            ours.attributes(EmployeeId(4), Some(time)),
            theirs.attributes(EmployeeId(4), Some(time)),
            "{time}"
        );
    }
    assert!(spans.employees.iter().all(|span| span.is_inferred));
    assert_eq!(health(&rebuilt).await.unwrap().sources, health(&kept).await.unwrap().sources);

    rebuilt.migrate().await.unwrap();
    assert_eq!(rebuilt.load(Extent::All).await.unwrap().spans, spans);
}

#[tokio::test]
async fn a_login_entered_before_the_upgrade_is_kept() {
    let (kept, store) = (MemoryStore::new(), MemoryStore::new());
    let mut org = Scenario::small_company(&kept);
    sync_both(&org, &store).await;
    (org.person("cy").github, org.person("di").github) = (None, None);
    org.hire("ed", "eng", None).github = None;
    org.wait_hours(1);
    sync_both(&org, &store).await;
    enter_login(&store, "di", "di-by-hand");
    enter_login(&store, "ed", "ed-by-hand");

    store.migrate().await.unwrap();
    let org = moved(&org, &store);
    org.sync().await;
    org.sync().await;
    let logins = [org.employee("cy").await, org.employee("di").await, org.employee("ed").await]
        .map(|row| row.github_id);
    assert_eq!(logins, [None, Some("di-by-hand".into()), Some("ed-by-hand".into())]);
}

#[tokio::test]
async fn what_another_job_did_meanwhile_is_healed() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    let sales = org.group("sales").await;
    store.edit(|people, _| (people[3].group_id, people[3].group_path) = (Some(sales.id), sales.path));
    org.person("di").department_id = Some("sales".into());
    org.wait_hours(48);
    org.sync().await;
    assert_eq!(owner(&org, "di", org.now - TimeDelta::hours(1)).await, "local_part Di Eng/Storage");
    assert_eq!(owner(&org, "di", org.now + TimeDelta::hours(1)).await, "local_part Di Sales");
}
