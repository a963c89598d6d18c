//! Joins the parts of events that were too long for one frame.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use prost::Message;
use tokio::time::Instant;

use super::frame::Frame;

/// Lark sends an event again if it is not acknowledged, so parts that wait longer are of no use.
const LIFETIME: Duration = Duration::from_secs(10);
pub(super) const MOST_BYTES: usize = 4 << 20;

/// The events of which some parts have arrived, by message id.
#[derive(Default)]
pub(super) struct Parts(HashMap<String, Incomplete>);

struct Incomplete {
    since: Instant,
    payloads: BTreeMap<usize, Vec<u8>>,
    bytes: usize,
}

/// More than [`MOST_BYTES`] are waiting for their other parts.
#[derive(Debug, PartialEq)]
pub(super) struct Overflow;

impl Parts {
    /// Takes the payload out of `frame`, and gives the whole event if that was the last part to come.
    pub(super) fn join(&mut self, frame: &mut Frame) -> Result<Option<Vec<u8>>, Overflow> {
        let [sum, seq] =
            ["sum", "seq"].map(|key| frame.header(key).and_then(|number| number.parse().ok()).unwrap_or(0));
        let bytes = frame.encoded_len();
        let payload = frame.payload.take().unwrap_or_default();
        if sum <= 1 {
            return Ok(Some(payload));
        }

        self.0.retain(|_, event| event.since.elapsed() < LIFETIME);
        if self.0.values().map(|event| event.bytes).sum::<usize>() + bytes > MOST_BYTES {
            return Err(Overflow);
        }
        let id = frame.header("message_id").unwrap_or_default();
        let fresh = || Incomplete { since: Instant::now(), payloads: BTreeMap::new(), bytes: 0 };
        let event = self.0.entry(id.to_owned()).or_insert_with(fresh);
        event.bytes += bytes;
        event.payloads.insert(seq, payload);
        if event.payloads.len() < sum {
            return Ok(None);
        }
        Ok(self.0.remove(id).map(|event| event.payloads.into_values().flatten().collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn part(id: &str, seq: &str, payload: impl Into<Vec<u8>>) -> Frame {
        let mut frame = Frame::default().with("message_id", id).with("sum", "2").with("seq", seq);
        frame.payload = Some(payload.into());
        frame
    }

    #[tokio::test(start_paused = true)]
    async fn parts_join_in_order_whatever_comes_between_them_until_they_expire() {
        let mut parts = Parts::default();
        for mut early in [part("a", "1", "tail"), part("b", "0", "other "), part("a", "1", "tail")] {
            assert_eq!(parts.join(&mut early), Ok(None));
        }
        assert_eq!(parts.join(&mut part("a", "0", "head ")), Ok(Some("head tail".into())));
        tokio::time::advance(LIFETIME).await;
        assert_eq!(parts.join(&mut part("b", "1", "late")), Ok(None));
    }

    #[tokio::test(start_paused = true)]
    async fn waiting_parts_have_a_limit() {
        let mut parts = Parts::default();
        assert_eq!(parts.join(&mut part("a", "0", vec![0; MOST_BYTES / 2])), Ok(None));
        assert_eq!(parts.join(&mut part("b", "0", vec![0; MOST_BYTES / 2])), Err(Overflow));
    }
}
