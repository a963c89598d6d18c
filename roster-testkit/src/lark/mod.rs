//! A Lark tenant on loopback, which tests can change between syncs.
//!
//! ```
//! use roster_testkit::lark::{Company, Endpoint, FakeLark, Mishap};
//!
//! let lark = FakeLark::start(Company::small());
//! lark.change(|tenant| {
//!     tenant.company.hire("on_nadia", "od-storage").manager = Some("on_cy".into());
//!     tenant.withheld_fields = vec!["email", "enterprise_email"];
//! });
//! lark.fail(Endpoint::Members, 2, Mishap::refusal(500, 40003));
//! std::process::Command::new("roster").arg("sync").envs(lark.variables());
//! ```

mod call;
mod company;
mod contact;
mod gateway;
mod index;
mod live;
mod messages;
mod render;
mod sign_in;
mod tenant;

use std::sync::{Arc, Mutex, MutexGuard};

pub use call::{Call, Endpoint, Mishap};
pub use company::{Company, Department, Person, ROOT, Standing};
use gateway::State;
use index::Index;
pub use live::{TICKET, event};
pub use messages::SentMessage;
pub use tenant::Tenant;

use crate::Server;

/// The only app that the fake knows.
pub const APP_ID: &str = "cli_fake0001";
/// That app's secret.
pub const APP_SECRET: &str = "fake-app-secret";
/// The custom attribute that holds [`Person::github`].
pub const GITHUB_ATTRIBUTE: &str = "C-7100000000000000042";
/// A custom field named "Diet" and "饮食", which is "vegetarian" for everybody who has a GitHub login.
pub const DIET_ATTRIBUTE: &str = "C-7100000000000000001";
/// The secret part of [`FakeLark::webhook_url`].
pub const WEBHOOK_ID: &str = "fake-hook-5f3a9c1e";

/// The running fake, which stops when dropped.
pub struct FakeLark {
    server: Server,
    state: Arc<Mutex<State>>,
    accounts: Arc<Mutex<sign_in::Accounts>>,
}

impl FakeLark {
    /// Serves all of `company`, with no latency and no rate limits.
    pub fn start(company: Company) -> Self {
        let state = Arc::new(Mutex::new(State::new(Tenant::new(company))));
        let accounts = Arc::default();
        let router = gateway::router(Arc::clone(&state)).merge(sign_in::router(Arc::clone(&accounts)));
        Self { server: Server::start(router), state, accounts }
    }

    /// Sets the `user_info` of whoever signs in from now on, such as `{"union_id": "on_di"}`.
    pub fn sign_in_as(&self, user: serde_json::Value) {
        self.accounts.lock().expect("the fake has not panicked").user = user;
    }

    /// The origin, without `/open-apis`.
    pub fn url(&self) -> &str {
        self.server.url()
    }

    /// The address of a group's bot.
    pub fn webhook_url(&self) -> String {
        format!("{}/open-apis/bot/v2/hook/{WEBHOOK_ID}", self.url())
    }

    /// The environment in which the `roster` command reaches this fake.
    pub fn variables(&self) -> [(&'static str, String); 4] {
        [
            ("ROSTER_LARK_BASE_URL", self.url().into()),
            ("ROSTER_LARK_APP_ID", APP_ID.into()),
            ("ROSTER_LARK_APP_SECRET", APP_SECRET.into()),
            ("ROSTER_LARK_GITHUB_CUSTOM_ATTR_ID", GITHUB_ATTRIBUTE.into()),
        ]
    }

    /// Changes the company or any switch.
    pub fn change(&self, edit: impl FnOnce(&mut Tenant)) {
        self.state().change(edit);
    }

    /// Makes a change in mid-fetch: after the members of `first` are listed, and before those of `second` are.
    ///
    /// It takes the place of any script.
    pub fn change_between(
        &self,
        first: &'static str,
        second: &'static str,
        edit: impl FnOnce(&mut Tenant) + Send + 'static,
    ) {
        let mut is_early = true;
        self.script(move |call| {
            let lists = |id| call.endpoint == Endpoint::Members && call.subject == id;
            is_early &= !lists(first);
            (is_early && lists(second)).then(|| Mishap::refusal(500, 40003))
        });
        self.change_before(Endpoint::Members, second, edit);
    }

    /// Makes a change just before the next call to `endpoint` about `subject` is served.
    pub fn change_before(
        &self,
        endpoint: Endpoint,
        subject: &'static str,
        edit: impl FnOnce(&mut Tenant) + Send + 'static,
    ) {
        self.state().interlude = Some((endpoint, subject, Box::new(edit)));
    }

    /// Lets `script` choose a mishap for each call from now on, in place of any earlier script.
    pub fn script(&self, script: impl FnMut(&Call) -> Option<Mishap> + Send + 'static) {
        self.state().script = Box::new(script);
    }

    /// Scripts `mishap` for the next `times` calls to `endpoint`.
    pub fn fail(&self, endpoint: Endpoint, times: usize, mishap: Mishap) {
        let mut mishaps = std::iter::repeat_n(mishap, times);
        self.script(move |call| if call.endpoint == endpoint { mishaps.next() } else { None });
    }

    /// How many calls `endpoint` has had, failed ones included.
    pub fn calls(&self, endpoint: Endpoint) -> usize {
        self.state().calls.get(&endpoint).copied().unwrap_or(0)
    }

    /// How many calls went past [`Tenant::rate_windows`].
    pub fn throttled(&self) -> usize {
        self.state().throttled
    }

    /// The messages that the app has delivered, in order.
    pub fn messages(&self) -> Vec<SentMessage> {
        self.state().messages.clone()
    }

    /// The texts that the webhook has delivered, in order.
    pub fn webhook_posts(&self) -> Vec<String> {
        self.state().webhook_posts.clone()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        gateway::lock(&self.state)
    }
}
