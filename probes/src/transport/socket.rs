//! WebSockets, opened through the shared client so that proxies and trust apply to them too.

use bytes::Bytes;
use futures_util::{SinkExt, StreamExt};
use serde::de::DeserializeOwned;
use tokio::sync::Mutex;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::client::generate_key;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{self, Message};

use super::pool::causes;
use super::reply::{oversized, parse};
use super::trace::Exchange;
use super::{LARGEST_REPLY, Request};
use crate::{Error, ErrorKind, Redactor, Result};

pub struct WebSocket {
    /// Never locked: the mutex only makes the socket `Sync`, so that it can be a sandbox's state.
    stream: Mutex<WebSocketStream<reqwest::Upgraded>>,
    /// Since our last message.
    received: usize,
    redactor: Redactor,
    trace: Option<Exchange>,
}

impl Request {
    /// Upgrades a `GET`. A refused handshake is classified like any other reply.
    pub async fn websocket(mut self) -> Result<WebSocket> {
        let unprepared = || Error::new(ErrorKind::Internal, "the endpoint was not built for WebSockets");
        self.lane = self.pool.for_sockets.clone().ok_or_else(unprepared)?;
        let key = generate_key();
        let request = self.header("connection", "Upgrade").header("upgrade", "websocket");
        let reply = request
            .header("sec-websocket-version", "13")
            .header("sec-websocket-key", &key)
            .exchange()
            .await?;
        if reply.status() != 101 {
            return Err(reply.into_error().await);
        }
        if reply.header("sec-websocket-accept") != Some(&derive_accept_key(key.as_bytes())) {
            return Err(Error::new(ErrorKind::BadReply, "the WebSocket handshake got the wrong answer"));
        }
        let redactor = reply.redactor().clone();
        let upgraded = reqwest::Response::from(reply.response).upgrade().await.map_err(|error| {
            Error::new(ErrorKind::CutStream, format!("the WebSocket did not open: {}", causes(&error)))
        })?;
        let limits = WebSocketConfig::default()
            .read_buffer_size(8 << 10)
            .max_frame_size(Some(LARGEST_REPLY))
            .max_message_size(Some(LARGEST_REPLY));
        let stream = WebSocketStream::from_raw_socket(upgraded, Role::Client, Some(limits)).await;
        Ok(WebSocket { stream: Mutex::new(stream), received: 0, redactor, trace: reply.trace })
    }
}

impl WebSocket {
    pub async fn send_binary(&mut self, data: impl Into<Bytes>) -> Result<()> {
        let data = data.into();
        if let Some(trace) = &self.trace {
            trace.message('>', &data);
        }
        self.received = 0;
        self.stream.get_mut().send(Message::Binary(data)).await.map_err(broken)
    }

    /// The next text or binary message. The socket's end is a `CutStream` error.
    pub async fn recv(&mut self) -> Result<Bytes> {
        loop {
            let data = match self.stream.get_mut().next().await.transpose().map_err(broken)? {
                Some(Message::Ping(_) | Message::Pong(_)) => continue,
                Some(Message::Close(Some(frame))) => return Err(self.closed(&format!(": {frame}"))),
                Some(Message::Close(None)) | None => return Err(self.closed("")),
                Some(message) => message.into_data(),
            };
            self.received += data.len();
            if let Some(trace) = &self.trace {
                trace.message('<', &data);
            }
            return if self.received > LARGEST_REPLY { Err(oversized()) } else { Ok(data) };
        }
    }

    pub async fn recv_json<T: DeserializeOwned>(&mut self) -> Result<T> {
        let data = self.recv().await?;
        parse(&self.redactor, &data)
    }

    /// Says goodbye without waiting for the answer.
    pub async fn close(self) {
        self.stream.into_inner().close(None).await.ok();
    }

    fn closed(&self, reason: &str) -> Error {
        Error::new(
            ErrorKind::CutStream,
            self.redactor.excerpt(&format!("the WebSocket closed early{reason}")),
        )
    }
}

fn broken(error: tungstenite::Error) -> Error {
    match error {
        tungstenite::Error::Capacity(_) => oversized(),
        error => Error::new(ErrorKind::CutStream, format!("the WebSocket broke: {error}")),
    }
}
