//! What forgetting somebody has to reach, and what it has to leave alone. The command's tests search real tables.

use roster_core::ledger::Extent;
use roster_core::memory::{MemorySource, MemoryStore};
use roster_core::testing::Scenario;
use roster_core::{Edit, PersonRecord, Reader, Status, Unfit};

use crate::edits::{alias, apply, refused, set};
use crate::take_over::renumber;
use crate::{messages, owner, timeline};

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

async fn sync_sheet(org: &mut Scenario<'_>, records: Vec<PersonRecord>) {
    (org.options.name, org.options.fill) = (Some("sheet".into()), Some(vec!["github".into()]));
    org.source = MemorySource::new(records, Vec::new());
    org.sync().await;
}

#[track_caller]
fn assert_gone(everything: String) {
    assert!(!everything.to_lowercase().contains("zelda"), "{everything}");
}

async fn everything(store: &MemoryStore) -> String {
    format!(
        "{:?}",
        (store.roster().await, store.people(None).await, store.log().await, store.load(Extent::All).await)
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
async fn a_stale_sheet_does_not_bring_her_back_by_an_inherited_address_or_a_bare_number() {
    let store = MemoryStore::new();
    let mut org = with_zelda(&store, |org| org.person("zelda").email = Some("z@example.com".into())).await;
    leave(&mut org).await;
    forget(&org).await;
    org.hire("heir", "eng", None).email = Some("z@example.com".into());
    org.sync().await;

    let mut records = ["named", "numbered", "other"].map(|id| PersonRecord::new(id, "", Status::Active));
    (records[0].name, records[0].email) = (Some("Zelda Quill".into()), Some("z@example.com".into()));
    records[1].employee_no = Some("100".into());
    sync_sheet(&mut org, records.into()).await;
    let kept = store.people(Some("sheet")).await.unwrap();
    assert_eq!(Vec::from_iter(kept.iter().map(|person| person.source_person_id.as_str())), ["other"]);
}

fn login_of(id: &str, login: &str) -> PersonRecord {
    let mut record = PersonRecord::new(id, "", Status::Active);
    (record.email, record.github) = (Some(format!("{id}@example.com")), Some(login.into()));
    record
}

async fn assert_settled(org: &mut Scenario<'_>) {
    let again = org.sync().await.plan;
    assert!(again.is_empty() && again.history.is_empty(), "{again:#?}");
}

#[tokio::test]
async fn a_sheet_that_passes_her_login_or_number_on_is_read_the_same_way_twice() {
    let store = MemoryStore::new();
    let mut org = with_zelda(&store, |org| {
        (org.person("di").github, org.person("di").employee_no) = (None, None);
    })
    .await;
    leave(&mut org).await;
    forget(&org).await;
    sync_sheet(&mut org, vec![login_of("di", "di-gh")]).await;
    sync_sheet(&mut org, vec![login_of("di", "zelda-gh"), login_of("guest", "zelda-gh")]).await;
    assert_eq!(org.employee("di").await.github_id.as_deref(), Some("zelda-gh"));
    assert_settled(&mut org).await;

    let mut records = [login_of("di", "di-gh"), PersonRecord::new("bare", "", Status::Active)];
    records.iter_mut().for_each(|record| record.employee_no = Some("100".into()));
    (org.options.name, org.options.fill) = (Some("numbers".into()), Some(vec!["employee_no".into()]));
    org.source = MemorySource::new(records.into(), Vec::new());
    org.sync().await;
    assert_eq!(org.employee("di").await.employee_no.as_deref(), Some("100"));
    assert_settled(&mut org).await;
}

#[tokio::test]
async fn so_is_an_export_that_hires_somebody_to_whom_a_sheet_gives_her_login() {
    let store = MemoryStore::new();
    let mut org = with_zelda(&store, |_| {}).await;
    leave(&mut org).await;
    forget(&org).await;
    let (source, options) = (org.source.clone(), org.options.clone());
    for login in ["heir-gh", "zelda-gh"] {
        sync_sheet(&mut org, vec![login_of("heir", login)]).await;
    }

    (org.source, org.options) = (source, options);
    org.hire("heir", "eng", None).github = None;
    let old = org.hire("old", "eng", None);
    (old.github, old.status) = (Some("zelda-gh".into()), Status::Terminated);
    org.sync().await;
    assert_eq!(org.employee("heir").await.github_id.as_deref(), Some("zelda-gh"));
    assert_settled(&mut org).await;
}

#[tokio::test]
async fn once_she_is_employed_again_other_sources_may_speak_of_her() {
    let store = MemoryStore::new();
    let mut org = with_zelda(&store, |_| {}).await;
    let mut zelda = org.person("zelda").clone();
    leave(&mut org).await;
    forget(&org).await;
    let login = zelda.github.take();
    org.source.people.push(zelda.clone());
    org.sync().await;

    zelda.github.clone_from(&login);
    sync_sheet(&mut org, vec![zelda]).await;
    assert_eq!(org.employee("zelda").await.github_id, login);
}

#[tokio::test]
async fn every_form_of_her_keys_goes_from_the_aliases_of_others() {
    let store = MemoryStore::new();
    let mut org = with_zelda(&store, |_| {}).await;
    let forms = [
        "user:zelda@example.com",
        "zelda_at_example.com",
        "zelda-example-com",
        "zelda",
        "@zelda-gh",
        "7+zelda-gh@users.noreply.github.com",
    ];
    apply(&org, &forms.map(|label| alias(label, "bo", None))).await;
    leave(&mut org).await;
    forget(&org).await;
    assert_gone(everything(&store).await);
}

#[tokio::test]
async fn an_alias_of_her_address_does_not_turn_an_edit_on_its_owner() {
    let store = MemoryStore::new();
    let mut org = with_zelda(&store, |_| {}).await;
    apply(&org, &[alias("zelda@example.com", "di", None)]).await;
    org.remove("di");
    leave(&mut org).await;
    for edit in [Edit::Forget { who: "zelda@example.com".into() }, set("zelda@example.com", "title", "x")] {
        assert!(
            matches!(refused(&org, &[edit]).await.1, Unfit::Ambiguous { candidates, .. } if candidates.len() == 2)
        );
    }
}

#[tokio::test]
async fn her_row_takes_no_edit_and_another_that_had_her_keys_is_named() {
    let store = MemoryStore::new();
    let mut org = with_zelda(&store, |_| {}).await;
    leave(&mut org).await;
    org.hire("again", "eng", None).email = Some("zelda@example.com".into());
    org.sync().await;
    let notes = apply(&org, &[Edit::Forget { who: "id:5".into() }]).await.notes;
    assert!(
        notes.contains(&"Kept, with the same e-mail or login: id:6 Again <zelda@example.com>".to_owned()),
        "{notes:?}"
    );
    for edit in [set("id:5", "github", "zelda-gh"), alias("zelda-gh", "id:5", None)] {
        assert_eq!(refused(&org, &[edit]).await.1.to_string(), "row 5 has been forgotten");
    }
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

#[tokio::test]
async fn her_id_and_her_name_go_from_within_others_values() {
    for id in ["zelda", "987654321"] {
        let store = MemoryStore::new();
        let mut org = with_zelda(&store, |org| {
            org.options.attributes = ["boss", "note"].map(|name| (name.into(), Some(name.into()))).into();
            org.person("zelda").id = id.into();
            let di = org.person("di");
            (di.manager_id, di.title) = (Some(id.into()), Some("Assistant to Zelda Quill".into()));
            di.attributes =
                [("boss".into(), id.into()), ("note".into(), "Ask zelda@example.com.".into())].into();
        })
        .await;
        org.remove(id);
        leave(&mut org).await;
        forget(&org).await;
        for _ in 0..2 {
            assert_gone(everything(&store).await.replace("987654321", "zelda"));
            org.sync().await;
        }
    }
}

#[tokio::test]
async fn namesakes_are_listed_and_kept() {
    let store = MemoryStore::new();
    let mut org = with_zelda(&store, |org| {
        org.person("cy").name = Some("Quill, Zelda".into());
        org.source.people.push(PersonRecord::new("applicant", "Zelda Quill", Status::Pending));
    })
    .await;
    leave(&mut org).await;
    let notes = apply(&org, &[Edit::Forget { who: "zelda-gh".into() }]).await.notes;
    insta::assert_snapshot!(notes.last().unwrap(), @"Kept, with the same name: id:3 Quill, Zelda <cy@example.com> and Zelda Quill (applicant) in memory");
}

#[tokio::test]
async fn a_respelling_that_was_also_a_colleagues_stays_theirs_for_their_time() {
    let store = MemoryStore::new();
    let mut org = with_zelda(&store, |org| org.person("zelda").email = Some("z.q@old.example".into())).await;
    let hers = org.now;
    org.person("zelda").email = None;
    org.wait_hours(1);
    org.sync().await;
    leave(&mut org).await;
    org.wait_hours(72);
    org.person("di").email = Some("z.q@new.example".into());
    let dis = org.sync().await.run.started_at;
    org.wait_hours(72);
    forget(&org).await;

    assert_eq!(owner(&org, "z_q", dis).await, "label Di Eng/Storage");
    assert!(!timeline(&org).await.resolve("z_q", Some(hers)).is_owned());
}

#[tokio::test]
async fn no_finding_names_her_when_a_file_lists_her_beside_the_next_holder_of_her_id() {
    let store = MemoryStore::new();
    let mut org = with_zelda(&store, |org| {
        org.source.ids_can_be_reused = true;
        org.person("zelda").id = "7".into();
    })
    .await;
    org.person("7").status = Status::Terminated;
    org.wait_hours(72);
    org.sync().await;
    forget(&org).await;
    org.source.people.push(PersonRecord::new("7", "Joe Ray", Status::Active));
    assert_gone(messages(&org.sync().await));
    assert_eq!(org.employee("7").await.name, "Joe Ray");
}
