//! Who gets summaries and alerts, and in what words.

use anyhow::{Result, ensure};
use chrono_tz::Tz;
use roster_core::{Notifier, NotifyError};
use roster_lark::{LarkNotifier, WebhookNotifier, WebhookSettings};
use roster_notices::Language;
use roster_slack::SlackNotifier;

use super::{env, http, lark};
use crate::failure::Usage;

const RECIPIENTS: [&str; 3] =
    ["ROSTER_LARK_NOTIFY_OPEN_ID", "ROSTER_LARK_NOTIFY_OPEN_IDS", "ROSTER_LARK_NOTIFY_CHAT_IDS"];

/// Everybody who is configured, which is at least one.
pub(crate) fn recipients() -> Result<Vec<Box<dyn Notifier>>> {
    let unusable = |error: NotifyError| Usage(error.to_string());
    let mut notifiers: Vec<Box<dyn Notifier>> = Vec::new();

    let lists = RECIPIENTS.map(env::list).into_iter().collect::<Result<Vec<_>, _>>()?;
    let ids = env::split(&lists.concat().join(","), ',');
    if !ids.is_empty() {
        for notifier in
            LarkNotifier::for_recipients(&lark::settings()?, ids, http::client()?).map_err(unusable)?
        {
            notifiers.push(Box::new(notifier));
        }
    }
    if let Some(url) = env::optional::<String>("ROSTER_LARK_WEBHOOK_URL")? {
        let mut settings = WebhookSettings::new(url);
        settings.signing_secret = env::optional::<String>("ROSTER_LARK_WEBHOOK_SECRET")?.map(Into::into);
        notifiers.push(Box::new(WebhookNotifier::new(settings, http::client()?).map_err(unusable)?));
    }
    if let Some(url) = env::optional::<String>("ROSTER_SLACK_WEBHOOK_URL")? {
        notifiers.push(Box::new(SlackNotifier::new(url, http::client()?).map_err(unusable)?));
    }
    let webhooks = "ROSTER_LARK_WEBHOOK_URL or ROSTER_SLACK_WEBHOOK_URL";
    let nobody = || format!("there is nobody to send to; set {}, {webhooks}", RECIPIENTS.join(", "));
    ensure!(!notifiers.is_empty(), Usage(nobody()));
    Ok(notifiers)
}

/// How a message is worded and dated.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Messages")]
pub(crate) struct Style {
    /// The language of messages: zh or en [default: ROSTER_LANGUAGE, or zh]
    #[arg(long)]
    language: Option<Language>,

    /// The zone of their dates, such as Europe/Berlin [default: ROSTER_TIME_ZONE, or Asia/Shanghai]
    #[arg(long, value_name = "ZONE")]
    time_zone: Option<Tz>,
}

impl Style {
    pub(crate) fn resolve(&self) -> Result<(Language, Tz), Usage> {
        let language = env::unless_given(self.language, "ROSTER_LANGUAGE")?;
        let zone = env::unless_given(self.time_zone, "ROSTER_TIME_ZONE")?;
        Ok((language.unwrap_or_default(), zone.unwrap_or(Tz::Asia__Shanghai)))
    }
}
