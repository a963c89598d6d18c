//! Roster's sources for exported files, HR systems, directories and GitHub.
//!
//! Each is a [`Source`](roster_core::Source) in a module of its own, behind a Cargo feature.
//!
//! | Module | Feature | Reads |
//! |---|---|---|
//! | `file` | `file`, the default | a CSV, TSV or XLSX export |
//! | `bamboohr` | `bamboohr` | a custom report |
//! | `entra` | `entra` | the users in Microsoft Graph |
//! | `workday` | `workday` | a report that is enabled as a web service |
//! | `active_directory` | `active-directory` | the users of a domain, over LDAP |
//! | `okta` | `okta` | the users of an Okta organisation |
//! | `google` | `google` | the users of Google Workspace |
//! | `dingtalk` | `dingtalk` | DingTalk's contacts and departments |
//! | `wecom` | `wecom` | WeCom's contacts and departments |
//! | `github` | `github` | the members of an organisation, for their logins |
//!
//! A source only translates. It returns everybody whatever their status, with repeated ids left in, and
//! `roster-core` makes one row of each person. A status that a source does not recognise is unknown, never
//! active, and a fetch is whole or it fails.
//!
//! Sources are configured by values and run on any tokio runtime. Those that use HTTP take the caller's
//! `reqwest::Client`, which is where a proxy or a private CA belongs. They add their own timeouts, size limits
//! and retries, and treat a redirect as an error. Credentials go without TLS only to this machine.

// No source uses all that they share. A build of them all still shows what none uses.
#![cfg_attr(
    not(all(
        feature = "active-directory",
        feature = "bamboohr",
        feature = "dingtalk",
        feature = "entra",
        feature = "file",
        feature = "github",
        feature = "google",
        feature = "okta",
        feature = "wecom",
        feature = "workday"
    )),
    allow(dead_code)
)]

#[cfg(feature = "active-directory")]
pub mod active_directory;
#[cfg(feature = "bamboohr")]
pub mod bamboohr;
#[cfg(feature = "dingtalk")]
pub mod dingtalk;
#[cfg(feature = "entra")]
pub mod entra;
#[cfg(feature = "_source")]
mod exclusions;
#[cfg(feature = "file")]
pub mod file;
#[cfg(feature = "github")]
pub mod github;
#[cfg(feature = "google")]
pub mod google;
#[cfg(any(feature = "file", feature = "workday"))]
mod mapping;
#[cfg(feature = "_source")]
mod names;
#[cfg(feature = "okta")]
pub mod okta;
#[cfg(feature = "_remote")]
mod remote;
#[cfg(feature = "wecom")]
pub mod wecom;
#[cfg(feature = "workday")]
pub mod workday;

#[cfg(feature = "_source")]
pub use exclusions::Exclusions;
