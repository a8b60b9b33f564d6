//! WebSockets that are logged and can be sabotaged.

use axum::extract::FromRequestParts;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use bytes::Bytes;
use http::request::Parts;

use super::fault::{FILLER, OVERSIZED};
use super::{Fault, Logged, Op, Plane, World};

/// An extractor for a WebSocket route.
pub struct Upgrade {
    upgrade: WebSocketUpgrade,
    world: World,
    plane: Plane,
    op: Op,
    path: String,
}

impl FromRequestParts<World> for Upgrade {
    type Rejection = WebSocketUpgradeRejection;

    async fn from_request_parts(parts: &mut Parts, world: &World) -> Result<Self, Self::Rejection> {
        Ok(Self {
            upgrade: WebSocketUpgrade::from_request_parts(parts, world).await?,
            world: world.clone(),
            plane: parts.extensions.get().copied().unwrap_or(Plane::Control),
            op: parts.extensions.get().copied().unwrap_or(Op::Other),
            path: parts.uri.path().into(),
        })
    }
}

impl Upgrade {
    /// Accepts the socket and hands it to `talk`.
    pub fn serve<F>(self, talk: impl FnOnce(Socket) -> F + Send + 'static) -> Response
    where
        F: Future<Output = ()> + Send + 'static,
    {
        let Self { upgrade, world, plane, op, path } = self;
        upgrade.on_upgrade(move |inner| talk(Socket { inner, world, plane, op, path }))
    }
}

pub struct Socket {
    inner: WebSocket,
    world: World,
    plane: Plane,
    op: Op,
    path: String,
}

impl Socket {
    /// The next text or binary message, or `None` once the client has gone.
    pub async fn recv(&mut self) -> Option<Bytes> {
        loop {
            let data = match self.inner.recv().await?.ok()? {
                Message::Close(_) => return None,
                Message::Ping(_) | Message::Pong(_) => continue,
                message => message.into_data(),
            };
            self.world.record(|| Logged::message(self.op, self.plane, "WS", &self.path, data.clone()));
            return Some(data);
        }
    }

    /// Whether the client was still there to take it.
    pub async fn send_text(&mut self, text: impl ToString) -> bool {
        self.inner.send(Message::text(text.to_string())).await.is_ok()
    }

    /// Whether the client was still there to take it.
    pub async fn send_binary(&mut self, data: impl Into<Bytes>) -> bool {
        self.inner.send(Message::binary(data)).await.is_ok()
    }

    /// Plays out the fault injected for `op`, if there is one. On `true`, return and drop the socket.
    ///
    /// A fault that is about a status code can only strike the handshake; here it breaks the socket.
    pub async fn sabotaged(&mut self, op: Op) -> bool {
        if op != self.op {
            self.world.wait_for(op).await;
        }
        let Some(fault) = self.world.take_fault(op, |fault| !fault.follows_the_reply()) else { return false };
        match fault {
            Fault::Truncated => drop(self.inner.send(Message::Close(None)).await),
            Fault::Oversized => drop(self.send_binary(vec![b'x'; OVERSIZED]).await),
            Fault::Endless => while self.send_binary(Bytes::from_static(&FILLER)).await {},
            Fault::Hang => while self.recv().await.is_some() {},
            _ => {}
        }
        true
    }

    /// Like [`sabotaged`](Self::sabotaged), for the faults that strike once the answer has been sent.
    pub async fn sabotaged_after_answering(&mut self, op: Op) -> bool {
        let fault = self.world.take_fault(op, Fault::follows_the_reply);
        if fault == Some(Fault::HangAtEnd) {
            while self.recv().await.is_some() {}
        }
        fault.is_some()
    }
}
