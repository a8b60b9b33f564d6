//! Novita: an earlier version of E2B's API, with its own key and headers.

use axum::extract::{Path, State};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::Value;

use super::common::*;
use super::e2b;
use crate::frame::{KEY, Keeps, Op, Provider, World, header, random_id};

pub const NOVITA: Provider = Provider {
    id: "novita",
    routes,
    operation: |method, path| step_of(STEPS, method, path),
    refuse: |refusal| e2b::word(refusal.into()),
    env: |world| {
        vec![
            ("NOVITA_API_KEY", format!("nvta_{KEY}")),
            ("NOVITA_API_URL", world.url().into()),
            ("NOVITA_SANDBOX_URL", world.sandbox_url().into()),
        ]
    },
    new_id: || random_id("i"),
};

pub(super) const STEPS: &[(&str, Op)] = &[
    ("POST /sandboxes", Op::Create),
    ("POST /process.Process/Start", Op::Exec),
    ("GET /sandboxes/*", Op::Inspect),
    ("GET /files", Op::Files),
    ("POST /files", Op::Files),
    ("POST /sandboxes/*/pause", Op::Pause),
    ("POST /sandboxes/*/connect", Op::Resume),
    ("GET /v2/sandboxes", Op::List),
    ("DELETE /sandboxes/*", Op::Destroy),
];

fn routes() -> Router<World> {
    let control = Router::new()
        .route("/sandboxes", post(create))
        .route("/v2/sandboxes", get(e2b::list))
        .route("/sandboxes/{id}", get(e2b::inspect).delete(e2b::destroy))
        .route("/sandboxes/{id}/pause", post(pause))
        .route("/sandboxes/{id}/connect", post(e2b::connect));
    e2b::with_daemon(guarded(control, |headers| is_key("nvta_", header(headers, "x-api-key"))))
}

async fn create(world: State<World>, body: Json<Value>) -> Reply {
    require(body["secure"] == true, "this stand-in has only daemons that take a token")?;
    e2b::create(world, body).await
}

async fn pause(State(world): State<World>, Path(id): Path<String>) -> Reply {
    world.pause(&id, Keeps::Memory)?;
    no_content()
}
