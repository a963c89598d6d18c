//! Telling people what happened: the summary of a period, and the alert after a bad sync.

mod digest;
mod language;
mod moves;
mod summary;

use std::fmt;

use chrono::NaiveDate;

pub use self::digest::Digest;
pub use self::language::Language;
use crate::{Message, Notifier, NotifyError, printable};

/// Room for the ` (12/34)` that marks a part.
const PART_MARK_BYTES: usize = 16;

/// Plain text for people to read, in which no name can mention anybody or start a line.
///
/// It displays as the whole text. [`Notice::send`] splits it to suit each recipient.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    /// The same whenever a scheduler runs the job again.
    occasion: String,
    title: String,
    /// The first has an empty heading.
    sections: Vec<Section>,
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
struct Section {
    /// With the line breaks that come before it.
    heading: String,
    lines: Vec<String>,
}

impl Notice {
    /// Says that the sync of `source` on `date` failed or was refused, and `why`.
    pub fn alert(source: &str, date: NaiveDate, why: &str, language: Language) -> Self {
        let (words, source) = (language.words(), inert(source));
        Self {
            occasion: format!("alert {date} {source}"),
            title: format!("{}{}", words.alert_title, words.aside(format_args!("{source}, {date}"))),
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
            for message in self.messages(notifier.max_bytes()) {
                if let Err(error) = notifier.send(&message).await {
                    failures.push(Undelivered { recipient: notifier.recipient(), source: error });
                    break;
                }
            }
        }
        failures
    }

    fn messages(&self, max_bytes: usize) -> Vec<Message> {
        let bodies = self.bodies(max_bytes.saturating_sub(self.title.len() + PART_MARK_BYTES));
        let message = |(body, part)| {
            let mark = if bodies.len() > 1 { format!(" ({part}/{})", bodies.len()) } else { String::new() };
            Message::new(format!("{} part {part}", self.occasion), format!("{}{mark}{body}", self.title))
        };
        bodies.iter().zip(1..).map(message).collect()
    }

    /// Splits between lines. A section that goes on in the next part repeats its heading there.
    fn bodies(&self, room: usize) -> Vec<String> {
        let (mut bodies, mut body) = (Vec::new(), String::new());
        for Section { heading, lines } in &self.sections {
            let mut lead = heading.as_str();
            for line in lines {
                if !body.is_empty() && body.len() + lead.len() + 1 + line.len() > room {
                    bodies.push(std::mem::take(&mut body));
                    lead = heading;
                }
                body.extend([std::mem::take(&mut lead), "\n", line]);
            }
        }
        bodies.push(body);
        bodies
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.title, self.bodies(usize::MAX).concat())
    }
}

/// Chat markup has no escape, so its brackets become their full-width forms.
fn inert(text: &str) -> String {
    let widen = |character| match character {
        '<' => '＜',
        '>' => '＞',
        '[' => '［',
        ']' => '］',
        other => other,
    };
    printable(text).chars().map(widen).collect()
}
