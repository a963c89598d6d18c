//! Changing the driving source.

use roster_core::memory::MemoryStore;
use roster_core::testing::{Scenario, generated_company};
use roster_core::{EventKind, FindingKind, Moment, PairedBy, Status, Subject, SyncError};

use crate::edits::{apply, clear, set};
use crate::{events, found, messages};

/// Gives every person and department another id.
pub(crate) fn renumber(org: &mut Scenario<'_>, id: impl Fn(&str) -> String) {
    let people = org
        .source
        .people
        .iter_mut()
        .flat_map(|each| [Some(&mut each.id), each.manager_id.as_mut(), each.department_id.as_mut()]);
    let departments = org
        .source
        .departments
        .iter_mut()
        .flat_map(|each| [Some(&mut each.id), each.parent_id.as_mut(), each.manager_id.as_mut()]);
    people.chain(departments).flatten().for_each(|old| *old = id(old));
    org.options.take_over = true;
    org.wait_hours(1);
}

async fn told(org: &Scenario<'_>, who: &str) -> Vec<String> {
    let history = Subject::find(org.store, who).await.unwrap()[0].history(org.store).await.unwrap();
    let tell = |moment: &Moment| match moment {
        Moment::Event(event) => Some(format!("{} {}", event.employee_name, event.event_type)),
        Moment::Change(change) if change.field == "title" => change.new_value.clone(),
        _ => None,
    };
    history.iter().filter_map(tell).collect()
}

#[tokio::test]
async fn another_source_keeps_ids_overrides_and_the_logins_that_it_lacks() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    apply(&org, &[set("di", "email", "dee@example.com")]).await;
    let before = org.roster().await;

    org.source.people.iter_mut().for_each(|person| person.github = None);
    org.person("cy").email = None;
    (org.department("eng").name, org.department("storage").name) = (Some("R&D".into()), Some("Data".into()));
    org.person("ada").department_id = Some("eng".into());
    renumber(&mut org, |id| format!("hr-{id}"));
    org.options.name = Some("hr".into());
    let report = org.sync().await;
    let pairings = report.take_over.as_ref().unwrap();
    assert_eq!(
        Vec::from_iter(pairings.people.iter().flat_map(|each| each.paired_by)),
        [PairedBy::Email, PairedBy::Email, PairedBy::EmployeeNo, PairedBy::Email]
    );
    assert_eq!(
        Vec::from_iter(pairings.groups.iter().flat_map(|each| each.paired_by)),
        [PairedBy::Members, PairedBy::Path, PairedBy::Members]
    );
    assert_eq!(events(&report), []);

    org.options.take_over = false;
    org.wait_hours(72);
    assert!(org.sync().await.plan.is_empty());
    let joins = |roster: &roster_core::Roster| {
        Vec::from_iter(
            roster.employees().iter().map(|row| (row.id, row.github_id.clone(), row.group_path.clone())),
        )
    };
    assert_eq!(joins(&org.roster().await), joins(&before));
    assert_eq!(org.employee("hr-di").await.email.as_deref(), Some("dee@example.com"));
    org.options.name = None;
    assert!(matches!(org.try_sync().await, Err(SyncError::NotDriving { driver, .. }) if driver == "hr"));
}

#[tokio::test]
async fn history_follows_two_people_who_swap_ids() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    (org.person("cy").title, org.person("cy").department_id) = (Some("Before".into()), Some("sales".into()));
    org.wait_hours(1);
    org.sync().await;
    renumber(&mut org, |id| match id {
        "cy" => "di".into(),
        "di" => "cy".into(),
        other => other.into(),
    });
    org.sync().await;
    (org.options.take_over, org.person("di").title) = (false, Some("After".into()));
    org.wait_hours(1);
    org.sync().await;

    assert_eq!(told(&org, "cy@example.com").await, ["Cy hire", "Before", "Cy group_change", "After"]);
    assert_eq!(told(&org, "di@example.com").await, ["Di hire"]);
}

#[tokio::test]
async fn an_id_that_changes_its_letter_case_points_to_a_take_over_which_mends_it() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    org.remove("cy");
    (org.person("di").email, org.person("di").employee_no) = (None, None);
    org.person("di").id = "DI".into();
    assert!(messages(&org.sync().await).contains("a take-over joins them"));

    org.options.take_over = true;
    assert_eq!(found(&org.sync().await, FindingKind::ClashingId), [""; 0]);
    assert_eq!((org.employee("DI").await.id.0, org.employee("cy").await.id.0), (4, 3));
    assert_eq!(told(&org, "id:4").await, ["Di hire"]);
}

#[tokio::test]
async fn the_unpaired_are_listed_and_leave_unless_they_are_too_many() {
    let store = MemoryStore::new();
    let mut org = Scenario::new(&store);
    org.source = generated_company(20, 20);
    org.sync().await;
    renumber(&mut org, |id| format!("new-{id}"));
    org.options.take_over = false;
    assert!(org.try_sync().await.unwrap_err().to_string().contains("another app's or system's ids"));

    org.options.take_over = true;
    let everybody = org.source.people.clone();
    org.source.people.truncate(10);
    assert!(matches!(org.try_sync().await, Err(SyncError::Refused { .. })));
    org.source.people = everybody;
    org.remove("new-p7");
    let people = org.sync().await.take_over.unwrap().people;
    assert_eq!(
        Vec::from_iter(people.iter().filter(|each| each.paired_by.is_none()).map(|each| &each.name)),
        ["P7"]
    );

    org.options.take_over = false;
    org.wait_hours(72);
    assert_eq!(
        Vec::from_iter(events(&org.sync().await).into_iter().map(|(kind, _)| kind)),
        [EventKind::Leave]
    );
    assert_eq!(told(&org, "P7").await, ["P7 hire", "P7 leave"]);
}

#[tokio::test]
async fn a_stranger_with_a_leavers_address_or_id_does_not_get_their_row() {
    let strangers = [
        ("zed", Some("di@example.com"), Status::Active),
        ("zed", Some("di@example.com"), Status::Pending),
        ("di", None, Status::Active),
    ];
    for (id, email, status) in strangers {
        let store = MemoryStore::new();
        let mut org = Scenario::small_company(&store);
        org.sync().await;
        org.remove("di");
        org.wait_hours(72);
        org.sync().await;

        renumber(&mut org, |id| format!("new-{id}"));
        let zed = org.hire(id, "new-eng", None);
        (zed.name, zed.email, zed.employee_no) = (Some("Zed".into()), email.map(Into::into), None);
        zed.status = status;
        org.sync().await;
        (org.options.take_over, org.person(id).status) = (false, Status::Active);
        org.wait_hours(1);
        org.sync().await;
        assert_eq!(org.employee(id).await.id.0, 5);
        assert_eq!(told(&org, "Di").await, ["Di hire", "Di leave"]);
        assert_eq!(told(&org, "Zed").await, ["Zed hire"]);
    }
}

#[tokio::test]
async fn a_former_holder_of_an_address_does_not_get_an_active_row() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    org.person("di").email = None;
    let former = org.hire("zed", "eng", None);
    (former.email, former.status) = (Some("di@example.com".into()), Status::Terminated);
    renumber(&mut org, |id| format!("new-{id}"));
    assert_eq!(events(&org.sync().await), []);
    assert_eq!(org.employee("new-di").await.id.0, 4);
}

#[tokio::test]
async fn what_overrides_hide_still_pairs_a_row_and_comes_back_afterwards() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.person("di").employee_no = None;
    org.sync().await;
    apply(&org, &[set("Di", "email", ""), set("Di", "github", "other")]).await;
    org.person("di").github = None;
    renumber(&mut org, |id| format!("new-{id}"));
    assert_eq!(events(&org.sync().await), []);

    apply(&org, &[clear("Di", "github")]).await;
    assert_eq!(org.employee("new-di").await.github_id.as_deref(), Some("di-gh"));
}

#[tokio::test]
async fn a_closed_group_of_the_same_path_yields_to_the_one_that_has_the_members() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    org.remove("storage");
    org.open("data", Some("eng"));
    org.source.people[1..].iter_mut().for_each(|person| person.department_id = Some("data".into()));
    org.wait_hours(72);
    org.sync().await;

    org.department("data").name = Some("Storage".into());
    renumber(&mut org, |id| format!("new-{id}"));
    assert_eq!(events(&org.sync().await), []);
}
