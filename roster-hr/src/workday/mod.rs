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
use columns::Column;
pub use columns::Columns;
use reqwest::Client;
use roster_core::{Fetch, Loss, Request, Source, SourceError};
use roster_http::{Api, Meaning, Refusal, Reply, Vendor, oauth_error};
pub use settings::{SignIn, WorkdaySettings};
pub use status::StatusWords;

const WORKDAY: Vendor = Vendor { max_reply_bytes: 1 << 30, ..Vendor::new("Workday", refusal) };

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
        let api = Api::new(WORKDAY, settings.credentials(), client, settings.timeout)?;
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
        let reply = self.api.get(&self.settings.json_url()).await?;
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

fn refusal(reply: &Reply) -> Option<Refusal> {
    let meaning = Meaning::of(reply)?;
    let advice = match reply.status.as_u16() {
        401 => "check the credentials, and that the account is not locked or expired",
        403 => "share the report with the integration system user",
        // Workday also answers 500 to a bad report.
        400 | 404 | 500 => "check the report's URL and prompts, and that it is enabled as a web service",
        _ => "try again later",
    };
    // Only the token endpoint gives a code. Any other body is XML, HTML or text, and can echo the request.
    Some(Refusal { meaning, reason: oauth_error(&reply.json()), advice })
}

/// The items of a list such as `a=b,c=d`.
fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').map(str::trim).filter(|item| !item.is_empty())
}
