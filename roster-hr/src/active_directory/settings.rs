//! How to reach a domain.

use std::path::PathBuf;
use std::time::Duration;

use roster_core::{SourceError, Status};
use roster_http::is_loopback;
use secrecy::{ExposeSecret, SecretString};
use url::Url;

use crate::Exclusions;
use crate::remote::accounts::check_disabled_status;
use crate::remote::require;

/// What an [`ActiveDirectorySource`](super::ActiveDirectorySource) needs. `Debug` hides the password.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ActiveDirectorySettings {
    pub(super) url: Url,
    pub(super) user: String,
    pub(super) password: SecretString,
    pub(super) bases: Vec<String>,
    /// A PEM file with the authorities to trust, in place of the system's.
    pub ca_file: Option<PathBuf>,
    /// Whether an `ldap://` connection is upgraded with StartTLS, as it is by default. It can be turned off
    /// only for a tunnel on this machine.
    pub start_tls: bool,
    /// Which entries to read: `(&(objectCategory=person)(objectClass=user))` by default.
    pub filter: String,
    /// The attribute that holds the GitHub login, such as `extensionAttribute1`.
    pub github_field: Option<String>,
    /// What a disabled account means: terminated by default, or else on leave, pending or unknown.
    pub disabled_status: Status,
    /// Which accounts are not people. Built-in ones are always left out.
    pub exclusions: Exclusions,
    /// How many entries to ask for at a time, from 1 to 1,000: 500 by default.
    pub page_size: u16,
    /// How long connecting, signing in and each page may take: 45 seconds by default.
    pub timeout: Duration,
}

impl ActiveDirectorySettings {
    /// Settings for the domain controller at an `ldaps://` or `ldap://` URL.
    ///
    /// `user` is a name such as `reader@corp.example.com`, and `bases` are the distinguished names of the
    /// subtrees to read.
    pub fn new(
        url: Url,
        user: impl Into<String>,
        password: impl Into<SecretString>,
        bases: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self {
            url,
            user: user.into(),
            password: password.into(),
            bases: bases.into_iter().map(Into::into).collect(),
            ca_file: None,
            start_tls: true,
            // The class alone would admit computers, and the category alone contacts.
            filter: "(&(objectCategory=person)(objectClass=user))".to_owned(),
            github_field: None,
            disabled_status: Status::Terminated,
            exclusions: Exclusions::default(),
            page_size: 500,
            timeout: Duration::from_secs(45),
        }
    }

    pub(super) fn uses_tls(&self) -> bool {
        self.url.scheme() == "ldaps" || self.start_tls
    }

    pub(super) fn check(&self) -> Result<(), SourceError> {
        self.check_url()?;
        require(!self.user.trim().is_empty(), "the Active Directory user is empty")?;
        // A server can take a bind without a password for an anonymous one, and report success.
        require(!self.password.expose_secret().is_empty(), "the Active Directory password is empty")?;
        require(
            !self.bases.is_empty() && self.bases.iter().all(|base| base.contains('=')),
            "Active Directory needs search bases, each a distinguished name such as DC=corp,DC=example,DC=com",
        )?;
        require(
            ldap3::parse_filter(&self.filter).is_ok(),
            "the Active Directory filter must be an LDAP filter such as (objectClass=user)",
        )?;
        self.github_field
            .iter()
            .try_for_each(|field| check_attribute(field, "Active Directory's GitHub field"))?;
        require(
            (1..=1000).contains(&self.page_size),
            "the Active Directory page size must be from 1 to 1000",
        )?;
        require(!self.timeout.is_zero(), "the timeout for Active Directory must be more than zero")?;
        check_disabled_status(self.disabled_status)
    }

    fn check_url(&self) -> Result<(), SourceError> {
        let url = &self.url;
        let host = url.host_str().unwrap_or_default();
        let is_server_alone = url.username().is_empty()
            && url.password().is_none()
            && matches!(url.path(), "" | "/")
            && url.query().is_none();
        require(
            matches!(url.scheme(), "ldap" | "ldaps") && !host.is_empty() && is_server_alone,
            "the Active Directory URL must be ldaps://HOST or ldap://HOST, with no more than a port after it",
        )?;
        require(
            !matches!(url.port(), Some(3268 | 3269)),
            "the global catalog lacks departments, titles and employee ids; use port 636 or 389",
        )?;
        require(
            self.uses_tls() || is_loopback(url),
            "use ldaps:// or StartTLS, since the password goes without TLS only to this machine",
        )
    }
}

/// Refuses a `field` that is no attribute's name. `role` is what the user gave it for.
pub(super) fn check_attribute(field: &str, role: &str) -> Result<(), SourceError> {
    require(
        !field.is_empty() && field.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-'),
        &format!("{role} must be the name of an LDAP attribute, such as extensionAttribute1"),
    )
}
