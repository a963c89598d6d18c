//! Reading by id, to patch a fetch.

use roster_core::{LiveSource, Patch, RecordId, Request, Status};
use roster_testkit::lark::{Endpoint, Mishap, Standing, Tenant};

use super::*;

fn record_id(id: &str) -> RecordId {
    if id.starts_with("od-") { RecordId::Department(id.into()) } else { RecordId::Person(id.into()) }
}

/// The patch for `ids` after `edit`, of a fetch from `root` before it.
async fn reread(root: &str, ids: &[&str], edit: impl FnOnce(&mut Tenant)) -> Patch {
    let lark = small();
    let source = source(&lark, |settings| settings.root_department = root.into());
    let fetch = source.fetch().await.unwrap();
    lark.change(edit);
    source.reread(&ids.iter().copied().map(record_id).collect(), &fetch, &Request::default()).await.unwrap()
}

#[track_caller]
fn assert_has(patch: &Patch, read: &[&str], unread: &[&str]) {
    let people = patch.people.iter().map(|person| &person.id);
    assert_eq!(Vec::from_iter(people.chain(patch.departments.iter().map(|department| &department.id))), read);
    assert_eq!(patch.unread, unread.iter().copied().map(record_id).collect());
}

#[tokio::test]
async fn a_patched_fetch_is_what_a_whole_one_would_be() {
    let (lark, request) = (small(), Request::default());
    let mut patched = fetch(&lark).await;
    lark.change(|tenant| {
        tenant.company.open("od-new", "od-sales").head = Some("on_hal".into());
        tenant.company.hire("on_hal", "od-sales");
        tenant.company.hire("on_gus", "od-new");
        tenant.company.department("od-storage").name = "Disks".into();
    });
    let ids = ["on_gus", "od-storage"].map(record_id).into();
    patched.patch(source(&lark, |_| {}).reread(&ids, &patched, &request).await.unwrap());

    patched.people.sort();
    patched.departments.sort();
    assert_eq!(patched, fetch(&lark).await);
}

#[tokio::test]
async fn what_lark_omits_is_unread_and_a_leaver_keeps_all_but_their_status() {
    let patch = reread("0", &["on_di", "on_ed", "od-gone"], |tenant| {
        let leaver = tenant.company.person("on_di");
        (leaver.standing, leaver.departments) = (Standing::Resigned, Vec::new());
        tenant.company.people.remove("on_ed");
    });
    let patch = patch.await;
    assert_has(&patch, &["on_di"], &["on_ed", "od-gone"]);
    assert_eq!(
        (patch.people[0].status, patch.people[0].department_id.as_deref()),
        (Status::Terminated, Some("od-storage"))
    );
}

#[tokio::test]
async fn a_record_whose_department_is_withheld_is_unread() {
    let patch =
        reread("0", &["on_di"], |tenant| tenant.withheld_fields = vec!["orders", "department_ids"]).await;
    assert_has(&patch, &[], &["on_di"]);
}

#[tokio::test]
async fn a_record_whose_department_cannot_be_read_yet_is_unread() {
    let patch =
        reread("0", &["on_di"], |tenant| tenant.company.person("on_di").departments = vec!["od-late".into()]);
    assert_has(&patch.await, &[], &["on_di"]);
}

#[tokio::test]
async fn nothing_outside_a_configured_root_gets_in() {
    let patch = reread("od-engineering", &["on_fay", "on_gus", "on_ada", "od-sales"], |tenant| {
        tenant.company.open("od-new", "od-storage");
        tenant.company.hire("on_gus", "od-new");
    });
    assert_has(&patch.await, &["on_gus", "od-new"], &[]);
}

#[tokio::test]
async fn a_crossing_of_the_configured_roots_border_needs_a_whole_fetch() {
    let leaving = reread("od-engineering", &["on_bo", "od-storage"], |tenant| {
        tenant.company.person("on_bo").departments = vec!["od-sales".into()];
        tenant.company.department("od-storage").parent = "od-sales".into();
    });
    assert_has(&leaving.await, &[], &["on_bo", "od-storage"]);

    let entering = |tenant: &mut Tenant| tenant.company.department("od-sales").parent = "od-platform".into();
    assert_has(&reread("od-engineering", &["od-sales"], entering).await, &["od-sales"], &["od-sales"]);
}

#[tokio::test]
async fn ids_go_fifty_to_a_call_and_one_that_is_refused_does_not_hide_the_others() {
    let lark = FakeLark::start(Company::generated(120, 3));
    let (fetch, source) = (fetch(&lark).await, source(&lark, |_| {}));
    let ids = people(&fetch).into_iter().map(record_id).collect();
    assert_eq!(source.reread(&ids, &fetch, &Request::default()).await.unwrap().people, fetch.people);
    assert_eq!(lark.calls(Endpoint::People), 3);

    let hidden = fetch.people[0].id.clone();
    lark.script(move |call| (call.param("user_ids") == Some(&hidden)).then(|| Mishap::refusal(400, 41050)));
    let patch = source.reread(&ids, &fetch, &Request::default()).await.unwrap();
    assert_has(&patch, &people(&fetch)[1..], &people(&fetch)[..1]);
}
