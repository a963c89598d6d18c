//! The source and the notifiers against the fake Lark.
#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod attributes;
mod changing;
mod directory;
mod failures;
mod fields;
mod listening;
mod notifiers;
mod partners;
mod range;
mod replies;
mod rereading;

use std::time::Duration;

use reqwest::Client;
use roster_core::{Fetch, FindingKind, PersonRecord, Source, SourceError};
use roster_lark::{LarkSettings, LarkSource};
use roster_testkit::lark::{APP_ID, APP_SECRET, Company, FakeLark, GITHUB_ATTRIBUTE};

/// Long enough for a loaded machine, and short enough that the first pauses are brief.
const RETRY_FOR: Duration = Duration::from_secs(8);

fn small() -> FakeLark {
    FakeLark::start(Company::small())
}

fn client() -> Client {
    // Loading the system's certificates takes longer than most of these tests.
    Client::builder().no_proxy().tls_certs_only([]).build().unwrap()
}

fn settings(lark: &FakeLark) -> LarkSettings {
    let mut settings = LarkSettings::new(APP_ID, APP_SECRET);
    settings.base_url = lark.url().into();
    settings.github_attribute = Some(GITHUB_ATTRIBUTE.into());
    (settings.calls_per_second, settings.calls_per_minute) = (1_000_000, 1_000_000);
    settings.retry_for = RETRY_FOR;
    settings
}

fn source(lark: &FakeLark, edit: impl FnOnce(&mut LarkSettings)) -> LarkSource {
    let mut settings = settings(lark);
    edit(&mut settings);
    LarkSource::new(settings, client()).unwrap()
}

async fn fetch(lark: &FakeLark) -> Fetch {
    source(lark, |_| {}).fetch().await.unwrap()
}

async fn failure(lark: &FakeLark) -> SourceError {
    source(lark, |_| {}).fetch().await.unwrap_err()
}

fn person<'a>(fetch: &'a Fetch, id: &str) -> &'a PersonRecord {
    fetch.people.iter().find(|person| person.id == id).unwrap()
}

fn people(fetch: &Fetch) -> Vec<&str> {
    fetch.people.iter().map(|person| person.id.as_str()).collect()
}

/// Each department's id, with its parent's.
fn tree(fetch: &Fetch) -> Vec<(&str, Option<&str>)> {
    fetch.departments.iter().map(|department| (&*department.id, department.parent_id.as_deref())).collect()
}

fn findings(fetch: &Fetch, kind: FindingKind) -> Vec<&str> {
    fetch.findings.iter().filter(|finding| finding.kind == kind).map(|finding| &*finding.message).collect()
}

#[track_caller]
fn assert_says(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    assert!(parts.iter().all(|part| text.contains(part)), "{text:?} lacks one of {parts:?}");
}
