//! The HTTP, gRPC and WebSocket client that hosted drivers share.
//!
//! An [`Endpoint`] is a base URL with the credentials that belong to it, so a key cannot go anywhere else.
//!
//! ```text
//! let api = Endpoint::configured(settings, "ACME_API_URL", "https://api.acme.example", Protocol::Http)?;
//! let api = api.bearer(&settings.secret("ACME_API_KEY")?)?.classify(refusal);
//!
//! let made: Made = api.post("/sandboxes").json(&body).fetch().await?;
//! let own = api.at(&made.url)?.bearer(&made.token.into())?;    // no account key; the token is now redacted
//! let mut reply = own.post("/exec").json(&command).send().await?;
//! while let Some(event) = reply.next_event().await? { ... }    // or next_line, next_frame
//! api.delete(&format!("/sandboxes/{}", segment(id))).done().await?;
//!
//! fn refusal(rejection: &Rejection) -> Error {
//!     if rejection.says("quota") { rejection.error(ErrorKind::Quota) } else { rejection.usual() }
//! }
//! ```
//!
//! - **Errors.** A reply that is not a success never reaches a parser: it becomes a [`Rejection`], which the
//!   endpoint's classifier turns into an error with a short, redacted message and any `Retry-After`.
//! - **Limits.** A reply or stream may hold [`LARGEST_REPLY`] bytes. Redirects are never followed, and a request
//!   is sent again only when HTTP/2 guarantees that the server did not process it. The runner owns deadlines.
//! - **Connections.** The endpoint that `Driver::control_plane` gives is open before the stopwatch starts. A
//!   connection to any other host opens on first use, inside the timed span, and stays open. HTTP/2 is used where
//!   TLS negotiates it.
//! - **gRPC.** With [`Protocol::Grpc`]: `api.post("/pkg.Service/Method").grpc_unary(&message)`, or
//!   [`Request::grpc`] for streams in either direction.
//! - **WebSocket.** With [`Protocol::HttpAndWebSocket`]: `api.get("/path").websocket()`.
//! - **Proxies and trust** come from the settings' variables: see `docs/drivers.md`.

mod endpoint;
mod grpc;
mod pool;
mod rejection;
mod reply;
mod request;
mod socket;
#[cfg(test)]
mod tests;
mod trace;

pub use endpoint::{Endpoint, segment};
pub use grpc::frame;
pub use pool::{Protocol, install_tls};
pub use rejection::Rejection;
pub use reply::Reply;
pub use request::Request;
pub use socket::WebSocket;
pub(crate) use trace::Exchange;
pub use trace::is_secret;

/// The most bytes in one reply, or on a WebSocket between two of our own messages.
pub const LARGEST_REPLY: usize = 4 << 20;
