//! Telling people when the state of the syncs changes, rather than of each failure.

use std::fmt;

use chrono::{DateTime, FixedOffset, TimeZone};
use roster_core::{Notice, Notifier, NotifyError, SyncError, Time, Wording, causes};

/// Who is told when a [`Schedule`](crate::Schedule)'s syncs go wrong or mend, and in what words.
pub struct Alerts {
    /// Each with the state that they last heard of.
    recipients: Vec<(Box<dyn Notifier>, State)>,
    words: Wording,
    local: Box<dyn Fn(Time) -> DateTime<FixedOffset> + Send + Sync>,
    state: State,
    since: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Working,
    Failing,
    Refused,
}

impl Alerts {
    /// Alerts whose dates are those of `zone`.
    pub fn new(
        recipients: Vec<Box<dyn Notifier>>,
        words: impl Into<Wording>,
        zone: impl TimeZone + Send + Sync + 'static,
    ) -> Self {
        Self {
            recipients: recipients.into_iter().map(|notifier| (notifier, State::Working)).collect(),
            words: words.into(),
            local: Box::new(move |time| time.with_timezone(&zone).fixed_offset()),
            state: State::Working,
            since: Time::default(),
        }
    }

    /// Tells whoever has not heard of the state that a sync has ended in.
    ///
    /// An outage often takes the alerts' channel with it, so somebody who was out of reach is tried next time.
    pub(crate) async fn update(&mut self, source: &str, error: Option<&SyncError>, now: Time) {
        let state = match error {
            None => State::Working,
            Some(SyncError::Refused { .. }) => State::Refused,
            Some(_) => State::Failing,
        };
        if state != self.state {
            (self.state, self.since) = (state, now);
        }
        let reason = error.map(|error| causes(error));
        let notice = Notice::change_of_state(source, (self.local)(self.since), reason.as_deref(), self.words);
        for (notifier, heard) in self.recipients.iter_mut().filter(|(_, heard)| *heard != state) {
            let failure = notice.send(std::slice::from_ref(notifier)).await.pop();
            failure.iter().for_each(|failure| tracing::error!("{}", causes(failure)));
            if !failure.is_some_and(|failure| matches!(failure.source, NotifyError::Unavailable(_))) {
                *heard = state;
            }
        }
    }
}

impl fmt::Debug for Alerts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Alerts").field("state", &self.state).finish_non_exhaustive()
    }
}
