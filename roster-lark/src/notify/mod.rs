//! The two ways to send text: as the app, and through a group's bot.

mod app;
mod webhook;

pub use app::LarkNotifier;
pub use webhook::{WebhookNotifier, WebhookSettings};
