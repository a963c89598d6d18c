//! The notifier against the fake Slack.
#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

use reqwest::Client;
use roster_core::{Message, Notice, Notifier, NotifyError};
use roster_notices::Language;
use roster_slack::SlackNotifier;
use roster_testkit::Canned;
use roster_testkit::slack::{FakeSlack, SECRET};

fn notifier(url: &str) -> Result<SlackNotifier, NotifyError> {
    SlackNotifier::new(url, Client::builder().no_proxy().tls_certs_only([]).build().unwrap())
}

async fn send(slack: &FakeSlack, text: &str) -> Result<(), NotifyError> {
    notifier(&slack.url()).unwrap().send(&Message::new("key", text)).await
}

#[tokio::test]
async fn text_is_shown_as_it_was_written() {
    let (slack, text) = (FakeSlack::start(), "<!channel> R&D &lt; *磊* <https://example.com|here>");
    send(&slack, text).await.unwrap();
    assert_eq!(slack.posts(), [text]);
}

#[tokio::test]
async fn a_notice_is_split_by_its_escaped_size_and_sent_at_slacks_pace() {
    let slack = FakeSlack::start();
    let why = format!("{}\n{}", "&".repeat(1000), "R&D\n".repeat(300));
    let notice = Notice::alert("lark", "2026-05-04".parse().unwrap(), &why, Language::English);
    assert!(notice.send(&[Box::new(notifier(&slack.url()).unwrap())]).await.is_empty());

    let posts = slack.posts();
    assert_eq!((posts.len(), posts.concat().matches('&').count()), (2, 1300));
    assert!(
        posts[1].starts_with("Roster sync did not complete (lark, 2026-05-04) (2/2)\n…&"),
        "{}",
        posts[1]
    );
}

#[tokio::test]
async fn a_throttle_is_waited_out() {
    let slack = FakeSlack::start();
    slack.answer_next(Canned::new(429, "rate_limited").header("retry-after", "0.1"));
    send(&slack, "once").await.unwrap();
    assert_eq!(slack.posts(), ["once"]);
}

#[tokio::test]
async fn any_other_failure_is_not_repeated_and_says_what_to_do_without_the_secret() {
    for (status, body, advice, is_rejected) in [
        (410, "channel_is_archived", "a channel that is in use", true),
        (403, "action_prohibited", "administrator", true),
        (404, SECRET, "check the webhook's URL", true),
        (200, "<html>Sign in to the proxy</html>", "check the webhook's URL", true),
        (502, "Bad Gateway", "may have arrived", false),
    ] {
        let slack = FakeSlack::start();
        slack.answer_next(Canned::new(status, body));
        let error = send(&slack, "text").await.unwrap_err();
        let said = format!("{error} {error:?}");
        assert!(said.contains(advice) && !said.contains(SECRET), "{said}");
        assert_eq!((matches!(error, NotifyError::Rejected(_)), slack.posts().len()), (is_rejected, 0));
    }
}

#[test]
fn a_url_that_cannot_keep_a_secret_is_refused_and_not_repeated() {
    for url in [format!("http://hooks.example.com/{SECRET}"), SECRET.to_owned()] {
        let error = notifier(&url).unwrap_err().to_string();
        assert!(error.contains("Slack webhook URL") && !error.contains(SECRET), "{error}");
    }
}
