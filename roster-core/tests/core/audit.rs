//! Reconciling sources, and summing up.

use std::time::Duration;

use roster_core::DisagreementKind::*;
use roster_core::memory::MemoryStore;
use roster_core::testing::Scenario;
use roster_core::{Census, DisagreementKind, Source, Status};

/// Syncs the small company, and then the same after `change` as a second source with ids of its own.
async fn reconciled(change: impl FnOnce(&mut Scenario<'_>)) -> (usize, Vec<(DisagreementKind, String)>) {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    (org.options.name, org.options.people_only) = (Some("hr".into()), true);
    change(&mut org);
    org.source.people.iter_mut().for_each(|person| person.id.insert_str(0, "hr-"));
    org.sync().await;

    let [result] = &roster_core::reconcile(&store).await.unwrap()[..] else { panic!("one other source") };
    (result.agreed, result.disagreements.iter().map(|each| (each.kind, each.name.clone())).collect())
}

#[tokio::test]
async fn people_are_matched_by_email_and_then_by_number() {
    let result = reconciled(|hr| {
        (hr.person("ada").email, hr.person("ada").employee_no) = (Some("ADA@example.com".into()), None);
        (hr.person("bo").email, hr.person("bo").github) = (None, None);
    });
    assert_eq!(result.await, (4, vec![]));
}

#[tokio::test]
async fn one_number_with_two_emails_is_a_disagreement() {
    let result = reconciled(|hr| hr.person("bo").email = Some("bob@example.com".into()));
    assert_eq!(result.await, (3, vec![(EmailDiffers, "Bo".into())]));
}

#[tokio::test]
async fn a_name_matches_nobody() {
    let result = reconciled(|hr| (hr.person("di").email, hr.person("di").employee_no) = (None, None));
    assert_eq!(result.await, (3, vec![(MissingFromRoster, "Di".into()), (UnknownToSource, "Di".into())]));
}

#[tokio::test]
async fn each_kind_of_dispute_is_listed() {
    let result = reconciled(|hr| {
        hr.person("ada").status = Status::Terminated;
        hr.person("bo").status = Status::Pending;
        (hr.person("cy").github, hr.person("cy").employee_no) = (Some("other".into()), Some("7".into()));
        hr.hire("ed", "eng", None).status = Status::Terminated;
    });
    let expected = [
        (TerminatedInSource, "Ada"),
        (NotEmployedInSource, "Bo"),
        (GithubIdDiffers, "Cy"),
        (EmployeeNoDiffers, "Cy"),
    ];
    assert_eq!(result.await, (1, expected.map(|(kind, name)| (kind, name.into())).to_vec()));
}

#[tokio::test]
async fn a_rehires_old_record_does_not_make_them_terminated() {
    let result = reconciled(|hr| {
        for (id, email) in [("cy", Some("cy@example.com")), ("di", None)] {
            hr.person(id).email = email.map(Into::into);
            let old = hr.hire(&format!("a-{id}"), "eng", None);
            (old.email, old.employee_no, old.status) =
                (email.map(Into::into), Some(format!("E-{id}")), Status::Terminated);
        }
    });
    assert_eq!(result.await, (4, vec![]));
}

#[tokio::test]
async fn freshness_follows_the_driving_source_alone() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    assert_eq!(roster_core::health(&store).await.unwrap().age(org.now), None);
    org.person("di").github = None;
    org.sync().await;
    org.wait_hours(31);
    (org.options.name, org.options.people_only) = (Some("hr".into()), true);
    org.sync().await;

    let health = roster_core::health(&store).await.unwrap();
    assert_eq!(health.age(org.now), Some(Duration::from_hours(31)));
    assert_eq!((health.employees, health.with_email, health.with_github_id, health.runs.len()), (4, 4, 3, 2));
}

#[tokio::test]
async fn a_census_counts_duplicated_values_rather_than_people() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.hire("ed", "nowhere", None).email = Some("DI@example.com".into());
    org.hire("fay", "eng", None).email = Some("di@example.com".into());
    org.open("lab", Some("nowhere"));
    let census = Census::of(org.source.fetch().await.unwrap());

    assert_eq!((census.employees, census.duplicate_email, census.employees_with_missing_group), (6, 1, 1));
    assert_eq!(
        (census.root_groups, census.groups_with_missing_parent, census.groups_without_manager),
        (2, 1, 2)
    );
    assert_eq!(census.findings[0].ids, ["di", "ed", "fay"]);
}

#[tokio::test]
async fn a_newcomer_with_a_leavers_number_is_missing_under_their_own_name() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    org.remove("di");
    org.wait_hours(72);
    org.sync().await;
    (org.options.name, org.options.people_only) = (Some("hr".into()), true);
    org.hire("ed", "eng", None).employee_no = Some("E-di".into());
    org.sync().await;

    let results = roster_core::reconcile(&store).await.unwrap();
    let [missing] = &results[0].disagreements[..] else { panic!("one disagreement") };
    assert_eq!((missing.kind, missing.name.as_str(), missing.roster_id), (MissingFromRoster, "Ed", None));
}

#[tokio::test]
async fn a_sync_dated_in_the_future_gives_no_age() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    org.wait_hours(-1);
    assert_eq!(roster_core::health(&store).await.unwrap().age(org.now), None);
}
