//! Who holds each e-mail and login.

use roster_core::memory::MemoryStore;
use roster_core::testing::Scenario;
use roster_core::{FindingKind, Status};

use crate::{enter_login, found, messages, said};

#[tokio::test]
async fn a_shared_key_belongs_to_nobody_until_it_is_mended() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    (org.person("cy").email, org.person("cy").github) =
        (Some("DÍ@example.com".into()), Some("@DI-GH".into()));
    insta::assert_snapshot!(messages(&org.sync().await), @r"
    shared_key: The GitHub login DI-GH is shared by Cy (cy) and Di (di), so none of them has it
    shared_key: The e-mail DÍ@example.com is shared by Cy (cy) and Di (di), so none of them has it
    ");
    for id in ["cy", "di"] {
        let row = org.employee(id).await;
        assert_eq!((row.email, row.github_id), (None, None));
    }
    assert_eq!(said(&store, "di").await.email.as_deref(), Some("di@example.com"));

    org.person("cy").email = None;
    org.sync().await;
    assert_eq!(org.employee("di").await.email.as_deref(), Some("di@example.com"));
}

#[tokio::test]
async fn somebody_who_is_not_employed_shares_no_key() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    let former = org.hire("old-di", "eng", None);
    (former.email, former.status) = (Some("di@example.com".into()), Status::Terminated);
    assert_eq!(org.sync().await.plan.findings, []);
    assert_eq!(org.employee("di").await.email.as_deref(), Some("di@example.com"));
}

#[tokio::test]
async fn a_leaver_keeps_keys_until_somebody_brings_them() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    org.remove("di");
    org.wait_hours(72);
    org.sync().await;
    assert_eq!(org.employee("di").await.email.as_deref(), Some("di@example.com"));

    org.hire("ed", "eng", None).email = Some("di@example.com".into());
    org.hire("fay", "eng", None).github = Some("di-gh".into());
    org.hire("gus", "eng", None).github = Some("di-gh".into());
    insta::assert_snapshot!(messages(&org.sync().await), @r"
    key_handover: The e-mail di@example.com passes from Di (di) to Ed (ed), as do past costs in a join without dates
    key_handover: Di (di) gives up the GitHub login di-gh, which is now shared by Fay (fay) and Gus (gus)
    shared_key: The GitHub login di-gh is shared by Fay (fay) and Gus (gus), so none of them has it
    ");
    let di = org.employee("di").await;
    assert_eq!((di.email, di.github_id), (None, None));
}

#[tokio::test]
async fn a_swap_is_two_handovers() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    (org.person("cy").email, org.person("di").email) =
        (Some("di@example.com".into()), Some("cy@example.com".into()));
    assert_eq!(found(&org.sync().await, FindingKind::KeyHandover), ["cy di", "di cy"]);
}

#[tokio::test]
async fn a_new_spelling_of_ones_own_key_is_written_without_a_finding() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    org.person("di").email = Some("Di@Example.com".into());
    assert_eq!(org.sync().await.plan.findings, []);
    assert_eq!(org.employee("di").await.email.as_deref(), Some("Di@Example.com"));
}

#[tokio::test]
async fn a_hand_entered_login_survives_while_the_source_has_none_to_use() {
    for offered in [None, Some("not a login"), Some("cy-gh")] {
        let store = MemoryStore::new();
        let mut org = Scenario::small_company(&store);
        org.person("di").github = offered.map(Into::into);
        org.sync().await;
        enter_login(&store, "di", "by-hand");
        org.sync().await;
        org.sync().await;
        assert_eq!(org.employee("di").await.github_id.as_deref(), Some("by-hand"), "offered {offered:?}");
    }
}

#[tokio::test]
async fn a_hand_entered_login_yields_to_the_source() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.person("di").github = None;
    org.sync().await;
    enter_login(&store, "cy", "replaced");
    enter_login(&store, "di", "taken");
    org.person("bo").github = Some("Taken".into());

    assert_eq!(found(&org.sync().await, FindingKind::KeyHandover), ["di bo"]);
    assert_eq!(org.employee("cy").await.github_id.as_deref(), Some("cy-gh"));
    assert_eq!(org.employee("di").await.github_id, None);
}

#[tokio::test]
async fn keys_that_the_source_clears_are_cleared() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    (org.person("di").email, org.person("di").github) = (None, None);
    org.sync().await;
    let di = org.employee("di").await;
    assert_eq!((di.email, di.github_id), (None, None));
}

#[tokio::test]
async fn a_blank_entered_by_hand_becomes_null() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.person("di").github = None;
    org.sync().await;
    enter_login(&store, "di", " ");
    org.sync().await;
    assert_eq!(org.employee("di").await.github_id, None);
}

#[tokio::test]
async fn a_login_that_the_source_clears_during_an_absence_is_cleared_on_the_return() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    org.person("di").github = None;
    for (status, expected) in [(Status::Terminated, Some("di-gh")), (Status::Active, None)] {
        org.person("di").status = status;
        org.sync().await;
        assert_eq!(org.employee("di").await.github_id.as_deref(), expected);
    }
}
