//! `--alert`.

use anyhow::Result;
use chrono::Utc;
use chrono_tz::Tz;
use roster_core::{Notice, Notifier};
use roster_notices::Language;

use crate::failure;
use crate::settings::{self, Style};

pub(super) struct Alert {
    recipients: Vec<Box<dyn Notifier>>,
    language: Language,
    zone: Tz,
}

impl Alert {
    /// This is done before every sync, or a mistake in the settings would show only when it matters.
    pub(super) fn prepare(style: &Style) -> Result<Self> {
        let (language, zone) = style.resolve()?;
        Ok(Self { recipients: settings::recipients()?, language, zone })
    }

    /// An alert that fails is only logged, since the sync's own error is the one to exit with.
    pub(super) async fn send(&self, source: &str, error: &anyhow::Error) {
        let today = Utc::now().with_timezone(&self.zone).date_naive();
        let notice = Notice::alert(source, today, &failure::explain(error), self.language);
        for failure in notice.send(&self.recipients).await {
            tracing::error!("{:#}", anyhow::Error::new(failure));
        }
    }
}
