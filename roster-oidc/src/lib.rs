//! Signs people in to roster's server with OpenID Connect.
//!
//! It has been run against npm's `oidc-provider`, never against a company's own provider.
//!
//! ```no_run
//! # fn connect(secret: &str) -> Result<(), roster_core::BoxError> {
//! let client = reqwest::Client::builder().redirect(reqwest::redirect::Policy::none()).build()?;
//! let provider = roster_oidc::OidcProvider::new("https://id.example.com", "roster", secret, client)?;
//! # Ok(())
//! # }
//! ```

mod transport;

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use async_trait::async_trait;
use openidconnect::core::{
    CoreAuthenticationFlow, CoreClient, CoreClientAuthMethod, CoreProviderMetadata, CoreTokenResponse,
    CoreUserInfoClaims,
};
use openidconnect::{
    AuthType, AuthorizationCode, ClaimsVerificationError, ClientId, ClientSecret, CsrfToken, EndUserEmail,
    EndpointMaybeSet, EndpointNotSet, EndpointSet, IssuerUrl, Nonce, OAuth2TokenResponse, PkceCodeVerifier,
    RedirectUrl, RequestTokenError, Scope, TokenResponse,
};
use roster_core::{BoxError, Identity, IdentityProvider, SignInAttempt, SignInError};
use roster_http::{check_origin, quote};
use tokio::time::Instant;

use crate::transport::Transport;

/// For how long the provider's description and keys are used, so that visitors cannot make us flood it.
const DISCOVERY_TIME: Duration = Duration::from_secs(60);

type Client = CoreClient<
    EndpointSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointMaybeSet,
    EndpointMaybeSet,
>;

/// One application that is registered with one provider.
#[derive(Debug)]
pub struct OidcProvider {
    issuer: IssuerUrl,
    client_id: ClientId,
    client_secret: ClientSecret,
    transport: Transport,
    discovered: Mutex<Option<(Instant, CoreProviderMetadata)>>,
}

impl OidcProvider {
    /// Contacts nobody yet, so a server can start while its provider is down.
    pub fn new(
        issuer: &str,
        client_id: &str,
        client_secret: &str,
        client: reqwest::Client,
    ) -> Result<Self, BoxError> {
        let issuer = IssuerUrl::new(issuer.to_owned())?;
        check_origin(issuer.url())?;
        Ok(Self {
            issuer,
            client_id: ClientId::new(client_id.to_owned()),
            client_secret: ClientSecret::new(client_secret.to_owned()),
            transport: Transport(client),
            discovered: Mutex::default(),
        })
    }

    /// Discovers the provider again if what is known of it is older than `max_age`.
    async fn client(&self, attempt: &SignInAttempt, max_age: Duration) -> Result<Client, SignInError> {
        let discovered = || self.discovered.lock().unwrap_or_else(PoisonError::into_inner);
        let known = discovered().clone().filter(|(at, _)| at.elapsed() < max_age);
        let metadata = match known {
            Some((_, metadata)) => metadata,
            None => {
                let found = CoreProviderMetadata::discover_async(self.issuer.clone(), &self.transport).await;
                let found = found.map_err(unavailable)?;
                *discovered() = Some((Instant::now(), found.clone()));
                found
            }
        };
        // Providers disagree on how a secret's punctuation is escaped in a header, and agree on it in a form.
        let methods = metadata.token_endpoint_auth_methods_supported();
        let takes_form = methods.is_some_and(|all| all.contains(&CoreClientAuthMethod::ClientSecretPost));
        let (id, secret) = (self.client_id.clone(), self.client_secret.clone());
        Ok(CoreClient::from_provider_metadata(metadata, id, Some(secret))
            .set_auth_type(if takes_form { AuthType::RequestBody } else { AuthType::BasicAuth })
            .set_redirect_uri(RedirectUrl::new(attempt.redirect_uri.clone()).map_err(unavailable)?))
    }

    async fn redeem(
        &self,
        client: &Client,
        code: &str,
        attempt: &SignInAttempt,
    ) -> Result<CoreTokenResponse, SignInError> {
        let request = client.exchange_code(AuthorizationCode::new(code.to_owned())).map_err(unavailable)?;
        let request = request.set_pkce_verifier(PkceCodeVerifier::new(attempt.verifier.clone()));
        request.request_async(&self.transport).await.map_err(|error| match error {
            RequestTokenError::ServerResponse(refusal) => {
                let said = quote(&refusal.to_string(), &[self.client_secret.secret(), code]);
                refused(format!("the provider said {said}"))
            }
            // The parser's message could quote a token.
            RequestTokenError::Parse(..) => refused("the provider's tokens cannot be read"),
            other => unavailable(other),
        })
    }
}

#[async_trait]
impl IdentityProvider for OidcProvider {
    async fn authorization_url(&self, attempt: &SignInAttempt) -> Result<String, SignInError> {
        let (state, nonce) = (CsrfToken::new(attempt.state.clone()), Nonce::new(attempt.nonce.clone()));
        let client = self.client(attempt, DISCOVERY_TIME).await?;
        let request = client
            .authorize_url(CoreAuthenticationFlow::AuthorizationCode, || state, || nonce)
            .add_scope(Scope::new("email".to_owned()))
            .add_extra_param("code_challenge", &attempt.challenge)
            .add_extra_param("code_challenge_method", "S256");
        Ok(request.url().0.into())
    }

    async fn identify(&self, code: &str, attempt: &SignInAttempt) -> Result<Identity, SignInError> {
        let mut client = self.client(attempt, DISCOVERY_TIME).await?;
        let tokens = self.redeem(&client, code, attempt).await?;
        let token = tokens.id_token().ok_or_else(|| refused("the provider gave no ID token"))?;
        let nonce = Nonce::new(attempt.nonce.clone());

        let mut claims = token.claims(&client.id_token_verifier(), &nonce);
        if matches!(claims, Err(ClaimsVerificationError::SignatureVerification(_))) {
            // The provider may have changed its keys.
            client = self.client(attempt, Duration::ZERO).await?;
            claims = token.claims(&client.id_token_verifier(), &nonce);
        }
        let claims = claims.map_err(refused)?;
        if claims.email().is_some() || claims.email_verified() == Some(false) {
            return identity(claims.email(), claims.email_verified());
        }

        // The standard lets a provider keep the address out of the token.
        let Ok(request) = client.user_info(tokens.access_token().clone(), Some(claims.subject().clone()))
        else {
            return identity(None, None);
        };
        let profile: CoreUserInfoClaims =
            request.request_async(&self.transport).await.map_err(unavailable)?;
        identity(profile.email(), profile.email_verified())
    }
}

fn identity(email: Option<&EndUserEmail>, is_verified: Option<bool>) -> Result<Identity, SignInError> {
    match (email, is_verified) {
        (_, Some(false)) => Err(refused("the provider marks the address as unverified")),
        (None, _) => Err(refused("the provider gave no `email` claim")),
        (Some(email), _) => Ok(Identity { source_id: None, email: Some(email.to_string()) }),
    }
}

fn unavailable(cause: impl Into<BoxError>) -> SignInError {
    SignInError::Unavailable(cause.into())
}

fn refused(cause: impl Into<BoxError>) -> SignInError {
    SignInError::Refused(cause.into())
}
