//! Messages from the app to a person or a chat.

use std::fmt;
use std::sync::Arc;

use async_trait::async_trait;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use reqwest::Client;
use roster_core::{Message, Notifier, NotifyError};
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::LarkSettings;
use crate::api::{Api, Endpoint, NoData, Pacer, Request};

/// A request may be 150 KB. Its text is escaped twice, which turns one byte into at most seven.
const MAX_TEXT_BYTES: usize = 20_000;

/// Lark's limit for one person or chat.
const MESSAGES_PER_SECOND: u32 = 5;

/// Sends text as the app's bot. Lark delivers equal messages to one recipient only once in an hour.
pub struct LarkNotifier {
    api: Arc<Api>,
    recipient: String,
    pacer: Pacer,
}

impl LarkNotifier {
    /// One notifier for each of `recipients`, all sharing a token. It fails if `settings` cannot work.
    ///
    /// A recipient is an open id (`ou_`), a union id (`on_`), a chat id (`oc_`) or an e-mail. Anything else
    /// fails only when it is sent to, so that a typing mistake does not silence the others.
    pub fn for_recipients(
        settings: &LarkSettings,
        recipients: impl IntoIterator<Item = impl Into<String>>,
        client: Client,
    ) -> Result<Vec<Self>, NotifyError> {
        let api = Arc::new(Api::new(settings, client).map_err(NotifyError::Rejected)?);
        let notifiers = recipients.into_iter().map(|recipient| Self {
            api: Arc::clone(&api),
            recipient: recipient.into(),
            pacer: Pacer::new(MESSAGES_PER_SECOND, 60 * MESSAGES_PER_SECOND),
        });
        Ok(notifiers.collect())
    }

    fn id_type(&self) -> Result<&'static str, NotifyError> {
        match &self.recipient {
            id if id.contains('@') => Ok("email"),
            id if id.starts_with("ou_") => Ok("open_id"),
            id if id.starts_with("on_") => Ok("union_id"),
            id if id.starts_with("oc_") => Ok("chat_id"),
            id => Err(NotifyError::Rejected(
                format!(
                    "{id:?} is no Lark recipient; give an e-mail, or an id that starts with ou_, on_ or oc_"
                )
                .into(),
            )),
        }
    }

    /// Lark drops a message whose `uuid` it has seen, whoever that went to. It allows 50 characters.
    fn uuid(&self, message: &Message) -> String {
        let parts = json!([message.key, self.recipient, message.text]);
        BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(parts.to_string()))
    }
}

#[async_trait]
impl Notifier for LarkNotifier {
    fn recipient(&self) -> String {
        self.recipient.clone()
    }

    fn max_bytes(&self) -> usize {
        MAX_TEXT_BYTES
    }

    async fn send(&self, message: &Message) -> Result<(), NotifyError> {
        let request = Request::new(Endpoint::Message, &self.recipient)
            .with("receive_id_type", self.id_type()?)
            .with_body(json!({
                "receive_id": self.recipient,
                "msg_type": "text",
                "content": json!({"text": message.text}).to_string(),
                "uuid": self.uuid(message),
            }));
        let _turn = self.pacer.turn().await;
        self.api.call::<NoData>(&request).await?;
        Ok(())
    }
}

impl fmt::Debug for LarkNotifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LarkNotifier").field("recipient", &self.recipient).finish_non_exhaustive()
    }
}
