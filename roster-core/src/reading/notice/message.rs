//! A notice, and how it is split and sent.

use std::fmt;

use chrono::{DateTime, NaiveDate, TimeZone};

use crate::{Message, Notifier, NotifyError, Wording, printable};

/// Room for the ` (12/34)` that marks a part.
const PART_MARK_BYTES: usize = 16;
/// Starts the rest of a line that no message could hold whole.
const CONTINUED: char = '…';

/// Plain text for people to read, in which no name can mention anybody or start a line.
///
/// It displays as the whole text. [`Notice::send`] splits it to suit each recipient.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    /// The same whenever a scheduler runs the job again.
    pub(super) occasion: String,
    pub(super) title: String,
    /// The first has an empty heading.
    pub(super) sections: Vec<Section>,
}

/// A recipient who did not get all of a [`Notice`].
#[derive(Debug, thiserror::Error)]
#[error("could not send to {recipient}")]
#[non_exhaustive]
pub struct Undelivered {
    /// The recipient, as their [`Notifier`] names them.
    pub recipient: String,
    /// Why not.
    pub source: NotifyError,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Section {
    /// With the line breaks that come before it.
    pub(super) heading: String,
    pub(super) lines: Vec<String>,
}

impl Notice {
    /// Says that the sync of `source` on `date` failed or was refused, and `why`.
    pub fn alert(source: &str, date: NaiveDate, why: &str, words: impl Into<Wording>) -> Self {
        let words = words.into();
        Self::about_a_sync(words.alert_title, source, date, why, &words)
    }

    /// Says that the syncs of `source` have been going badly `since` then for this `reason`, or without one, well.
    ///
    /// Unlike an [`alert`](Self::alert), it is no repeat of an equal one from earlier in the day.
    pub fn change_of_state(
        source: &str,
        since: DateTime<impl TimeZone>,
        reason: Option<&str>,
        words: impl Into<Wording>,
    ) -> Self {
        let words = words.into();
        let title = if reason.is_some() { words.alert_title } else { words.recovery_title };
        let notice =
            Self::about_a_sync(title, source, since.date_naive(), reason.unwrap_or_default(), &words);
        Self { occasion: format!("{} {}", notice.occasion, since.time()), ..notice }
    }

    fn about_a_sync(title: &str, source: &str, date: NaiveDate, why: &str, words: &Wording) -> Self {
        let source = inert(source);
        Self {
            occasion: format!("alert {date} {source}"),
            title: format!("{title}{}", words.aside(format_args!("{source}, {date}"))),
            sections: vec![Section { heading: String::new(), lines: why.lines().map(inert).collect() }],
        }
    }

    /// Sends the notice to every recipient, and says which of them did not get it all.
    ///
    /// Sending it again is safe where the [`Notifier`] drops repeats, and then reaches only those.
    #[must_use = "an empty list is the only sign that everybody got the notice"]
    pub async fn send(&self, recipients: &[Box<dyn Notifier>]) -> Vec<Undelivered> {
        let mut failures = Vec::new();
        for notifier in recipients {
            for message in self.messages(notifier.as_ref()) {
                if let Err(error) = notifier.send(&message).await {
                    failures.push(Undelivered { recipient: notifier.recipient(), source: error });
                    break;
                }
            }
        }
        failures
    }

    fn messages(&self, notifier: &dyn Notifier) -> Vec<Message> {
        let size = |text: &str| notifier.bytes_in(text);
        let bodies =
            self.bodies(notifier.max_bytes().saturating_sub(size(&self.title) + PART_MARK_BYTES), &size);
        let message = |(body, part)| {
            let mark = if bodies.len() > 1 { format!(" ({part}/{})", bodies.len()) } else { String::new() };
            Message::new(format!("{} part {part}", self.occasion), format!("{}{mark}{body}", self.title))
        };
        bodies.iter().zip(1..).map(message).collect()
    }

    /// Splits between lines. A section that goes on in the next part repeats its heading there.
    fn bodies(&self, room: usize, size: &dyn Fn(&str) -> usize) -> Vec<String> {
        let (mut bodies, mut body, mut used) = (Vec::new(), String::new(), 0);
        for Section { heading, lines } in &self.sections {
            let mut lead = heading.as_str();
            for line in lines.iter().flat_map(|line| wrap(line, room.saturating_sub(size(heading) + 1), size))
            {
                if !body.is_empty() && used + size(lead) + 1 + size(&line) > room {
                    bodies.push(std::mem::take(&mut body));
                    (lead, used) = (heading, 0);
                }
                used += size(lead) + 1 + size(&line);
                body.extend([std::mem::take(&mut lead), "\n", &line]);
            }
        }
        bodies.push(body);
        bodies
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.title, self.bodies(usize::MAX, &str::len).concat())
    }
}

/// The line, in several pieces if it is longer than `room`.
fn wrap(line: &str, room: usize, size: &dyn Fn(&str) -> usize) -> Vec<String> {
    let (mut pieces, mut piece, mut used) = (Vec::new(), String::new(), 0);
    for character in line.split_inclusive(|_| true) {
        if used + size(character) > room {
            pieces.push(std::mem::replace(&mut piece, CONTINUED.into()));
            used = size(&piece);
        }
        used += size(character);
        piece.push_str(character);
    }
    pieces.push(piece);
    pieces
}

/// Chat markup has no escape, so its brackets become their full-width forms.
pub(super) fn inert(text: &str) -> String {
    let widen = |character| match character {
        '<' => '＜',
        '>' => '＞',
        '[' => '［',
        ']' => '］',
        other => other,
    };
    printable(text).chars().map(widen).collect()
}
