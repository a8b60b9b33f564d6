//! What every stand-in shares.
//!
//! A stand-in is a [`Provider`]: an axum router that speaks one vendor's protocol on top of a [`World`].
//! The frame serves it, logs its requests and injects delays and faults, so a handler only checks auth and
//! required fields, calls the world and words the reply.
//!
//! ```text
//! pub const ACME: Provider = Provider {
//!     id: "acme",
//!     routes: || Router::new().route("/sandboxes", post(create)),
//!     operation: |method, path| if method == Method::POST && path == "/sandboxes" { Op::Create } else { Op::Other },
//!     refuse: |refusal| json_reply(refusal.usual_status(), json!({"error": refusal.to_string()})),
//!     env: |world| vec![("ACME_API_KEY", KEY.into()), ("ACME_API_URL", world.url().into())],
//!     new_id: || random_id("sb_"),
//! };
//!
//! async fn create(State(world): State<World>, headers: HeaderMap, Json(body): Json<Value>) -> Response {
//!     if bearer(&headers) != Some(KEY) {
//!         return world.refuse(Refusal::WrongKey);
//!     }
//!     let sandbox = world.create(NewSandbox { tags: tags_of(&body["labels"]), request: body, ..Default::default() });
//!     json_reply(201, json!({"id": sandbox.id, "url": world.sandbox_url(), "token": sandbox.token}))
//! }
//! ```
//!
//! - **Serving.** [`StandIn::start`] listens on three loopback ports, each with HTTP/1, cleartext HTTP/2 and
//!   WebSocket, or with TLS under a throw-away CA. [`World::url`] is the control plane. [`World::sandbox_url`]
//!   serves the same router: hand it out as the sandbox's own endpoint, and the log shows which keys went
//!   where. The third port is only ever the target of [`Fault::Redirect`].
//! - **State.** See [`World`]. Commands really run, with a cleared environment, and files live in a scratch
//!   folder for each sandbox. This is no isolation: a stand-in runs only what its own test sends.
//! - **Faults.** [`World::inject`] and [`World::delay`] act on the requests that [`Provider::operation`] maps to
//!   an [`Op`]. On a WebSocket, use [`Upgrade`] and call [`Socket::sabotaged`] before answering.
//! - **The log.** [`World::log`] holds every request. For a binary protocol, add what the handler decoded with
//!   [`World::note`], so that the conformance run can compare it.
//! - **From another process.** `GET /_standin/log` and `GET /_standin/state` on the control plane give the log
//!   and what is left alive; `DELETE /_standin/log` empties the log.

mod fault;
pub mod grpc;
mod instant;
mod log;
mod machine;
mod records;
mod reply;
mod serve;
mod socket;
mod tls;
mod world;

use axum::Router;
use axum::response::Response;
use http::Method;
use serde::Serialize;

pub use fault::{Fault, Refusal};
pub use log::{Logged, Plane};
pub use machine::{Exec, Output};
pub use records::{Keeps, NewSandbox, Problem, Sandbox, Snapshot, Status, Tags};
pub use reply::{Authorized, bearer, header, json_reply, random_id, tags_of, typed_reply};
pub use serve::{Options, StandIn};
pub use socket::{Socket, Upgrade};
pub use world::World;

/// The made-up account key that every stand-in accepts. A vendor's prefix may go in front of it.
pub const KEY: &str = "standin0key0f3a9c1e7b5d2468ace0";

/// One vendor's protocol.
#[derive(Clone, Copy)]
pub struct Provider {
    /// The id of the probe target that it stands in for.
    pub id: &'static str,
    /// The routes of the control plane and of the sandboxes' own endpoints.
    pub routes: fn() -> Router<World>,
    /// The step that a request belongs to, by method and path.
    pub operation: fn(&Method, &str) -> Op,
    /// How this vendor words a refusal. The frame adds `Retry-After: 1` to an injected rate limit.
    pub refuse: fn(Refusal) -> Response,
    /// The variables that point our driver and the vendor's SDK at this stand-in.
    pub env: fn(&World) -> Vec<(&'static str, String)>,
    /// A fresh sandbox id in this vendor's shape.
    pub new_id: fn() -> String,
}

/// A step of the lifecycle, to which delays and faults attach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Op {
    Create,
    /// Reading a sandbox's state, or waiting for one.
    Inspect,
    Exec,
    Files,
    Pause,
    Resume,
    Snapshot,
    Fork,
    List,
    Destroy,
    Other,
}

/// A handler that panicked has already failed its test; the others still need the state to clean up.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
