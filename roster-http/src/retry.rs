//! Trying again, within a budget.

use std::fmt::Display;
use std::future::ready;
use std::time::Duration;

use tokio::time::{Instant, sleep, timeout};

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
    /// The same with every attempt counted: 50 seconds by default. A repeat that overruns it is cut short.
    pub failing_in_all: Duration,
    /// The separate budget for throttles, and for any wait that a failing server asks for: 5 minutes by default.
    pub throttled: Duration,
}

impl Default for Patience {
    fn default() -> Self {
        Self {
            failing: Duration::from_secs(15),
            failing_in_all: Duration::from_secs(50),
            throttled: Duration::from_secs(300),
        }
    }
}

impl Patience {
    /// Repeats `attempt` until it succeeds, fails for good or has used up a budget.
    ///
    /// The error is the last failure. Unless its verdict is [`Verdict::Final`], patience ran out.
    pub async fn retry<T, E, A>(self, mut attempt: impl FnMut() -> A) -> Result<T, Failure<E>>
    where
        E: Display,
        A: Future<Output = Result<T, Failure<E>>>,
    {
        self.retry_in_turn(|| ready(()), |()| attempt()).await
    }

    /// Like [`retry`](Self::retry), but each attempt first awaits its `turn`, which no budget counts.
    pub async fn retry_in_turn<T, E, W, A>(
        self,
        mut turn: impl FnMut() -> W,
        mut attempt: impl FnMut(W::Output) -> A,
    ) -> Result<T, Failure<E>>
    where
        E: Display,
        W: Future,
        A: Future<Output = Result<T, Failure<E>>>,
    {
        let Self { mut failing, mut failing_in_all, mut throttled } = self;
        let mut back_off = self.failing / 64;
        let mut slowest = Duration::ZERO;
        let mut last_failure = None;
        loop {
            let turn = turn().await;
            let started = Instant::now();
            let failure = match within(failing_in_all, attempt(turn), last_failure.take()).await? {
                Ok(value) => return Ok(value),
                Err(failure) => failure,
            };
            let took = started.elapsed();
            let (pause, is_affordable) = match failure.verdict {
                Verdict::Passing(asked) => {
                    let pause = back_off.max(asked.unwrap_or_default());
                    let counted = took.min(slowest);
                    slowest = slowest.max(took);
                    let is_affordable = spend(&mut failing, counted, back_off)
                        && spend(&mut failing_in_all, took, back_off)
                        && (pause == back_off || spend(&mut throttled, Duration::ZERO, pause));
                    (pause, is_affordable)
                }
                Verdict::Throttled(asked) => {
                    let pause = back_off.max(asked.unwrap_or_default()).max(SHORTEST_THROTTLE);
                    (pause, spend(&mut throttled, took, pause))
                }
                Verdict::Final => return Err(failure),
            };
            if !is_affordable {
                return Err(failure);
            }
            if pause < LONG_PAUSE {
                tracing::debug!("trying again in {pause:.1?}: {}", failure.error);
            } else {
                tracing::info!("waiting {pause:.0?} before trying again: {}", failure.error);
            }
            last_failure = matches!(failure.verdict, Verdict::Passing(_)).then_some(failure);
            sleep(pause).await;
            back_off = back_off.saturating_mul(2).min(self.failing / 2);
        }
    }
}

/// Cuts short an attempt that follows a failure, which then stands.
async fn within<T, E>(limit: Duration, attempt: impl Future<Output = T>, last: Option<E>) -> Result<T, E> {
    match last {
        Some(last) => timeout(limit, attempt).await.map_err(|_| last),
        None => Ok(attempt.await),
    }
}

/// Takes an attempt and the pause after it from `budget`, and says whether any is left.
fn spend(budget: &mut Duration, attempt: Duration, pause: Duration) -> bool {
    *budget = budget.saturating_sub(attempt).saturating_sub(pause);
    !budget.is_zero()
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
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    /// Runs attempts that each take `took` and fail as scripted, and then one that succeeds.
    async fn run(verdicts: impl IntoIterator<Item = Verdict>, took: Duration) -> (bool, Duration) {
        let (mut verdicts, started) = (verdicts.into_iter(), Instant::now());
        let attempt = || {
            let outcome = verdicts.next().map_or(Ok(()), |verdict| Err(verdict.on("no")));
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
    async fn a_repeat_is_cut_short_when_the_time_in_all_is_up() {
        let patience = Patience { failing_in_all: 55 * SECOND, ..Patience::default() };
        let attempt = || async {
            sleep(45 * SECOND).await;
            Err::<(), _>(Verdict::Passing(None).on("slow"))
        };
        let started = Instant::now();
        let failure = patience.retry(attempt).await.unwrap_err();
        assert_eq!((failure.error, started.elapsed().as_secs()), ("slow", 55));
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
        let patience = Patience { failing: Duration::ZERO, throttled: SECOND, ..Patience::default() };
        let mut outcomes = std::iter::repeat_n(Verdict::Throttled(None), 20);
        let attempt = || ready(outcomes.next().map_or(Ok(()), |verdict| Err(verdict.on("no"))));
        assert!(patience.retry(attempt).await.is_err());
        assert_eq!(outcomes.len(), 10);
    }

    #[tokio::test(start_paused = true)]
    async fn an_absurd_wait_fails_at_once() {
        assert_eq!(run([Verdict::Throttled(Some(Duration::MAX))], SECOND).await, (false, SECOND));
    }

    #[tokio::test(start_paused = true)]
    async fn waiting_for_a_turn_is_not_failing() {
        let mut outcomes = [Err(Verdict::Passing(None).on("no")), Ok(())].into_iter();
        let attempt = |()| ready(outcomes.next().unwrap());
        assert!(Patience::default().retry_in_turn(|| sleep(60 * SECOND), attempt).await.is_ok());
    }
}
