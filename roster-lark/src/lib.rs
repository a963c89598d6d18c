//! Roster's source and notifiers for Lark and Feishu.
//!
//! [`LarkSource`] reads a tenant's directory, and follows its changes. [`LarkNotifier`] writes to a person or
//! a chat as the app, and [`WebhookNotifier`] posts through a group's bot. They have been run against fakes,
//! never a live tenant.
//!
//! ```no_run
//! use roster_core::Source;
//! use roster_lark::{LarkSettings, LarkSource};
//!
//! # async fn read(secret: String) -> Result<(), Box<dyn std::error::Error>> {
//! let mut settings = LarkSettings::new("cli_a1b2c3d4", secret);
//! settings.base_url = LarkSettings::LARK.into();
//!
//! // A client that follows a redirect could tell another host the address it came from.
//! let client = reqwest::Client::builder().redirect(reqwest::redirect::Policy::none()).build()?;
//! let fetch = LarkSource::new(settings, client)?.fetch().await?;
//! println!("{} people in {} departments", fetch.people.len(), fetch.departments.len());
//! # Ok(())
//! # }
//! ```

mod api;
mod live;
mod notify;
mod settings;
mod sign_in;
mod source;

pub use notify::{LarkNotifier, WebhookNotifier, WebhookSettings};
pub use settings::LarkSettings;
pub use sign_in::LarkSignIn;
pub use source::LarkSource;
