//! Aliases and overrides.

use chrono::TimeDelta;
use roster_core::memory::MemoryStore;
use roster_core::testing::Scenario;
use roster_core::{Edit, EditError, EventKind, FindingKind, Origin, Owner, Report, Rule, Time, Unfit};

use crate::{enter_login, events, found, owner, timeline};

pub(crate) fn alias(label: &str, who: &str, from: Option<Time>) -> Edit {
    Edit::AddAlias { label: label.into(), owner: Owner::Person(who.into()), from }
}

pub(crate) fn set(who: &str, field: &str, value: &str) -> Edit {
    Edit::SetOverride { who: who.into(), field: field.into(), value: value.into(), reason: None, from: None }
}

pub(crate) fn clear(who: &str, field: &str) -> Edit {
    Edit::ClearOverride { who: who.into(), field: field.into() }
}

pub(crate) async fn apply(org: &Scenario<'_>, edits: &[Edit]) -> Report {
    roster_core::edit(org.store, edits, || org.now).await.unwrap()
}

/// Gives the place of the edit that is refused, and why.
pub(crate) async fn refused(org: &Scenario<'_>, edits: &[Edit]) -> (usize, Unfit) {
    let before = org.roster().await;
    let result = roster_core::edit(org.store, edits, || org.now).await;
    let Err(EditError::Unfit { index, problem, .. }) = result else { panic!("{result:?}") };
    assert_eq!(org.roster().await, before);
    (index, problem)
}

async fn warnings(org: &Scenario<'_>, rule: Rule) -> Vec<String> {
    let problems = roster_core::check(org.store).await.unwrap();
    problems.into_iter().filter(|problem| problem.rule == rule).flat_map(|problem| problem.ids).collect()
}

#[tokio::test]
async fn a_new_alias_holds_for_all_time_and_a_change_to_it_from_its_date() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    let start = org.sync().await.plan.now;
    let day = |number| start + TimeDelta::days(number);
    org.now = day(30);
    let run = apply(&org, &[alias("CI-Bot", "cy", None)]).await.run;
    assert_eq!((run.source.as_str(), run.people_only, run.revision), ("roster:edit", true, Some(2)));
    apply(&org, &[alias("ci-bot", "di", Some(day(10)))]).await;
    apply(&org, &[Edit::RemoveAlias { label: "ci-bot".into(), from: None }]).await;

    assert_eq!(owner(&org, "ci-bot", day(-9)).await, "alias Cy Eng/Storage");
    assert_eq!(owner(&org, "9+ci-bot@users.noreply.github.com", day(10)).await, "alias Di Eng/Storage");
    assert_eq!(owner(&org, "ci-bot", day(30)).await, "none");
}

#[tokio::test]
async fn an_alias_gives_a_label_to_a_group_or_takes_it_from_its_owner() {
    let store = MemoryStore::new();
    let org = Scenario::small_company(&store);
    org.sync().await;
    let give = |label: &str, owner| Edit::AddAlias { label: label.into(), owner, from: None };
    apply(&org, &[give("cluster", Owner::Group("Eng/Storage".into())), give("bo", Owner::Nobody)]).await;

    assert_eq!(owner(&org, "cluster", org.now).await, "alias Eng/Storage");
    assert_eq!(owner(&org, "bo", org.now).await, "alias");
    assert_eq!(timeline(&org).await.find_employees("bo", None), [org.employee("bo").await.id]);
}

#[tokio::test]
async fn a_batch_is_all_or_nothing_and_a_repeat_writes_nothing() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    (org.person("cy").name, org.person("di").name) = (Some("Wei".into()), Some("Wei".into()));
    org.sync().await;

    let (index, problem) = refused(&org, &[alias("bot", "bo", None), alias("job", "Wei", None)]).await;
    assert_eq!(index, 1);
    insta::assert_snapshot!(problem, @r#"more than one person matches "Wei": id:3 Wei <cy@example.com> and id:4 Wei <di@example.com>; choose one by its id"#);
    assert!(matches!(
        refused(&org, &[alias("bot", "bo", None), alias("BOT", "ada", None)]).await,
        (1, Unfit::Refused(_))
    ));
    assert!(matches!(refused(&org, &[alias(&"x".repeat(321), "bo", None)]).await, (0, Unfit::Invalid(_))));
    assert_eq!(owner(&org, "bot", org.now).await, "none");

    let bot = [alias("bot", "bo", None)];
    assert_eq!([apply(&org, &bot).await.run.sequence, apply(&org, &bot).await.run.sequence], [Some(2), None]);
}

#[tokio::test]
async fn an_override_outlasts_syncs_and_clearing_it_restores_the_row() {
    let values = [
        ("email", "dee@example.com"),
        ("github", "@dee"),
        ("github", ""),
        ("manager", "ada"),
        ("group", "Sales"),
    ];
    for ((field, value), has_left) in values.into_iter().flat_map(|each| [(each, false), (each, true)]) {
        let store = MemoryStore::new();
        let mut org = Scenario::small_company(&store);
        org.sync().await;
        if has_left {
            org.remove("di");
        }
        org.wait_hours(72);
        org.sync().await;
        let before = org.employee("di").await;

        apply(&org, &[set("id:4", field, value)]).await;
        let overridden = org.employee("di").await;
        assert_ne!(overridden, before, "{field}");
        assert!(org.sync().await.plan.is_empty(), "{field}");
        assert_eq!(timeline(&org).await.origins(before.id)[field], Origin::Override { reason: None });

        org.wait_hours(1);
        apply(&org, &[clear("id:4", field)]).await;
        assert_eq!(org.employee("di").await, before, "{field}, having left: {has_left}");
    }
}

#[tokio::test]
async fn an_overridden_group_is_one_move_and_an_attribute_has_a_past() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.person("di").title = Some("Engineer".into());
    let start = org.sync().await.plan.now;
    org.wait_hours(1);
    let report = apply(&org, &[set("di", "group", "Sales"), set("di", "Title", "Lead")]).await;
    assert_eq!(events(&report), [(EventKind::GroupChange, "di")]);

    let (timeline, di) = (timeline(&org).await, org.employee("di").await.id);
    assert_eq!(
        [Some(start), None].map(|time| timeline.attribute(di, "title", time)),
        [Some("Engineer"), Some("Lead")]
    );
}

#[tokio::test]
async fn a_login_entered_in_sql_comes_back_when_an_override_is_cleared() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.person("di").github = None;
    org.sync().await;
    enter_login(&store, "di", "by-hand");
    apply(&org, &[set("di", "github", "overridden")]).await;
    org.sync().await;
    apply(&org, &[clear("di", "github")]).await;

    let di = org.employee("di").await;
    assert_eq!(
        (di.github_id.as_deref(), timeline(&org).await.origins(di.id)["github"]),
        (Some("by-hand"), Origin::Sql)
    );
}

#[tokio::test]
async fn an_override_may_take_a_leavers_key_but_do_no_harm() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    org.remove("cy");
    org.wait_hours(72);
    org.sync().await;

    for harmful in [
        set("ada", "manager", "di"),
        set("di", "manager", "di"),
        set("di", "email", "BO@example.com"),
        clear("di", "email"),
    ] {
        assert!(matches!(refused(&org, &[harmful]).await.1, Unfit::Refused(_) | Unfit::NoOverride { .. }));
    }
    for invalid in [set("di", "email", "none"), set("di", "github", "two words"), set("di", "name", "Dee")] {
        assert!(matches!(refused(&org, &[invalid]).await.1, Unfit::Invalid(_)));
    }
    assert_eq!(
        found(&apply(&org, &[set("di", "github", "cy-gh")]).await, FindingKind::KeyHandover),
        ["cy di"]
    );
}

#[tokio::test]
async fn a_sync_goes_on_when_it_makes_an_override_collide_or_loop() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    apply(&org, &[set("di", "github", "wanted"), set("di", "manager", "cy")]).await;
    (org.person("cy").github, org.person("cy").manager_id) = (Some("wanted".into()), Some("di".into()));

    let report = org.sync().await;
    assert_eq!(
        [FindingKind::SharedKey, FindingKind::Cycle].map(|kind| found(&report, kind)),
        [["cy di"], ["di cy"]]
    );
    let (cy, di) = (org.employee("cy").await, org.employee("di").await);
    assert_eq!((cy.manager_id, di.manager_id, di.github_id), (Some(di.id), None, None));
    assert_eq!(warnings(&org, Rule::IneffectiveOverride).await, ["di", "di"]);
}

#[tokio::test]
async fn check_warns_of_an_alias_of_a_leaver_and_an_override_that_is_no_longer_needed() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    apply(&org, &[alias("bot", "cy", None), set("di", "github", "right"), set("bo", "group", "Sales")]).await;
    assert_eq!(
        [warnings(&org, Rule::StaleAlias).await, warnings(&org, Rule::RedundantOverride).await],
        [[""; 0]; 2]
    );

    org.remove("cy");
    (org.person("di").github, org.person("bo").department_id) = (Some("Right".into()), Some("sales".into()));
    org.wait_hours(72);
    org.sync().await;
    assert_eq!(warnings(&org, Rule::StaleAlias).await, ["cy"]);
    assert_eq!(warnings(&org, Rule::RedundantOverride).await, ["bo", "di"]);
}

#[tokio::test]
async fn check_warns_of_an_override_to_a_group_that_has_closed() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.open("lab", Some("eng"));
    org.sync().await;
    apply(&org, &[set("bo", "group", "Lab")]).await;
    assert_eq!(warnings(&org, Rule::StaleOverride).await, [""; 0]);
    org.remove("lab");
    org.wait_hours(72);
    org.sync().await;
    assert_eq!(warnings(&org, Rule::StaleOverride).await, ["bo"]);
}
