//! The three calls by which a person signs in.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::Redirect;
use axum::routing::{get, post};
use axum::{Json, Router};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{APP_ID, APP_SECRET};

type Fields = HashMap<String, String>;
type Shared = Arc<Mutex<Accounts>>;

#[derive(Default)]
pub(super) struct Accounts {
    /// The `user_info` of whoever is at the browser.
    pub(super) user: Value,
    /// What each unused code was issued for.
    codes: HashMap<String, Fields>,
}

pub(super) fn router(accounts: Shared) -> Router {
    Router::new()
        .route("/open-apis/authen/v1/authorize", get(authorize))
        .route("/open-apis/authen/v2/oauth/token", post(token))
        .route("/open-apis/authen/v1/user_info", get(user_info))
        .with_state(accounts)
}

async fn authorize(State(accounts): State<Shared>, Query(asked): Query<Fields>) -> Redirect {
    assert_eq!([&asked["client_id"], &asked["response_type"]], [APP_ID, "code"]);
    let code = format!("code-{}", asked["state"]);
    let back = Redirect::to(&format!("{}?code={code}&state={}", asked["redirect_uri"], asked["state"]));
    accounts.lock().expect("the fake has not panicked").codes.insert(code, asked);
    back
}

async fn token(State(accounts): State<Shared>, Json(grant): Json<Fields>) -> (StatusCode, Json<Value>) {
    let proof = BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(&grant["code_verifier"]));
    let (code, description) =
        match accounts.lock().expect("the fake has not panicked").codes.remove(&grant["code"]) {
            _ if [&grant["client_id"], &grant["client_secret"]] != [APP_ID, APP_SECRET] => {
                (20002, "The client secret is invalid.")
            }
            _ if grant["grant_type"] != "authorization_code" => (20036, "The grant_type is not supported."),
            None => (20003, "The authorization code is not found."),
            Some(asked) if asked["code_challenge"] != proof => (20049, "PKCE code challenge failed."),
            Some(asked) if asked["redirect_uri"] != grant["redirect_uri"] => {
                (20071, "The redirect URI differs.")
            }
            Some(_) => {
                let issued =
                    json!({"code": 0, "access_token": "u-fake", "expires_in": 7200, "token_type": "Bearer"});
                return (StatusCode::OK, Json(issued));
            }
        };
    (
        StatusCode::BAD_REQUEST,
        Json(json!({"code": code, "error": "invalid_grant", "error_description": description})),
    )
}

async fn user_info(State(accounts): State<Shared>, headers: HeaderMap) -> Json<Value> {
    Json(if headers[header::AUTHORIZATION] == "Bearer u-fake" {
        json!({"code": 0, "msg": "success", "data": accounts.lock().expect("the fake has not panicked").user})
    } else {
        json!({"code": 20005, "msg": "The user access token passed is invalid."})
    })
}
