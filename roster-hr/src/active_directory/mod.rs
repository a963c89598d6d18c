//! Active Directory, read over LDAP with TLS.
//!
//! ```no_run
//! use roster_core::Source;
//! use roster_hr::active_directory::{ActiveDirectorySettings, ActiveDirectorySource};
//!
//! # async fn read(password: &str) -> Result<(), Box<dyn std::error::Error>> {
//! let url = "ldaps://dc1.corp.example.com".parse()?;
//! let bases = ["OU=Staff,DC=corp,DC=example,DC=com"];
//! let mut settings = ActiveDirectorySettings::new(url, "reader@corp.example.com", password, bases);
//! settings.ca_file = Some("corp-ca.pem".into());
//! let fetch = ActiveDirectorySource::new(settings)?.fetch().await?;
//! # Ok(())
//! # }
//! ```

mod connection;
mod entry;
mod errors;
mod search;
mod settings;
mod users;

use std::sync::Arc;

use async_trait::async_trait;
use chrono::Utc;
use errors::Failure;
use roster_core::{Fetch, Loss, Request, Source, SourceError};
use roster_http::Patience;
use rustls::ClientConfig;
pub use settings::ActiveDirectorySettings;
use tokio::task::JoinSet;

use crate::remote::accounts;

/// The user accounts of one domain, disabled ones included and built-in ones left out.
#[derive(Debug)]
pub struct ActiveDirectorySource {
    settings: Arc<ActiveDirectorySettings>,
    tls: Option<Arc<ClientConfig>>,
}

impl ActiveDirectorySource {
    /// Checks the settings and loads the trusted certificates, without connecting.
    pub fn new(settings: ActiveDirectorySettings) -> Result<Self, SourceError> {
        settings.check()?;
        let tls =
            settings.uses_tls().then(|| connection::tls_config(settings.ca_file.as_deref())).transpose()?;
        Ok(Self { settings: Arc::new(settings), tls })
    }

    /// Lists every base from its first page, on a connection of its own, since a cookie is good on no other.
    async fn list(&self, attributes: Vec<String>) -> Result<search::Listing, Failure> {
        let (settings, tls) = (Arc::clone(&self.settings), self.tls.clone());
        // ldap3 panics on some malformed replies. A task contains that, and the set ends it if this is dropped.
        let mut task = JoinSet::new();
        task.spawn(async move {
            let mut connection = connection::open(&settings, tls).await?;
            let listing = search::list(&mut connection.ldap, &settings, &attributes).await?;
            connection.close(settings.timeout).await;
            Ok(listing)
        });
        task.join_next().await.and_then(Result::ok).unwrap_or_else(|| Err(errors::malformed()))
    }
}

#[async_trait]
impl Source for ActiveDirectorySource {
    fn kind(&self) -> &str {
        "active-directory"
    }

    async fn fetch(&self) -> Result<Fetch, SourceError> {
        self.fetch_with(&Request::default()).await
    }

    async fn fetch_with(&self, request: &Request) -> Result<Fetch, SourceError> {
        for (name, field) in &request.attributes {
            settings::check_attribute(field, &format!("the field {field:?} for the attribute {name}"))?;
        }
        let now = Utc::now();
        let listing = Patience::default()
            .retry(|| self.list(users::attributes(&self.settings, request)))
            .await
            .map_err(|failure| failure.error)?;
        Ok(users::into_fetch(&listing, &self.settings, request, now))
    }

    fn likely_cause(&self, loss: Loss) -> Option<String> {
        let github_field = self.settings.github_field.as_deref();
        let attribute = match loss {
            Loss::People => "userAccountControl",
            Loss::EmployeeNo => "employeeID or employeeNumber",
            Loss::Email => "mail",
            Loss::GithubId => github_field.unwrap_or_default(),
            Loss::Manager => "manager, or managers were moved out of the search bases",
            Loss::Group => "department",
            _ => return None,
        };
        let lost = format!("the bind account lost the right to read the attribute {attribute}");
        Some(accounts::cause(
            loss,
            github_field,
            &format!("accounts were moved out of the search bases, or {lost}"),
            &lost,
        ))
    }
}
