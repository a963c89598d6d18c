//! Signing in with a service account's key.

use chrono::Utc;
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use roster_core::SourceError;
use roster_http::{Credentials, Exchange, Grant};
use secrecy::ExposeSecret;
use serde::Deserialize;
use serde_json::json;

use super::GoogleSettings;
use super::settings::TOKEN_URL;

const SCOPE: &str = "https://www.googleapis.com/auth/admin.directory.user.readonly";
const ADVICE: &str = "check that the key has not been deleted, that its client id has domain-wide delegation for the \
                      scope admin.directory.user.readonly, the administrator's address, and this machine's clock";

/// The file's `token_uri` is ignored, so that a file cannot choose where a signed assertion goes.
#[derive(Deserialize)]
struct KeyFile {
    client_email: String,
    private_key: String,
}

/// Credentials that sign a new assertion for each token. No error quotes the key.
pub(super) fn credentials(settings: &GoogleSettings) -> Result<Credentials, SourceError> {
    // Notepad saves a byte order mark.
    let file = serde_json::from_str(settings.key.expose_secret().trim_start_matches('\u{feff}'));
    let KeyFile { client_email, private_key } = file.map_err(|error| {
        if error.is_data() {
            unusable("it has no client_email and private_key")
        } else {
            unusable(&format!("it is not whole JSON at line {}", error.line()))
        }
    })?;
    let no_key = |_| unusable("its private_key is not a whole RSA key");
    let key = EncodingKey::from_rsa_pem(private_key.as_bytes()).map_err(no_key)?;

    let (url, admin) = (settings.token_url.clone(), settings.admin_email.clone());
    let grant = move || {
        let now = Utc::now().timestamp();
        let claims = json!({
            "iss": client_email, "sub": admin, "aud": TOKEN_URL, "scope": SCOPE, "iat": now, "exp": now + 3600,
        });
        let assertion =
            jsonwebtoken::encode(&Header::new(Algorithm::RS256), &claims, &key).map_err(no_key)?;
        let fields = vec![
            ("grant_type", "urn:ietf:params:oauth:grant-type:jwt-bearer".into()),
            ("assertion", assertion.into()),
        ];
        Ok(Grant { url: url.clone(), fields, exchange: Exchange::OAuth, advice: ADVICE })
    };
    // Only signing shows that the key is sound.
    grant()?;
    Ok(Credentials::granted(grant))
}

fn unusable(why: &str) -> SourceError {
    let problem =
        format!("the Google key file cannot be used, since {why}; download a service account's JSON key");
    SourceError::Settings(problem.into())
}
