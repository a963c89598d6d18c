//! Splitting and merging rows by hand.

use roster_core::ledger::Extent;
use roster_core::memory::MemoryStore;
use roster_core::testing::Scenario;
use roster_core::{Edit, EditError, Owner, Reader, Report, check, edit};

use crate::reuse::{holder, sheet};
use crate::{noon, owners, sync_on, timeline};

async fn apply(org: &Scenario<'_>, change: Edit) -> Result<Report, EditError> {
    let report = edit(org.store, &[change], || org.now).await?;
    assert!(check(org.store).await.unwrap().iter().all(|problem| !problem.rule.is_error()));
    assert!(report.plan.events.is_empty() && org.sync().await.plan.is_empty());
    Ok(report)
}

fn split(from: &str) -> Edit {
    Edit::Split { who: "7".into(), from: noon(from) }
}

fn merge(who: &str, other: &str) -> Edit {
    Edit::Merge { who: who.into(), other: other.into() }
}

/// Alex Nakamura has had Alex Moreau's row since the first of March, and with it Di for a report.
async fn confused(store: &MemoryStore) -> Scenario<'_> {
    let mut org = sheet(store).await;
    org.person("di").manager_id = Some("7".into());
    sync_on(&mut org, "02-02").await;
    let alias = Edit::AddAlias { label: "bot".into(), owner: Owner::Person("7".into()), from: None };
    apply(&org, alias).await.unwrap();
    *org.person("7") = holder("Alex Nakamura", "alex.n", "eng");
    sync_on(&mut org, "03-01").await;
    sync_on(&mut org, "03-10").await;
    org
}

#[tokio::test]
async fn a_split_gives_the_days_before_it_to_whoever_had_the_row() {
    let store = MemoryStore::new();
    let org = confused(&store).await;
    let report = apply(&org, split("02-20")).await.unwrap();
    insta::assert_snapshot!(report.notes[0], @"Before 2026-02-20 12:00:00 UTC, the row of id:1 Alex Nakamura <alex.n@example.com> was that of id:6 Alex Moreau <alex.m@example.com> (left)");

    let days = ["01-10", "02-19", "02-20", "03-10"];
    let (moreau, nakamura) = ("Alex Moreau Sales", "Alex Nakamura Eng");
    assert_eq!(owners(&org, "alex.m", days).await, [moreau; 4]);
    assert_eq!(owners(&org, "alex.n", days).await, ["", "", nakamura, nakamura]);
    assert_eq!(owners(&org, "bot", days).await, [moreau, moreau, nakamura, nakamura]);
    let timeline = timeline(&org).await;
    let manager = |day| timeline.resolve("di-gh", Some(noon(day))).manager.unwrap().0;
    assert_eq!(["02-19", "02-20"].map(manager), [6, 1]);
}

#[tokio::test]
async fn the_overrides_of_whoever_had_the_row_do_not_pass_to_the_newcomer() {
    let store = MemoryStore::new();
    let mut org = sheet(&store).await;
    org.now = noon("02-05");
    for (field, value) in
        [("group", "Eng"), ("github", "moreau-gh"), ("email", "am@example.com"), ("cost_center", "7100")]
    {
        let (who, field, value) = ("7".into(), field.into(), value.into());
        edit(&store, &[Edit::SetOverride { who, field, value, reason: None, from: None }], || org.now)
            .await
            .unwrap();
    }
    *org.person("7") = holder("Alex Nakamura", "alex.n", "sales");
    sync_on(&mut org, "03-01").await;
    sync_on(&mut org, "03-10").await;
    let report = edit(&store, &[split("03-01")], || org.now).await.unwrap();

    assert!(check(&store).await.unwrap().iter().all(|problem| !problem.rule.is_error()));
    assert!(org.sync().await.plan.is_empty());
    assert_eq!(report.notes[1], "The group of Alex Nakamura follows the sources again");
    assert_eq!(owners(&org, "moreau-gh", ["02-10", "03-05"]).await, ["Alex Moreau Eng"; 2]);
    assert_eq!(owners(&org, "am@example.com", ["02-10", "03-05"]).await, ["Alex Moreau Eng"; 2]);
    assert_eq!(owners(&org, "alex.n", ["03-01", "03-10"]).await, ["Alex Nakamura Sales"; 2]);
    let timeline = timeline(&org).await;
    let center = |label, day| {
        let time = Some(noon(day));
        timeline.attribute(timeline.resolve(label, time).employee.unwrap(), "cost_center", time)
    };
    assert_eq!([center("moreau-gh", "02-10"), center("alex.n", "03-05")], [Some("7100"), None]);
}

#[tokio::test]
async fn whoever_was_split_off_can_be_forgotten_alone() {
    let store = MemoryStore::new();
    let org = confused(&store).await;
    apply(&org, split("03-01")).await.unwrap();
    apply(&org, Edit::Forget { who: "Alex Moreau".into() }).await.unwrap();

    let contents = store.load(Extent::All).await.unwrap();
    let everything =
        format!("{:?}", (contents.roster.employees(), contents.people, contents.spans, store.log().await));
    assert!(
        !everything.contains("Moreau")
            && !everything.contains("alex.m")
            && !everything.contains("2026-01-05")
    );
    assert_eq!(owners(&org, "alex.n", ["03-10"]).await, ["Alex Nakamura Eng"]);
}

#[tokio::test]
async fn a_split_needs_time_on_both_sides() {
    let store = MemoryStore::new();
    let org = confused(&store).await;
    for from in ["02-01", "03-11"] {
        assert!(
            apply(&org, split(from))
                .await
                .unwrap_err()
                .to_string()
                .contains("does not part that time in two")
        );
    }
}

#[tokio::test]
async fn a_merge_undoes_a_split() {
    let store = MemoryStore::new();
    let org = confused(&store).await;
    let answers = async || {
        let timeline = timeline(&org).await;
        let at = |label| ["01-10", "02-15", "03-05"].map(|day| timeline.resolve(label, Some(noon(day))));
        ["alex.m@example.com", "alex.n", "bot", "di"]
            .map(at)
            .map(|answers| answers.map(|each| (each.employee, each.group, each.manager)))
    };
    let before = answers().await;
    apply(&org, split("03-01")).await.unwrap();
    apply(&org, merge("id:1", "id:6")).await.unwrap();
    assert_eq!(answers().await, before);
}

#[tokio::test]
async fn a_row_that_appeared_as_the_other_was_lost_takes_its_past_login_and_reports() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    sync_on(&mut org, "02-01").await;
    let bo = org.person("bo");
    (bo.id, bo.github, bo.department_id) = ("bo2".into(), None, Some("sales".into()));
    sync_on(&mut org, "02-02").await;
    let (old, new) = (org.employee("bo").await, org.employee("bo2").await);
    assert!(old.is_active);
    for id in ["cy", "di"] {
        org.person(id).manager_id = Some("bo2".into());
    }
    org.department("storage").manager_id = Some("bo2".into());
    org.sync().await;

    apply(&org, merge("bo2", &format!("id:{}", old.id))).await.unwrap();
    assert_eq!(org.employee("bo2").await.github_id.as_deref(), Some("bo-gh"));
    let timeline = timeline(&org).await;
    assert_eq!([old.id, new.id].map(|row| timeline.merged_into(row)), [new.id; 2]);
    for day in ["01-01", "02-01", "02-02"].map(noon).map(Some) {
        assert_eq!(timeline.resolve("bo@example.com", day).employee, Some(new.id));
        assert_eq!(timeline.resolve("cy", day).manager, Some(new.id));
        assert_eq!(timeline.at(day.unwrap().max(noon("02-01"))).active_employees().count(), 4);
    }
    assert_eq!(owners(&org, "bo-gh", ["02-01", "02-02"]).await, ["Bo Eng/Storage", "Bo Sales"]);
}

#[tokio::test]
async fn colleagues_cannot_be_merged() {
    let store = MemoryStore::new();
    let mut org = sheet(&store).await;
    org.hire("eve", "sales", None);
    sync_on(&mut org, "03-01").await;
    for (who, other) in [("cy", "di"), ("cy", "eve"), ("eve", "cy")] {
        assert!(apply(&org, merge(who, other)).await.unwrap_err().to_string().contains("were both employed"));
    }
}
