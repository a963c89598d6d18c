//! Ids that are given out again.

use roster_core::memory::MemoryStore;
use roster_core::testing::Scenario;
use roster_core::{EventKind, FindingKind, Moment, PersonRecord, Status, Subject, SyncError};

use crate::{events, found, noon, owners, sync_on};

pub(crate) fn holder(name: &str, email: &str, department: &str) -> PersonRecord {
    let mut record = PersonRecord::new("7", name, Status::Active);
    (record.email, record.department_id) = (Some(format!("{email}@example.com")), Some(department.into()));
    record
}

/// A sheet in which Alex Moreau has the id 7.
pub(crate) async fn sheet(store: &MemoryStore) -> Scenario<'_> {
    let mut org = Scenario::small_company(store);
    org.source.ids_can_be_reused = true;
    org.source.people.push(holder("Alex Moreau", "alex.m", "sales"));
    org.person("7").hired_at = Some(noon("01-05"));
    sync_on(&mut org, "02-01").await;
    org
}

#[tokio::test]
async fn the_first_rule_that_fits_says_who_an_id_is() {
    use FindingKind::{DoubtfulName, ReusedId};
    let cases = [
        ("Moreau, Alex", "other", Some("02-20"), true, None),
        ("Bo Lind", "alex.m", Some("02-20"), true, None),
        ("Alex Lind", "other", Some("01-05"), true, None),
        ("Alex Lind", "other", None, true, Some(ReusedId)),
        ("Alex Lind", "other", Some("02-20"), false, Some(ReusedId)),
        ("Bo Lind", "other", Some("01-05"), false, Some(ReusedId)),
        ("Alex Lind", "other", None, false, Some(DoubtfulName)),
    ];
    for (name, email, hired, has_left, expected) in cases {
        let store = MemoryStore::new();
        let mut org = sheet(&store).await;
        let row = org.employee("7").await.id;
        if has_left {
            org.remove("7");
            sync_on(&mut org, "02-15").await;
        }
        org.remove("7");
        org.source.people.push(holder(name, email, "eng"));
        org.person("7").hired_at = hired.map(noon);
        let report = sync_on(&mut org, "03-01").await;

        let kind = [ReusedId, DoubtfulName].into_iter().find(|&kind| found(&report, kind) == ["7"]);
        assert_eq!(
            (kind, org.employee("7").await.id != row),
            (expected, expected == Some(ReusedId)),
            "{name} {hired:?}"
        );
    }
}

#[tokio::test]
async fn only_a_source_that_says_so_reuses_ids() {
    let store = MemoryStore::new();
    let mut org = sheet(&store).await;
    org.source.ids_can_be_reused = false;
    *org.person("7") = holder("Bo Lind", "bo.l", "sales");
    assert_eq!(events(&sync_on(&mut org, "03-01").await), []);
}

#[tokio::test]
async fn the_old_row_leaves_with_its_past_and_its_history() {
    let store = MemoryStore::new();
    let mut org = sheet(&store).await;
    *org.person("7") = holder("Bo Lind", "bo.l", "eng");
    assert_eq!(
        events(&sync_on(&mut org, "03-01").await),
        [(EventKind::Hire, "7"), (EventKind::Leave, "former:1")]
    );
    assert_eq!(owners(&org, "alex.m@example.com", ["02-15", "03-01"]).await, ["Alex Moreau Sales"; 2]);

    for (who, expected) in
        [("Alex Moreau", vec![EventKind::Hire, EventKind::Leave]), ("Bo Lind", vec![EventKind::Hire])]
    {
        let history = Subject::find(&store, who).await.unwrap()[0].history(&store).await.unwrap();
        let kind = |moment| if let Moment::Event(event) = moment { Some(event.event_type) } else { None };
        assert_eq!(Vec::from_iter(history.into_iter().filter_map(kind)), expected, "{who}");
    }
    assert!(org.sync().await.plan.is_empty());
}

#[tokio::test]
async fn a_leavers_row_does_not_hide_the_newcomer_and_dates_the_handover() {
    let store = MemoryStore::new();
    let mut org = sheet(&store).await;
    org.person("7").id = "alex.m@example.com".into();
    org.options.take_over = true;
    org.sync().await;
    org.options.take_over = false;

    let leaver = org.person("alex.m@example.com");
    (leaver.status, leaver.termination_date) = (Status::Terminated, Some(noon("02-10").date_naive()));
    let mut newcomer = holder("Alex Nakamura", "alex.m", "eng");
    (newcomer.id, newcomer.hired_at) = ("alex.m@example.com".into(), Some(noon("02-20")));
    org.source.people.push(newcomer);
    sync_on(&mut org, "03-01").await;

    assert_eq!(
        owners(&org, "alex.m@example.com", ["02-19", "02-20"]).await,
        ["Alex Moreau Sales", "Alex Nakamura Eng"]
    );
    assert!(org.sync().await.plan.is_empty());
}

#[tokio::test]
async fn two_employed_people_with_one_id_are_an_error() {
    let store = MemoryStore::new();
    let mut org = sheet(&store).await;
    org.source.people.push(holder("Bo Lind", "bo.l", "eng"));
    let SyncError::Source(error) = org.try_sync().await.unwrap_err() else {
        panic!("the source is at fault")
    };
    insta::assert_snapshot!(error, @r#""Alex Moreau" and "Bo Lind" are both employed and both have the id "7"; give each an id of their own"#);
}

#[tokio::test]
async fn a_renumbered_file_is_refused_until_it_takes_over() {
    let store = MemoryStore::new();
    let mut org = sheet(&store).await;
    let (cy, di) = (org.employee("cy").await.id, org.employee("di").await.id);
    (org.source.people[2].id, org.source.people[3].id) = ("di".into(), "cy".into());

    let SyncError::Refused { refusal, .. } = org.try_sync().await.unwrap_err() else {
        panic!("the guard refuses")
    };
    assert!(refusal.reasons[0].ids_have_changed);
    assert_eq!(
        refusal.reasons[0].message,
        "2 of 5 people come with an id that was a colleague's: Di (di) as cy and Cy (cy) as di"
    );

    org.options.take_over = true;
    assert_eq!(events(&org.sync().await), []);
    assert_eq!((org.employee("di").await.id, org.employee("cy").await.id), (cy, di));
}

#[tokio::test]
async fn a_take_over_does_not_give_a_row_to_the_heir_of_its_address() {
    for (lists_the_leaver, hired) in [(true, None), (false, Some(noon("02-20")))] {
        let store = MemoryStore::new();
        let mut org = sheet(&store).await;
        let row = org.employee("7").await.id;
        org.person("7").status = Status::Terminated;
        if !lists_the_leaver {
            org.remove("7");
        }
        let mut heir = holder("Alex Nakamura", "alex.m", "eng");
        (heir.id, heir.hired_at) = ("8".into(), hired);
        org.source.people.push(heir);
        (org.options.name, org.options.take_over) = (Some("hr".into()), true);
        sync_on(&mut org, "03-01").await;

        assert_ne!(org.employee("8").await.id, row);
        assert_eq!(
            owners(&org, "alex.m@example.com", ["02-15", "03-01"]).await,
            ["Alex Moreau Sales", "Alex Nakamura Eng"]
        );
    }
}

async fn list_login(org: &Scenario<'_>, login: &str) {
    let mut logins = Scenario::new(org.store);
    logins.source.people.push(holder("", "alex.m", ""));
    (logins.person("7").github, logins.now) = (Some(login.into()), org.now);
    (logins.options.name, logins.options.fill) = (Some("logins".into()), Some(vec!["github".into()]));
    logins.sync().await;
}

#[tokio::test]
async fn what_was_listed_for_a_leavers_address_is_neithers_once_an_heir_has_it() {
    for (listed_after_leaving, in_march) in [(true, ""), (false, "Alex Moreau Sales")] {
        let store = MemoryStore::new();
        let mut org = sheet(&store).await;
        if !listed_after_leaving {
            list_login(&org, "alexgh").await;
        }
        org.remove("7");
        sync_on(&mut org, "02-10").await;
        list_login(&org, "alexgh").await;
        org.hire("heir", "eng", None).email = Some("alex.m@example.com".into());
        org.person("heir").github = None;
        let report = sync_on(&mut org, "03-01").await;

        assert_eq!(found(&report, FindingKind::DoubtfulLink).len(), usize::from(listed_after_leaving));
        list_login(&org, "alexgh").await;
        assert!(org.sync().await.plan.is_empty());
        assert_eq!(owners(&org, "alexgh", ["03-01"]).await, [in_march]);
        list_login(&org, "alex-n").await;
        assert_eq!(org.employee("heir").await.github_id.as_deref(), Some("alex-n"));
    }
}

#[tokio::test]
async fn the_guard_covers_a_small_company() {
    let store = MemoryStore::new();
    let mut org = sheet(&store).await;
    org.source.people.truncate(2);
    assert!(matches!(org.try_sync().await, Err(SyncError::Refused { .. })));
    org.source.people.push(holder("Alex Moreau", "alex.m", "sales"));
    org.sync().await;
}

#[tokio::test]
async fn an_id_that_is_retyped_in_other_letters_is_judged_like_any_other() {
    let store = MemoryStore::new();
    let mut org = sheet(&store).await;
    let (cy, di) = (org.employee("cy").await.id, org.employee("di").await.id);
    org.person("cy").id = "CY".into();
    *org.person("di") = holder("Bo Lind", "bo.l", "eng");
    org.source.people[3].id = "DI".into();

    let report = sync_on(&mut org, "03-01").await;
    assert_eq!(events(&report), [(EventKind::Hire, "DI"), (EventKind::Leave, &*format!("former:{di}"))]);
    assert_eq!(org.employee("CY").await.id, cy);
    assert!(org.sync().await.plan.is_empty());
}

#[tokio::test]
async fn a_number_that_everybody_has_does_not_make_a_stranger_the_same_person() {
    let store = MemoryStore::new();
    let mut org = sheet(&store).await;
    for (day, holder) in [("02-02", org.person("7").clone()), ("03-01", holder("Bo Lind", "bo.l", "eng"))] {
        *org.person("7") = holder;
        org.source.people.iter_mut().for_each(|person| person.employee_no = Some("0".into()));
        let report = sync_on(&mut org, day).await;
        assert_eq!(found(&report, FindingKind::ReusedId).len(), usize::from(day == "03-01"));
    }
}

#[tokio::test]
async fn a_record_that_was_blanked_in_between_hides_no_newcomer() {
    for status in [Status::Active, Status::Terminated] {
        for (name, address, is_new) in [("Joe Ray", "joe", true), ("Alex Moreau", "alex.m", false)] {
            let store = MemoryStore::new();
            let mut org = sheet(&store).await;
            let row = org.employee("7").await.id;
            let blank = org.person("7");
            (blank.name, blank.status) = (None, status);
            sync_on(&mut org, "03-01").await;
            *org.person("7") = holder(name, address, "eng");
            sync_on(&mut org, "04-01").await;

            assert_eq!(org.employee("7").await.id != row, is_new, "{name} after {status}");
            assert_eq!(owners(&org, "alex.m", ["02-10"]).await, ["Alex Moreau Sales"]);
        }
    }
}
