//! A bearer token that many calls share.

use std::sync::Arc;
use std::time::Duration;

use secrecy::SecretString;
use tokio::sync::Mutex;
use tokio::time::Instant;

const LONGEST_LIFE: Duration = Duration::from_secs(2 * 60 * 60);
const RENEW_EARLY: Duration = Duration::from_secs(5 * 60);

/// Signs in when a token is needed, once however many calls are waiting for it.
#[derive(Debug)]
pub struct Tokens<T = SecretString>(Mutex<Option<Lease<T>>>);

impl<T> Default for Tokens<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Tokens<T> {
    /// The present token, or a new one from `sign_in` if there is none or it is about to expire.
    pub async fn get<E>(&self, sign_in: impl Future<Output = Result<Lease<T>, E>>) -> Result<Arc<T>, E> {
        let mut current = self.0.lock().await;
        let lease = match current.take().filter(|lease| Instant::now() < lease.renew_at) {
            Some(lease) => lease,
            None => sign_in.await?,
        };
        Ok(Arc::clone(&current.insert(lease).token))
    }

    /// Forgets a token that the server rejected, unless another call has already replaced it.
    pub async fn discard(&self, rejected: &Arc<T>) {
        // A server may issue the same text again, so only identity tells the two apart.
        self.0.lock().await.take_if(|lease| Arc::ptr_eq(&lease.token, rejected));
    }
}

/// A token that has just been issued.
#[derive(Debug)]
pub struct Lease<T = SecretString> {
    token: Arc<T>,
    renew_at: Instant,
}

impl<T> Lease<T> {
    /// A token with so many `seconds` to live, if the server said.
    pub fn new(token: T, seconds: Option<u64>) -> Self {
        let life = seconds.map_or(LONGEST_LIFE, Duration::from_secs).min(LONGEST_LIFE);
        Self { token: Arc::new(token), renew_at: Instant::now() + life - RENEW_EARLY.min(life / 2) }
    }
}

#[cfg(test)]
mod tests {
    use secrecy::ExposeSecret;
    use tokio::time::advance;

    use super::*;

    /// The token in use, if a sign-in would give `offered` for an hour.
    async fn get(tokens: &Tokens, offered: &str) -> Arc<SecretString> {
        tokens.get(async { Ok::<_, ()>(Lease::new(offered.into(), Some(3600))) }).await.unwrap()
    }

    #[tokio::test(start_paused = true)]
    async fn a_token_is_kept_until_five_minutes_before_its_end() {
        let tokens = Tokens::default();
        get(&tokens, "first").await;
        advance(Duration::from_secs(55 * 60 - 1)).await;
        assert_eq!(get(&tokens, "second").await.expose_secret(), "first");
        advance(Duration::from_secs(1)).await;
        assert_eq!(get(&tokens, "second").await.expose_secret(), "second");
    }

    #[tokio::test]
    async fn a_late_rejection_does_not_discard_the_replacement() {
        let tokens = Tokens::default();
        let rejected = get(&tokens, "first").await;
        tokens.discard(&rejected).await;
        get(&tokens, "second").await;
        tokens.discard(&rejected).await;
        assert_eq!(get(&tokens, "third").await.expose_secret(), "second");
    }
}
