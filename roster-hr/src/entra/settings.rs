//! How to reach a tenant.

use std::time::Duration;

use roster_core::{SourceError, Status};
use roster_http::{Exchange, Grant, below, check_url};
use secrecy::{ExposeSecret, SecretString};
use url::Url;

use super::property::Property;
use crate::Exclusions;
use crate::remote::accounts::check_disabled_status;
use crate::remote::{USUAL_TIMEOUT, default_url, require};

/// What an [`EntraSource`](super::EntraSource) needs. `Debug` hides the secret.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EntraSettings {
    tenant: String,
    client_id: String,
    client_secret: SecretString,
    /// Where to sign in: `https://login.microsoftonline.com`, unless the tenant is in a national cloud.
    pub login_url: Url,
    /// Where Graph is: `https://graph.microsoft.com`, unless the tenant is in a national cloud.
    pub graph_url: Url,
    /// The property that holds the GitHub login: `extensionAttribute1` to `extensionAttribute15`, any
    /// property of a user, or `property.member`.
    pub github_field: Option<String>,
    /// Whether to read `employeeLeaveDateTime`, which needs the permission `User-LifeCycleInfo.Read.All`.
    pub read_leave_date: bool,
    /// Whether the user principal name stands in for a missing `mail`. It need not be a mailbox.
    pub upn_as_email: bool,
    /// What a disabled account means: terminated by default, or else on leave, pending or unknown.
    pub disabled_status: Status,
    /// Which accounts are not people. Guests and agent users are always left out.
    pub exclusions: Exclusions,
    /// How long one request may take: 45 seconds by default.
    pub timeout: Duration,
}

impl EntraSettings {
    /// Settings for an app registration in `tenant`, which is the tenant's id or one of its domains.
    pub fn new(
        tenant: impl Into<String>,
        client_id: impl Into<String>,
        client_secret: impl Into<SecretString>,
    ) -> Self {
        Self {
            tenant: tenant.into(),
            client_id: client_id.into(),
            client_secret: client_secret.into(),
            login_url: default_url("https://login.microsoftonline.com"),
            graph_url: default_url("https://graph.microsoft.com"),
            github_field: None,
            read_leave_date: false,
            upn_as_email: false,
            disabled_status: Status::Terminated,
            exclusions: Exclusions::default(),
            timeout: USUAL_TIMEOUT,
        }
    }

    pub(super) fn check(&self) -> Result<(), SourceError> {
        let is_tenant = self.tenant.starts_with(char::is_alphanumeric)
            && self.tenant.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-.".contains(&byte));
        require(is_tenant, "the Entra tenant must be its id or one of its domain names")?;
        require(!self.client_id.trim().is_empty(), "the Entra client id is empty")?;
        require(!self.client_secret.expose_secret().trim().is_empty(), "the Entra client secret is empty")?;
        self.github_field.iter().try_for_each(|field| Property::new(field).check("Entra's GitHub field"))?;
        check_url("the Entra login URL", &self.login_url)?;
        check_url("the Graph URL", &self.graph_url)?;
        check_disabled_status(self.disabled_status)
    }

    pub(super) fn grant(&self) -> Grant {
        Grant {
            url: below(&self.login_url, &[&self.tenant, "oauth2", "v2.0", "token"]),
            fields: vec![
                ("grant_type", "client_credentials".into()),
                ("client_id", self.client_id.as_str().into()),
                ("client_secret", self.client_secret.clone()),
                ("scope", format!("{}/.default", self.graph_url.origin().ascii_serialization()).into()),
            ],
            exchange: Exchange::OAuth,
            advice: "check the tenant and the client id, and that the secret is its value and has not expired",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_token_is_asked_of_the_tenant_and_for_graph() {
        let Grant { url, fields, .. } = EntraSettings::new("acme.example", "app", "secret").grant();
        assert_eq!(url.as_str(), "https://login.microsoftonline.com/acme.example/oauth2/v2.0/token");
        let (_, scope) = fields.iter().find(|(name, _)| *name == "scope").unwrap();
        assert_eq!(scope.expose_secret(), "https://graph.microsoft.com/.default");
    }
}
