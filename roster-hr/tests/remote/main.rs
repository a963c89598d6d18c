//! The remote sources, against fakes and against Samba.
#![cfg(feature = "_remote")]
#![allow(clippy::unwrap_used, reason = "the helpers are part of the tests")]

#[cfg(feature = "active-directory")]
mod active_directory;
#[cfg(feature = "bamboohr")]
mod bamboohr;
#[cfg(feature = "dingtalk")]
mod dingtalk;
#[cfg(any(feature = "dingtalk", feature = "google", feature = "okta", feature = "wecom"))]
mod directories;
#[cfg(feature = "entra")]
mod entra;
#[cfg(feature = "github")]
mod github;
#[cfg(feature = "google")]
mod google;
#[cfg(feature = "okta")]
mod okta;
#[cfg(feature = "active-directory")]
mod samba;
#[cfg(feature = "wecom")]
mod wecom;
#[cfg(feature = "workday")]
mod workday;

use roster_core::{Fetch, FindingKind, PersonRecord, Request, Status};

/// Asserts that a result is this variant of `SourceError` with all these words in it, and gives the error.
macro_rules! assert_fails {
    ($result:expr, $variant:ident $(, $words:expr)*) => {{
        let error = $result.map(drop).unwrap_err();
        assert!(matches!(error, roster_core::SourceError::$variant(_)), "{error:?}");
        $(assert!(error.to_string().contains($words), "{error}");)*
        error
    }};
}
use assert_fails;

/// A client that ignores any proxy of the machine's. Loading the system's certificates would only take time.
#[cfg(feature = "_http")]
fn client() -> reqwest::Client {
    reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap()
}

/// Asks for attributes, each by its name and the source's field.
fn request<const N: usize>(attributes: [(&str, &str); N]) -> Request {
    let mut request = Request::default();
    request.attributes = attributes.map(|(name, field)| (name.to_owned(), field.to_owned())).into();
    request
}

/// A record's attributes, each as `name=value`.
fn attributes(record: &PersonRecord) -> Vec<String> {
    record.attributes.iter().map(|(name, value)| format!("{name}={value}")).collect()
}

/// The first record with this name.
fn person<'a>(fetch: &'a Fetch, name: &str) -> &'a PersonRecord {
    fetch.people.iter().find(|person| person.name.as_deref() == Some(name)).unwrap()
}

/// Each record's name and status, sorted.
fn statuses(fetch: &Fetch) -> Vec<(&str, Status)> {
    let mut all: Vec<_> =
        fetch.people.iter().map(|person| (person.name.as_deref().unwrap(), person.status)).collect();
    all.sort();
    all
}

/// Each department's id, name, parent and head, sorted.
#[cfg(any(feature = "dingtalk", feature = "wecom"))]
fn tree(fetch: &Fetch) -> Vec<String> {
    let line = |it: &roster_core::DepartmentRecord| {
        let [name, parent, head] =
            [&it.name, &it.parent_id, &it.manager_id].map(|it| it.as_deref().unwrap_or("-"));
        format!("{} {name} {parent} {head}", it.id)
    };
    let mut lines: Vec<_> = fetch.departments.iter().map(line).collect();
    lines.sort();
    lines
}

/// The messages of the findings of one kind.
fn findings(fetch: &Fetch, kind: FindingKind) -> Vec<&str> {
    fetch
        .findings
        .iter()
        .filter(|finding| finding.kind == kind)
        .map(|finding| finding.message.as_str())
        .collect()
}

/// What every source says about Bo.
fn bo(id: &str) -> PersonRecord {
    let mut bo = PersonRecord::new(id, "Bo Lindqvist", Status::Active);
    bo.email = Some("bo@example.com".into());
    bo.github = Some("bo-l".into());
    bo.employee_no = Some("E-0002".into());
    bo.title = Some("Engineer".into());
    bo.department_id = Some("platform".into());
    bo.employment_type = Some("Employee".into());
    bo.location = Some("Malmo".into());
    bo
}
