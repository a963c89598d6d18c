//! WeCom's contacts, read as a self-built app.
//!
//! ```no_run
//! use roster_core::Source;
//! use roster_hr::wecom::{WeComSettings, WeComSource};
//!
//! # async fn read(corp_id: &str, secret: &str, client: reqwest::Client) -> Result<(), roster_core::SourceError> {
//! let mut settings = WeComSettings::new(corp_id, secret);
//! settings.email_domain = Some("example.com".into());
//! let fetch = WeComSource::new(settings, client)?.fetch().await?;
//! # Ok(())
//! # }
//! ```

mod members;
mod settings;

use async_trait::async_trait;
use chrono::Utc;
use reqwest::Client;
use roster_core::{Fetch, Loss, PersonId, Progress, Request, Source, SourceError};
use roster_http::{Api, Meaning, Refusal, Reply, Vendor, below, in_parallel};
pub use settings::WeComSettings;

use crate::remote::accounts::{self, lists_any};
use crate::remote::json::{not_a_list, objects, reason, text};

/// A department's members come in one reply, however many they are.
const WECOM: Vendor =
    Vendor { calls_per_second: Some(50), max_reply_bytes: 64 << 20, ..Vendor::new("WeCom", refusal) };

/// Everybody in the departments that a WeCom app can see, and their tree.
#[derive(Debug)]
pub struct WeComSource {
    settings: WeComSettings,
    api: Api,
}

impl WeComSource {
    /// Checks the settings, without calling WeCom.
    pub fn new(settings: WeComSettings, client: Client) -> Result<Self, SourceError> {
        settings.check()?;
        let api = Api::new(WECOM, settings.grant(), client, settings.timeout)?;
        Ok(Self { settings, api })
    }

    /// Calls `report` whenever a fetch has come further. It must not block.
    #[must_use]
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { api: self.api.on_progress(report), ..self }
    }
}

#[async_trait]
impl Source for WeComSource {
    fn kind(&self) -> &str {
        "wecom"
    }

    async fn fetch(&self) -> Result<Fetch, SourceError> {
        self.fetch_with(&Request::default()).await
    }

    async fn fetch_with(&self, request: &Request) -> Result<Fetch, SourceError> {
        let list_of = |subject| below(&self.settings.base_url, &["cgi-bin", subject, "list"]);
        let body = self.api.get(&list_of("department")).await?.json();
        let departments =
            objects(&body["department"], WECOM.name, "department")?.iter().map(members::department);
        let departments: Vec<_> =
            departments.collect::<Option<_>>().ok_or_else(|| not_a_list(WECOM.name, "department"))?;

        let (tally, now) = (&self.api.tally("departments"), Utc::now());
        tally.found(departments.len());
        let list = |id: String| async move {
            let mut url = list_of("user");
            url.query_pairs_mut().append_pair("department_id", &id);
            let body = self.api.get(&url).await?.json();
            let users = objects(&body["userlist"], WECOM.name, "userlist")?;
            tally.read(1);
            Ok(Vec::from_iter(
                users.iter().map(|user| members::member(user, &id, &self.settings, request, now)),
            ))
        };
        let listed =
            in_parallel(departments.iter().map(|department| department.id.clone()).collect(), list).await?;
        Ok(members::into_fetch(listed.into_iter().flatten().collect(), departments, &self.settings, request))
    }

    /// Somebody who moves into a department that has been read is in no listing, so all are read once more.
    async fn recheck(
        &self,
        fetch: &mut Fetch,
        missing: &[PersonId],
        request: &Request,
    ) -> Result<(), SourceError> {
        let again = self.fetch_with(request).await?;
        if lists_any(&again.people, missing) {
            *fetch = again;
        }
        Ok(())
    }

    fn likely_cause(&self, loss: Loss) -> Option<String> {
        let fields = match loss {
            Loss::Email => {
                "ROSTER_WECOM_EMAIL_FIELD or ROSTER_WECOM_EMAIL_DOMAIN has changed, or the app is a new one"
            }
            _ => "the app may no longer see this field, or a custom field was renamed",
        };
        let people = "the app's visible range no longer covers the whole company";
        Some(accounts::cause(loss, self.settings.github_field.as_deref(), people, fields))
    }
}

/// WeCom fails under HTTP 200.
fn refusal(reply: &Reply) -> Option<Refusal> {
    let body = reply.json();
    let (meaning, advice) = match text(&body["errcode"]).as_deref() {
        None | Some("0") => (Meaning::of(reply)?, "check the base URL, or try again later"),
        Some("-1") => (Meaning::Passing(None), "try again later"),
        Some("45009" | "45033") => {
            (Meaning::SLOW_DOWN, "stop other jobs that use this app, or try again later")
        }
        Some("40014" | "42001") => (Meaning::StaleToken, "check that the app is enabled"),
        Some("40001" | "40013" | "48009") => {
            (Meaning::Denied, "use a self-built app's secret, not that for contact sync")
        }
        Some("60011") => (Meaning::Denied, "set the app's visible range to the whole company"),
        Some("60020") => {
            (Meaning::Denied, "add this machine's public address to the app's trusted IP addresses")
        }
        Some(_) => (
            Meaning::of(reply).unwrap_or(Meaning::Invalid),
            "look the code up in WeCom's manual, or try again later",
        ),
    };
    Some(Refusal { meaning, reason: reason(&body["errcode"], &body["errmsg"]), advice })
}
