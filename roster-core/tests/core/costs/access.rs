//! Who may sign in.

use roster_core::Reader;
use roster_core::costs::Staff;
use roster_core::memory::MemoryStore;
use roster_core::testing::Scenario;

#[tokio::test]
async fn somebody_whom_a_new_driving_source_never_listed_is_out_during_the_grace_period() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    let [bo, di] = [org.employee("bo").await.id, org.employee("di").await.id];
    org.remove("di");
    (org.options.name, org.options.take_over) = (Some("other".into()), true);
    org.wait_hours(1);
    org.sync().await;

    let timeline = crate::timeline(&org).await;
    assert!(timeline.today().employee(di).unwrap().is_active);
    let staff = Staff::new(timeline.into(), &store.people(Some("other")).await.unwrap());
    assert_eq!([bo, di].map(|person| staff.member(person).is_some()), [true, false]);
}
