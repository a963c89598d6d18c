//! Workday, read through a custom report that is enabled as a web service (RaaS).
//!
//! ```no_run
//! use roster_core::Source;
//! use roster_hr::workday::{SignIn, WorkdaySettings, WorkdaySource};
//!
//! # async fn read(password: &str, client: reqwest::Client) -> Result<(), Box<dyn std::error::Error>> {
//! let report = "https://workday.example.com/ccx/service/customreport2/acme/owner/Roster".parse()?;
//! let mut settings = WorkdaySettings::new(report, SignIn::basic("ISU_Roster", password));
//! settings.columns = "id=Worker_ID,email=Email_-_Work".parse()?;
//! settings.status_words = "Retired=terminated".parse()?;
//! let fetch = WorkdaySource::new(settings, client)?.fetch().await?;
//! # Ok(())
//! # }
//! ```

mod columns;
mod layout;
mod organisations;
mod remarks;
mod report;
mod settings;
mod status;
mod worker;

use async_trait::async_trait;
use chrono::Utc;
pub use columns::{Column, Columns};
use reqwest::{Client, StatusCode};
use roster_core::{Fetch, Loss, Request, Source, SourceError};
use roster_http::{Api, Session};
use secrecy::ExposeSecret;
use settings::Method;
pub use settings::{SignIn, WorkdaySettings};
pub use status::StatusWords;

const MAX_REPLY_BYTES: usize = 1 << 30;

/// Every worker in one Workday report.
#[derive(Debug)]
pub struct WorkdaySource {
    settings: WorkdaySettings,
    api: Api,
}

impl WorkdaySource {
    /// Checks the settings, without calling Workday.
    pub fn new(settings: WorkdaySettings, client: Client) -> Result<Self, SourceError> {
        settings.check()?;
        let api = Api::new("Workday", client, settings.timeout, MAX_REPLY_BYTES)?;
        Ok(Self { settings, api })
    }
}

#[async_trait]
impl Source for WorkdaySource {
    fn kind(&self) -> &str {
        "workday"
    }

    async fn fetch(&self) -> Result<Fetch, SourceError> {
        self.fetch_with(&Request::default()).await
    }

    async fn fetch_with(&self, request: &Request) -> Result<Fetch, SourceError> {
        let now = Utc::now();
        let url = self.settings.json_url();
        let reply = match &self.settings.sign_in.0 {
            Method::Basic { user, password } => {
                let password = Some(password.expose_secret());
                self.api.call(|client| client.get(url.clone()).basic_auth(user, password)).await?
            }
            Method::OAuth(grant) => Session::new(&self.api, grant).get(&url).await?,
        };
        if !reply.status.is_success() {
            let advice = match reply.status {
                StatusCode::UNAUTHORIZED => {
                    "check the credentials, and that the account is not locked or expired"
                }
                StatusCode::FORBIDDEN => "share the report with the integration system user",
                StatusCode::BAD_REQUEST | StatusCode::NOT_FOUND | StatusCode::INTERNAL_SERVER_ERROR => {
                    "check the report's URL and prompts, and that it is enabled as a web service"
                }
                _ => "try again later",
            };
            // The body is XML, HTML or text with no code in it, and can echo the request.
            return Err(self.api.refusal(&reply, None, advice));
        }
        report::read(&reply.body, &self.settings, request, now)
    }

    fn likely_cause(&self, loss: Loss) -> Option<String> {
        let column = match loss {
            Loss::People => {
                let cause = "the report's filter or prompts changed, or the integration system user's security \
                             group no longer covers all organisations";
                return Some(cause.to_owned());
            }
            Loss::EmployeeNo => Column::EmployeeNo,
            Loss::Email => Column::Email,
            Loss::GithubId => Column::Github,
            Loss::Manager => Column::Manager,
            Loss::Group => Column::Department,
            Loss::ParentGroup => Column::ParentDepartmentId,
            _ => return None,
        };
        Some(format!(
            "the report's column {} was renamed, or the integration system user's security group lost Get \
             access to the domain that secures it",
            self.settings.columns.alias(column)
        ))
    }
}

/// The items of a list such as `a=b,c=d`.
fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').map(str::trim).filter(|item| !item.is_empty())
}
