//! What forgetting somebody has to reach, and what it has to leave alone. The command's tests search real tables.

use roster_core::ledger::{Extent, Ledger};
use roster_core::memory::MemoryStore;
use roster_core::testing::Scenario;
use roster_core::{Edit, Reader, Status};

use crate::edits::{alias, apply, set};
use crate::take_over::renumber;
use crate::{owner, timeline};

/// Zelda, whose number is 100, has been synced. Every other value of hers has `zelda` in it.
async fn with_zelda<'a>(store: &'a MemoryStore, prepare: impl FnOnce(&mut Scenario<'_>)) -> Scenario<'a> {
    let mut org = Scenario::small_company(store);
    let zelda = org.hire("zelda", "eng", None);
    (zelda.name, zelda.employee_no) = (Some("Zelda Quill".into()), Some("100".into()));
    prepare(&mut org);
    org.sync().await;
    org
}

async fn leave(org: &mut Scenario<'_>) {
    org.remove("zelda");
    org.wait_hours(72);
    org.sync().await;
}

async fn forget(org: &Scenario<'_>) {
    apply(org, &[Edit::Forget { who: "Zelda Quill".into() }]).await;
}

#[track_caller]
fn assert_gone(everything: String) {
    assert!(!everything.to_lowercase().contains("zelda"), "{everything}");
}

async fn everything(store: &MemoryStore) -> String {
    format!(
        "{:?}",
        (store.roster().await, store.people(None).await, store.log().await, store.spans(Extent::All).await)
    )
}

#[tokio::test]
async fn she_goes_from_others_values_in_any_form_but_their_numbers_stay() {
    for label in ["Zelda Quill <zelda@example.com>", "Quill, Zelda", "Zelda Quill (zelda)"] {
        let store = MemoryStore::new();
        let mut org = with_zelda(&store, |org| {
            org.options.attributes = ["buddy", "centre"].map(|name| (name.into(), Some(name.into()))).into();
            org.person("di").manager_id = Some(label.into());
            org.person("di").attributes =
                [("buddy".into(), label.into()), ("centre".into(), "100".into())].into();
        })
        .await;
        apply(&org, &[alias("Z <zelda@example.com>", "bo", None), set("cy", "mentor", label)]).await;
        leave(&mut org).await;
        forget(&org).await;
        assert_gone(everything(&store).await);

        org.sync().await;
        assert_gone(everything(&store).await);
        assert_eq!(timeline(&org).await.attribute(org.employee("di").await.id, "centre", None), Some("100"));
    }
}

#[tokio::test]
async fn her_alias_does_not_fall_to_the_person_whom_it_overruled() {
    let store = MemoryStore::new();
    let mut org = with_zelda(&store, |_| {}).await;
    let then = org.now;
    apply(&org, &[alias("bo", "zelda-gh", None)]).await;
    leave(&mut org).await;
    forget(&org).await;
    assert_eq!(owner(&org, "bo", then).await, "alias");
}

#[tokio::test]
async fn a_second_source_does_not_bring_her_back_by_name_and_number() {
    let store = MemoryStore::new();
    let mut org = with_zelda(&store, |_| {}).await;
    leave(&mut org).await;
    forget(&org).await;
    let record = org.hire("h7", "eng", None);
    (record.name, record.employee_no, record.status) =
        (Some("Quill, Zelda".into()), Some("100".into()), Status::Terminated);
    (org.options.name, org.options.people_only) = (Some("hr".into()), true);
    org.sync().await;
    assert_gone(everything(&store).await);
}

#[tokio::test]
async fn her_records_are_found_after_a_take_over_there_and_back() {
    let store = MemoryStore::new();
    let mut org =
        with_zelda(&store, |org| (org.person("zelda").email, org.person("zelda").github) = (None, None))
            .await;
    leave(&mut org).await;
    for name in ["hr", "memory"] {
        renumber(&mut org, |id| format!("{name}-{id}"));
        org.options.name = Some(name.into());
        org.sync().await;
    }
    forget(&org).await;
    assert_gone(everything(&store).await);
}
