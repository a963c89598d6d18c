//! All that the server knows at one time. A request holds on to one edition, so a reload cannot disturb it.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use roster_core::costs::{Scope, Staff};
use roster_core::{
    Digest, Event, Health, Person, Reader, Roster, Run, RunFilter, StoreError, Time, Timeline,
};
use roster_views::chart::{self, Chart};
use roster_views::{Page, Site};

use crate::limits::PAST_ROSTERS;

pub(crate) struct Edition {
    pub(crate) timeline: Arc<Timeline>,
    pub(crate) health: Health,
    pub(crate) staff: Staff,
    /// In order of id.
    pub(crate) events: Vec<(i64, Event)>,
    first_import: Option<Run>,
    unseen: Vec<Person>,
    /// The rosters of the moments asked about last, the latest first.
    pasts: Mutex<VecDeque<(Time, Arc<Roster>)>>,
}

impl Edition {
    /// `unsynced` is an edition since which no run has been applied.
    pub(crate) async fn load(
        store: &dyn Reader,
        now: Time,
        unsynced: Option<&Self>,
    ) -> Result<Self, StoreError> {
        // These come first so that, if a sync lands meanwhile, no event is about somebody who is not yet known.
        let events = events(store).await?;
        let health = roster_core::health(store).await?;
        let timeline = Timeline::load(store, now).await?;
        // A new timeline would have the open months' costs worked out again.
        let same = unsynced.map(|edition| &edition.timeline).filter(|old| is_same(old, &timeline));
        let timeline = same.cloned().unwrap_or_else(|| Arc::new(timeline));
        // The first search builds the timeline's last indexes, which would otherwise hold up requests.
        timeline.find_employees("no-one", None);
        let said = chart::said(store, &health).await?;
        Ok(Self {
            staff: Staff::new(Arc::clone(&timeline), &said),
            first_import: store.runs(RunFilter::FirstImport).await?.pop(),
            unseen: chart::unseen(said),
            timeline,
            pasts: Mutex::default(),
            events,
            health,
        })
    }

    /// Asks `question` of the roster as of `at`. That may have to be built, which is no work for a request's thread.
    pub(crate) fn ask<T>(&self, at: Option<Time>, question: impl FnOnce(&Roster) -> T) -> T {
        match at {
            Some(at) => question(&self.past(at)),
            None => question(self.timeline.today()),
        }
    }

    pub(crate) fn chart(&self, site: &Site, costs: Option<&Scope>, at: Option<Time>, now: Time) -> Page {
        let title = site.name.as_deref();
        let at = at.filter(|&at| at < now);
        let period = chart::period(at.unwrap_or(now), chart::RECENT_DAYS);
        let events =
            self.events.iter().map(|(_, event)| event).filter(|event| period.contains(&event.event_at));
        let events = events.cloned().collect();
        self.ask(at, |roster| {
            let recent = &Digest::new(period, events, self.first_import.as_ref(), roster);
            let calendar = self.timeline.began_at().map(|first| first.date_naive()..=now.date_naive());
            Chart {
                title,
                timeline: &self.timeline,
                at,
                roster,
                recent,
                unseen: &self.unseen,
                calendar,
                costs,
            }
            .page(Some(site))
        })
    }

    fn past(&self, at: Time) -> Arc<Roster> {
        // The lock is held while a roster is built, so that many requests for one date build it once.
        let mut pasts = self.pasts.lock().unwrap_or_else(PoisonError::into_inner);
        let known = pasts.iter().position(|(time, _)| *time == at).and_then(|place| pasts.remove(place));
        pasts.truncate(PAST_ROSTERS - 1);
        let roster = known.map_or_else(|| Arc::new(self.timeline.at(at)), |(_, roster)| roster);
        pasts.push_front((at, Arc::clone(&roster)));
        roster
    }
}

/// Without a run, only the day or an edit of the rows in SQL can set two timelines apart.
fn is_same(old: &Timeline, new: &Timeline) -> bool {
    let [old, new] =
        [old, new].map(|it| (it.now().date_naive(), it.today().employees(), it.today().groups()));
    old == new
}

/// They are all read each time, since forgetting somebody changes old ones.
async fn events(store: &dyn Reader) -> Result<Vec<(i64, Event)>, StoreError> {
    let mut events: Vec<(i64, Event)> = Vec::new();
    loop {
        let page = store.events_after(events.last().map_or(0, |(id, _)| *id), u16::MAX).await?;
        let is_last = page.len() < u16::MAX.into();
        events.extend(page);
        if is_last {
            return Ok(events);
        }
    }
}
