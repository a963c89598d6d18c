//! Keeps the calls to one endpoint inside its rate windows.
//!
//! A server counts a call when it arrives, which a client cannot see: one that had to open a connection arrives
//! long after it was sent. So a call is taken to count from its reply, less the quickest round trip yet.
//! That is safe for fixed and sliding windows alike, and costs no time when round trips are even.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::{Instant, sleep_until};

use crate::{Failure, Verdict};

/// Enough for 50 calls a second while round trips take up to a second.
pub const MAX_CALLS_AT_ONCE: usize = 50;

const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_secs(60);
/// Allows for a call that travels faster than any before it.
const MARGIN: Duration = Duration::from_millis(20);

/// Gives out turns in the order in which they were asked for.
pub struct Pacer {
    windows: [(usize, Duration); 2],
    queue: tokio::sync::Mutex<()>,
    /// Never more than a window holds, so that room in a window is only ever a matter of time.
    slots: Semaphore,
    history: Mutex<History>,
}

#[derive(Default)]
struct History {
    under_way: usize,
    /// When the calls of the last minute ended, the oldest first.
    ended: VecDeque<Instant>,
    quickest: Option<Duration>,
    paused_until: Option<Instant>,
}

impl Pacer {
    /// Both limits are at least 1.
    pub fn new(per_second: u32, per_minute: u32) -> Self {
        let (per_second, per_minute) = (per_second as usize, per_minute as usize);
        Self {
            windows: [(per_second, SECOND), (per_minute, MINUTE)],
            queue: tokio::sync::Mutex::default(),
            slots: Semaphore::new(MAX_CALLS_AT_ONCE.min(per_second).min(per_minute)),
            history: Mutex::default(),
        }
    }

    /// Waits until one more call fits.
    pub async fn turn(&self) -> Turn<'_> {
        let _first_in_line = self.queue.lock().await;
        let slot = self.slots.acquire().await.expect("the semaphore is never closed");
        while let Some(opening) = self.next_opening().filter(|opening| *opening > Instant::now()) {
            sleep_until(opening).await;
        }
        self.history().under_way += 1;
        Turn { pacer: self, started: Instant::now(), _slot: slot }
    }

    fn next_opening(&self) -> Option<Instant> {
        let history = self.history();
        let openings = self.windows.iter().filter_map(|&(cap, span)| {
            let must_have_left = history.ended.iter().rev().nth(cap - history.under_way - 1)?;
            Some(*must_have_left + (span + MARGIN).saturating_sub(history.quickest?))
        });
        openings.max().max(history.paused_until)
    }

    fn history(&self) -> MutexGuard<'_, History> {
        self.history.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The right to make one call, which ends when this is dropped.
pub struct Turn<'a> {
    pacer: &'a Pacer,
    started: Instant,
    _slot: SemaphorePermit<'a>,
}

impl Turn<'_> {
    /// Ends the turn. If the call was throttled, every other call would be too, so they all wait.
    pub fn end<T, E>(self, outcome: &Result<T, Failure<E>>) {
        if let Err(Failure { verdict: Verdict::Throttled(wait), .. }) = outcome {
            let until = Instant::now() + wait.unwrap_or(SECOND).min(MINUTE);
            let mut history = self.pacer.history();
            history.paused_until = history.paused_until.max(Some(until));
        }
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        let mut history = self.pacer.history();
        let now = Instant::now();
        let took = now - self.started;
        history.quickest = Some(history.quickest.map_or(took, |quickest| quickest.min(took)));
        history.under_way -= 1;
        history.ended.push_back(now);
        while history.ended.pop_front_if(|ended| now - *ended > MINUTE + MARGIN).is_some() {}
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;
    use tokio::time::sleep;

    use super::*;

    const LEG: Duration = Duration::from_millis(100);

    /// When each of `count` calls reaches the server, in order, if the way there takes `outward`.
    async fn arrivals(count: usize, outward: fn(usize) -> Duration) -> Vec<Duration> {
        let (pacer, start) = (&Pacer::new(50, 1000), Instant::now());
        let calls = (0..count).map(|number| async move {
            let _turn = pacer.turn().await;
            sleep(outward(number)).await;
            let arrival = start.elapsed();
            sleep(LEG).await;
            arrival
        });
        let mut arrivals = join_all(calls).await;
        arrivals.sort();
        arrivals
    }

    fn assert_inside_both_windows(arrivals: &[Duration]) {
        for (cap, span) in [(50, SECOND), (1000, MINUTE)] {
            assert!(arrivals.windows(cap + 1).all(|calls| calls[cap] - calls[0] > span), "{cap} in {span:?}");
        }
    }

    #[tokio::test(start_paused = true)]
    async fn calls_fill_both_windows_and_wait_no_longer() {
        let arrivals = arrivals(1001, |_| LEG).await;

        assert_inside_both_windows(&arrivals);
        assert_eq!(arrivals[49], LEG);
        assert_eq!(arrivals[999], LEG + 19 * (SECOND + MARGIN));
        assert_eq!(arrivals[1000], LEG + MINUTE + MARGIN);
    }

    #[tokio::test(start_paused = true)]
    async fn calls_that_are_slow_to_arrive_do_not_crowd_the_next_window() {
        assert_inside_both_windows(&arrivals(2100, |number| LEG * (1 + number as u32 % 7)).await);
    }

    #[tokio::test(start_paused = true)]
    async fn a_throttle_pauses_every_call_for_at_most_a_minute() {
        for (wait, pause) in [(Some(7 * SECOND), 7 * SECOND), (None, SECOND), (Some(Duration::MAX), MINUTE)] {
            let (pacer, start) = (Pacer::new(50, 1000), Instant::now());
            pacer.turn().await.end(&Err::<(), _>(Verdict::Throttled(wait).on(())));
            pacer.turn().await;
            assert_eq!(start.elapsed(), pause);
        }
    }
}
