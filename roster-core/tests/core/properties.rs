//! What holds over any history of any company.

use proptest::option::{of, weighted};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use roster_core::memory::{MemorySource, MemoryStore};
use roster_core::testing::Scenario;
use roster_core::{DepartmentRecord, JoinKey, PersonRecord, Reader, Roster, Status, SyncError, Time};

/// Few values, some of which only the collation finds equal, so that clashes and cycles are the rule.
fn one_of(values: &'static [&'static str]) -> impl Strategy<Value = String> {
    select(values).prop_map(str::to_owned)
}

fn person_id() -> impl Strategy<Value = String> {
    one_of(&["a", "b", "c", "d", "e", "f", "g", "h", "A", " b", ""])
}

fn department_id() -> impl Strategy<Value = String> {
    one_of(&["u", "v", "w", "x", "X"])
}

prop_compose! {
    fn person()(
        id in person_id(),
        name in of(one_of(&["Wei", "Fang", " "])),
        email in of(one_of(&["jose@x", "JOSÉ@x", "k@x", "l@x", "m@x", "n@x", ""])),
        github in of(one_of(&["gh", "@GH", "gi", "gj", "gk", "not one"])),
        manager_id in weighted(0.8, person_id()),
        department_id in weighted(0.8, department_id()),
        status in select(&[Status::Active, Status::Active, Status::OnLeave, Status::Terminated, Status::Unknown]),
        version in of(0..3_i64),
        employment in weighted(0.2, one_of(&["first", "second"])),
    ) -> PersonRecord {
        let mut record = PersonRecord::new(id, "", status);
        (record.name, record.email, record.github) = (name, email, github);
        (record.manager_id, record.department_id, record.employment) = (manager_id, department_id, employment);
        record.version = version.and_then(|seconds| Time::from_timestamp(seconds, 0));
        record
    }
}

prop_compose! {
    fn department()(id in department_id(), parent in of(department_id()), head in of(person_id())) -> DepartmentRecord {
        let mut record = DepartmentRecord::new(id, "Team");
        (record.parent_id, record.manager_id) = (parent, head);
        record
    }
}

prop_compose! {
    /// A fetch, the same in another order, and the hours that pass before it.
    fn night()(people in prop::collection::vec(person(), 0..12), departments in prop::collection::vec(department(), 0..6))(
        shuffled in (Just(people.clone()).prop_shuffle(), Just(departments.clone()).prop_shuffle()),
        source in Just(MemorySource::new(people, departments)),
        hours in 0..60_i64,
    ) -> (MemorySource, MemorySource, i64) {
        (source, MemorySource::new(shuffled.0, shuffled.1), hours)
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_sync_leaves_a_sound_roster_whatever_the_order(nights in prop::collection::vec(night(), 1..8)) {
        run(async {
            let (store, other_store) = (MemoryStore::new(), MemoryStore::new());
            let (mut org, mut twin) = (Scenario::new(&store), Scenario::new(&other_store));
            (org.options.force, twin.options.force) = (true, true);
            for (source, shuffled, hours) in nights {
                (org.source, twin.source) = (source, shuffled);
                org.wait_hours(hours);
                twin.wait_hours(hours);
                let before = org.roster().await;
                let plan = match org.try_sync().await {
                    Err(SyncError::Refused { .. }) => continue,
                    // The store enforces the unique keys, so success shows that they hold.
                    result => result.unwrap().plan,
                };
                assert_eq!(plan, twin.sync().await.plan);
                assert_sound(&before, &org.roster().await);
                assert!(!roster_core::check(&store).await.unwrap().iter().any(|problem| problem.rule.is_error()));

                let again = roster_core::preview(&org.source, &store, &org.options, || org.now).await.unwrap().plan;
                assert!(again.is_empty() && again.events.is_empty() && again.history.is_empty(), "{again:?}");
            }
        });
    }

    #[test]
    fn any_text_is_stored_within_its_column_or_not_at_all(
        text in prop::collection::vec(".{0,4}|\\PC{250,260}|(https://)?github.com/.{0,5}|[0-9.,eE-]{1,6}", 7),
        seconds in any::<i64>(),
    ) {
        run(async {
            let store = MemoryStore::new();
            let mut org = Scenario::small_company(&store);
            let mut texts = text.into_iter();
            let ed = org.hire("ed", "eng", None);
            for field in [&mut ed.name, &mut ed.email, &mut ed.github, &mut ed.employee_no, &mut ed.weekly_hours, &mut ed.manager_id] {
                *field = texts.next();
            }
            ed.hired_at = Time::from_timestamp(seconds >> 24, 0);
            org.sync().await;

            let ed = org.employee("ed").await;
            for (value, width) in [(Some(ed.name), 255), (ed.email, 255), (ed.github_id, 39), (ed.employee_no, 64)] {
                assert!(value.is_none_or(|value| (1..=width).contains(&value.chars().count()) && value == value.trim()));
            }
            let (roster, label) = (store.roster().await.unwrap(), texts.next().unwrap());
            let found = crate::timeline(&org).await.find_employees(&label, None);
            assert!(roster.resolver().resolve(&label).employee().is_none_or(|owner| found.contains(&owner.id)));
        });
    }

    #[test]
    fn folding_ignores_trailing_spaces_and_ascii_case(text in any::<String>()) {
        let respelt = format!("{}  ", text.to_ascii_uppercase());
        assert_eq!(JoinKey::new(&text), JoinKey::new(&respelt));
    }
}

/// Works each path out afresh, by the plainest means.
fn assert_sound(before: &Roster, after: &Roster) {
    let path = |ids: Vec<i64>| {
        (!ids.is_empty())
            .then(|| ids.iter().rev().fold("/".to_owned(), |path, id| format!("{path}{id}/")).into())
    };
    for group in after.groups() {
        let lineage =
            std::iter::successors(Some(group), |group| group.parent_id.map(|id| after.group(id).unwrap()));
        assert_eq!(group.path, path(lineage.take(99).map(|group| group.id.0).collect()));
    }
    for employee in after.employees() {
        assert_eq!(
            employee.manager_path,
            path(after.managers_of(employee).map(|manager| manager.id.0).collect())
        );
        assert_eq!(employee.group_path, after.group_of(employee).and_then(|group| group.path.clone()));
    }
    for employee in before.employees() {
        assert_eq!(after.employee(employee.id).unwrap().lark_id, employee.lark_id);
    }
}

fn run(test: impl Future<Output = ()>) {
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(test);
}
