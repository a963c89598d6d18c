//! References, cycles and paths.

use roster_core::memory::MemoryStore;
use roster_core::testing::{Scenario, generated_company};
use roster_core::{EmployeeId, FindingKind, GroupId, IdPath};

use crate::{found, messages};

fn text(path: &Option<IdPath>) -> Option<&str> {
    path.as_ref().map(IdPath::as_str)
}

#[tokio::test]
async fn paths_run_from_the_top_down() {
    let store = MemoryStore::new();
    let org = Scenario::small_company(&store);
    org.sync().await;
    let (di, storage) = (org.employee("di").await, org.group("storage").await);
    assert_eq!((text(&di.manager_path), text(&di.group_path)), (Some("/1/2/"), Some("/1/3/")));
    assert_eq!((text(&storage.path), storage.manager_id), (Some("/1/3/"), Some(EmployeeId(2))));
    assert_eq!(org.employee("ada").await.manager_path, None);
}

#[tokio::test]
async fn the_reports_of_a_departed_manager_stay_in_the_tree() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    org.remove("bo");
    org.remove("eng");
    org.wait_hours(72);
    assert_eq!(org.sync().await.plan.findings, []);
    let di = org.employee("di").await;
    assert_eq!((text(&di.manager_path), text(&di.group_path)), (Some("/1/2/"), Some("/1/3/")));
}

#[tokio::test]
async fn a_leavers_paths_follow_a_reorganisation() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    org.remove("di");
    org.wait_hours(72);
    org.sync().await;
    org.department("storage").parent_id = Some("sales".into());
    org.person("bo").manager_id = None;
    assert_eq!(org.sync().await.plan.events, []);
    let di = org.employee("di").await;
    assert_eq!((text(&di.manager_path), text(&di.group_path)), (Some("/2/"), Some("/2/3/")));
}

#[tokio::test]
async fn an_unknown_reference_is_null_and_reported() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.hire("ed", "nowhere", Some("nobody"));
    org.open("lab", Some("nowhere")).manager_id = Some("nobody".into());
    insta::assert_snapshot!(messages(&org.sync().await), @r"
    unknown_reference: The department of Ed (ed) is given as nowhere, which is not in the roster
    unknown_reference: The manager of Ed (ed) is given as nobody, which is not in the roster
    unknown_reference: The head of Lab (lab) is given as nobody, which is not in the roster
    unknown_reference: The parent of Lab (lab) is given as nowhere, which is not in the roster
    ");
    let (ed, lab) = (org.employee("ed").await, org.group("lab").await);
    assert_eq!((ed.manager_id, ed.group_id, lab.parent_id, lab.manager_id), (None, None, None, None));
}

#[tokio::test]
async fn a_cycle_is_cut_at_the_same_edge_on_every_run() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.person("ada").manager_id = Some("di".into());
    org.person("cy").manager_id = Some("cy".into());
    org.department("eng").parent_id = Some("storage".into());
    insta::assert_snapshot!(messages(&org.sync().await), @r"
    cycle: Ada (ada) is in a loop with Di (di) and Bo (bo), and so has no manager
    cycle: Cy (cy) is given as their own manager, and so has none
    cycle: Eng (eng) is in a loop with Storage (storage), and so has no parent
    ");
    assert_eq!(text(&org.employee("di").await.manager_path), Some("/1/2/"));
    assert!(org.sync().await.plan.is_empty());
}

#[tokio::test]
async fn a_cycle_through_an_unseen_row_is_cut_there() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    org.remove("di");
    org.person("ada").manager_id = Some("di".into());
    assert_eq!(found(&org.sync().await, FindingKind::Cycle), ["di bo ada"]);
    assert_eq!(org.employee("di").await.manager_id, None);
    assert_eq!(text(&org.employee("bo").await.manager_path), Some("/4/1/"));
}

#[tokio::test]
async fn a_dangling_reference_does_not_attach_itself_to_a_new_row() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    store.edit(|rows, _| (rows[3].manager_id, rows[3].group_id) = (Some(EmployeeId(5)), Some(GroupId(4))));
    org.remove("di");
    org.open("lab", None);
    org.hire("ed", "lab", None);

    assert_eq!(found(&org.sync().await, FindingKind::UnknownReference), ["di", "di"]);
    let di = org.employee("di").await;
    assert_eq!((di.manager_id, di.manager_path, di.group_id, di.group_path), (None, None, None, None));
}

#[tokio::test]
async fn a_path_too_long_is_null_and_never_cut_however_deep_the_chain() {
    let store = MemoryStore::new();
    let mut org = Scenario::new(&store);
    org.source = generated_company(20_000, 1);
    let too_long = found(&org.sync().await, FindingKind::PathTooLong);

    let roster = org.roster().await;
    let longest =
        roster.employees().iter().filter_map(|row| text(&row.manager_path)).map(str::len).max().unwrap();
    assert!((1019..=1024).contains(&longest), "{longest}");
    let last = org.employee("p19999").await;
    assert!(last.manager_id.is_some() && last.manager_path.is_none() && last.group_path.is_none());
    assert!(too_long.contains(&"p19999".into()) && too_long.contains(&"d1999".into()));
    assert!(!roster_core::check(&store).await.unwrap().iter().any(|problem| problem.rule.is_error()));
}
