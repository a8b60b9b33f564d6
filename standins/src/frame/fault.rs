//! Delays and faults that a test injects, and the middleware that applies them.

use std::collections::HashMap;
use std::time::Duration;
use std::{fmt, io};

use axum::body::{Body, to_bytes};
use axum::extract::Request;
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use bytes::Bytes;
use futures_util::{StreamExt, stream};
use http::HeaderValue;
use serde_json::json;

use super::{Op, World, json_reply, typed_reply};

/// Larger than any reply that a driver accepts.
pub(super) const OVERSIZED: usize = 24 << 20;
pub(super) static FILLER: [u8; 64 << 10] = [b'x'; 64 << 10];

/// A refusal that is the account's doing. Each vendor words these in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    WrongKey,
    NoCredit,
    Quota,
    RateLimit,
}

impl Refusal {
    /// The status that most vendors give it.
    pub fn usual_status(self) -> u16 {
        match self {
            Self::WrongKey => 401,
            Self::NoCredit => 402,
            Self::Quota | Self::RateLimit => 429,
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::WrongKey => "Invalid API key",
            Self::NoCredit => "Insufficient credit: add a payment method",
            Self::Quota => "Quota exceeded: maximum number of concurrent sandboxes reached",
            Self::RateLimit => "Too many requests: slow down",
        })
    }
}

/// What goes wrong with a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The vendor's own refusal. The handler does not run, here and down to `Hang`.
    Refuse(Refusal),
    /// A gateway's 502 page.
    HtmlPage,
    /// This status, with no body.
    Status(u16),
    /// A list with nothing in it, as a provider that lags gives, or another account.
    EmptyList,
    /// A 500 whose body repeats the request's headers, keys included.
    EchoHeaders,
    /// A 307 to another origin.
    Redirect,
    /// No reply, ever.
    Hang,
    /// The handler runs, here and below, but the client gets a 504.
    CommitThenFail,
    /// The connection breaks halfway through the reply.
    CutStream,
    /// The reply ends cleanly halfway through, as when a proxy closes a stream.
    Truncated,
    /// The whole reply arrives, and then the connection breaks.
    CutAtEnd,
    /// The whole reply arrives, and its stream stays open.
    HangAtEnd,
    /// The reply never ends.
    Endless,
    /// The reply is 24 MiB long.
    Oversized,
}

impl Fault {
    /// On a WebSocket these faults strike the messages, not the handshake.
    pub(super) fn spoils_the_body(self) -> bool {
        matches!(self, Self::CutStream | Self::Truncated | Self::Endless | Self::Oversized)
            || self.follows_the_reply()
    }

    pub(super) fn follows_the_reply(self) -> bool {
        matches!(self, Self::CutAtEnd | Self::HangAtEnd)
    }
}

#[derive(Default)]
pub(super) struct Plan {
    pub delays: HashMap<Op, Duration>,
    /// Each with the number of requests that it has yet to strike.
    pub faults: Vec<(Op, Fault, usize)>,
}

impl Plan {
    pub fn take(&mut self, op: Op, applies: impl Fn(Fault) -> bool) -> Option<Fault> {
        let (_, fault, left) =
            self.faults.iter_mut().find(|(on, fault, left)| *on == op && *left > 0 && applies(*fault))?;
        *left -= 1;
        Some(*fault)
    }
}

pub(super) async fn apply(fault: Fault, world: &World, request: Request, next: Next) -> Response {
    match fault {
        Fault::Refuse(refusal) => {
            let mut response = world.refuse(refusal);
            if refusal == Refusal::RateLimit {
                response.headers_mut().entry("retry-after").or_insert(HeaderValue::from(1));
            }
            response
        }
        Fault::HtmlPage => {
            let padding = "<p>The origin did not answer.</p>\n".repeat(200);
            let page = format!("<!DOCTYPE html><html><title>502 Bad Gateway</title>{padding}</html>");
            typed_reply(502, "text/html", page)
        }
        Fault::Status(status) => typed_reply(status, "text/plain", ""),
        Fault::EmptyList => json_reply(200, json!([])),
        Fault::EchoHeaders => {
            let values = request.headers().values().map(|value| String::from_utf8_lossy(value.as_bytes()));
            json_reply(500, json!({"message": values.collect::<Vec<_>>().join(" ")}))
        }
        Fault::Redirect => {
            Redirect::temporary(&format!("{}{}", world.elsewhere_url(), request.uri().path())).into_response()
        }
        Fault::Hang => std::future::pending().await,
        Fault::CommitThenFail => {
            next.run(request).await;
            typed_reply(504, "text/plain", "upstream timed out")
        }
        Fault::CutStream
        | Fault::Truncated
        | Fault::CutAtEnd
        | Fault::HangAtEnd
        | Fault::Endless
        | Fault::Oversized => spoil(fault, next.run(request).await).await,
    }
}

async fn spoil(fault: Fault, response: Response) -> Response {
    let (mut parts, body) = response.into_parts();
    parts.headers.remove("content-length");
    if parts.status == http::StatusCode::NO_CONTENT {
        parts.status = http::StatusCode::OK;
    }
    let whole = to_bytes(body, usize::MAX).await.unwrap_or_default();
    let length = if fault.follows_the_reply() { whole.len() } else { whole.len() / 2 };
    let sent = stream::iter([Ok::<_, io::Error>(whole.slice(..length))]);
    let filler = stream::repeat_with(|| Ok::<_, io::Error>(Bytes::from_static(&FILLER)));
    let body = match fault {
        Fault::CutStream | Fault::CutAtEnd => Body::from_stream(sent.chain(stream::once(async {
            // Lets those bytes leave before the connection breaks.
            tokio::time::sleep(Duration::from_millis(20)).await;
            Err(io::Error::other("cut"))
        }))),
        Fault::HangAtEnd => Body::from_stream(sent.chain(stream::pending())),
        Fault::Endless => Body::from_stream(filler),
        Fault::Oversized => {
            parts.headers.insert("content-length", HeaderValue::from(OVERSIZED));
            Body::from_stream(filler.take(OVERSIZED / FILLER.len()))
        }
        _ => Body::from_stream(sent),
    };
    Response::from_parts(parts, body)
}
