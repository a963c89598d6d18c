//! Owners, hierarchy, look-ups and history.

use roster_core::MatchKind::{Alias, Email, Former, Github, LocalPart};
use roster_core::Verdict::{self, Ambiguous, Match};
use roster_core::memory::MemoryStore;
use roster_core::testing::Scenario;
use roster_core::{
    CodeOwner, Edit, Employee, EmployeeId, Group, GroupId, Moment, Owner, Reader, Roster, Status, Subject,
};

/// The small company after `change`, and after cy has left.
async fn roster(change: impl FnOnce(&mut Scenario<'_>)) -> Roster {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    change(&mut org);
    org.remove("cy");
    org.wait_hours(72);
    org.sync().await;
    org.roster().await
}

fn resolved<'a>(roster: &'a Roster, label: &str) -> (Verdict, Option<&'a Employee>) {
    let resolution = roster.resolver().resolve(label);
    (resolution.answer().verdict, resolution.employee())
}

fn people<'a>(rows: impl IntoIterator<Item = &'a Employee>) -> Vec<&'a str> {
    rows.into_iter().map(|row| row.lark_id.as_str()).collect()
}

fn groups<'a>(rows: impl IntoIterator<Item = &'a Group>) -> Vec<&'a str> {
    rows.into_iter().map(|row| row.lark_group_id.as_str()).collect()
}

#[tokio::test]
async fn each_form_of_a_label_finds_its_owner_leavers_included() {
    let roster = roster(|_| {}).await;
    let cy = &roster.employees()[2];
    let labels = [
        (" CY@example.com ", Email),
        ("cy_AT_example.com", Email),
        ("Cy-GH", Github),
        ("@cy-gh", Github),
        ("https://github.com/cy-gh/", Github),
        ("cy", LocalPart),
    ];
    for (label, kind) in labels {
        assert_eq!(resolved(&roster, label), (Match(kind), Some(cy)), "{label}");
    }
}

#[tokio::test]
async fn nothing_is_guessed() {
    let roster = roster(|org| org.person("di").name = Some("Diane".into())).await;
    for label in ["", " ", "Diane", "E-di", "di@other.example", "@di", "d.i"] {
        assert_eq!(resolved(&roster, label), (Verdict::None, None), "{label}");
    }
}

#[tokio::test]
async fn the_first_level_that_matches_decides_even_if_it_is_ambiguous() {
    let roster = roster(|org| {
        org.person("ada").github = Some("bo".into());
        org.hire("ed", "eng", None).email = Some("di@partner.example".into());
    });
    let roster = roster.await;
    let ada = &roster.employees()[0];
    assert_eq!(resolved(&roster, "bo"), (Match(Github), Some(ada)));
    assert_eq!(resolved(&roster, "di"), (Ambiguous, None));
}

#[tokio::test]
async fn rows_that_stand_alone_are_resolved_by_the_same_rule() {
    let stored = roster(|_| {}).await;
    let roster = Roster::new(stored.employees().to_vec(), stored.groups().to_vec());
    assert_eq!(resolved(&roster, "Bo <bo+ci@example.com>"), (Match(Email), Some(&roster.employees()[1])));
}

#[tokio::test]
async fn the_four_queries_give_active_rows() {
    let roster = roster(|_| {}).await;
    assert_eq!(people(roster.reports(EmployeeId(1))), ["bo", "di"]);
    assert_eq!(people(roster.team(EmployeeId(2))), ["bo", "di"]);
    assert_eq!(people(roster.members(GroupId(1))), ["ada", "bo", "di"]);
    assert_eq!(groups(roster.subgroups(GroupId(1))), ["eng", "storage"]);
    assert_eq!(people(roster.managers_of(&roster.employees()[3])), ["bo", "ada"]);
    assert_eq!(roster.readable_path(&roster.groups()[2]), "Eng/Storage");
}

#[tokio::test]
async fn the_tree_keeps_a_closed_group_only_while_something_is_in_it() {
    let roster = roster(|org| {
        org.open("compute", Some("eng"));
        org.remove("eng");
        org.remove("sales");
    });
    let roster = roster.await;
    let tree = |top| {
        Vec::from_iter(
            roster.tree(top).iter().map(|at| (at.group.name.as_str(), at.depth, at.direct, at.total)),
        )
    };
    assert_eq!(tree(None), [("Eng", 0, 1, 3), ("Compute", 1, 0, 0), ("Storage", 1, 2, 2)]);
    assert_eq!(tree(Some(GroupId(3))), [("Storage", 0, 2, 2)]);
}

#[tokio::test]
async fn a_loop_written_by_hand_ends_every_walk() {
    let sound = roster(|_| {}).await;
    let (mut employees, mut groups) = (sound.employees().to_vec(), sound.groups().to_vec());
    (employees[0].manager_id, groups[0].parent_id) = (Some(EmployeeId(2)), Some(GroupId(3)));
    let roster = Roster::new(employees, groups);
    assert_eq!(roster.managers_of(&roster.employees()[0]).count(), 1);
    assert_eq!(roster.readable_path(&roster.groups()[0]), "Storage/Eng");
    assert_eq!(roster.tree(None).len(), 1);
}

#[tokio::test]
async fn a_look_up_gives_everybody_who_could_be_meant() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    org.hire("2", "eng", None).name = Some("DI".into());
    org.sync().await;
    let timeline = crate::timeline(&org).await;
    let found = |who| {
        people(timeline.find_employees(who, None).iter().filter_map(|&id| timeline.today().employee(id)))
    };
    assert_eq!(found("@bo-gh"), ["bo"]);
    assert_eq!(found("Di"), ["di", "2"]);
    assert_eq!(found("2"), ["bo", "2"]);
    assert_eq!(found("id:2"), ["bo"]);
    assert!(found("02").is_empty());
}

#[tokio::test]
async fn a_group_is_found_by_id_name_or_path() {
    let roster = roster(|org| org.open("eng-sales", Some("eng")).name = Some("Sales".into())).await;
    assert_eq!(groups(roster.find_groups("sales")), ["sales", "eng-sales"]);
    assert_eq!(groups(roster.find_groups("/Sales")), ["sales"]);
    for typed in ["4", "eng-sales", "eng / sales", "/1/4/"] {
        assert_eq!(groups(roster.find_groups(typed)), ["eng-sales"], "{typed}");
    }
    assert!(roster.find_groups("/").is_empty());
}

#[tokio::test]
async fn a_history_joins_the_events_and_every_source() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.hire("gone", "eng", None).status = Status::Terminated;
    org.sync().await;
    org.wait_hours(1);
    (org.options.name, org.options.people_only) = (Some("hr".into()), true);
    org.person("di").id = "1004".into();
    org.sync().await;

    let [di] = &Subject::find(&store, "di-gh").await.unwrap()[..] else { panic!("one match") };
    let moments = di.history(&store).await.unwrap();
    assert!(
        matches!(&moments[..], [Moment::Change(_), Moment::Event(_), Moment::Change(last)] if last.source == "hr")
    );

    let [gone] = &Subject::find(&store, "gone@example.com").await.unwrap()[..] else { panic!("one match") };
    assert_eq!((&gone.employee, gone.people.len()), (&None, 2));
}

#[tokio::test]
async fn a_roster_resolves_as_its_timeline_does_at_its_moment() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    let then = org.sync().await.run.started_at;
    org.wait_hours(100);
    org.person("di").email = Some("diane@example.com".into());
    org.sync().await;
    for owner in ["ada", "bo"] {
        org.wait_hours(100);
        let alias = Edit::AddAlias { label: "cy-gh".into(), owner: Owner::Person(owner.into()), from: None };
        roster_core::edit(&store, &[alias], || org.now).await.unwrap();
    }

    let timeline = crate::timeline(&org).await;
    let (today, past) = (store.roster().await.unwrap(), timeline.at(then));
    let owners = |roster| {
        ["cy-gh", "di@example.com"].map(|label| resolved(roster, label)).map(|(how, row)| (how, people(row)))
    };
    assert_eq!(owners(&today), [(Match(Alias), vec!["bo"]), (Match(Former), vec!["di"])]);
    assert_eq!(owners(&past), [(Match(Alias), vec!["ada"]), (Match(Email), vec!["di"])]);
    assert_eq!(owners(timeline.today()), owners(&today));
}

#[tokio::test]
async fn somebody_terminated_is_leaving_until_the_grace_period_ends() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    let then = org.sync().await.run.started_at;
    org.wait_hours(1);
    (org.person("bo").status, org.person("di").status) = (Status::Terminated, Status::Terminated);
    org.sync().await;

    let timeline = crate::timeline(&org).await;
    let leaving = |roster: &Roster| people(roster.employees().iter().filter(|row| row.leaving)).join(" ");
    for today in [timeline.today(), &store.roster().await.unwrap(), &Roster::load_rows(&store).await.unwrap()]
    {
        assert_eq!(leaving(today), "bo di");
    }
    assert_eq!(leaving(&timeline.at(then)), "");
    let CodeOwner::Leaver { left_at, successor, .. } = timeline.code_owner("@di-gh") else {
        panic!("a leaver")
    };
    assert_eq!((left_at, people(successor)), (None, vec!["ada"]));

    org.wait_hours(72);
    org.sync().await;
    assert_eq!(leaving(crate::timeline(&org).await.today()), "");
}
