//! One WebSocket, from its handshake to its end.

use std::convert::Infallible;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use prost::Message as _;
use reqwest::header::{CONNECTION, SEC_WEBSOCKET_ACCEPT, SEC_WEBSOCKET_KEY, SEC_WEBSOCKET_VERSION, UPGRADE};
use reqwest::{Client, Response, StatusCode, Upgraded, Version};
use roster_core::{Hint, SourceError};
use roster_http::{SendError, check_origin, quote};
use tokio::time::{Instant, timeout, timeout_at};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::client::generate_key;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{self, Message};
use url::Url;

use super::event;
use super::frame::Frame;
use super::parts::{MOST_BYTES, Overflow, Parts};
use super::timing::Timing;

const TOO_MANY_CONNECTIONS: &str = "1000040350";

pub(super) struct Connection {
    socket: WebSocketStream<Upgraded>,
    service: i32,
    /// How long Lark may take to accept a frame, or to answer a ping.
    patience: Duration,
}

/// Why there is no connection. It never holds the URL.
#[derive(Debug, thiserror::Error)]
pub(super) enum Error {
    #[error("Lark gave no usable address for the long connection")]
    Address,
    #[error("could not open the long connection")]
    Handshake(#[from] SendError),
    #[error(
        "Lark refused the long connection ({0}); check that the app receives events this way, and any proxy"
    )]
    Refused(String),
    #[error("the app has all the long connections that Lark allows; stop its other listeners")]
    Crowded,
    #[error("the long connection broke")]
    Broken(#[from] tungstenite::Error),
    #[error("Lark closed the long connection")]
    Closed,
    #[error("the long connection has gone silent")]
    Silent,
    #[error("the long connection carried something that is no frame of Lark's")]
    Garbled(#[from] prost::DecodeError),
    #[error("the events that wait for their other parts go past the limit of {MOST_BYTES} bytes")]
    TooLarge,
}

impl From<Error> for SourceError {
    fn from(error: Error) -> Self {
        Self::Unavailable(error.into())
    }
}

impl Connection {
    /// The handshake goes through the caller's `client`, so that its authorities and its proxy apply.
    pub(super) async fn open(client: &Client, address: &str, patience: Duration) -> Result<Self, Error> {
        let url = address.strip_prefix("ws").and_then(|rest| Url::parse(&format!("http{rest}")).ok());
        let url = url.ok_or(Error::Address)?;
        check_origin(&url).map_err(SendError::from)?;
        let service =
            url.query_pairs().find(|(name, _)| name == "service_id").and_then(|(_, id)| id.parse().ok());
        let service = service.ok_or(Error::Address)?;

        let stream =
            timeout(patience, upgrade(client, url)).await.map_err(|_| SendError::TimedOut(patience))??;
        let limits =
            WebSocketConfig::default().max_message_size(Some(MOST_BYTES)).max_frame_size(Some(MOST_BYTES));
        let socket = WebSocketStream::from_raw_socket(stream, Role::Client, Some(limits)).await;
        Ok(Self { socket, service, patience })
    }

    /// Passes on events until the connection ends, which a dead one shows only by not answering a ping.
    pub(super) async fn follow(
        mut self,
        timing: &mut Timing,
        tell: &(dyn Fn(Hint) + Send + Sync),
    ) -> Result<Infallible, Error> {
        let mut parts = Parts::default();
        let (mut deadline, mut awaits_pong) = (Instant::now(), false);
        loop {
            let Ok(frame) = timeout_at(deadline, self.receive()).await else {
                if awaits_pong {
                    return Err(Error::Silent);
                }
                self.send(Frame::ping(self.service)).await?;
                (deadline, awaits_pong) = (Instant::now() + self.patience, true);
                continue;
            };
            let mut frame = frame?;
            match frame.header("type") {
                Some("pong") => {
                    timing.obey(serde_json::from_slice(frame.payload()).unwrap_or_default());
                    (deadline, awaits_pong) = (Instant::now() + timing.between_pings(), false);
                }
                Some("event") => {
                    if let Some(payload) = parts.join(&mut frame).map_err(|Overflow| Error::TooLarge)? {
                        event::hint(&payload).into_iter().for_each(tell);
                        self.send(frame.into_acknowledgement()).await?;
                    }
                }
                _ => {}
            }
        }
    }

    async fn receive(&mut self) -> Result<Frame, Error> {
        loop {
            match self.socket.next().await.transpose()? {
                Some(Message::Binary(bytes)) => return Ok(Frame::decode(bytes)?),
                Some(Message::Close(_)) | None => return Err(Error::Closed),
                Some(_) => {}
            }
        }
    }

    async fn send(&mut self, frame: Frame) -> Result<(), Error> {
        let sent = timeout(self.patience, self.socket.send(Message::binary(frame.encode_to_vec()))).await;
        Ok(sent.map_err(|_| Error::Silent)??)
    }
}

async fn upgrade(client: &Client, url: Url) -> Result<Upgraded, Error> {
    let key = generate_key();
    let request =
        client.get(url).version(Version::HTTP_11).header(CONNECTION, "Upgrade").header(UPGRADE, "websocket");
    let request = request.header(SEC_WEBSOCKET_VERSION, "13").header(SEC_WEBSOCKET_KEY, &key);
    let response = request.send().await.map_err(SendError::from)?;
    let proof = response.headers().get(SEC_WEBSOCKET_ACCEPT);
    if response.status() != StatusCode::SWITCHING_PROTOCOLS
        || proof.is_none_or(|proof| *proof != derive_accept_key(key.as_bytes()))
    {
        return Err(refusal(&response));
    }
    Ok(response.upgrade().await.map_err(SendError::from)?)
}

fn refusal(response: &Response) -> Error {
    let [status, message, code] = ["Handshake-Status", "Handshake-Msg", "Handshake-Autherrcode"]
        .map(|name| response.headers().get(name).and_then(|value| value.to_str().ok()));
    if code == Some(TOO_MANY_CONNECTIONS) {
        return Error::Crowded;
    }
    let query = response.url().query_pairs();
    let tickets: Vec<_> =
        query.filter(|(name, _)| name == "ticket" || name == "access_key").map(|(_, value)| value).collect();
    let secrets: Vec<_> = tickets.iter().map(AsRef::as_ref).collect();
    let words =
        [status, message, code].into_iter().flatten().map(|word| format!(", {}", quote(word, &secrets)));
    Error::Refused(format!("HTTP {}{}", response.status().as_u16(), words.collect::<String>()))
}
