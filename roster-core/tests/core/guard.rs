//! Syncs that must be refused, and their nearest neighbours that must not.

use roster_core::memory::MemoryStore;
use roster_core::testing::{Scenario, generated_company};
use roster_core::{Loss, Outcome, PersonRecord, Reader, Refusal, RunFilter, Status, SyncError};

async fn synced(store: &MemoryStore, people: usize) -> Scenario<'_> {
    let mut org = Scenario::new(store);
    org.source = generated_company(people, 6);
    org.sync().await;
    org
}

async fn refusal(org: &Scenario<'_>) -> Option<Refusal> {
    match org.try_sync().await {
        Ok(_) => None,
        Err(SyncError::Refused { refusal, .. }) => Some(refusal),
        Err(other) => panic!("{other}"),
    }
}

async fn losses(org: &Scenario<'_>) -> Vec<Loss> {
    refusal(org).await.into_iter().flat_map(|refusal| refusal.reasons).map(|reason| reason.loss).collect()
}

#[tokio::test]
async fn nobody_employed_is_refused_even_by_force_and_on_an_empty_store() {
    let store = MemoryStore::new();
    let mut org = Scenario::new(&store);
    org.options.force = true;
    assert!(!refusal(&org).await.unwrap().can_be_forced);
    org.hire("ada", "eng", None).status = Status::Unknown;
    insta::assert_snapshot!(refusal(&org).await.unwrap(), @r"
    the guard refused this sync, and the roster is as it was
    - The source returned nobody who is employed, among 1 listed.
      Likely cause: its status field is withheld, or holds words that are not recognised.
    ");
}

#[tokio::test]
async fn a_departure_is_refused_above_both_five_people_and_ten_percent() {
    for (people, lost, is_refused) in [(20, 5, false), (20, 6, true), (100, 10, false), (100, 11, true)] {
        let store = MemoryStore::new();
        let mut org = synced(&store, people).await;
        org.source.people.truncate(people - lost);
        assert_eq!(refusal(&org).await.is_some(), is_refused, "{lost} of {people}");
    }
}

#[tokio::test]
async fn a_refusal_changes_nothing_and_is_logged() {
    let store = MemoryStore::new();
    let mut org = synced(&store, 40).await;
    let before = (org.roster().await, store.people(None).await.unwrap());
    org.source.people.truncate(20);
    org.wait_hours(72);
    insta::assert_snapshot!(refusal(&org).await.unwrap(), @r"
    the guard refused this sync, and the roster is as it was
    - 20 of 40 people employed at the last sync are no longer seen: P20 (p20), P21 (p21), P22 (p22) and 17 more.
      Likely cause: the source shows less of the company than it did, through a filter or a lost permission.
    ");

    assert_eq!((org.roster().await, store.people(None).await.unwrap()), before);
    let run = store.runs(RunFilter::Latest(1)).await.unwrap().remove(0);
    assert_eq!((run.outcome, run.counts.leaves, run.sequence), (Outcome::Refused, 20, None));
    assert!(run.error.unwrap().contains("20 of 40"));
}

#[tokio::test]
async fn force_or_a_higher_limit_is_needed_only_once() {
    for (force, max_loss_percent) in [(true, 10.0), (false, 50.0)] {
        let store = MemoryStore::new();
        let mut org = synced(&store, 40).await;
        org.source.people.truncate(20);
        (org.options.force, org.options.max_loss_percent) = (force, max_loss_percent);
        org.sync().await;
        org.options = Default::default();
        org.wait_hours(72);
        assert_eq!(org.sync().await.run.counts.leaves, 20);
    }
}

#[tokio::test]
async fn the_likely_cause_tells_terminations_from_foreign_ids() {
    let store = MemoryStore::new();
    let mut org = synced(&store, 20).await;
    org.source.people[10..].iter_mut().for_each(|person| person.status = Status::Terminated);
    assert!(refusal(&org).await.unwrap().reasons[0].likely_cause.contains("still lists 10"));

    org.source = generated_company(20, 6);
    org.source.people.iter_mut().for_each(|person| person.id.insert_str(0, "ou_"));
    assert!(refusal(&org).await.unwrap().reasons[0].likely_cause.contains("another app's"));
}

#[tokio::test]
async fn each_field_is_guarded_above_half_of_those_that_had_it() {
    type Damage = fn(&mut PersonRecord);
    let cases: [(Loss, Damage); 10] = [
        (Loss::EnName, |person| person.en_name = Some(" ".into())),
        (Loss::EmployeeNo, |person| person.employee_no = None),
        (Loss::Email, |person| person.email = None),
        (Loss::Email, |person| person.email = Some(format!("{}@home.example", person.id))),
        (Loss::GithubId, |person| person.github = Some("desk 12".into())),
        (Loss::GithubId, |person| person.github = Some(person.id.clone())),
        (Loss::Manager, |person| person.manager_id = None),
        (Loss::Manager, |person| person.manager_id = Some("ou_other_id_type".into())),
        (Loss::Group, |person| person.department_id = None),
        (Loss::Group, |person| person.department_id = Some("unlisted".into())),
    ];
    for (loss, damage) in cases {
        let store = MemoryStore::new();
        let mut org = synced(&store, 21).await;
        org.source.people[10..].iter_mut().for_each(damage);
        assert_eq!(losses(&org).await, [loss]);
        org.source.people[10] = generated_company(21, 6).people.remove(10);
        assert_eq!(losses(&org).await, [], "{loss:?} for ten");
    }
}

#[tokio::test]
async fn a_reorganisation_or_a_new_letter_case_is_no_loss() {
    let store = MemoryStore::new();
    let mut org = synced(&store, 40).await;
    for person in &mut org.source.people[1..] {
        (person.manager_id, person.department_id) = (Some("p0".into()), Some("d0".into()));
        (person.email, person.employee_no) =
            (person.email.as_deref().map(str::to_uppercase), Some("new".into()));
    }
    assert_eq!(losses(&org).await, []);
}

#[tokio::test]
async fn a_second_copy_of_everybody_would_blank_their_keys() {
    let store = MemoryStore::new();
    let mut org = synced(&store, 20).await;
    org.source.people.extend_from_within(..);
    org.source.people[20..].iter_mut().for_each(|person| person.id.push_str("-copy"));
    assert_eq!(losses(&org).await, [Loss::Email, Loss::GithubId]);
}

#[tokio::test]
async fn groups_losing_their_parent_are_refused_with_every_other_reason() {
    let store = MemoryStore::new();
    let mut org = synced(&store, 100).await;
    org.source.departments.iter_mut().for_each(|department| department.parent_id = None);
    org.source.people.truncate(50);
    assert_eq!(losses(&org).await, [Loss::People, Loss::ParentGroup]);
}

#[tokio::test]
async fn replacing_hand_entered_logins_is_no_loss() {
    let store = MemoryStore::new();
    let org = synced(&store, 20).await;
    store.edit(|rows, _| rows.iter_mut().for_each(|row| row.github_id = Some(format!("hand-{}", row.id))));
    assert_eq!(losses(&org).await, []);
}

#[tokio::test]
async fn a_people_only_source_is_guarded_against_its_own_past() {
    let store = MemoryStore::new();
    let mut org = synced(&store, 100).await;
    (org.options.name, org.options.people_only) = (Some("hr".into()), true);
    org.source.people.truncate(30);
    assert_eq!(losses(&org).await, []);
    org.source.people.truncate(20);
    org.source.people.iter_mut().for_each(|person| person.email = None);
    assert_eq!(losses(&org).await, [Loss::People, Loss::Email]);
}

#[tokio::test]
async fn in_an_adopted_database_the_active_rows_stand_for_the_last_sync() {
    let (elsewhere, store) = (MemoryStore::new(), MemoryStore::new());
    let filled = synced(&elsewhere, 40).await.roster().await;
    store.edit(|rows, groups| (*rows, *groups) = (filled.employees().to_vec(), filled.groups().to_vec()));
    roster_core::Store::migrate(&store).await.unwrap();
    let mut org = Scenario::new(&store);
    org.options.name = Some("lark".into());

    org.source = generated_company(20, 6);
    org.source.people.iter_mut().for_each(|person| person.email = None);
    assert_eq!(losses(&org).await, [Loss::People, Loss::Email]);

    org.source = generated_company(40, 6);
    org.source.people.iter_mut().for_each(|person| person.github = Some(person.id.clone()));
    let run = org.sync().await.run;
    assert_eq!((run.counts.hires, run.first_import), (0, false));
}

#[tokio::test]
async fn after_another_job_has_synced_it_is_the_rows_that_count_again() {
    let store = MemoryStore::new();
    let mut org = synced(&store, 40).await;
    org.wait_hours(999);
    org.source.people.retain(|person| person.id.len() < 3);
    store.edit(|rows, _| {
        for row in rows {
            (row.is_active, row.last_seen_at) = (row.lark_id.as_str().len() < 3, Some(org.now));
        }
    });
    assert_eq!(losses(&org).await, []);
}

#[tokio::test]
async fn with_a_memory_small_losses_add_up_until_they_are_accepted_or_old() {
    let store = MemoryStore::new();
    let mut org = Scenario::new(&store);
    org.source = roster_core::testing::generated_company(100, 100);
    org.options.guard_memory = Some(std::time::Duration::from_hours(24));
    org.sync().await;
    let mut lose_seven = async |hours, force| {
        org.source.people.truncate(org.source.people.len() - 7);
        org.options.force = force;
        org.wait_hours(hours);
        org.try_sync().await.is_ok()
    };
    assert!(lose_seven(1, false).await);
    assert!(!lose_seven(1, false).await);
    assert!(lose_seven(1, true).await);
    assert!(lose_seven(1, false).await);
    assert!(lose_seven(25, false).await);
}
