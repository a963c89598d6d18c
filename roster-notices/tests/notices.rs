//! The summary and the alert.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail as the test does")]

use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use chrono::{FixedOffset, TimeDelta, Utc};
use roster_core::memory::MemoryStore;
use roster_core::testing::Scenario;
use roster_core::{Digest, Message, Notice, Notifier, NotifyError};
use roster_notices::Language;

/// The week that ends on 2026-05-04 at 17:00 UTC, in which the first import was followed by `change`.
async fn week(change: impl FnOnce(&mut Scenario<'_>)) -> Digest {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    org.wait_hours(72);
    change(&mut org);
    org.sync().await;
    org.wait_hours(17);
    Digest::load(&store, org.now - TimeDelta::days(7)..org.now).await.unwrap()
}

fn eventful(org: &mut Scenario<'_>) {
    org.hire("fay", "sales", None).email = None;
    org.hire("ed", "storage", Some("bo")).name = Some("Zed".into());
    org.remove("cy");
    org.person("di").department_id = Some("sales".into());
}

#[derive(Clone, Default)]
struct Inbox {
    max_bytes: usize,
    received: Arc<Mutex<Vec<Message>>>,
}

#[async_trait]
impl Notifier for Inbox {
    fn recipient(&self) -> String {
        format!("inbox of {}", self.max_bytes)
    }

    fn max_bytes(&self) -> usize {
        self.max_bytes
    }

    async fn send(&self, message: &Message) -> Result<(), NotifyError> {
        if message.text.len() > self.max_bytes {
            return Err(NotifyError::Rejected("too long".into()));
        }
        self.received.lock().unwrap().push(message.clone());
        Ok(())
    }
}

#[tokio::test]
async fn the_chinese_summary_has_the_established_layout_and_local_dates() {
    let shanghai = FixedOffset::east_opt(8 * 3600).unwrap();
    insta::assert_snapshot!(week(eventful).await.summary(Language::Chinese, &shanghai), @r"
    Roster 周报（2026-04-28 ~ 2026-05-05）
    入职 2 人，离职 1 人，换组 1 人

    入职:
    - Fay | 邮箱: - | 主管: - | 部门: Sales
    - Zed | 邮箱: ed@example.com | 主管: Bo <bo@example.com> | 部门: Storage

    离职:
    - Cy | 邮箱: cy@example.com | 主管: Bo <bo@example.com> | 部门: Storage

    换组:
    - Di | 邮箱: di@example.com | 主管: Bo <bo@example.com> | 部门: Storage -> Sales
    ");
}

#[tokio::test]
async fn an_empty_week_says_so() {
    insta::assert_snapshot!(week(|_| {}).await.summary(Language::English, &Utc), @r"
    Roster weekly summary (2026-04-27 ~ 2026-05-04)
    Joined 0, Left 0, Moved 0
    Nobody joined, left or moved.
    ");
}

#[tokio::test]
async fn a_crowd_making_one_move_shares_a_heading() {
    let digest = week(|org| {
        org.person("ada").department_id = None;
        for id in ["bo", "cy", "di"] {
            org.person(id).department_id = Some("sales".into());
        }
    });
    insta::assert_snapshot!(digest.await.summary(Language::English, &Utc), @r"
    Roster weekly summary (2026-04-27 ~ 2026-05-04)
    Joined 0, Left 0, Moved 4

    Moved:
    - Ada | E-mail: ada@example.com | Manager: - | Group: Eng -> -

    Moved: Storage -> Sales (3)
    - Bo | E-mail: bo@example.com | Manager: Ada <ada@example.com>
    - Cy | E-mail: cy@example.com | Manager: Bo <bo@example.com>
    - Di | E-mail: di@example.com | Manager: Bo <bo@example.com>
    ");
}

#[tokio::test]
async fn a_hire_in_the_same_second_as_the_first_import_is_still_news() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    org.hire("al", "eng", None);
    org.sync().await;
    let digest = Digest::load(&store, org.now..org.now + TimeDelta::hours(1)).await.unwrap();
    assert_eq!(Vec::from_iter(digest.hires.iter().map(|hire| hire.employee_name.as_str())), ["Al"]);
}

#[tokio::test]
async fn a_name_can_mention_nobody_and_start_no_line() {
    let digest = week(|org| {
        org.hire("ed", "sales", Some("bo")).name =
            Some("<at user_id=\"all\"></at>\n- [x](y)\u{2028}\u{202e}".into());
        org.person("bo").email = Some("at user_id=\"all\" @".into());
        org.department("sales").name = Some("<b>Sales".into());
    });
    insta::assert_snapshot!(digest.await.summary(Language::English, &Utc), @r#"
    Roster weekly summary (2026-04-27 ~ 2026-05-04)
    Joined 1, Left 0, Moved 0

    Joined:
    - ＜at user_id="all"＞＜/at＞ - ［x］(y)  | E-mail: ed@example.com | Manager: Bo | Group: ＜b＞Sales
    "#);
}

#[tokio::test]
async fn a_long_summary_is_split_between_lines_and_reaches_every_recipient_that_it_can() {
    let digest =
        week(|org| (0..200).for_each(|number| _ = org.hire(&format!("p{number}"), "eng", Some("ada"))));
    let notice = digest.await.summary(Language::Chinese, &Utc);
    let [broken, small, large] = [10, 2000, 100_000].map(|max_bytes| Inbox { max_bytes, ..Inbox::default() });

    let failures = notice.send(&[Box::new(broken), Box::new(small.clone()), Box::new(large.clone())]).await;
    assert_eq!(Vec::from_iter(failures.into_iter().map(|failure| failure.recipient)), ["inbox of 10"]);
    let (parts, whole) = (small.received.lock().unwrap(), large.received.lock().unwrap());
    assert_eq!(Vec::from_iter(whole.iter().map(|message| &message.text)), [&notice.to_string()]);

    let entries = |messages: &[Message]| {
        let lines = messages.iter().flat_map(|message| message.text.lines());
        lines.filter(|line| line.starts_with("- ")).map(str::to_owned).collect::<Vec<_>>()
    };
    assert_eq!((entries(&parts), entries(&whole).len()), (entries(&whole), 200));
    assert!(
        parts[0].text.contains("入职 200 人")
            && parts[1].text.contains(&format!("(2/{})\n\n入职:\n", parts.len()))
    );
    assert_ne!(parts[0].key, parts[1].key);
}

#[test]
fn an_alert_gives_the_reason_inert() {
    let alert =
        Notice::alert("lark", "2026-05-04".parse().unwrap(), "refused\n- <at id=all>", Language::English);
    insta::assert_snapshot!(alert, @r"
    Roster sync did not complete (lark, 2026-05-04)
    refused
    - ＜at id=all＞
    ");
}
