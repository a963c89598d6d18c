//! `--at`: the roster of today, or of another moment.

use anyhow::Result;
use chrono::Utc;
use roster_core::{Reader, Roster, Time, Timeline, When};

use super::Global;

#[derive(Debug, clap::Args)]
pub(super) struct At {
    /// Answer as of this time, or as of the end of this day in UTC, such as 2026-03-14
    #[arg(long, value_name = "WHEN")]
    at: Option<When>,
}

/// The timeline, and the moment that a question is about.
pub(super) struct Scene {
    pub(super) timeline: Timeline,
    /// `None` is today.
    pub(super) at: Option<Time>,
    past: Option<Roster>,
}

impl At {
    pub(super) async fn scene(&self, global: &Global) -> Result<Scene> {
        self.scene_in(global.database()?.existing().await?).await
    }

    pub(super) async fn scene_in(&self, store: &dyn Reader) -> Result<Scene> {
        let (timeline, at) = (Timeline::load(store, Utc::now()).await?, self.at.map(When::end));
        let past = at.map(|at| timeline.require(at).map(|()| timeline.at(at))).transpose()?;
        Ok(Scene { timeline, at, past })
    }

    /// The roster of the date, if one was given. Questions about today's groups need no timeline.
    pub(super) async fn dated(&self, store: &dyn Reader) -> Result<Option<Roster>> {
        Ok(if self.at.is_some() { self.scene_in(store).await?.past } else { None })
    }
}

impl Scene {
    pub(super) fn roster(&self) -> &Roster {
        self.past.as_ref().unwrap_or(self.timeline.today())
    }
}
