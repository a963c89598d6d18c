//! Uses the whole public API of a release, so this compiles only while programs written against it do.
//!
//! `scripts/record-api` wrote it. Do not edit it: if it stops compiling, mend the API.

#![allow(unused, unreachable_patterns, clippy::all, reason = "it is only compiled")]

#[rustfmt::skip]
mod uses_roster_core {
const _: fn(roster_core::BoxError) -> std::boxed::Box<dyn std::error::Error + std::marker::Send + std::marker::Sync> = |same| same;
const _: () = { fn f<'a>(value: &roster_core::Branch<'a>) { match value {
    roster_core::Branch { group: f0, depth: f1, direct: f2, total: f3, .. } => { let _: *const &'a roster_core::Group = &raw const *f0; let _: *const usize = &raw const *f1; let _: *const usize = &raw const *f2; let _: *const usize = &raw const *f3; }
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq>() {} fn f<'a>() { has::<roster_core::Branch<'a>>() } };
const _: () = { fn f(value: &roster_core::Census) { match value {
    roster_core::Census { groups: f0, root_groups: f1, groups_without_manager: f2, groups_with_missing_parent: f3, employees: f4, employees_without_email: f5, employees_without_employee_no: f6, employees_without_github_id: f7, employees_without_group: f8, employees_with_missing_group: f9, duplicate_employee_no: f10, duplicate_email: f11, duplicate_github_id: f12, findings: f13, .. } => { let _: *const usize = &raw const *f0; let _: *const usize = &raw const *f1; let _: *const usize = &raw const *f2; let _: *const usize = &raw const *f3; let _: *const usize = &raw const *f4; let _: *const usize = &raw const *f5; let _: *const usize = &raw const *f6; let _: *const usize = &raw const *f7; let _: *const usize = &raw const *f8; let _: *const usize = &raw const *f9; let _: *const usize = &raw const *f10; let _: *const usize = &raw const *f11; let _: *const usize = &raw const *f12; let _: *const std::vec::Vec<roster_core::Finding> = &raw const *f13; }
} } };
const _: () = { fn f(a0: roster_core::Fetch) -> roster_core::Census { <roster_core::Census>::of(a0) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + serde::Serialize>() {} fn f() { has::<roster_core::Census>() } };
const _: () = { fn f<T>(value: &roster_core::Change<T>) { match value {
    roster_core::Change { before: f0, after: f1, .. } => { let _: *const T = &raw const *f0; let _: *const T = &raw const *f1; }
} } };
const _: () = { fn has<Subject: std::marker::Send>() {} fn f<T>() where T: std::marker::Send { has::<roster_core::Change<T>>() } };
const _: () = { fn has<Subject: std::marker::Sync>() {} fn f<T>() where T: std::marker::Sync { has::<roster_core::Change<T>>() } };
const _: () = { fn has<Subject: std::marker::Unpin>() {} fn f<T>() where T: std::marker::Unpin { has::<roster_core::Change<T>>() } };
const _: () = { fn has<Subject: std::panic::UnwindSafe>() {} fn f<T>() where T: std::panic::UnwindSafe { has::<roster_core::Change<T>>() } };
const _: () = { fn has<Subject: std::panic::RefUnwindSafe>() {} fn f<T>() where T: std::panic::RefUnwindSafe { has::<roster_core::Change<T>>() } };
const _: () = { fn has<Subject: std::clone::Clone>() {} fn f<T: std::clone::Clone>() { has::<roster_core::Change<T>>() } };
const _: () = { fn has<Subject: std::fmt::Debug>() {} fn f<T: std::fmt::Debug>() { has::<roster_core::Change<T>>() } };
const _: () = { fn has<Subject: std::cmp::PartialEq>() {} fn f<T: std::cmp::PartialEq>() { has::<roster_core::Change<T>>() } };
const _: () = { fn f<T>(value: &roster_core::Changes<T>) { match value {
    roster_core::Changes { added: f0, changed: f1, .. } => { let _: *const std::vec::Vec<T> = &raw const *f0; let _: *const std::vec::Vec<roster_core::Change<T>> = &raw const *f1; }
} } };
const _: () = { fn f<'own, T>(a0: &'own roster_core::Changes<T>) -> bool { <roster_core::Changes<T>>::is_empty(a0) } };
const _: () = { fn f<'own, T>(a0: &'own roster_core::Changes<T>) -> impl std::iter::ExactSizeIterator<Item = &'own T> { <roster_core::Changes<T>>::rewritten(a0) } };
const _: () = { fn has<Subject: std::marker::Send>() {} fn f<T>() where T: std::marker::Send { has::<roster_core::Changes<T>>() } };
const _: () = { fn has<Subject: std::marker::Sync>() {} fn f<T>() where T: std::marker::Sync { has::<roster_core::Changes<T>>() } };
const _: () = { fn has<Subject: std::marker::Unpin>() {} fn f<T>() where T: std::marker::Unpin { has::<roster_core::Changes<T>>() } };
const _: () = { fn has<Subject: std::panic::UnwindSafe>() {} fn f<T>() where T: std::panic::UnwindSafe { has::<roster_core::Changes<T>>() } };
const _: () = { fn has<Subject: std::panic::RefUnwindSafe>() {} fn f<T>() where T: std::panic::RefUnwindSafe { has::<roster_core::Changes<T>>() } };
const _: () = { fn has<Subject: std::clone::Clone>() {} fn f<T: std::clone::Clone>() { has::<roster_core::Changes<T>>() } };
const _: () = { fn has<Subject: std::fmt::Debug>() {} fn f<T: std::fmt::Debug>() { has::<roster_core::Changes<T>>() } };
const _: () = { fn has<Subject: std::default::Default>() {} fn f<T: std::default::Default>() { has::<roster_core::Changes<T>>() } };
const _: () = { fn has<Subject: std::cmp::PartialEq>() {} fn f<T: std::cmp::PartialEq>() { has::<roster_core::Changes<T>>() } };
const _: () = { fn f(value: &roster_core::Counts) { match value {
    roster_core::Counts { people: f0, employed: f1, departments: f2, added: f3, changed: f4, hires: f5, leaves: f6, moves: f7, findings: f8, .. } => { let _: *const usize = &raw const *f0; let _: *const usize = &raw const *f1; let _: *const usize = &raw const *f2; let _: *const usize = &raw const *f3; let _: *const usize = &raw const *f4; let _: *const usize = &raw const *f5; let _: *const usize = &raw const *f6; let _: *const usize = &raw const *f7; let _: *const usize = &raw const *f8; }
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + serde::Serialize>() {} fn f() { has::<roster_core::Counts>() } };
const _: () = { fn f(value: &roster_core::DepartmentId) { match value {
    roster_core::DepartmentId { .. } => { }
} } };
const _: () = { fn f<'own>(a0: &'own roster_core::DepartmentId) -> &'own str { <roster_core::DepartmentId>::as_str(a0) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash + serde::Serialize + std::convert::From<std::string::String> + std::convert::From<&'static str> + std::fmt::Display>() {} fn f() { has::<roster_core::DepartmentId>() } };
const _: () = { fn f(value: &roster_core::DepartmentRecord) { match value {
    roster_core::DepartmentRecord { id: f0, name: f1, parent_id: f2, manager_id: f3, .. } => { let _: *const std::string::String = &raw const *f0; let _: *const std::option::Option<std::string::String> = &raw const *f1; let _: *const std::option::Option<std::string::String> = &raw const *f2; let _: *const std::option::Option<std::string::String> = &raw const *f3; }
} } };
const _: () = { fn f(a0: impl std::convert::Into<std::string::String>, a1: impl std::convert::Into<std::string::String>) -> roster_core::DepartmentRecord { <roster_core::DepartmentRecord>::new(a0, a1) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord>() {} fn f() { has::<roster_core::DepartmentRecord>() } };
const _: () = { fn f(value: &roster_core::Digest) { match value {
    roster_core::Digest { period: f0, hires: f1, leaves: f2, moves: f3, .. } => { let _: *const std::ops::Range<roster_core::Time> = &raw const *f0; let _: *const std::vec::Vec<roster_core::Event> = &raw const *f1; let _: *const std::vec::Vec<roster_core::Event> = &raw const *f2; let _: *const std::vec::Vec<roster_core::Event> = &raw const *f3; }
} } };
const _: () = { fn f(a0: &'_ dyn roster_core::Reader, a1: std::ops::Range<roster_core::Time>) -> impl Future<Output = std::result::Result<roster_core::Digest, roster_core::StoreError>> + Send { async move { <roster_core::Digest>::load(a0, a1).await } } };
const _: () = { fn f<'own>(a0: &'own roster_core::Digest, a1: roster_core::Language, a2: &'_ impl chrono::TimeZone) -> roster_core::Notice { <roster_core::Digest>::summary(a0, a1, a2) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq>() {} fn f() { has::<roster_core::Digest>() } };
const _: () = { fn f(value: &roster_core::Disagreement) { match value {
    roster_core::Disagreement { kind: f0, name: f1, email: f2, roster_id: f3, source_person_id: f4, in_roster: f5, in_source: f6, .. } => { let _: *const roster_core::DisagreementKind = &raw const *f0; let _: *const std::string::String = &raw const *f1; let _: *const std::option::Option<std::string::String> = &raw const *f2; let _: *const std::option::Option<roster_core::EmployeeId> = &raw const *f3; let _: *const std::option::Option<roster_core::PersonId> = &raw const *f4; let _: *const std::option::Option<std::string::String> = &raw const *f5; let _: *const std::option::Option<std::string::String> = &raw const *f6; }
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + serde::Serialize>() {} fn f() { has::<roster_core::Disagreement>() } };
const _: () = { fn f(value: &roster_core::DisagreementKind) { match value {
    roster_core::DisagreementKind::TerminatedInSource {  } => { }
    roster_core::DisagreementKind::NotEmployedInSource {  } => { }
    roster_core::DisagreementKind::MissingFromRoster {  } => { }
    roster_core::DisagreementKind::UnknownToSource {  } => { }
    roster_core::DisagreementKind::GithubIdDiffers {  } => { }
    roster_core::DisagreementKind::EmployeeNoDiffers {  } => { }
    _ => {}
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash + serde::Serialize>() {} fn f() { has::<roster_core::DisagreementKind>() } };
const _: () = { fn f(value: &roster_core::Employee) { match value {
    roster_core::Employee { id: f0, lark_id: f1, name: f2, en_name: f3, employee_no: f4, email: f5, github_id: f6, join_time: f7, manager_id: f8, manager_path: f9, group_id: f10, group_path: f11, is_active: f12, last_seen_at: f13, created_at: f14, updated_at: f15, .. } => { let _: *const roster_core::EmployeeId = &raw const *f0; let _: *const roster_core::PersonId = &raw const *f1; let _: *const std::string::String = &raw const *f2; let _: *const std::option::Option<std::string::String> = &raw const *f3; let _: *const std::option::Option<std::string::String> = &raw const *f4; let _: *const std::option::Option<std::string::String> = &raw const *f5; let _: *const std::option::Option<std::string::String> = &raw const *f6; let _: *const std::option::Option<roster_core::Time> = &raw const *f7; let _: *const std::option::Option<roster_core::EmployeeId> = &raw const *f8; let _: *const std::option::Option<roster_core::IdPath> = &raw const *f9; let _: *const std::option::Option<roster_core::GroupId> = &raw const *f10; let _: *const std::option::Option<roster_core::IdPath> = &raw const *f11; let _: *const bool = &raw const *f12; let _: *const std::option::Option<roster_core::Time> = &raw const *f13; let _: *const roster_core::Time = &raw const *f14; let _: *const roster_core::Time = &raw const *f15; }
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + serde::Serialize>() {} fn f() { has::<roster_core::Employee>() } };
const _: () = { fn f(value: &roster_core::EmployeeId) { match value {
    roster_core::EmployeeId { 0: f0 } => { let _: *const i64 = &raw const *f0; }
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash + serde::Serialize + std::fmt::Display>() {} fn f() { has::<roster_core::EmployeeId>() } };
const _: () = { fn has<Subject: std::convert::From<roster_core::EmployeeId>>() {} fn f() { has::<i64>() } };
const _: () = { fn f(value: &roster_core::Event) { match value {
    roster_core::Event { event_type: f0, employee_lark_id: f1, employee_name: f2, employee_email: f3, manager_name: f4, manager_email: f5, group_name: f6, group_path: f7, previous_group_name: f8, previous_group_path: f9, event_at: f10, .. } => { let _: *const roster_core::EventKind = &raw const *f0; let _: *const roster_core::PersonId = &raw const *f1; let _: *const std::string::String = &raw const *f2; let _: *const std::option::Option<std::string::String> = &raw const *f3; let _: *const std::option::Option<std::string::String> = &raw const *f4; let _: *const std::option::Option<std::string::String> = &raw const *f5; let _: *const std::option::Option<std::string::String> = &raw const *f6; let _: *const std::option::Option<roster_core::IdPath> = &raw const *f7; let _: *const std::option::Option<std::string::String> = &raw const *f8; let _: *const std::option::Option<roster_core::IdPath> = &raw const *f9; let _: *const roster_core::Time = &raw const *f10; }
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + serde::Serialize>() {} fn f() { has::<roster_core::Event>() } };
const _: () = { fn f(value: &roster_core::EventFilter) { match value {
    roster_core::EventFilter::During { 0: f0 } => { let _: *const std::ops::Range<roster_core::Time> = &raw const *f0; }
    roster_core::EventFilter::About { 0: f0 } => { let _: *const roster_core::PersonId = &raw const *f0; }
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq>() {} fn f() { has::<roster_core::EventFilter>() } };
const _: () = { fn f(value: &roster_core::EventKind) { match value {
    roster_core::EventKind::Hire {  } => { }
    roster_core::EventKind::Leave {  } => { }
    roster_core::EventKind::GroupChange {  } => { }
    _ => {}
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash + std::fmt::Display + std::str::FromStr + std::convert::TryFrom<&'static str> + serde::Serialize>() {} fn f() { has::<roster_core::EventKind>() } };
const _: () = { fn f(value: &roster_core::Fetch) { match value {
    roster_core::Fetch { people: f0, departments: f1, departments_are_implied: f2, managers_are_named_freely: f3, findings: f4, notes: f5, .. } => { let _: *const std::vec::Vec<roster_core::PersonRecord> = &raw const *f0; let _: *const std::vec::Vec<roster_core::DepartmentRecord> = &raw const *f1; let _: *const bool = &raw const *f2; let _: *const bool = &raw const *f3; let _: *const std::vec::Vec<roster_core::Finding> = &raw const *f4; let _: *const std::vec::Vec<std::string::String> = &raw const *f5; }
} } };
const _: () = { fn f(a0: std::vec::Vec<roster_core::PersonRecord>, a1: std::vec::Vec<roster_core::DepartmentRecord>) -> roster_core::Fetch { <roster_core::Fetch>::new(a0, a1) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default + std::cmp::PartialEq>() {} fn f() { has::<roster_core::Fetch>() } };
const _: () = { fn f(value: &roster_core::FieldChange) { match value {
    roster_core::FieldChange { source: f0, source_person_id: f1, field: f2, old_value: f3, new_value: f4, changed_at: f5, .. } => { let _: *const std::string::String = &raw const *f0; let _: *const roster_core::PersonId = &raw const *f1; let _: *const std::string::String = &raw const *f2; let _: *const std::option::Option<std::string::String> = &raw const *f3; let _: *const std::option::Option<std::string::String> = &raw const *f4; let _: *const roster_core::Time = &raw const *f5; }
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + serde::Serialize>() {} fn f() { has::<roster_core::FieldChange>() } };
const _: () = { fn f(value: &roster_core::FieldDiff) { match value {
    roster_core::FieldDiff { field: f0, old: f1, new: f2, .. } => { let _: *const &'static str = &raw const *f0; let _: *const std::option::Option<std::string::String> = &raw const *f1; let _: *const std::option::Option<std::string::String> = &raw const *f2; }
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + serde::Serialize>() {} fn f() { has::<roster_core::FieldDiff>() } };
const _: () = { fn f(value: &roster_core::Finding) { match value {
    roster_core::Finding { kind: f0, ids: f1, message: f2, .. } => { let _: *const roster_core::FindingKind = &raw const *f0; let _: *const std::vec::Vec<std::string::String> = &raw const *f1; let _: *const std::string::String = &raw const *f2; }
} } };
const _: () = { fn f(a0: roster_core::FindingKind, a1: std::vec::Vec<std::string::String>, a2: impl std::convert::Into<std::string::String>) -> roster_core::Finding { <roster_core::Finding>::new(a0, a1, a2) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + serde::Serialize>() {} fn f() { has::<roster_core::Finding>() } };
const _: () = { fn f(value: &roster_core::FindingKind) { match value {
    roster_core::FindingKind::IncompleteSource {  } => { }
    roster_core::FindingKind::WithheldField {  } => { }
    roster_core::FindingKind::KeyHandover {  } => { }
    roster_core::FindingKind::SharedKey {  } => { }
    roster_core::FindingKind::UnusableId {  } => { }
    roster_core::FindingKind::ClashingId {  } => { }
    roster_core::FindingKind::RepeatedId {  } => { }
    roster_core::FindingKind::UnknownStatus {  } => { }
    roster_core::FindingKind::Cycle {  } => { }
    roster_core::FindingKind::UnknownReference {  } => { }
    roster_core::FindingKind::PathTooLong {  } => { }
    roster_core::FindingKind::InvalidLogin {  } => { }
    roster_core::FindingKind::UnusableValue {  } => { }
    roster_core::FindingKind::NameCut {  } => { }
    roster_core::FindingKind::MissingName {  } => { }
    _ => {}
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash + std::fmt::Display + serde::Serialize>() {} fn f() { has::<roster_core::FindingKind>() } };
const _: () = { fn f(value: &roster_core::Group) { match value {
    roster_core::Group { id: f0, lark_group_id: f1, parent_id: f2, name: f3, manager_id: f4, path: f5, is_active: f6, last_seen_at: f7, created_at: f8, updated_at: f9, .. } => { let _: *const roster_core::GroupId = &raw const *f0; let _: *const roster_core::DepartmentId = &raw const *f1; let _: *const std::option::Option<roster_core::GroupId> = &raw const *f2; let _: *const std::string::String = &raw const *f3; let _: *const std::option::Option<roster_core::EmployeeId> = &raw const *f4; let _: *const std::option::Option<roster_core::IdPath> = &raw const *f5; let _: *const bool = &raw const *f6; let _: *const std::option::Option<roster_core::Time> = &raw const *f7; let _: *const roster_core::Time = &raw const *f8; let _: *const roster_core::Time = &raw const *f9; }
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + serde::Serialize>() {} fn f() { has::<roster_core::Group>() } };
const _: () = { fn f(value: &roster_core::GroupId) { match value {
    roster_core::GroupId { 0: f0 } => { let _: *const i64 = &raw const *f0; }
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash + serde::Serialize + std::fmt::Display>() {} fn f() { has::<roster_core::GroupId>() } };
const _: () = { fn has<Subject: std::convert::From<roster_core::GroupId>>() {} fn f() { has::<i64>() } };
const _: () = { fn f(value: &roster_core::Headcount) { match value {
    roster_core::Headcount { source: f0, status: f1, people: f2, .. } => { let _: *const std::string::String = &raw const *f0; let _: *const roster_core::Status = &raw const *f1; let _: *const usize = &raw const *f2; }
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + serde::Serialize>() {} fn f() { has::<roster_core::Headcount>() } };
const _: () = { fn f(value: &roster_core::Health) { match value {
    roster_core::Health { driving_source: f0, synced_at: f1, revision: f2, employees: f3, with_email: f4, with_github_id: f5, leavers: f6, groups: f7, headcounts: f8, runs: f9, .. } => { let _: *const std::option::Option<std::string::String> = &raw const *f0; let _: *const std::option::Option<roster_core::Time> = &raw const *f1; let _: *const i64 = &raw const *f2; let _: *const usize = &raw const *f3; let _: *const usize = &raw const *f4; let _: *const usize = &raw const *f5; let _: *const usize = &raw const *f6; let _: *const usize = &raw const *f7; let _: *const std::vec::Vec<roster_core::Headcount> = &raw const *f8; let _: *const std::vec::Vec<roster_core::Run> = &raw const *f9; }
} } };
const _: () = { fn f<'own>(a0: &'own roster_core::Health, a1: roster_core::Time) -> std::option::Option<std::time::Duration> { <roster_core::Health>::age(a0, a1) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + serde::Serialize>() {} fn f() { has::<roster_core::Health>() } };
const _: () = { fn f(value: &roster_core::IdPath) { match value {
    roster_core::IdPath { .. } => { }
} } };
const _: () = { fn f<'own>(a0: &'own roster_core::IdPath) -> &'own str { <roster_core::IdPath>::as_str(a0) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + serde::Serialize + std::convert::From<std::string::String> + std::fmt::Display>() {} fn f() { has::<roster_core::IdPath>() } };
const _: () = { fn f<'a>(value: &roster_core::JoinKey<'a>) { match value {
    roster_core::JoinKey { .. } => { }
} } };
const _: () = { fn f<'a>(a0: &'a str) -> roster_core::JoinKey<'a> { <roster_core::JoinKey<'a>>::new(a0) } };
const _: () = { fn f<'own, 'a>(a0: &'own roster_core::JoinKey<'a>) -> bool { <roster_core::JoinKey<'a>>::is_blank(a0) } };
const _: () = { fn f<'own, 'a>(a0: &'own roster_core::JoinKey<'a>) -> &'own str { <roster_core::JoinKey<'a>>::as_str(a0) } };
const _: () = { fn f<'a>(a0: roster_core::JoinKey<'a>) -> roster_core::JoinKey<'static> { <roster_core::JoinKey<'a>>::into_owned(a0) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash>() {} fn f<'a>() { has::<roster_core::JoinKey<'a>>() } };
const _: () = { fn f(value: &roster_core::Language) { match value {
    roster_core::Language::Chinese {  } => { }
    roster_core::Language::English {  } => { }
    _ => {}
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq>() {} fn f() { has::<roster_core::Language>() } };
const _: () = { fn f(value: &roster_core::Loss) { match value {
    roster_core::Loss::People {  } => { }
    roster_core::Loss::EnName {  } => { }
    roster_core::Loss::EmployeeNo {  } => { }
    roster_core::Loss::Email {  } => { }
    roster_core::Loss::GithubId {  } => { }
    roster_core::Loss::Manager {  } => { }
    roster_core::Loss::Group {  } => { }
    roster_core::Loss::ParentGroup {  } => { }
    _ => {}
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash + serde::Serialize>() {} fn f() { has::<roster_core::Loss>() } };
const _: () = { fn f(value: &roster_core::MatchKind) { match value {
    roster_core::MatchKind::Alias {  } => { }
    roster_core::MatchKind::Email {  } => { }
    roster_core::MatchKind::Github {  } => { }
    roster_core::MatchKind::LocalPart {  } => { }
    _ => {}
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash + std::fmt::Display + serde::Serialize>() {} fn f() { has::<roster_core::MatchKind>() } };
const _: () = { fn has<Subject: std::convert::From<roster_core::MatchKind>>() {} fn f() { has::<&'static str>() } };
const _: () = { fn has<Subject: std::convert::From<&'static roster_core::MatchKind>>() {} fn f<'_derivative_strum>() { has::<&'static str>() } };
const _: () = { fn f(value: &roster_core::Message) { match value {
    roster_core::Message { key: f0, text: f1, .. } => { let _: *const std::string::String = &raw const *f0; let _: *const std::string::String = &raw const *f1; }
} } };
const _: () = { fn f(a0: impl std::convert::Into<std::string::String>, a1: impl std::convert::Into<std::string::String>) -> roster_core::Message { <roster_core::Message>::new(a0, a1) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq>() {} fn f() { has::<roster_core::Message>() } };
const _: () = { fn f(value: &roster_core::Moment) { match value {
    roster_core::Moment::Change { 0: f0 } => { let _: *const roster_core::FieldChange = &raw const *f0; }
    roster_core::Moment::Event { 0: f0 } => { let _: *const roster_core::Event = &raw const *f0; }
    _ => {}
} } };
const _: () = { fn f<'own>(a0: &'own roster_core::Moment) -> roster_core::Time { <roster_core::Moment>::at(a0) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + serde::Serialize>() {} fn f() { has::<roster_core::Moment>() } };
const _: () = { fn f(value: &roster_core::Notice) { match value {
    roster_core::Notice { .. } => { }
} } };
const _: () = { fn f(a0: &'_ str, a1: chrono::NaiveDate, a2: &'_ str, a3: roster_core::Language) -> roster_core::Notice { <roster_core::Notice>::alert(a0, a1, a2, a3) } };
const _: () = { fn f<'own>(a0: &'own roster_core::Notice, a1: &'_ [std::boxed::Box<dyn roster_core::Notifier>]) -> impl Future<Output = std::vec::Vec<roster_core::Undelivered>> + Send { async move { <roster_core::Notice>::send(a0, a1).await } } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::fmt::Display>() {} fn f() { has::<roster_core::Notice>() } };
const _: Option<&dyn roster_core::Notifier> = None;
struct NotifierDouble<T>(std::marker::PhantomData<fn(T)>);
impl<T> roster_core::Notifier for NotifierDouble<T> {
    fn recipient(self: &'_ Self) -> std::string::String { panic!() }
    fn max_bytes(self: &'_ Self) -> usize { panic!() }
    fn send<'life0, 'life1, 'async_trait>(self: &'life0 Self, _: &'life1 roster_core::Message) -> std::pin::Pin<std::boxed::Box<dyn std::future::Future<Output = std::result::Result<(), roster_core::NotifyError>> + std::marker::Send + 'async_trait>> where Self: 'async_trait, 'life0: 'async_trait, 'life1: 'async_trait { panic!() }
}
const _: () = { fn f(value: &roster_core::NotifyError) { match value {
    roster_core::NotifyError::Rejected { 0: f0 } => { let _: *const roster_core::BoxError = &raw const *f0; }
    roster_core::NotifyError::Unavailable { 0: f0 } => { let _: *const roster_core::BoxError = &raw const *f0; }
    _ => {}
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display>() {} fn f() { has::<roster_core::NotifyError>() } };
const _: () = { fn f(value: &roster_core::Outcome) { match value {
    roster_core::Outcome::Applied {  } => { }
    roster_core::Outcome::Superseded {  } => { }
    roster_core::Outcome::Refused {  } => { }
    roster_core::Outcome::Failed {  } => { }
    _ => {}
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash + std::fmt::Display + std::str::FromStr + std::convert::TryFrom<&'static str> + serde::Serialize>() {} fn f() { has::<roster_core::Outcome>() } };
const _: () = { fn f(value: &roster_core::Person) { match value {
    roster_core::Person { source: f0, source_person_id: f1, status: f2, raw_status: f3, name: f4, en_name: f5, email: f6, github_id: f7, employee_no: f8, title: f9, department: f10, source_department_id: f11, source_manager_id: f12, employment_type: f13, location: f14, hire_date: f15, termination_date: f16, weekly_hours: f17, valid_from: f18, .. } => { let _: *const std::string::String = &raw const *f0; let _: *const roster_core::PersonId = &raw const *f1; let _: *const roster_core::Status = &raw const *f2; let _: *const std::option::Option<std::string::String> = &raw const *f3; let _: *const std::option::Option<std::string::String> = &raw const *f4; let _: *const std::option::Option<std::string::String> = &raw const *f5; let _: *const std::option::Option<std::string::String> = &raw const *f6; let _: *const std::option::Option<std::string::String> = &raw const *f7; let _: *const std::option::Option<std::string::String> = &raw const *f8; let _: *const std::option::Option<std::string::String> = &raw const *f9; let _: *const std::option::Option<std::string::String> = &raw const *f10; let _: *const std::option::Option<roster_core::DepartmentId> = &raw const *f11; let _: *const std::option::Option<roster_core::PersonId> = &raw const *f12; let _: *const std::option::Option<std::string::String> = &raw const *f13; let _: *const std::option::Option<std::string::String> = &raw const *f14; let _: *const std::option::Option<chrono::NaiveDate> = &raw const *f15; let _: *const std::option::Option<chrono::NaiveDate> = &raw const *f16; let _: *const std::option::Option<f64> = &raw const *f17; let _: *const std::option::Option<roster_core::Time> = &raw const *f18; }
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + serde::Serialize>() {} fn f() { has::<roster_core::Person>() } };
const _: () = { fn f(value: &roster_core::PersonId) { match value {
    roster_core::PersonId { .. } => { }
} } };
const _: () = { fn f<'own>(a0: &'own roster_core::PersonId) -> &'own str { <roster_core::PersonId>::as_str(a0) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash + serde::Serialize + std::convert::From<std::string::String> + std::convert::From<&'static str> + std::fmt::Display>() {} fn f() { has::<roster_core::PersonId>() } };
const _: () = { fn f(value: &roster_core::PersonRecord) { match value {
    roster_core::PersonRecord { id: f0, name: f1, en_name: f2, email: f3, github: f4, employee_no: f5, title: f6, department_id: f7, manager_id: f8, employment_type: f9, location: f10, hired_at: f11, termination_date: f12, weekly_hours: f13, status: f14, raw_status: f15, version: f16, employment: f17, is_additional_job: f18, .. } => { let _: *const std::string::String = &raw const *f0; let _: *const std::option::Option<std::string::String> = &raw const *f1; let _: *const std::option::Option<std::string::String> = &raw const *f2; let _: *const std::option::Option<std::string::String> = &raw const *f3; let _: *const std::option::Option<std::string::String> = &raw const *f4; let _: *const std::option::Option<std::string::String> = &raw const *f5; let _: *const std::option::Option<std::string::String> = &raw const *f6; let _: *const std::option::Option<std::string::String> = &raw const *f7; let _: *const std::option::Option<std::string::String> = &raw const *f8; let _: *const std::option::Option<std::string::String> = &raw const *f9; let _: *const std::option::Option<std::string::String> = &raw const *f10; let _: *const std::option::Option<roster_core::Time> = &raw const *f11; let _: *const std::option::Option<chrono::NaiveDate> = &raw const *f12; let _: *const std::option::Option<std::string::String> = &raw const *f13; let _: *const roster_core::Status = &raw const *f14; let _: *const std::option::Option<std::string::String> = &raw const *f15; let _: *const std::option::Option<roster_core::Time> = &raw const *f16; let _: *const std::option::Option<std::string::String> = &raw const *f17; let _: *const bool = &raw const *f18; }
} } };
const _: () = { fn f(a0: impl std::convert::Into<std::string::String>, a1: impl std::convert::Into<std::string::String>, a2: roster_core::Status) -> roster_core::PersonRecord { <roster_core::PersonRecord>::new(a0, a1, a2) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord>() {} fn f() { has::<roster_core::PersonRecord>() } };
const _: () = { fn f(value: &roster_core::Plan) { match value {
    roster_core::Plan { now: f0, employees: f1, groups: f2, confirmed_employees: f3, confirmed_groups: f4, people: f5, history: f6, events: f7, findings: f8, .. } => { let _: *const roster_core::Time = &raw const *f0; let _: *const roster_core::Changes<roster_core::Employee> = &raw const *f1; let _: *const roster_core::Changes<roster_core::Group> = &raw const *f2; let _: *const std::vec::Vec<roster_core::EmployeeId> = &raw const *f3; let _: *const std::vec::Vec<roster_core::GroupId> = &raw const *f4; let _: *const roster_core::Changes<roster_core::Person> = &raw const *f5; let _: *const std::vec::Vec<roster_core::FieldChange> = &raw const *f6; let _: *const std::vec::Vec<roster_core::Event> = &raw const *f7; let _: *const std::vec::Vec<roster_core::Finding> = &raw const *f8; }
} } };
const _: () = { fn f<'own>(a0: &'own roster_core::Plan) -> bool { <roster_core::Plan>::is_empty(a0) } };
const _: () = { fn f<'own>(a0: &'own roster_core::Plan) -> std::vec::Vec<roster_core::EmployeeId> { <roster_core::Plan>::released_emails(a0) } };
const _: () = { fn f<'own>(a0: &'own roster_core::Plan) -> std::vec::Vec<roster_core::EmployeeId> { <roster_core::Plan>::released_logins(a0) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default + std::cmp::PartialEq>() {} fn f() { has::<roster_core::Plan>() } };
const _: () = { fn f(value: &roster_core::Problem) { match value {
    roster_core::Problem { rule: f0, ids: f1, message: f2, .. } => { let _: *const roster_core::Rule = &raw const *f0; let _: *const std::vec::Vec<std::string::String> = &raw const *f1; let _: *const std::string::String = &raw const *f2; }
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + serde::Serialize>() {} fn f() { has::<roster_core::Problem>() } };
const _: Option<&dyn roster_core::Reader> = None;
struct ReaderDouble<T>(std::marker::PhantomData<fn(T)>);
impl<T> roster_core::Reader for ReaderDouble<T> {
    fn roster<'life0, 'async_trait>(self: &'life0 Self) -> std::pin::Pin<std::boxed::Box<dyn std::future::Future<Output = std::result::Result<roster_core::Roster, roster_core::StoreError>> + std::marker::Send + 'async_trait>> where Self: 'async_trait, 'life0: 'async_trait { panic!() }
    fn people<'life0, 'life1, 'async_trait>(self: &'life0 Self, _: std::option::Option<&'life1 str>) -> std::pin::Pin<std::boxed::Box<dyn std::future::Future<Output = std::result::Result<std::vec::Vec<roster_core::Person>, roster_core::StoreError>> + std::marker::Send + 'async_trait>> where Self: 'async_trait, 'life0: 'async_trait, 'life1: 'async_trait { panic!() }
    fn history<'life0, 'life1, 'life2, 'async_trait>(self: &'life0 Self, _: &'life1 str, _: &'life2 roster_core::PersonId) -> std::pin::Pin<std::boxed::Box<dyn std::future::Future<Output = std::result::Result<std::vec::Vec<roster_core::FieldChange>, roster_core::StoreError>> + std::marker::Send + 'async_trait>> where Self: 'async_trait, 'life0: 'async_trait, 'life1: 'async_trait, 'life2: 'async_trait { panic!() }
    fn events<'life0, 'async_trait>(self: &'life0 Self, _: roster_core::EventFilter) -> std::pin::Pin<std::boxed::Box<dyn std::future::Future<Output = std::result::Result<std::vec::Vec<roster_core::Event>, roster_core::StoreError>> + std::marker::Send + 'async_trait>> where Self: 'async_trait, 'life0: 'async_trait { panic!() }
    fn runs<'life0, 'async_trait>(self: &'life0 Self, _: roster_core::RunFilter) -> std::pin::Pin<std::boxed::Box<dyn std::future::Future<Output = std::result::Result<std::vec::Vec<roster_core::Run>, roster_core::StoreError>> + std::marker::Send + 'async_trait>> where Self: 'async_trait, 'life0: 'async_trait { panic!() }
}
const _: () = { fn f(value: &roster_core::Reason) { match value {
    roster_core::Reason { loss: f0, affected: f1, out_of: f2, message: f3, likely_cause: f4, .. } => { let _: *const roster_core::Loss = &raw const *f0; let _: *const usize = &raw const *f1; let _: *const usize = &raw const *f2; let _: *const std::string::String = &raw const *f3; let _: *const std::string::String = &raw const *f4; }
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + serde::Serialize>() {} fn f() { has::<roster_core::Reason>() } };
const _: () = { fn f(value: &roster_core::Reconciliation) { match value {
    roster_core::Reconciliation { source: f0, agreed: f1, disagreements: f2, .. } => { let _: *const std::string::String = &raw const *f0; let _: *const usize = &raw const *f1; let _: *const std::vec::Vec<roster_core::Disagreement> = &raw const *f2; }
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + serde::Serialize>() {} fn f() { has::<roster_core::Reconciliation>() } };
const _: () = { fn f(value: &roster_core::Refusal) { match value {
    roster_core::Refusal { reasons: f0, can_be_forced: f1, .. } => { let _: *const std::vec::Vec<roster_core::Reason> = &raw const *f0; let _: *const bool = &raw const *f1; }
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + serde::Serialize + std::fmt::Display>() {} fn f() { has::<roster_core::Refusal>() } };
const _: () = { fn f(value: &roster_core::Report) { match value {
    roster_core::Report { run: f0, plan: f1, notes: f2, .. } => { let _: *const roster_core::Run = &raw const *f0; let _: *const roster_core::Plan = &raw const *f1; let _: *const std::vec::Vec<std::string::String> = &raw const *f2; }
} } };
const _: () = { fn f<'own>(a0: &'own roster_core::Report) -> std::vec::Vec<roster_core::RowDiff> { <roster_core::Report>::diff(a0) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug>() {} fn f() { has::<roster_core::Report>() } };
const _: () = { fn f<'a>(value: &roster_core::Resolution<'a>) { match value {
    roster_core::Resolution::One { 0: f0, 1: f1 } => { let _: *const &'a roster_core::Employee = &raw const *f0; let _: *const roster_core::MatchKind = &raw const *f1; }
    roster_core::Resolution::Ambiguous { 0: f0, 1: f1 } => { let _: *const std::vec::Vec<&'a roster_core::Employee> = &raw const *f0; let _: *const roster_core::MatchKind = &raw const *f1; }
    roster_core::Resolution::None {  } => { }
} } };
const _: () = { fn f<'own, 'a>(a0: &'own roster_core::Resolution<'a>) -> std::option::Option<&'a roster_core::Employee> { <roster_core::Resolution<'a>>::employee(a0) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq>() {} fn f<'a>() { has::<roster_core::Resolution<'a>>() } };
const _: () = { fn f<'a>(value: &roster_core::Resolver<'a>) { match value {
    roster_core::Resolver { .. } => { }
} } };
const _: () = { fn f<'own, 'a>(a0: &'own mut roster_core::Resolver<'a>, a1: &'_ str, a2: &'a roster_core::Employee) -> () { <roster_core::Resolver<'a>>::add_alias(a0, a1, a2) } };
const _: () = { fn f<'own, 'a>(a0: &'own roster_core::Resolver<'a>, a1: &'_ str) -> roster_core::Resolution<'a> { <roster_core::Resolver<'a>>::resolve(a0, a1) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug>() {} fn f<'a>() { has::<roster_core::Resolver<'a>>() } };
const _: () = { fn f(value: &roster_core::Roster) { match value {
    roster_core::Roster { .. } => { }
} } };
const _: () = { fn f(a0: std::vec::Vec<roster_core::Employee>, a1: std::vec::Vec<roster_core::Group>) -> roster_core::Roster { <roster_core::Roster>::new(a0, a1) } };
const _: () = { fn f<'own>(a0: &'own roster_core::Roster) -> &'own [roster_core::Employee] { <roster_core::Roster>::employees(a0) } };
const _: () = { fn f<'own>(a0: &'own roster_core::Roster) -> &'own [roster_core::Group] { <roster_core::Roster>::groups(a0) } };
const _: () = { fn f<'own>(a0: &'own roster_core::Roster, a1: roster_core::EmployeeId) -> std::option::Option<&'own roster_core::Employee> { <roster_core::Roster>::employee(a0, a1) } };
const _: () = { fn f<'own>(a0: &'own roster_core::Roster, a1: roster_core::GroupId) -> std::option::Option<&'own roster_core::Group> { <roster_core::Roster>::group(a0, a1) } };
const _: () = { fn f<'own>(a0: &'own roster_core::Roster, a1: &'_ roster_core::Employee) -> std::option::Option<&'own roster_core::Employee> { <roster_core::Roster>::manager_of(a0, a1) } };
const _: () = { fn f<'own>(a0: &'own roster_core::Roster, a1: &'_ roster_core::Employee) -> std::option::Option<&'own roster_core::Group> { <roster_core::Roster>::group_of(a0, a1) } };
const _: () = { fn f<'own>(a0: &'own roster_core::Roster, a1: roster_core::EmployeeId) -> impl std::iter::Iterator<Item = &'own roster_core::Employee> { <roster_core::Roster>::reports(a0, a1) } };
const _: () = { fn f<'own>(a0: &'own roster_core::Roster, a1: roster_core::EmployeeId) -> impl std::iter::Iterator<Item = &'own roster_core::Employee> { <roster_core::Roster>::team(a0, a1) } };
const _: () = { fn f<'own>(a0: &'own roster_core::Roster, a1: roster_core::GroupId) -> impl std::iter::Iterator<Item = &'own roster_core::Employee> { <roster_core::Roster>::members(a0, a1) } };
const _: () = { fn f<'own>(a0: &'own roster_core::Roster, a1: roster_core::GroupId) -> impl std::iter::Iterator<Item = &'own roster_core::Group> { <roster_core::Roster>::subgroups(a0, a1) } };
const _: () = { fn f<'own>(a0: &'own roster_core::Roster, a1: roster_core::EmployeeId) -> impl std::iter::Iterator<Item = &'own roster_core::Employee> { <roster_core::Roster>::direct_reports(a0, a1) } };
const _: () = { fn f<'own>(a0: &'own roster_core::Roster) -> impl std::iter::Iterator<Item = &'own roster_core::Employee> { <roster_core::Roster>::active_employees(a0) } };
const _: () = { fn f<'own>(a0: &'own roster_core::Roster, a1: &'_ roster_core::Employee) -> impl std::iter::Iterator<Item = &'own roster_core::Employee> { <roster_core::Roster>::managers_of(a0, a1) } };
const _: () = { fn f<'own>(a0: &'own roster_core::Roster, a1: &'_ roster_core::Group) -> std::string::String { <roster_core::Roster>::readable_path(a0, a1) } };
const _: () = { fn f<'own>(a0: &'own roster_core::Roster, a1: std::option::Option<roster_core::GroupId>) -> std::vec::Vec<roster_core::Branch<'own>> { <roster_core::Roster>::tree(a0, a1) } };
const _: () = { fn f<'own>(a0: &'own roster_core::Roster, a1: &'_ str) -> std::vec::Vec<&'own roster_core::Employee> { <roster_core::Roster>::find_employees(a0, a1) } };
const _: () = { fn f<'own>(a0: &'own roster_core::Roster, a1: &'_ str) -> std::vec::Vec<&'own roster_core::Group> { <roster_core::Roster>::find_groups(a0, a1) } };
const _: () = { fn f<'own>(a0: &'own roster_core::Roster) -> roster_core::Resolver<'own> { <roster_core::Roster>::resolver(a0) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq>() {} fn f() { has::<roster_core::Roster>() } };
const _: () = { fn f(value: &roster_core::RowDiff) { match value {
    roster_core::RowDiff { table: f0, added: f1, id: f2, name: f3, fields: f4, .. } => { let _: *const roster_core::Table = &raw const *f0; let _: *const bool = &raw const *f1; let _: *const std::string::String = &raw const *f2; let _: *const std::string::String = &raw const *f3; let _: *const std::vec::Vec<roster_core::FieldDiff> = &raw const *f4; }
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + serde::Serialize>() {} fn f() { has::<roster_core::RowDiff>() } };
const _: () = { fn f(value: &roster_core::Rule) { match value {
    roster_core::Rule::Cycle {  } => { }
    roster_core::Rule::DanglingReference {  } => { }
    roster_core::Rule::WrongPath {  } => { }
    roster_core::Rule::BlankKey {  } => { }
    roster_core::Rule::RepeatedPerson {  } => { }
    roster_core::Rule::UnknownStatus {  } => { }
    roster_core::Rule::SharedKey {  } => { }
    roster_core::Rule::SharedEmployeeNo {  } => { }
    roster_core::Rule::InactiveManager {  } => { }
    roster_core::Rule::MissingEmail {  } => { }
    roster_core::Rule::MissingGithubId {  } => { }
    _ => {}
} } };
const _: () = { fn f(a0: roster_core::Rule) -> bool { <roster_core::Rule>::is_error(a0) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash + std::fmt::Display + serde::Serialize>() {} fn f() { has::<roster_core::Rule>() } };
const _: () = { fn f(value: &roster_core::Run) { match value {
    roster_core::Run { source: f0, people_only: f1, first_import: f2, started_at: f3, finished_at: f4, outcome: f5, counts: f6, sequence: f7, revision: f8, error: f9, .. } => { let _: *const std::string::String = &raw const *f0; let _: *const bool = &raw const *f1; let _: *const bool = &raw const *f2; let _: *const roster_core::Time = &raw const *f3; let _: *const roster_core::Time = &raw const *f4; let _: *const roster_core::Outcome = &raw const *f5; let _: *const roster_core::Counts = &raw const *f6; let _: *const std::option::Option<i64> = &raw const *f7; let _: *const std::option::Option<i64> = &raw const *f8; let _: *const std::option::Option<std::string::String> = &raw const *f9; }
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + serde::Serialize>() {} fn f() { has::<roster_core::Run>() } };
const _: () = { fn f(value: &roster_core::RunFilter) { match value {
    roster_core::RunFilter::LastApplied {  } => { }
    roster_core::RunFilter::FirstImport {  } => { }
    roster_core::RunFilter::Latest { 0: f0 } => { let _: *const u16 = &raw const *f0; }
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq>() {} fn f() { has::<roster_core::RunFilter>() } };
const _: Option<&dyn roster_core::Source> = None;
struct SourceDouble<T>(std::marker::PhantomData<fn(T)>);
impl<T> roster_core::Source for SourceDouble<T> {
    fn kind(self: &'_ Self) -> &'_ str { panic!() }
    fn fetch<'life0, 'async_trait>(self: &'life0 Self) -> std::pin::Pin<std::boxed::Box<dyn std::future::Future<Output = std::result::Result<roster_core::Fetch, roster_core::SourceError>> + std::marker::Send + 'async_trait>> where Self: 'async_trait, 'life0: 'async_trait { panic!() }
}
struct SourceWholeDouble<T>(std::marker::PhantomData<fn(T)>);
impl<T> roster_core::Source for SourceWholeDouble<T> {
    fn kind(self: &'_ Self) -> &'_ str { panic!() }
    fn fetch<'life0, 'async_trait>(self: &'life0 Self) -> std::pin::Pin<std::boxed::Box<dyn std::future::Future<Output = std::result::Result<roster_core::Fetch, roster_core::SourceError>> + std::marker::Send + 'async_trait>> where Self: 'async_trait, 'life0: 'async_trait { panic!() }
    fn likely_cause(self: &'_ Self, _: roster_core::Loss) -> std::option::Option<std::string::String> { panic!() }
}
const _: () = { fn f(value: &roster_core::SourceError) { match value {
    roster_core::SourceError::Settings { 0: f0 } => { let _: *const roster_core::BoxError = &raw const *f0; }
    roster_core::SourceError::Denied { 0: f0 } => { let _: *const roster_core::BoxError = &raw const *f0; }
    roster_core::SourceError::Unavailable { 0: f0 } => { let _: *const roster_core::BoxError = &raw const *f0; }
    roster_core::SourceError::Invalid { 0: f0 } => { let _: *const roster_core::BoxError = &raw const *f0; }
    _ => {}
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display>() {} fn f() { has::<roster_core::SourceError>() } };
const _: () = { fn has<Subject: std::convert::From<roster_core::SourceError>>() {} fn f() { has::<roster_core::SyncError>() } };
const _: () = { fn f(value: &roster_core::Status) { match value {
    roster_core::Status::Active {  } => { }
    roster_core::Status::OnLeave {  } => { }
    roster_core::Status::Pending {  } => { }
    roster_core::Status::Terminated {  } => { }
    roster_core::Status::Unknown {  } => { }
    roster_core::Status::Absent {  } => { }
    _ => {}
} } };
const _: () = { fn f(a0: roster_core::Status) -> bool { <roster_core::Status>::is_employed(a0) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash + std::fmt::Display + std::str::FromStr + std::convert::TryFrom<&'static str> + serde::Serialize>() {} fn f() { has::<roster_core::Status>() } };
const _: Option<&dyn roster_core::Store> = None;
struct StoreDouble<T>(std::marker::PhantomData<fn(T)>);
impl<T> roster_core::Store for StoreDouble<T> where Self: roster_core::Reader {
    fn apply<'life0, 'life1, 'life2, 'async_trait>(self: &'life0 Self, _: &'life1 roster_core::Plan, _: &'life2 roster_core::Run) -> std::pin::Pin<std::boxed::Box<dyn std::future::Future<Output = std::result::Result<(), roster_core::StoreError>> + std::marker::Send + 'async_trait>> where Self: 'async_trait, 'life0: 'async_trait, 'life1: 'async_trait, 'life2: 'async_trait { panic!() }
    fn record<'life0, 'life1, 'async_trait>(self: &'life0 Self, _: &'life1 roster_core::Run) -> std::pin::Pin<std::boxed::Box<dyn std::future::Future<Output = std::result::Result<(), roster_core::StoreError>> + std::marker::Send + 'async_trait>> where Self: 'async_trait, 'life0: 'async_trait, 'life1: 'async_trait { panic!() }
}
const _: () = { fn f(value: &roster_core::StoreError) { match value {
    roster_core::StoreError::Conflict { 0: f0 } => { let _: *const roster_core::BoxError = &raw const *f0; }
    roster_core::StoreError::Busy {  } => { }
    roster_core::StoreError::MigrationDenied { 0: f0 } => { let _: *const roster_core::BoxError = &raw const *f0; }
    roster_core::StoreError::WrongShape { table: f0, problem: f1 } => { let _: *const std::string::String = &raw const *f0; let _: *const std::string::String = &raw const *f1; }
    roster_core::StoreError::Settings { 0: f0 } => { let _: *const roster_core::BoxError = &raw const *f0; }
    roster_core::StoreError::Backend { action: f0, source: f1 } => { let _: *const std::string::String = &raw const *f0; let _: *const roster_core::BoxError = &raw const *f1; }
    _ => {}
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display>() {} fn f() { has::<roster_core::StoreError>() } };
const _: () = { fn has<Subject: std::convert::From<roster_core::StoreError>>() {} fn f() { has::<roster_core::SyncError>() } };
const _: () = { fn f(value: &roster_core::Subject) { match value {
    roster_core::Subject { employee: f0, people: f1, .. } => { let _: *const std::option::Option<roster_core::Employee> = &raw const *f0; let _: *const std::vec::Vec<roster_core::Person> = &raw const *f1; }
} } };
const _: () = { fn f(a0: &'_ dyn roster_core::Reader, a1: &'_ str) -> impl Future<Output = std::result::Result<std::vec::Vec<roster_core::Subject>, roster_core::StoreError>> + Send { async move { <roster_core::Subject>::find(a0, a1).await } } };
const _: () = { fn f<'own>(a0: &'own roster_core::Subject, a1: &'_ dyn roster_core::Reader) -> impl Future<Output = std::result::Result<std::vec::Vec<roster_core::Moment>, roster_core::StoreError>> + Send { async move { <roster_core::Subject>::history(a0, a1).await } } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + serde::Serialize>() {} fn f() { has::<roster_core::Subject>() } };
const _: () = { fn f(value: &roster_core::SyncError) { match value {
    roster_core::SyncError::Source { 0: f0 } => { let _: *const roster_core::SourceError = &raw const *f0; }
    roster_core::SyncError::Store { 0: f0 } => { let _: *const roster_core::StoreError = &raw const *f0; }
    roster_core::SyncError::Refused { refusal: f0, report: f1, .. } => { let _: *const roster_core::Refusal = &raw const *f0; let _: *const std::boxed::Box<roster_core::Report> = &raw const *f1; }
    roster_core::SyncError::NotDriving { name: f0, driver: f1, .. } => { let _: *const std::string::String = &raw const *f0; let _: *const std::string::String = &raw const *f1; }
    roster_core::SyncError::Driving { name: f0, .. } => { let _: *const std::string::String = &raw const *f0; }
    roster_core::SyncError::InvalidName { name: f0, .. } => { let _: *const std::string::String = &raw const *f0; }
    _ => {}
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display + std::convert::From<roster_core::SourceError> + std::convert::From<roster_core::StoreError>>() {} fn f() { has::<roster_core::SyncError>() } };
const _: () = { fn f(value: &roster_core::SyncOptions) { match value {
    roster_core::SyncOptions { name: f0, people_only: f1, force: f2, grace: f3, max_loss_percent: f4, .. } => { let _: *const std::option::Option<std::string::String> = &raw const *f0; let _: *const bool = &raw const *f1; let _: *const bool = &raw const *f2; let _: *const std::time::Duration = &raw const *f3; let _: *const f64 = &raw const *f4; }
} } };
const _: () = { fn f<'own>(a0: &'own roster_core::SyncOptions, a1: &'_ dyn roster_core::Source) -> std::result::Result<std::string::String, roster_core::SyncError> { <roster_core::SyncOptions>::source_name(a0, a1) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::default::Default>() {} fn f() { has::<roster_core::SyncOptions>() } };
const _: () = { fn f(value: &roster_core::Table) { match value {
    roster_core::Table::Groups {  } => { }
    roster_core::Table::Employees {  } => { }
    roster_core::Table::People {  } => { }
    _ => {}
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + serde::Serialize>() {} fn f() { has::<roster_core::Table>() } };
const _: fn(roster_core::Time) -> chrono::DateTime<chrono::Utc> = |same| same;
const _: () = { fn f(value: &roster_core::Undelivered) { match value {
    roster_core::Undelivered { recipient: f0, source: f1, .. } => { let _: *const std::string::String = &raw const *f0; let _: *const roster_core::NotifyError = &raw const *f1; }
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display>() {} fn f() { has::<roster_core::Undelivered>() } };
const _: () = { fn f(a0: &'_ dyn roster_core::Reader) -> impl Future<Output = std::result::Result<std::vec::Vec<roster_core::Problem>, roster_core::StoreError>> + Send { async move { roster_core::check(a0).await } } };
const _: () = { fn f(a0: &'_ dyn roster_core::Reader) -> impl Future<Output = std::result::Result<roster_core::Health, roster_core::StoreError>> + Send { async move { roster_core::health(a0).await } } };
const _: () = { fn f(value: &roster_core::memory::MemorySource) { match value {
    roster_core::memory::MemorySource { people: f0, departments: f1, .. } => { let _: *const std::vec::Vec<roster_core::PersonRecord> = &raw const *f0; let _: *const std::vec::Vec<roster_core::DepartmentRecord> = &raw const *f1; }
} } };
const _: () = { fn f(a0: std::vec::Vec<roster_core::PersonRecord>, a1: std::vec::Vec<roster_core::DepartmentRecord>) -> roster_core::memory::MemorySource { <roster_core::memory::MemorySource>::new(a0, a1) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default + roster_core::Source>() {} fn f() { has::<roster_core::memory::MemorySource>() } };
const _: () = { fn f(value: &roster_core::memory::MemoryStore) { match value {
    roster_core::memory::MemoryStore { .. } => { }
} } };
const _: () = { fn f() -> roster_core::memory::MemoryStore { <roster_core::memory::MemoryStore>::new() } };
const _: () = { fn f<'own>(a0: &'own roster_core::memory::MemoryStore, a1: impl std::ops::FnOnce(&'_ mut std::vec::Vec<roster_core::Employee>, &'_ mut std::vec::Vec<roster_core::Group>) -> ()) -> () { <roster_core::memory::MemoryStore>::edit(a0, a1) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug + std::default::Default + roster_core::Reader + roster_core::Store>() {} fn f() { has::<roster_core::memory::MemoryStore>() } };
const _: () = { fn f(a0: &'_ dyn roster_core::Source, a1: &'_ dyn roster_core::Reader, a2: &'_ roster_core::SyncOptions, a3: impl std::ops::Fn() -> roster_core::Time + std::marker::Send + std::marker::Sync) -> impl Future<Output = std::result::Result<roster_core::Report, roster_core::SyncError>> + Send { async move { roster_core::preview(a0, a1, a2, a3).await } } };
const _: () = { fn f(a0: &'_ str) -> std::borrow::Cow<'_, str> { roster_core::printable(a0) } };
const _: () = { fn f(a0: &'_ dyn roster_core::Reader) -> impl Future<Output = std::result::Result<std::vec::Vec<roster_core::Reconciliation>, roster_core::StoreError>> + Send { async move { roster_core::reconcile(a0).await } } };
const _: () = { fn f(a0: &'_ dyn roster_core::Source, a1: &'_ dyn roster_core::Store, a2: &'_ roster_core::SyncOptions, a3: impl std::ops::Fn() -> roster_core::Time + std::marker::Send + std::marker::Sync) -> impl Future<Output = std::result::Result<roster_core::Report, roster_core::SyncError>> + Send { async move { roster_core::sync(a0, a1, a2, a3).await } } };
}
#[rustfmt::skip]
mod uses_roster_hr {
const _: () = { fn f(value: &roster_hr::Exclusions) { match value {
    roster_hr::Exclusions { patterns: f0, require_employee_number: f1, .. } => { let _: *const std::vec::Vec<std::string::String> = &raw const *f0; let _: *const bool = &raw const *f1; }
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default>() {} fn f() { has::<roster_hr::Exclusions>() } };
const _: () = { fn f(value: &roster_hr::InvalidSetting) { match value {
    roster_hr::InvalidSetting { .. } => { }
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::error::Error + std::fmt::Display>() {} fn f() { has::<roster_hr::InvalidSetting>() } };
const _: () = { fn f(value: &roster_hr::active_directory::ActiveDirectorySettings) { match value {
    roster_hr::active_directory::ActiveDirectorySettings { ca_file: f0, start_tls: f1, filter: f2, github_field: f3, disabled_status: f4, exclusions: f5, page_size: f6, timeout: f7, .. } => { let _: *const std::option::Option<std::path::PathBuf> = &raw const *f0; let _: *const bool = &raw const *f1; let _: *const std::string::String = &raw const *f2; let _: *const std::option::Option<std::string::String> = &raw const *f3; let _: *const roster_core::Status = &raw const *f4; let _: *const roster_hr::Exclusions = &raw const *f5; let _: *const u16 = &raw const *f6; let _: *const std::time::Duration = &raw const *f7; }
} } };
const _: () = { fn f(a0: url::Url, a1: impl std::convert::Into<std::string::String>, a2: impl std::convert::Into<secrecy::SecretString>, a3: impl std::iter::IntoIterator<Item = impl std::convert::Into<std::string::String>>) -> roster_hr::active_directory::ActiveDirectorySettings { <roster_hr::active_directory::ActiveDirectorySettings>::new(a0, a1, a2, a3) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug>() {} fn f() { has::<roster_hr::active_directory::ActiveDirectorySettings>() } };
const _: () = { fn f(value: &roster_hr::active_directory::ActiveDirectorySource) { match value {
    roster_hr::active_directory::ActiveDirectorySource { .. } => { }
} } };
const _: () = { fn f(a0: roster_hr::active_directory::ActiveDirectorySettings) -> std::result::Result<roster_hr::active_directory::ActiveDirectorySource, roster_core::SourceError> { <roster_hr::active_directory::ActiveDirectorySource>::new(a0) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::fmt::Debug + roster_core::Source>() {} fn f() { has::<roster_hr::active_directory::ActiveDirectorySource>() } };
const _: () = { fn f(value: &roster_hr::bamboohr::BambooHrSettings) { match value {
    roster_hr::bamboohr::BambooHrSettings { base_url: f0, github_field: f1, leave_statuses: f2, terminated_statuses: f3, exclusions: f4, timeout: f5, .. } => { let _: *const std::option::Option<url::Url> = &raw const *f0; let _: *const std::option::Option<std::string::String> = &raw const *f1; let _: *const std::vec::Vec<std::string::String> = &raw const *f2; let _: *const std::vec::Vec<std::string::String> = &raw const *f3; let _: *const roster_hr::Exclusions = &raw const *f4; let _: *const std::time::Duration = &raw const *f5; }
} } };
const _: () = { fn f(a0: impl std::convert::Into<std::string::String>, a1: impl std::convert::Into<secrecy::SecretString>) -> roster_hr::bamboohr::BambooHrSettings { <roster_hr::bamboohr::BambooHrSettings>::new(a0, a1) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug>() {} fn f() { has::<roster_hr::bamboohr::BambooHrSettings>() } };
const _: () = { fn f(value: &roster_hr::bamboohr::BambooHrSource) { match value {
    roster_hr::bamboohr::BambooHrSource { .. } => { }
} } };
const _: () = { fn f(a0: roster_hr::bamboohr::BambooHrSettings, a1: reqwest::Client) -> std::result::Result<roster_hr::bamboohr::BambooHrSource, roster_core::SourceError> { <roster_hr::bamboohr::BambooHrSource>::new(a0, a1) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::fmt::Debug + roster_core::Source>() {} fn f() { has::<roster_hr::bamboohr::BambooHrSource>() } };
const _: () = { fn f(value: &roster_hr::entra::EntraSettings) { match value {
    roster_hr::entra::EntraSettings { login_url: f0, graph_url: f1, github_field: f2, read_leave_date: f3, upn_as_email: f4, disabled_status: f5, exclusions: f6, timeout: f7, .. } => { let _: *const url::Url = &raw const *f0; let _: *const url::Url = &raw const *f1; let _: *const std::option::Option<std::string::String> = &raw const *f2; let _: *const bool = &raw const *f3; let _: *const bool = &raw const *f4; let _: *const roster_core::Status = &raw const *f5; let _: *const roster_hr::Exclusions = &raw const *f6; let _: *const std::time::Duration = &raw const *f7; }
} } };
const _: () = { fn f(a0: impl std::convert::Into<std::string::String>, a1: impl std::convert::Into<std::string::String>, a2: impl std::convert::Into<secrecy::SecretString>) -> roster_hr::entra::EntraSettings { <roster_hr::entra::EntraSettings>::new(a0, a1, a2) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug>() {} fn f() { has::<roster_hr::entra::EntraSettings>() } };
const _: () = { fn f(value: &roster_hr::entra::EntraSource) { match value {
    roster_hr::entra::EntraSource { .. } => { }
} } };
const _: () = { fn f(a0: roster_hr::entra::EntraSettings, a1: reqwest::Client) -> std::result::Result<roster_hr::entra::EntraSource, roster_core::SourceError> { <roster_hr::entra::EntraSource>::new(a0, a1) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::fmt::Debug + roster_core::Source>() {} fn f() { has::<roster_hr::entra::EntraSource>() } };
const _: () = { fn f(value: &roster_hr::file::ColumnMapping) { match value {
    roster_hr::file::ColumnMapping { .. } => { }
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::str::FromStr>() {} fn f() { has::<roster_hr::file::ColumnMapping>() } };
const _: () = { fn f(value: &roster_hr::file::DateFormat) { match value {
    roster_hr::file::DateFormat::DayFirst {  } => { }
    roster_hr::file::DateFormat::MonthFirst {  } => { }
    roster_hr::file::DateFormat::YearFirst {  } => { }
    roster_hr::file::DateFormat::Excel {  } => { }
    _ => {}
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::str::FromStr>() {} fn f() { has::<roster_hr::file::DateFormat>() } };
const _: () = { fn f(value: &roster_hr::file::Encoding) { match value {
    roster_hr::file::Encoding { .. } => { }
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::str::FromStr>() {} fn f() { has::<roster_hr::file::Encoding>() } };
const _: () = { fn f(value: &roster_hr::file::FileSettings) { match value {
    roster_hr::file::FileSettings { path: f0, columns: f1, statuses: f2, date_format: f3, encoding: f4, sheet: f5, .. } => { let _: *const std::path::PathBuf = &raw const *f0; let _: *const std::vec::Vec<roster_hr::file::ColumnMapping> = &raw const *f1; let _: *const std::vec::Vec<roster_hr::file::StatusMapping> = &raw const *f2; let _: *const std::option::Option<roster_hr::file::DateFormat> = &raw const *f3; let _: *const std::option::Option<roster_hr::file::Encoding> = &raw const *f4; let _: *const std::option::Option<std::string::String> = &raw const *f5; }
} } };
const _: () = { fn f(a0: impl std::convert::Into<std::path::PathBuf>) -> roster_hr::file::FileSettings { <roster_hr::file::FileSettings>::new(a0) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug>() {} fn f() { has::<roster_hr::file::FileSettings>() } };
const _: () = { fn f(value: &roster_hr::file::FileSource) { match value {
    roster_hr::file::FileSource { .. } => { }
} } };
const _: () = { fn f(a0: roster_hr::file::FileSettings) -> std::result::Result<roster_hr::file::FileSource, roster_core::SourceError> { <roster_hr::file::FileSource>::new(a0) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + roster_core::Source>() {} fn f() { has::<roster_hr::file::FileSource>() } };
const _: () = { fn f(value: &roster_hr::file::Row) { match value {
    roster_hr::file::Row { line: f0, cells: f1, .. } => { let _: *const u64 = &raw const *f0; let _: *const std::vec::Vec<std::string::String> = &raw const *f1; }
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq>() {} fn f() { has::<roster_hr::file::Row>() } };
const _: () = { fn f(value: &roster_hr::file::StatusMapping) { match value {
    roster_hr::file::StatusMapping { .. } => { }
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::str::FromStr>() {} fn f() { has::<roster_hr::file::StatusMapping>() } };
const _: () = { fn f<R>(value: &roster_hr::file::Table<R>) { match value {
    roster_hr::file::Table { .. } => { }
} } };
const _: () = { fn f(a0: impl std::convert::AsRef<std::path::Path>, a1: &'_ roster_hr::file::TableSettings, a2: impl std::ops::Fn(&'_ [std::string::String]) -> bool) -> std::result::Result<roster_hr::file::Table<std::fs::File>, roster_hr::file::TableError> { <roster_hr::file::Table<std::fs::File>>::open(a0, a1, a2) } };
const _: () = { fn f<R: std::io::Read>(a0: R, a1: &'_ roster_hr::file::TableSettings, a2: impl std::ops::Fn(&'_ [std::string::String]) -> bool) -> std::result::Result<roster_hr::file::Table<R>, roster_hr::file::TableError> { <roster_hr::file::Table<R>>::from_reader(a0, a1, a2) } };
const _: () = { fn f<'own, R>(a0: &'own roster_hr::file::Table<R>) -> &'own [std::string::String] { <roster_hr::file::Table<R>>::header(a0) } };
const _: () = { fn has<Subject: std::marker::Send>() {} fn f<R>() where R: std::marker::Send { has::<roster_hr::file::Table<R>>() } };
const _: () = { fn has<Subject: std::marker::Sync>() {} fn f<R>() where R: std::marker::Sync { has::<roster_hr::file::Table<R>>() } };
const _: () = { fn has<Subject: std::marker::Unpin + std::fmt::Debug>() {} fn f<R>() { has::<roster_hr::file::Table<R>>() } };
const _: () = { fn has<Subject: std::panic::UnwindSafe>() {} fn f<R>() where R: std::panic::UnwindSafe { has::<roster_hr::file::Table<R>>() } };
const _: () = { fn has<Subject: std::panic::RefUnwindSafe>() {} fn f<R>() where R: std::panic::RefUnwindSafe { has::<roster_hr::file::Table<R>>() } };
const _: () = { fn has<Subject: std::iter::Iterator>() {} fn f<R: std::io::Read>() { has::<roster_hr::file::Table<R>>() } };
const _: () = { fn f(value: &roster_hr::file::TableError) { match value {
    roster_hr::file::TableError::Io { 0: f0 } => { let _: *const std::io::Error = &raw const *f0; }
    roster_hr::file::TableError::NotATable { what: f0, .. } => { let _: *const std::string::String = &raw const *f0; }
    roster_hr::file::TableError::Empty {  } => { }
    roster_hr::file::TableError::NoHeader { columns: f0, .. } => { let _: *const std::vec::Vec<std::string::String> = &raw const *f0; }
    roster_hr::file::TableError::SeveralSheets { sheets: f0, .. } => { let _: *const std::vec::Vec<std::string::String> = &raw const *f0; }
    roster_hr::file::TableError::NoSuchSheet { sheets: f0, .. } => { let _: *const std::vec::Vec<std::string::String> = &raw const *f0; }
    roster_hr::file::TableError::Undecodable { line: f0, encoding: f1, .. } => { let _: *const u64 = &raw const *f0; let _: *const &'static str = &raw const *f1; }
    roster_hr::file::TableError::UnclosedQuote { line: f0, .. } => { let _: *const u64 = &raw const *f0; }
    roster_hr::file::TableError::TooManyCells { line: f0, found: f1, expected: f2, .. } => { let _: *const u64 = &raw const *f0; let _: *const usize = &raw const *f1; let _: *const usize = &raw const *f2; }
    roster_hr::file::TableError::TooLarge { what: f0, remedy: f1, .. } => { let _: *const std::string::String = &raw const *f0; let _: *const &'static str = &raw const *f1; }
    _ => {}
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display + std::convert::From<std::io::Error>>() {} fn f() { has::<roster_hr::file::TableError>() } };
const _: () = { fn f(value: &roster_hr::file::TableSettings) { match value {
    roster_hr::file::TableSettings { encoding: f0, sheet: f1, .. } => { let _: *const std::option::Option<roster_hr::file::Encoding> = &raw const *f0; let _: *const std::option::Option<std::string::String> = &raw const *f1; }
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default>() {} fn f() { has::<roster_hr::file::TableSettings>() } };
const _: () = { fn f(value: &roster_hr::workday::Column) { match value {
    roster_hr::workday::Column::Id {  } => { }
    roster_hr::workday::Column::Status {  } => { }
    roster_hr::workday::Column::Name {  } => { }
    roster_hr::workday::Column::FirstName {  } => { }
    roster_hr::workday::Column::LastName {  } => { }
    roster_hr::workday::Column::Email {  } => { }
    roster_hr::workday::Column::Github {  } => { }
    roster_hr::workday::Column::EmployeeNo {  } => { }
    roster_hr::workday::Column::Title {  } => { }
    roster_hr::workday::Column::Manager {  } => { }
    roster_hr::workday::Column::Department {  } => { }
    roster_hr::workday::Column::DepartmentId {  } => { }
    roster_hr::workday::Column::ParentDepartmentId {  } => { }
    roster_hr::workday::Column::WorkerType {  } => { }
    roster_hr::workday::Column::TimeType {  } => { }
    roster_hr::workday::Column::Location {  } => { }
    roster_hr::workday::Column::Country {  } => { }
    roster_hr::workday::Column::HireDate {  } => { }
    roster_hr::workday::Column::TerminationDate {  } => { }
    roster_hr::workday::Column::WeeklyHours {  } => { }
    roster_hr::workday::Column::PrimaryJob {  } => { }
    roster_hr::workday::Column::UpdatedAt {  } => { }
    _ => {}
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash + std::fmt::Display + std::str::FromStr + std::convert::TryFrom<&'static str> + strum::VariantArray>() {} fn f() { has::<roster_hr::workday::Column>() } };
const _: () = { fn f(value: &roster_hr::workday::Columns) { match value {
    roster_hr::workday::Columns { .. } => { }
} } };
const _: () = { fn f<'own>(a0: &'own mut roster_hr::workday::Columns, a1: roster_hr::workday::Column, a2: impl std::convert::Into<std::string::String>) -> () { <roster_hr::workday::Columns>::set(a0, a1, a2) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + std::str::FromStr>() {} fn f() { has::<roster_hr::workday::Columns>() } };
const _: () = { fn f(value: &roster_hr::workday::SignIn) { match value {
    roster_hr::workday::SignIn { .. } => { }
} } };
const _: () = { fn f(a0: impl std::convert::Into<std::string::String>, a1: impl std::convert::Into<secrecy::SecretString>) -> roster_hr::workday::SignIn { <roster_hr::workday::SignIn>::basic(a0, a1) } };
const _: () = { fn f(a0: url::Url, a1: impl std::convert::Into<std::string::String>, a2: impl std::convert::Into<secrecy::SecretString>, a3: impl std::convert::Into<secrecy::SecretString>) -> roster_hr::workday::SignIn { <roster_hr::workday::SignIn>::oauth(a0, a1, a2, a3) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug>() {} fn f() { has::<roster_hr::workday::SignIn>() } };
const _: () = { fn f(value: &roster_hr::workday::StatusWords) { match value {
    roster_hr::workday::StatusWords { .. } => { }
} } };
const _: () = { fn f<'own>(a0: &'own mut roster_hr::workday::StatusWords, a1: &'_ str, a2: roster_core::Status) -> () { <roster_hr::workday::StatusWords>::set(a0, a1, a2) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + std::str::FromStr>() {} fn f() { has::<roster_hr::workday::StatusWords>() } };
const _: () = { fn f(value: &roster_hr::workday::WorkdaySettings) { match value {
    roster_hr::workday::WorkdaySettings { columns: f0, status_words: f1, exclusions: f2, timeout: f3, .. } => { let _: *const roster_hr::workday::Columns = &raw const *f0; let _: *const roster_hr::workday::StatusWords = &raw const *f1; let _: *const roster_hr::Exclusions = &raw const *f2; let _: *const std::time::Duration = &raw const *f3; }
} } };
const _: () = { fn f(a0: url::Url, a1: roster_hr::workday::SignIn) -> roster_hr::workday::WorkdaySettings { <roster_hr::workday::WorkdaySettings>::new(a0, a1) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug>() {} fn f() { has::<roster_hr::workday::WorkdaySettings>() } };
const _: () = { fn f(value: &roster_hr::workday::WorkdaySource) { match value {
    roster_hr::workday::WorkdaySource { .. } => { }
} } };
const _: () = { fn f(a0: roster_hr::workday::WorkdaySettings, a1: reqwest::Client) -> std::result::Result<roster_hr::workday::WorkdaySource, roster_core::SourceError> { <roster_hr::workday::WorkdaySource>::new(a0, a1) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::fmt::Debug + roster_core::Source>() {} fn f() { has::<roster_hr::workday::WorkdaySource>() } };
}
#[rustfmt::skip]
mod uses_roster_lark {
const _: () = { fn f(value: &roster_lark::LarkNotifier) { match value {
    roster_lark::LarkNotifier { .. } => { }
} } };
const _: () = { fn f(a0: &'_ roster_lark::LarkSettings, a1: impl std::iter::IntoIterator<Item = impl std::convert::Into<std::string::String>>, a2: reqwest::Client) -> std::result::Result<std::vec::Vec<roster_lark::LarkNotifier>, roster_core::NotifyError> { <roster_lark::LarkNotifier>::for_recipients(a0, a1, a2) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + roster_core::Notifier + std::fmt::Debug>() {} fn f() { has::<roster_lark::LarkNotifier>() } };
const _: () = { fn f(value: &roster_lark::LarkSettings) { match value {
    roster_lark::LarkSettings { base_url: f0, github_attribute: f1, root_department: f2, partner_tenants: f3, calls_per_second: f4, calls_per_minute: f5, timeout: f6, retry_for: f7, .. } => { let _: *const std::string::String = &raw const *f0; let _: *const std::option::Option<std::string::String> = &raw const *f1; let _: *const std::string::String = &raw const *f2; let _: *const std::vec::Vec<std::string::String> = &raw const *f3; let _: *const u32 = &raw const *f4; let _: *const u32 = &raw const *f5; let _: *const std::time::Duration = &raw const *f6; let _: *const std::time::Duration = &raw const *f7; }
} } };
const _: &'_ str = <roster_lark::LarkSettings>::FEISHU;
const _: &'_ str = <roster_lark::LarkSettings>::LARK;
const _: () = { fn f(a0: impl std::convert::Into<std::string::String>, a1: impl std::convert::Into<secrecy::SecretString>) -> roster_lark::LarkSettings { <roster_lark::LarkSettings>::new(a0, a1) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug>() {} fn f() { has::<roster_lark::LarkSettings>() } };
const _: () = { fn f(value: &roster_lark::LarkSource) { match value {
    roster_lark::LarkSource { .. } => { }
} } };
const _: () = { fn f(a0: roster_lark::LarkSettings, a1: reqwest::Client) -> std::result::Result<roster_lark::LarkSource, roster_core::SourceError> { <roster_lark::LarkSource>::new(a0, a1) } };
const _: () = { fn f(a0: roster_lark::LarkSource, a1: impl std::ops::Fn(roster_lark::Progress) -> () + std::marker::Send + std::marker::Sync + 'static) -> roster_lark::LarkSource { <roster_lark::LarkSource>::on_progress(a0, a1) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + roster_core::Source + std::fmt::Debug>() {} fn f() { has::<roster_lark::LarkSource>() } };
const _: () = { fn f(value: &roster_lark::Progress) { match value {
    roster_lark::Progress { listed: f0, known: f1, .. } => { let _: *const usize = &raw const *f0; let _: *const usize = &raw const *f1; }
} } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq>() {} fn f() { has::<roster_lark::Progress>() } };
const _: () = { fn f(value: &roster_lark::WebhookNotifier) { match value {
    roster_lark::WebhookNotifier { .. } => { }
} } };
const _: () = { fn f(a0: roster_lark::WebhookSettings, a1: reqwest::Client) -> std::result::Result<roster_lark::WebhookNotifier, roster_core::NotifyError> { <roster_lark::WebhookNotifier>::new(a0, a1) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + roster_core::Notifier + std::fmt::Debug>() {} fn f() { has::<roster_lark::WebhookNotifier>() } };
const _: () = { fn f(value: &roster_lark::WebhookSettings) { match value {
    roster_lark::WebhookSettings { url: f0, signing_secret: f1, timeout: f2, retry_for: f3, .. } => { let _: *const secrecy::SecretString = &raw const *f0; let _: *const std::option::Option<secrecy::SecretString> = &raw const *f1; let _: *const std::time::Duration = &raw const *f2; let _: *const std::time::Duration = &raw const *f3; }
} } };
const _: () = { fn f(a0: impl std::convert::Into<secrecy::SecretString>) -> roster_lark::WebhookSettings { <roster_lark::WebhookSettings>::new(a0) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug>() {} fn f() { has::<roster_lark::WebhookSettings>() } };
}
#[rustfmt::skip]
mod uses_roster_mysql {
const _: () = { fn f(value: &roster_mysql::MysqlStore) { match value {
    roster_mysql::MysqlStore { .. } => { }
} } };
const _: () = { fn f<'own>(a0: &'own roster_mysql::MysqlStore) -> impl Future<Output = std::result::Result<std::vec::Vec<std::string::String>, roster_core::StoreError>> + Send { async move { <roster_mysql::MysqlStore>::migrate(a0).await } } };
const _: () = { fn f() -> std::string::String { <roster_mysql::MysqlStore>::migration_sql() } };
const _: () = { fn f<'own>(a0: &'own roster_mysql::MysqlStore) -> impl Future<Output = std::result::Result<bool, roster_core::StoreError>> + Send { async move { <roster_mysql::MysqlStore>::exists(a0).await } } };
const _: () = { fn f(a0: &'_ str) -> std::result::Result<roster_mysql::MysqlStore, roster_core::StoreError> { <roster_mysql::MysqlStore>::new(a0) } };
const _: () = { fn f(a0: roster_mysql::MysqlStore, a1: impl std::convert::Into<std::path::PathBuf>) -> roster_mysql::MysqlStore { <roster_mysql::MysqlStore>::with_ca_file(a0, a1) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + roster_core::Reader + roster_core::Store + std::clone::Clone + std::fmt::Display + std::fmt::Debug>() {} fn f() { has::<roster_mysql::MysqlStore>() } };
}
#[rustfmt::skip]
mod uses_roster_sqlite {
const _: () = { fn f(value: &roster_sqlite::SqliteStore) { match value {
    roster_sqlite::SqliteStore { .. } => { }
} } };
const _: () = { fn f<'own>(a0: &'own roster_sqlite::SqliteStore) -> impl Future<Output = std::result::Result<std::vec::Vec<std::string::String>, roster_core::StoreError>> + Send { async move { <roster_sqlite::SqliteStore>::migrate(a0).await } } };
const _: () = { fn f() -> std::string::String { <roster_sqlite::SqliteStore>::migration_sql() } };
const _: () = { fn f<'own>(a0: &'own roster_sqlite::SqliteStore) -> impl Future<Output = std::result::Result<bool, roster_core::StoreError>> + Send { async move { <roster_sqlite::SqliteStore>::exists(a0).await } } };
const _: () = { fn f(a0: impl std::convert::Into<std::path::PathBuf>) -> roster_sqlite::SqliteStore { <roster_sqlite::SqliteStore>::new(a0) } };
const _: () = { fn has<Subject: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + roster_core::Reader + roster_core::Store + std::clone::Clone + std::fmt::Debug + std::fmt::Display>() {} fn f() { has::<roster_sqlite::SqliteStore>() } };
}
