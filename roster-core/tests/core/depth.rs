//! Questions about hierarchies that the stored paths cannot describe.

use roster_core::memory::MemoryStore;
use roster_core::testing::{Scenario, generated_company};

#[tokio::test]
async fn the_hierarchy_queries_reach_the_bottom_of_a_chain_too_long_for_a_path() {
    let store = MemoryStore::new();
    let mut org = Scenario::new(&store);
    org.source = generated_company(4000, 1);
    org.sync().await;
    let roster = org.roster().await;

    for (who, under) in [("p0", 3999), ("p3950", 49)] {
        let id = org.employee(who).await.id;
        assert_eq!((roster.reports(id).count(), roster.team(id).count()), (under, under + 1));
    }
    for (group, groups) in [("d0", 400), ("d395", 5)] {
        let id = org.group(group).await.id;
        assert_eq!((roster.subgroups(id).count(), roster.members(id).count()), (groups, groups * 10));
    }
}

#[tokio::test]
async fn nobody_in_a_loop_reports_to_themselves() {
    let store = MemoryStore::new();
    let org = Scenario::small_company(&store);
    org.sync().await;
    store.edit(|people, _| people[0].manager_id = Some(people[3].id));

    let (roster, bo) = (org.roster().await, org.employee("bo").await);
    assert_eq!(Vec::from_iter(roster.reports(bo.id).map(|row| &row.name)), ["Ada", "Cy", "Di"]);
}
