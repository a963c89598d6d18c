//! Messages from the app, and posts to a group's bot.

use std::time::UNIX_EPOCH;

use base64::prelude::{BASE64_STANDARD, Engine};
use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value, json};
use sha2::Sha256;

use super::call::Refusal;
use super::{Call, WEBHOOK_ID};

/// A text message that reached its recipient.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SentMessage {
    /// The `receive_id`.
    pub recipient: String,
    /// What it said.
    pub text: String,
    uuid: Option<String>,
}

pub(super) fn deliver(call: &Call, sent: &mut Vec<SentMessage>) -> Result<Value, Refusal> {
    let field = |name: &str| call.body[name].as_str();
    let recipient = field("receive_id").unwrap_or_default();
    let fits_its_type = match call.param("receive_id_type") {
        Some("open_id") => recipient.starts_with("ou_"),
        Some("union_id") => recipient.starts_with("on_"),
        Some("chat_id") => recipient.starts_with("oc_"),
        Some("email") => recipient.contains('@'),
        _ => false,
    };
    if !fits_its_type {
        return Err(Refusal(400, 230034, "invalid receive_id"));
    }
    if call.body.to_string().len() > 150_000 {
        return Err(Refusal(400, 230025, "message too long"));
    }
    let content: Value = field("content").and_then(|json| json.parse().ok()).unwrap_or_default();
    let uuid = field("uuid").map(String::from);
    let (Some("text"), Some(text), 0..=50) =
        (field("msg_type"), content["text"].as_str(), uuid.as_ref().map_or(0, String::len))
    else {
        return Err(Refusal(400, 230001, "invalid parameter"));
    };
    let position = sent.iter().position(|message| uuid.is_some() && message.uuid == uuid);
    let position = position.unwrap_or_else(|| {
        sent.push(SentMessage { recipient: recipient.into(), text: text.into(), uuid });
        sent.len() - 1
    });
    Ok(json!({"message_id": format!("om_fake{position}")}))
}

pub(super) fn post(call: &Call, secret: Option<&str>, posts: &mut Vec<String>) -> Result<Value, Refusal> {
    if call.subject != WEBHOOK_ID {
        return Err(Refusal(200, 19001, "unknown hook"));
    }
    if secret.is_some_and(|secret| is_signed(&call.body, secret) != Some(true)) {
        return Err(Refusal(200, 19021, "bad signature or time"));
    }
    let is_accepted = call.body["msg_type"] == "text" && call.body.to_string().len() <= 20_000;
    let text = call.body["content"]["text"].as_str().filter(|_| is_accepted);
    posts.push(text.ok_or(Refusal(400, 9499, "Bad Request"))?.into());
    Ok(json!({}))
}

fn is_signed(body: &Value, secret: &str) -> Option<bool> {
    let timestamp: u64 = body["timestamp"].as_str()?.parse().ok()?;
    let is_recent = UNIX_EPOCH.elapsed().ok()?.as_secs().abs_diff(timestamp) <= 3600;
    let signature = BASE64_STANDARD.decode(body["sign"].as_str()?).ok()?;
    let mac = Hmac::<Sha256>::new_from_slice(format!("{timestamp}\n{secret}").as_bytes()).ok()?;
    Some(is_recent && mac.verify_slice(&signature).is_ok())
}
