//! Asking somebody else who is at the browser.

use async_trait::async_trait;

use crate::{BoxError, PersonId};

/// A service that people sign in with, by OAuth's authorization code and PKCE.
#[async_trait]
pub trait IdentityProvider: Send + Sync {
    /// Where to send the browser. The provider sends it back with a code.
    async fn authorization_url(&self, attempt: &SignInAttempt) -> Result<String, SignInError>;

    /// Says whose `code` is, if it answers this `attempt`.
    async fn identify(&self, code: &str, attempt: &SignInAttempt) -> Result<Identity, SignInError>;
}

/// One browser's attempt to sign in. It is not `Debug`, since it holds secrets.
pub struct SignInAttempt {
    /// Where the provider is to send the browser back to.
    pub redirect_uri: String,
    /// Comes back with the browser, and ties its code to this attempt.
    pub state: String,
    /// Ties an ID token to this attempt.
    pub nonce: String,
    /// PKCE's secret, which goes with the code.
    pub verifier: String,
    /// The verifier's digest by the method `S256`, which goes with the browser.
    pub challenge: String,
}

/// What a provider vouches for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Identity {
    /// Their id in the driving source, if the provider is that source too.
    pub source_id: Option<PersonId>,
    /// Their address, unless the provider says that it is unverified.
    pub email: Option<String>,
}

/// Why nobody was signed in. Neither a message nor its causes hold a secret.
#[derive(Debug, thiserror::Error)]
pub enum SignInError {
    /// The provider is down, or is not what the settings say. That may pass.
    #[error("the sign-in provider cannot be used")]
    Unavailable(#[source] BoxError),
    /// The provider refused the code, or its answer does not hold up.
    #[error("the sign-in was not confirmed")]
    Refused(#[source] BoxError),
}
