//! Random steps in the life of a small company. Values are few, so that clashes and loops are the rule.

use proptest::option::{of, weighted};
use proptest::prelude::*;
use proptest::sample::select;
use roster_core::{Edit, Owner, Status};

pub(super) const PEOPLE: usize = 12;
pub(super) const EMAILS: &[&str] =
    &["ann@x.io", "ANN@x.io", "ann@y.io", "ben@x.io", "cat@x.io", "dov@x.io", "e.f@x.io", "e.f@y.io"];
pub(super) const LOGINS: &[&str] = &["ann", "ben", "Gus", "gus", "hal", "ivy", "joy"];
pub(super) const ALIASES: &[&str] = &["bot", "ben", "cat@x.io"];

#[derive(Clone, Debug)]
pub(super) enum Step {
    /// Changes the company, and syncs it some hours later.
    Sync {
        changes: Vec<Change>,
        hours: i64,
        force: bool,
        /// Whether the hours count from the last sync, though edits may have been made since.
        is_replay: bool,
    },
    /// Lets so many hours pass.
    Wait(i64),
    /// Syncs a sheet that gives these addresses these logins.
    Fill(Vec<(&'static str, &'static str)>),
    Edit(Edit),
    /// Hands the same company to a source with other ids, which has this name.
    TakeOver(&'static str),
}

#[derive(Clone, Debug)]
pub(super) enum Change {
    Email(usize, Option<&'static str>),
    Login(usize, Option<&'static str>),
    Manager(usize, Option<usize>),
    Department(usize, usize),
    /// With `None`, the source no longer lists them.
    Status(usize, Option<Status>),
    /// So many hours after the first sync, or before it.
    Hired(usize, Option<i64>),
    /// Their record holds from so many hours before the next sync.
    Effective(usize, i64),
    /// They are terminated, with a last day so many hours before the next sync, or after it.
    Leaves(usize, i64),
    /// Somebody else gets their id, and was hired so many hours before the next sync.
    Replaced(usize, Option<i64>),
    Parent(usize, Option<usize>),
    Exodus,
}

pub(super) const DEPARTMENTS: usize = 4;

fn change() -> impl Strategy<Value = Change> {
    let (person, department) = (|| 0..PEOPLE, || 0..DEPARTMENTS);
    let status =
        select(&[Status::Active, Status::Active, Status::Active, Status::Terminated, Status::Pending]);
    prop_oneof![
        8 => (person(), weighted(0.8, select(EMAILS))).prop_map(|(who, email)| Change::Email(who, email)),
        6 => (person(), weighted(0.7, select(LOGINS))).prop_map(|(who, login)| Change::Login(who, login)),
        3 => (person(), of(person())).prop_map(|(who, manager)| Change::Manager(who, manager)),
        5 => (person(), department()).prop_map(|(who, department)| Change::Department(who, department)),
        8 => (person(), weighted(0.7, status)).prop_map(|(who, status)| Change::Status(who, status)),
        2 => (person(), of(-100..400_i64)).prop_map(|(who, hours)| Change::Hired(who, hours)),
        2 => (department(), of(department())).prop_map(|(department, parent)| Change::Parent(department, parent)),
        6 => (person(), -10..100_i64).prop_map(|(who, hours)| Change::Effective(who, hours)),
        3 => (person(), -50..100_i64).prop_map(|(who, hours)| Change::Leaves(who, hours)),
        3 => (person(), of(0..100_i64)).prop_map(|(who, hours)| Change::Replaced(who, hours)),
        1 => Just(Change::Exodus),
    ]
}

fn edit() -> impl Strategy<Value = Edit> {
    let who = || (1..=PEOPLE + 2).prop_map(|id| format!("id:{id}"));
    let group = || (1..=DEPARTMENTS).prop_map(|id| format!("id:{id}"));
    let text = |values: &'static [&'static str]| select(values).prop_map(str::to_owned);
    let from = || of((0..300_i64).prop_map(super::after));
    let owner =
        prop_oneof![who().prop_map(Owner::Person), group().prop_map(Owner::Group), Just(Owner::Nobody)];
    let value = prop_oneof![
        (Just("email"), text(EMAILS)),
        (Just("github"), text(LOGINS)),
        (Just("manager"), who()),
        (Just("group"), group()),
        (Just("title"), text(&["Chief", "Cook"]))
    ];
    prop_oneof![
        2 => (text(ALIASES), owner, from()).prop_map(|(label, owner, from)| Edit::AddAlias { label, owner, from }),
        1 => (text(ALIASES), from()).prop_map(|(label, from)| Edit::RemoveAlias { label, from }),
        6 => (who(), value, from()).prop_map(|(who, (field, value), from)| Edit::SetOverride { who, field: field.into(), value, reason: None, from }),
        4 => (who(), text(&["email", "github", "manager", "group", "title"])).prop_map(|(who, field)| Edit::ClearOverride { who, field }),
        4 => (who(), 1..200_i64).prop_map(|(who, hours)| Edit::Split { who, from: super::after(hours) }),
        8 => (who(), who()).prop_map(|(who, other)| Edit::Merge { who, other }),
        4 => who().prop_map(|who| Edit::Forget { who }),
    ]
}

pub(super) fn history() -> impl Strategy<Value = Vec<Step>> {
    let hours = || prop_oneof![1 => Just(0), 6 => 1..80_i64];
    let sync = |size| {
        (prop::collection::vec(change(), size), hours(), any::<bool>(), prop::bool::weighted(0.3))
            .prop_map(|(changes, hours, force, is_replay)| Step::Sync { changes, hours, force, is_replay })
    };
    let step = prop_oneof![
        9 => sync(0..10),
        2 => (1..100_i64).prop_map(Step::Wait),
        2 => prop::collection::vec((select(EMAILS), select(LOGINS)), 1..5).prop_map(Step::Fill),
        10 => edit().prop_map(Step::Edit),
        1 => select(&["memory", "hr"]).prop_map(Step::TakeOver),
    ];
    (sync(10..30), prop::collection::vec(step, 10..28)).prop_map(|(first, rest)| [vec![first], rest].concat())
}
