//! Trying again, within a budget.

use std::fmt::Display;
use std::future::ready;
use std::time::Duration;

use backon::{ExponentialBuilder, Retryable};
use tokio::time::Instant;

/// Lets the budget for throttles run out, however quickly the server answers and whatever it asks for.
const SHORTEST_THROTTLE: Duration = Duration::from_millis(100);

/// A pause that looks like a hang unless it is announced.
const LONG_PAUSE: Duration = Duration::from_secs(10);

/// How long one call keeps trying.
///
/// Pauses start at a 64th of [`failing`](Self::failing) and double up to half of it. A longer wait that the
/// server asks for is honoured. The call is given up as soon as the next pause would overrun its budget, so
/// an absurd `Retry-After` fails at once.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Patience {
    /// The budget for attempts that fail or hang, and the pauses after them: 15 seconds by default.
    ///
    /// The slowest attempt is not counted, so that a slow failure is followed by another try.
    pub failing: Duration,
    /// The separate budget for throttles, and for any wait that a failing server asks for: 5 minutes by default.
    pub throttled: Duration,
}

impl Default for Patience {
    fn default() -> Self {
        Self::USUAL
    }
}

impl Patience {
    pub(crate) const USUAL: Self =
        Self { failing: Duration::from_secs(15), throttled: Duration::from_secs(300) };

    /// Repeats `attempt` until it succeeds, fails for good or has used up a budget.
    ///
    /// The error is the last failure. Unless its verdict is [`Verdict::Final`], patience ran out.
    pub async fn retry<T, E, A>(self, attempt: impl Fn() -> A) -> Result<T, Failure<E>>
    where
        E: Display,
        A: Future<Output = Result<T, Failure<E>>>,
    {
        self.retry_in_turn(|| ready(()), |()| attempt()).await
    }

    /// Like [`retry`](Self::retry), but each attempt first awaits its `turn`, which no budget counts.
    pub async fn retry_in_turn<T, E, W, A>(
        self,
        turn: impl Fn() -> W,
        attempt: impl Fn(W::Output) -> A,
    ) -> Result<T, Failure<E>>
    where
        E: Display,
        W: Future,
        A: Future<Output = Result<T, Failure<E>>>,
    {
        let timed = || async {
            let turn = turn().await;
            let started = Instant::now();
            attempt(turn).await.map_err(|failure| (failure, started.elapsed()))
        };
        let doubling =
            ExponentialBuilder::new().with_min_delay(self.failing / 64).with_max_delay(self.failing / 2);
        let mut budget = Budget { left: self, slowest: Duration::ZERO };
        let outcome = timed
            .retry(doubling.without_max_times())
            .adjust(|(failure, took), back_off| budget.pause(failure.verdict, *took, back_off?))
            .notify(|(failure, _), pause| announce(pause, &failure.error));
        outcome.await.map_err(|(failure, _)| failure)
    }
}

/// What is left of one call's patience.
struct Budget {
    left: Patience,
    slowest: Duration,
}

impl Budget {
    /// The pause after an attempt that `took` so long, if another attempt can be afforded.
    fn pause(&mut self, verdict: Verdict, took: Duration, back_off: Duration) -> Option<Duration> {
        let Patience { failing, throttled } = &mut self.left;
        match verdict {
            Verdict::Passing(asked) => {
                let pause = back_off.max(asked.unwrap_or_default());
                let counted = took.min(self.slowest);
                self.slowest = self.slowest.max(took);
                (spend(failing, counted, back_off)
                    && (pause == back_off || spend(throttled, Duration::ZERO, pause)))
                .then_some(pause)
            }
            Verdict::Throttled(asked) => {
                let pause = back_off.max(asked.unwrap_or_default()).max(SHORTEST_THROTTLE);
                spend(throttled, took, pause).then_some(pause)
            }
            Verdict::Final => None,
        }
    }
}

/// Takes an attempt and the pause after it from `budget`, and says whether any is left.
fn spend(budget: &mut Duration, attempt: Duration, pause: Duration) -> bool {
    *budget = budget.saturating_sub(attempt).saturating_sub(pause);
    !budget.is_zero()
}

fn announce(pause: Duration, error: &dyn Display) {
    if pause < LONG_PAUSE {
        tracing::debug!("trying again in {pause:.1?}: {error}");
    } else {
        tracing::info!("waiting {pause:.0?} before trying again: {error}");
    }
}

/// Whether a failed attempt is worth repeating, and after what wait if the server named one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The server or the network is in trouble, which may pass.
    Passing(Option<Duration>),
    /// The server wants fewer calls.
    Throttled(Option<Duration>),
    /// Another attempt would fail alike, or do harm.
    Final,
}

impl Verdict {
    /// Passes this verdict on `error`.
    pub fn on<E>(self, error: E) -> Failure<E> {
        Failure { verdict: self, error }
    }
}

/// An attempt that failed.
#[derive(Debug)]
pub struct Failure<E> {
    /// Whether it is worth repeating.
    pub verdict: Verdict,
    /// What went wrong. It is logged, so it holds no secret.
    pub error: E,
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use tokio::time::sleep;

    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    /// Runs attempts that each take `took` and fail as scripted, and then one that succeeds.
    async fn run(verdicts: impl IntoIterator<Item = Verdict>, took: Duration) -> (bool, Duration) {
        let (verdicts, started) = (RefCell::new(verdicts.into_iter()), Instant::now());
        let attempt = || {
            let outcome = verdicts.borrow_mut().next().map_or(Ok(()), |verdict| Err(verdict.on("no")));
            async move {
                sleep(took).await;
                outcome
            }
        };
        (Patience::default().retry(attempt).await.is_ok(), started.elapsed())
    }

    #[tokio::test(start_paused = true)]
    async fn a_final_failure_is_not_repeated() {
        assert_eq!(run([Verdict::Final], SECOND).await, (false, SECOND));
    }

    #[tokio::test(start_paused = true)]
    async fn a_passing_failure_is_repeated_after_the_wait_asked_for() {
        assert_eq!(run([Verdict::Passing(Some(3 * SECOND))], SECOND).await, (true, 5 * SECOND));
    }

    #[tokio::test(start_paused = true)]
    async fn constant_failure_is_given_up_after_about_fifteen_seconds() {
        let (succeeded, took) = run([Verdict::Passing(None); 100], Duration::ZERO).await;
        assert_eq!((succeeded, took.as_secs()), (false, 14));
    }

    #[tokio::test(start_paused = true)]
    async fn hanging_counts_as_failing() {
        let (succeeded, took) = run([Verdict::Passing(None); 100], 10 * SECOND).await;
        assert_eq!((succeeded, took.as_secs()), (false, 30));
    }

    #[tokio::test(start_paused = true)]
    async fn one_slow_failure_is_repeated() {
        assert!(run([Verdict::Passing(None)], 20 * SECOND).await.0);
    }

    #[tokio::test(start_paused = true)]
    async fn an_outage_that_asks_for_minutes_is_waited_for() {
        let verdicts = [60, 179].map(|seconds| Verdict::Passing(Some(seconds * SECOND)));
        assert_eq!(run(verdicts, Duration::ZERO).await, (true, 239 * SECOND));
    }

    #[tokio::test(start_paused = true)]
    async fn an_outage_that_keeps_naming_a_wait_gets_no_more_attempts_or_time_than_any_other() {
        for (asked, given_up_after) in [(1, 16), (20, 120), (60, 240), (301, 0)] {
            let (succeeded, took) = run([Verdict::Passing(Some(asked * SECOND)); 100], Duration::ZERO).await;
            assert_eq!((succeeded, took.as_secs()), (false, given_up_after), "{asked}");
        }
    }

    #[tokio::test(start_paused = true)]
    async fn waiting_out_a_throttle_is_not_failing() {
        let throttle = Verdict::Throttled(Some(60 * SECOND));
        assert!(run([throttle, throttle, Verdict::Passing(None)], SECOND).await.0);
    }

    #[tokio::test(start_paused = true)]
    async fn an_endless_throttle_is_given_up_even_if_it_asks_for_no_wait() {
        let (succeeded, took) = run([Verdict::Throttled(Some(Duration::ZERO)); 100], Duration::ZERO).await;
        assert_eq!((succeeded, took.as_secs()), (false, 299));
    }

    #[tokio::test(start_paused = true)]
    async fn a_throttle_is_waited_for_even_with_no_patience_for_failures() {
        let patience = Patience { failing: Duration::ZERO, throttled: SECOND };
        let outcomes = RefCell::new(std::iter::repeat_n(Verdict::Throttled(None), 20));
        let attempt = || ready(outcomes.borrow_mut().next().map_or(Ok(()), |verdict| Err(verdict.on("no"))));
        assert!(patience.retry(attempt).await.is_err());
        assert_eq!(outcomes.borrow().len(), 10);
    }

    #[tokio::test(start_paused = true)]
    async fn an_absurd_wait_fails_at_once() {
        assert_eq!(run([Verdict::Throttled(Some(Duration::MAX))], SECOND).await, (false, SECOND));
    }

    #[tokio::test(start_paused = true)]
    async fn waiting_for_a_turn_is_not_failing() {
        let outcomes = RefCell::new([Err(Verdict::Passing(None).on("no")), Ok(())].into_iter());
        let attempt = |()| ready(outcomes.borrow_mut().next().unwrap());
        assert!(Patience::default().retry_in_turn(|| sleep(60 * SECOND), attempt).await.is_ok());
    }
}
