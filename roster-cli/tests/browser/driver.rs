//! Headless Chromium, driven through the few WebDriver commands that the tests need.

use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use reqwest::Method;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::runtime::{Builder, Runtime};
use url::Url;

/// The code points by which WebDriver knows the keys that type nothing.
pub(crate) mod key {
    pub(crate) const TAB: &str = "\u{e004}";
    pub(crate) const ENTER: &str = "\u{e007}";
    pub(crate) const ESCAPE: &str = "\u{e00c}";
    pub(crate) const END: &str = "\u{e010}";
    pub(crate) const HOME: &str = "\u{e011}";
    pub(crate) const LEFT: &str = "\u{e012}";
    pub(crate) const UP: &str = "\u{e013}";
    pub(crate) const RIGHT: &str = "\u{e014}";
    pub(crate) const DOWN: &str = "\u{e015}";
}

const FLAGS: [&str; 8] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--window-size=1200,1000",
];

/// One window, which is closed on drop.
pub(crate) struct Browser {
    driver: Child,
    /// What the paths of commands are relative to.
    session: String,
    client: reqwest::Client,
    runtime: Runtime,
    _scratch: TempDir,
}

impl Browser {
    pub(crate) fn open(page: &Path) -> Self {
        let browser = Self::start();
        browser.visit(Url::from_file_path(page).expect("the path is absolute").as_str());
        browser
    }

    pub(crate) fn start() -> Self {
        let mut browser = Self::start_driver();
        let mut args = FLAGS.to_vec();
        // Chromium refuses to start its sandbox as root.
        if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n") {
            args.push("--no-sandbox");
        }
        let capabilities = json!({
            "goog:chromeOptions": { "args": args },
            "goog:loggingPrefs": { "browser": "ALL", "performance": "ALL" },
        });
        let created = browser.post("", json!({ "capabilities": { "alwaysMatch": capabilities } }));
        browser.session += &format!("/{}", created["sessionId"].as_str().expect("a session has an id"));
        browser
    }

    /// Loads `url` afresh, as somebody who was sent it would.
    pub(crate) fn visit(&self, url: &str) {
        for url in ["about:blank", url] {
            self.post("/url", json!({ "url": url }));
        }
    }

    pub(crate) fn url(&self) -> String {
        self.evaluate("location.href").as_str().expect("an address is text").to_owned()
    }

    pub(crate) fn back(&self) {
        self.post("/back", json!({}));
    }

    /// Makes the window a touch screen of this size.
    pub(crate) fn be_a_phone(&self, width: u32, height: u32) {
        let screen = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": true });
        self.devtools("Emulation.setDeviceMetricsOverride", screen);
        self.devtools("Emulation.setTouchEmulationEnabled", json!({ "enabled": true }));
    }

    /// Clicks the first element that fits `selector` and holds `text`, or whose row does.
    pub(crate) fn click(&self, selector: &str, text: &str) {
        self.click_times(selector, text, 1);
    }

    /// Clicks something that loads another page, and waits for that.
    pub(crate) fn follow(&self, selector: &str, text: &str) {
        self.evaluate("window.isOld = true");
        self.click(selector, text);
        crate::service::wait_until(|| {
            self.evaluate("!window.isOld && document.readyState === 'complete'") == true
        });
    }

    /// The pointer stays where it is between the clicks, whatever the page does meanwhile.
    pub(crate) fn click_times(&self, selector: &str, text: &str, times: u32) {
        let find = "const found = [...document.querySelectorAll(arguments[0])]
                .find((each) => (each.closest('.row') ?? each).textContent.includes(arguments[1]));
            found?.scrollIntoView({ block: 'nearest' });
            const box = found?.getBoundingClientRect();
            const [x, y] = [box?.x + box?.width / 2, box?.y + box?.height / 2];
            return found?.contains(document.elementFromPoint(x, y)) ? [x, y] : null";
        let at = self.post("/execute/sync", json!({ "script": find, "args": [selector, text] }));
        assert!(at.is_array(), "no {selector} that can be clicked holds {text:?}");
        for count in 1..=times {
            for kind in ["mousePressed", "mouseReleased"] {
                let event =
                    json!({ "type": kind, "x": at[0], "y": at[1], "button": "left", "clickCount": count });
                self.devtools("Input.dispatchMouseEvent", event);
            }
        }
    }

    /// Puts `query` in the search box, as pasting would, and gives the names that it finds.
    pub(crate) fn search(&self, query: &str) -> Vec<String> {
        self.evaluate("document.getElementById('search').focus() ?? document.activeElement.select()");
        self.devtools("Input.insertText", json!({ "text": query }));
        self.texts("[role=option] .name")
    }

    /// The values of one fact on the card.
    pub(crate) fn fact(&self, term: &str) -> String {
        let position = self.texts("#facts dt").iter().position(|shown| shown.starts_with(term));
        self.texts("#facts dd").swap_remove(position.unwrap_or_else(|| panic!("the card has no {term}")))
    }

    /// Presses the key of each character in turn, wherever the focus is.
    pub(crate) fn press(&self, keys: &[&str]) {
        let stroke = |key| ["keyDown", "keyUp"].map(|action| json!({ "type": action, "value": key }));
        let actions: Vec<_> = keys.concat().chars().flat_map(stroke).collect();
        self.post("/actions", json!({ "actions": [{ "type": "key", "id": "keys", "actions": actions }] }));
    }

    /// The text that shows in each element that fits `selector`, on one line.
    pub(crate) fn texts(&self, selector: &str) -> Vec<String> {
        let read = "return [...document.querySelectorAll(arguments[0])]
            .filter((element) => element.checkVisibility())
            .map((element) => element.innerText.split('\\n').filter(Boolean).join(' | '))";
        let texts = self.post("/execute/sync", json!({ "script": read, "args": [selector] }));
        serde_json::from_value(texts).expect("the script gives strings")
    }

    /// The value of a JavaScript expression, awaited if it is a promise.
    pub(crate) fn evaluate(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({ "script": format!("return {expression}"), "args": [] }))
    }

    /// The messages in the `browser` or the `performance` log since it was last read.
    pub(crate) fn log(&self, name: &str) -> Vec<String> {
        let entries = self.post("/se/log", json!({ "type": name }));
        let entries = entries.as_array().expect("a log is a list");
        entries.iter().map(|entry| entry["message"].as_str().expect("a message is text").into()).collect()
    }

    /// Sends a command of the DevTools protocol.
    pub(crate) fn devtools(&self, command: &str, parameters: Value) {
        self.post("/goog/cdp/execute", json!({ "cmd": command, "params": parameters }));
    }

    fn start_driver() -> Self {
        let scratch = TempDir::new().expect("a scratch directory");
        let driver = Command::new("chromedriver")
            .arg("--port=0")
            .env("TMPDIR", scratch.path())
            .stdout(Stdio::piped())
            .spawn()
            .expect("chromedriver is on PATH; Debian has it in chromium-driver");
        let mut browser = Self {
            driver,
            session: String::new(),
            client: reqwest::Client::builder().no_proxy().build().expect("an HTTP client"),
            runtime: Builder::new_current_thread().enable_all().build().expect("a runtime"),
            _scratch: scratch,
        };
        let mut output = BufReader::new(browser.driver.stdout.take().expect("the output is piped"));
        let port = (&mut output).lines().map_while(Result::ok).find_map(|line| {
            Some(line.split_once("started successfully on port ")?.1.trim_end_matches('.').to_owned())
        });
        std::thread::spawn(move || io::copy(&mut output, &mut io::sink()));
        browser.session = format!("http://127.0.0.1:{}/session", port.expect("chromedriver names its port"));
        browser
    }

    fn post(&self, path: &str, body: Value) -> Value {
        let mut reply = self.send(Method::POST, path, &body).expect("chromedriver answers");
        assert!(reply["value"]["error"].is_null(), "{path} failed: {}", reply["value"]["message"]);
        reply["value"].take()
    }

    fn send(&self, method: Method, path: &str, body: &Value) -> reqwest::Result<Value> {
        let request = self.client.request(method, format!("{}{path}", self.session)).json(body);
        self.runtime.block_on(async { request.send().await?.json().await })
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Ending the session is what closes Chromium. A failure here must not hide that of a test.
        let _ = self.send(Method::DELETE, "", &json!({}));
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}
