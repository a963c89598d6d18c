//! Why a cost changed, and what leavers left running.

use roster_core::costs::{Bridge, Figure, Scope};
use roster_core::memory::MemoryStore;

use super::office::{DEFAULT, Office, daily, rule};

/// The steps that are not zero, each with its largest part.
async fn steps(office: &Office<'_>, team: Option<&str>) -> String {
    let team = match team {
        Some(name) => Some(office.team(name).await),
        None => None,
    };
    let bridges = office.costs().await.explain(None, team, &Scope::Everything).await.unwrap();
    let [Bridge { before, after, steps, .. }] = &bridges[..] else { panic!("{bridges:?}") };
    assert_eq!(&(before + &steps.iter().map(|step| &step.amount).sum::<Figure>()), after);
    let steps = steps.iter().filter(|step| !step.amount.rounded(6).is_zero());
    Vec::from_iter(
        steps.map(|step| format!("{:?} {} {}", step.reason, step.amount.rounded(6), step.parts[0].key)),
    )
    .join(", ")
}

#[tokio::test]
async fn people_who_move_are_told_apart_from_growth() {
    let store = MemoryStore::new();
    let mut office = Office::new(&store).await;
    office.org.person("di").department_id = Some("sales".into());
    office.org.remove("bo");
    office.org.hire("gil", "query", Some("ada"));
    office.sync_on("2026-08-11").await;
    office
        .rules(
            &(DEFAULT.to_owned()
                + &rule("Support", "when = { service = \"Support\" }\nsplit = { Eng = 1, Sales = 1 }")),
        )
        .await;
    office
        .add(
            "07-01..07-31 310 owner=cy; 08-01..08-31 310 owner=cy; 08-01..08-31 93 owner=cy service=Disk;
             07-01..07-31 62 owner=di; 08-01..08-31 124 owner=di; 07-01..07-31 31 owner=bo; 08-01..08-10 10 owner=bo;
             08-11..08-31 105 owner=gil; 07-31 100 service=Support; 08-31 160 service=Support; 08-31 9 prepaid=20",
        )
        .await;

    assert_eq!(
        steps(&office, Some("Eng")).await,
        "Left -21 Bo, MovedOut -22 Di, Joined 105 Gil, Usage 93 Disk, Shared 30 Support"
    );
    assert_eq!(steps(&office, Some("Sales")).await, "MovedIn 22 Di, Usage 62 Compute, Shared 30 Support");
    assert_eq!(
        steps(&office, None).await,
        "Left -21 Bo, Joined 105 Gil, Usage 155 Disk, Shared 60 Support, Unowned 29 Prepaid"
    );
}

#[tokio::test]
async fn a_team_that_changes_its_parent_moves_as_a_payer() {
    let store = MemoryStore::new();
    let mut office = Office::new(&store).await;
    office.org.department("query").parent_id = Some("sales".into());
    office.sync_on("2026-08-01").await;
    office.add("07-10 5 team=query; 08-10 7 team=query").await;
    assert_eq!(steps(&office, Some("Eng")).await, "MovedOut -5 Eng/Query");
    assert_eq!(steps(&office, Some("Sales")).await, "MovedIn 5 Eng/Query, Usage 2 Compute");
}

#[tokio::test]
async fn a_longer_or_a_running_month_is_no_growth_and_an_adjustment_is_its_own_step() {
    let store = MemoryStore::new();
    let office = Office::new(&store).await;
    office.add("02-01..02-28 280 owner=cy; 03-01..03-31 310 owner=cy").await;
    office.close("2026-02").await;
    office.add("02-01..02-28 308 owner=cy").await;
    assert_eq!(steps(&office, Some("Eng")).await, "Days 30 Cy, Adjustments 28 2026-02");

    office.add(&(daily(11, 1..=30, "10 owner=cy") + &daily(12, 1..=18, "10 owner=cy"))).await;
    assert_eq!(steps(&office, None).await, "Days -120 Cy");
}

#[tokio::test]
async fn an_orphan_is_a_leaver_with_cost_in_the_last_week_that_was_billed() {
    let store = MemoryStore::new();
    let mut office = Office::new(&store).await;
    office.org.remove("cy");
    office.org.remove("di");
    office.org.options.force = true;
    office.sync_on("2026-05-11").await;
    office.add("05-01..05-31 62 owner=cy resource=vol; 05-20 100 owner=cy resource=gone; 05-01 1").await;
    office.close("2026-05").await;
    office.add("08-14 2 owner=cy resource=vol; 08-13 9 owner=di; 08-19 -1 owner=di; 08-20 50 owner=bo").await;

    let (costs, sales) = (office.costs().await, office.team("Sales").await);
    let orphans = costs.orphans(None, &Scope::Everything).await.unwrap();
    let [orphan] = &orphans[..] else { panic!("{orphans:?}") };
    assert_eq!((orphan.name.as_str(), orphan.successor.as_deref()), ("Cy", Some("bo@example.com")));
    assert_eq!([orphan.since_leaving.to_string(), orphan.last_day.to_string()], ["144", "2026-08-14"]);
    assert_eq!(
        Vec::from_iter(orphan.resources.iter().map(|each| format!("{} {}", each.resource, each.amount))),
        ["vol 44"]
    );
    assert!(costs.orphans(Some(sales), &Scope::Everything).await.unwrap().is_empty());
}
