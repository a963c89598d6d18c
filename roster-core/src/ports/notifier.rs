//! Where summaries and alerts go.

use async_trait::async_trait;

use crate::BoxError;

/// A way to reach one recipient: a person, a chat or a webhook.
#[async_trait]
pub trait Notifier: Send + Sync {
    /// Names the recipient in logs and errors, so it holds no secret.
    fn recipient(&self) -> String;

    /// The most bytes of text that one message may hold, as [`bytes_in`](Self::bytes_in) counts them.
    fn max_bytes(&self) -> usize;

    /// How much of a message `text` takes up, in a channel whose escaping counts against its limit.
    fn bytes_in(&self, text: &str) -> usize {
        text.len()
    }

    /// Delivers `message`. Where the channel allows it, sending an equal message again delivers nothing.
    async fn send(&self, message: &Message) -> Result<(), NotifyError>;
}

/// Plain text for one recipient, in which people's names are already inert.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Message {
    /// Names the occasion and the part, and is the same when a scheduler runs the job again.
    pub key: String,
    /// What to say.
    pub text: String,
}

impl Message {
    /// A message that says `text` on the occasion `key`.
    pub fn new(key: impl Into<String>, text: impl Into<String>) -> Self {
        Self { key: key.into(), text: text.into() }
    }
}

/// Why a message was not delivered. The cause says what happened and what to do, and holds no secret.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NotifyError {
    /// The channel refused the sender, the recipient or the message. Somebody has to act.
    #[error(transparent)]
    Rejected(BoxError),
    /// The channel could not be reached, or kept failing. A later attempt may succeed.
    #[error(transparent)]
    Unavailable(BoxError),
}
