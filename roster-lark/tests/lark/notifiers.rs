//! Sending as the app, and through a webhook.

use roster_core::{Message, Notifier, NotifyError};
use roster_lark::{LarkNotifier, WebhookNotifier, WebhookSettings};
use roster_testkit::lark::{Endpoint, Mishap, WEBHOOK_ID};
use serde_json::json;

use super::*;

fn hello() -> Message {
    Message::new("week-2/1", "入职: \"Mira\"\n- Tan")
}

fn app(lark: &FakeLark, recipient: &str) -> LarkNotifier {
    LarkNotifier::for_recipients(&settings(lark), [recipient], client()).unwrap().remove(0)
}

fn webhook(lark: &FakeLark, secret: Option<&str>) -> WebhookNotifier {
    let mut settings = WebhookSettings::new(lark.webhook_url());
    settings.signing_secret = secret.map(Into::into);
    settings.retry_for = RETRY_FOR;
    WebhookNotifier::new(settings, client()).unwrap()
}

#[tokio::test]
async fn every_kind_of_recipient_gets_the_text_through_one_token() {
    let (lark, recipients) = (small(), ["ou_ada", "on_bo", "oc_people", "on_call@example.com"]);
    for notifier in LarkNotifier::for_recipients(&settings(&lark), recipients, client()).unwrap() {
        notifier.send(&hello()).await.unwrap();
    }

    let sent: Vec<_> = lark.messages().into_iter().map(|message| (message.recipient, message.text)).collect();
    assert_eq!(sent, recipients.map(|recipient| (recipient.to_owned(), hello().text)));
    assert_eq!(lark.calls(Endpoint::Token), 1);
}

#[tokio::test]
async fn only_a_message_with_another_key_or_text_is_delivered_again() {
    let lark = small();
    for (key, text, delivered) in [("a", "bc", 1), ("a", "bc", 1), ("ab", "c", 2), ("a", "c", 3)] {
        app(&lark, "ou_ada").send(&Message::new(key, text)).await.unwrap();
        assert_eq!(lark.messages().len(), delivered);
    }
}

#[tokio::test]
async fn a_message_whose_reply_is_lost_arrives_once() {
    let lark = small();
    lark.fail(Endpoint::Message, 1, Mishap::LostReply);
    app(&lark, "ou_ada").send(&hello()).await.unwrap();
    assert_eq!((lark.calls(Endpoint::Message), lark.messages().len()), (2, 1));
}

#[tokio::test]
async fn a_recipient_who_cannot_be_reached_is_rejected_with_a_remedy() {
    let lark = small();
    lark.fail(Endpoint::Message, 1, Mishap::refusal(400, 230013));
    for (recipient, remedy) in [("ou_bo", "availability"), ("Bo", "starts with ou_")] {
        let Err(NotifyError::Rejected(error)) = app(&lark, recipient).send(&hello()).await else { panic!() };
        assert_says(error, &[recipient, remedy]);
    }
}

#[tokio::test]
async fn the_longest_text_fits_once_escaped() {
    let lark = small();
    lark.change(|tenant| tenant.webhook_secret = Some("key"));
    for notifier in [&app(&lark, "ou_ada") as &dyn Notifier, &webhook(&lark, Some("key"))] {
        notifier.send(&Message::new("key", "\"".repeat(notifier.max_bytes()))).await.unwrap();
    }
    assert_eq!((lark.messages().len(), lark.webhook_posts().len()), (1, 1));
}

#[tokio::test]
async fn a_bot_that_verifies_signatures_takes_only_the_right_one() {
    let lark = small();
    lark.change(|tenant| tenant.webhook_secret = Some("key"));
    for secret in [None, Some("typo")] {
        let Err(NotifyError::Rejected(error)) = webhook(&lark, secret).send(&hello()).await else { panic!() };
        assert_says(error, &["19021", "signing secret"]);
    }
    webhook(&lark, Some("key")).send(&hello()).await.unwrap();
    assert_eq!(lark.webhook_posts(), [hello().text]);
}

#[tokio::test]
async fn a_post_that_may_have_arrived_is_not_repeated() {
    let lark = small();
    lark.fail(Endpoint::Webhook, 1, Mishap::LostReply);
    let Err(NotifyError::Unavailable(error)) = webhook(&lark, None).send(&hello()).await else { panic!() };

    assert_says(error, &["may have arrived"]);
    assert_eq!(lark.webhook_posts().len(), 1);
}

#[tokio::test]
async fn a_post_that_was_throttled_is_repeated() {
    let lark = small();
    lark.fail(Endpoint::Webhook, 1, Mishap::refusal(200, 11232));
    webhook(&lark, None).send(&hello()).await.unwrap();
    assert_eq!(lark.webhook_posts().len(), 1);
}

#[tokio::test]
async fn the_webhooks_address_is_never_shown() {
    let lark = small();
    lark.fail(
        Endpoint::Webhook,
        1,
        Mishap::Reply(200, json!({"code": 19001, "msg": WEBHOOK_ID}).to_string()),
    );
    let notifier = webhook(&lark, None);
    let echoed = notifier.send(&hello()).await.unwrap_err();
    let insecure = WebhookSettings::new(format!("http://example.com/{WEBHOOK_ID}"));
    let refused = WebhookNotifier::new(insecure.clone(), client()).unwrap_err();

    let shown = format!("{notifier:?} {} {echoed:?} {insecure:?} {refused:?}", notifier.recipient());
    assert!(!shown.contains(WEBHOOK_ID), "{shown}");
}
