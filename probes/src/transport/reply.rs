//! Reads a reply, whole or as a stream, up to a limit.

use std::sync::Arc;
use std::time::Duration;

use bytes::{Buf, Bytes, BytesMut};
use http::{HeaderMap, Version};
use http_body_util::BodyExt;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::pool::{Lane, Pool, causes};
use super::rejection::Classifier;
use super::trace::Exchange;
use super::{LARGEST_REPLY, Rejection};
use crate::{Error, ErrorKind, Redactor, Result};

/// The status has already said what happened, so an error's body gets little room and little time.
const ERROR_BODY_BYTES: usize = 64 << 10;
const ERROR_BODY_WAIT: Duration = Duration::from_secs(5);
/// How long to wait for the end of a reply whose result has already arrived.
const END_WAIT: Duration = Duration::from_millis(20);

pub struct Reply {
    pub(super) response: http::Response<reqwest::Body>,
    pub(super) trailers: Option<HeaderMap>,
    pub(super) trace: Option<Exchange>,
    unread: BytesMut,
    received: usize,
    pool: Arc<Pool>,
    classifier: Classifier,
    _in_flight: Lane,
}

/// A server-sent event.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Event {
    /// Empty if the event has no `event:` line.
    pub name: String,
    pub data: String,
}

/// A message of the Connect or gRPC protocol.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub flags: u8,
    pub payload: Bytes,
}

impl Reply {
    pub(super) fn new(
        response: reqwest::Response,
        pool: Arc<Pool>,
        lane: Lane,
        classifier: Classifier,
        mut trace: Option<Exchange>,
    ) -> Self {
        if let Some(trace) = &mut trace {
            trace.reply(&response);
        }
        let (response, unread) = (response.into(), BytesMut::new());
        Self { response, trailers: None, trace, unread, received: 0, pool, classifier, _in_flight: lane }
    }

    pub fn status(&self) -> u16 {
        self.response.status().as_u16()
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.response.headers().get(name)?.to_str().ok()
    }

    pub(super) fn version(&self) -> Version {
        self.response.version()
    }

    pub(super) fn redactor(&self) -> &Redactor {
        &self.pool.redactor
    }

    /// The rest of the body.
    pub async fn bytes(mut self) -> Result<Bytes> {
        while self.read_more().await? {}
        Ok(self.unread.freeze())
    }

    /// A whole JSON object counts even if the reply then breaks off or stays open.
    pub async fn json<T: DeserializeOwned>(mut self) -> Result<T> {
        while self.read_more().await? {
            let may_be_whole = self.unread.trim_ascii_end().ends_with(b"}");
            if may_be_whole && serde_json::from_slice::<IgnoredAny>(&self.unread).is_ok() {
                self.finish().await;
                break;
            }
        }
        self.parse(&self.unread)
    }

    /// Reads the end of a reply whose result has arrived, only so that the connection can be used again.
    pub async fn finish(&mut self) {
        let read = async { while self.read_more().await == Ok(true) {} };
        tokio::time::timeout(END_WAIT, read).await.ok();
    }

    /// Parses a line, event or frame of this reply as JSON.
    pub fn parse<T: DeserializeOwned>(&self, json: impl AsRef<[u8]>) -> Result<T> {
        parse(self.redactor(), json.as_ref())
    }

    /// The next line without its ending, or `None` at the end. A last line may lack its ending.
    pub async fn next_line(&mut self) -> Result<Option<String>> {
        let mut searched = 0;
        let length = loop {
            if let Some(at) = self.unread[searched..].iter().position(|byte| *byte == b'\n') {
                break searched + at + 1;
            }
            searched = self.unread.len();
            if !self.read_more().await? {
                break searched;
            }
        };
        let line = self.unread.split_to(length);
        Ok((length > 0).then(|| String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']).to_owned()))
    }

    /// The next complete server-sent event that has data, or `None` at the end.
    pub async fn next_event(&mut self) -> Result<Option<Event>> {
        let (mut name, mut data) = (String::new(), Vec::new());
        while let Some(line) = self.next_line().await? {
            let (field, value) = line.split_once(':').unwrap_or((&line, ""));
            let value = value.strip_prefix(' ').unwrap_or(value).to_owned();
            match field {
                "event" => name = value,
                "data" => data.push(value),
                _ if !line.is_empty() => {}
                _ if data.is_empty() => name.clear(),
                _ => return Ok(Some(Event { name, data: data.join("\n") })),
            }
        }
        Ok(None)
    }

    /// The next message that has a flag byte and a four-byte length, or `None` at the end.
    pub async fn next_frame(&mut self) -> Result<Option<Frame>> {
        loop {
            if let Some((&[flags, a, b, c, d], rest)) = self.unread.split_first_chunk() {
                let length = u32::from_be_bytes([a, b, c, d]) as usize;
                if length > LARGEST_REPLY {
                    return Err(oversized());
                }
                if rest.len() >= length {
                    self.unread.advance(5);
                    return Ok(Some(Frame { flags, payload: self.unread.split_to(length).freeze() }));
                }
            }
            if !self.read_more().await? {
                let cut = || Error::new(ErrorKind::CutStream, "the stream ended inside a message");
                return if self.unread.is_empty() { Ok(None) } else { Err(cut()) };
            }
        }
    }

    /// False at the end of the body.
    async fn read_more(&mut self) -> Result<bool> {
        let Some(frame) = self.response.body_mut().frame().await else { return Ok(false) };
        let frame = frame.map_err(|error| {
            let message = self.redactor().excerpt(&format!("the reply broke off: {}", causes(&error)));
            Error::new(ErrorKind::CutStream, message)
        })?;
        match frame.into_data() {
            Ok(data) => {
                self.received += data.len();
                if self.received > LARGEST_REPLY {
                    return Err(oversized());
                }
                if let Some(trace) = &mut self.trace {
                    trace.received(&data);
                }
                self.unread.extend_from_slice(&data);
            }
            Err(frame) => self.trailers = frame.into_trailers().ok(),
        }
        Ok(true)
    }

    pub(super) async fn into_error(mut self) -> Error {
        let read =
            async { while self.unread.len() < ERROR_BODY_BYTES && self.read_more().await == Ok(true) {} };
        tokio::time::timeout(ERROR_BODY_WAIT, read).await.ok();
        self.classify(None, self.response.headers(), &String::from_utf8_lossy(&self.unread))
    }

    pub(super) fn classify(&self, grpc_code: Option<u32>, headers: &HeaderMap, body: &str) -> Error {
        (self.classifier)(&Rejection::new(self.status(), grpc_code, headers, body, self.redactor()))
    }
}

pub(super) fn oversized() -> Error {
    Error::new(ErrorKind::BadReply, format!("the reply is larger than {} MiB", LARGEST_REPLY >> 20))
}

pub(super) fn parse<T: DeserializeOwned>(redactor: &Redactor, json: &[u8]) -> Result<T> {
    serde_json::from_slice(json).map_err(|error| {
        if error.is_eof() {
            Error::new(ErrorKind::CutStream, "the reply ended before its JSON did")
        } else if json.trim_ascii_start().starts_with(b"<") {
            Error::new(ErrorKind::BadReply, "the reply is a web page, not JSON")
        } else {
            Error::new(
                ErrorKind::BadReply,
                redactor.excerpt(&format!("the reply is not as expected: {error}")),
            )
        }
    })
}
