//! `roster serve`, for a browser to visit.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::Site;
use crate::driver::Browser;
use crate::driver::key::ENTER;

/// A server that has loaded its roster, and is killed on drop.
pub(crate) struct Service {
    child: Child,
    /// Without a closing slash.
    pub(crate) url: String,
}

impl Service {
    /// `settings` is given the server's address, which sign-in has to know before the start.
    pub(crate) fn start(site: &Site, args: &[&str], settings: impl FnOnce(&str) -> Settings) -> Self {
        let free = TcpListener::bind("127.0.0.1:0").and_then(|port| port.local_addr()).expect("a free port");
        let url = format!("http://{free}");
        let mut serve = site.roster(&["serve", "--title", "Acme", "--listen", &free.to_string()]);
        let child =
            serve.args(args).envs(settings(&url)).stderr(Stdio::null()).spawn().expect("roster starts");
        let service = Self { child, url };
        let probe = || {
            let (mut stream, mut reply) = (TcpStream::connect(free)?, String::new());
            stream.write_all(b"GET /readyz HTTP/1.0\r\nHost: localhost\r\n\r\n")?;
            stream.read_to_string(&mut reply).map(|_| reply)
        };
        wait_until(|| probe().is_ok_and(|reply| reply.ends_with("ok\n")));
        service
    }

    /// A browser that has opened `page`, and given `email` to the provider of [`oidc`].
    pub(crate) fn sign_in(&self, email: &str, page: &str) -> Browser {
        let browser = Browser::start();
        browser.visit(&format!("{}{page}", self.url));
        browser.click("input", "");
        browser.press(&[email, ENTER]);
        wait_until(|| browser.url().starts_with(&self.url) && !browser.texts("h1").is_empty());
        browser
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

pub(crate) type Settings = Vec<(&'static str, String)>;

/// Registers the server at `url` with the provider that `scripts/with-oidc` starts.
pub(crate) fn oidc(url: &str) -> Settings {
    let app = tell_provider("reg", &json!({ "redirect_uris": [format!("{url}/auth/callback")] }));
    let issued = |key: &str| app[key].as_str().expect("the provider issues it").to_owned();
    vec![
        ("ROSTER_SERVE_URL", url.to_owned()),
        ("ROSTER_OIDC_ISSUER", issuer()),
        ("ROSTER_OIDC_CLIENT_ID", issued("client_id")),
        ("ROSTER_OIDC_CLIENT_SECRET", issued("client_secret")),
    ]
}

pub(crate) fn tell_provider(path: &str, body: &Value) -> Value {
    let client = reqwest::Client::builder().no_proxy().build().expect("an HTTP client");
    let request = client.post(format!("{}/{path}", issuer())).json(body);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime");
    runtime.block_on(async { request.send().await?.json().await }).expect("the provider answers")
}

fn issuer() -> String {
    std::env::var("ROSTER_TEST_OIDC_ISSUER").expect("scripts/with-oidc sets the issuer")
}

pub(crate) fn wait_until(mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !holds() {
        assert!(Instant::now() < deadline, "the page did not come");
        std::thread::sleep(Duration::from_millis(100));
    }
}
