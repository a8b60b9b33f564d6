//! Stand-ins for the Workers in `workers/`, for the faults that the real ones cannot be made to show.
//!
//! The conformance run tries the real Workers on workerd, where the sandbox stand-in plays the container.

use std::collections::HashMap;
use std::time::Duration;

use axum::extract::{Path, Query, State};
use axum::response::Response;
use axum::routing::{get, post, put};
use axum::{Json, Router};
use serde_json::{Value, json};

use crate::frame::{Authorized, Exec, KEY, NewSandbox, Op, Output, Problem, Provider, Refusal, World};
use crate::frame::{json_reply, random_id, typed_reply};

/// The stand-ins of this module.
pub fn providers() -> Vec<Provider> {
    vec![SANDBOX, DYNAMIC_WORKERS]
}

/// Remember an exception's text under this key, and containers end with it as they start.
pub const FAILURE_TO_START: &str = "failure to start";

const SANDBOX: Provider = Provider {
    id: "cloudflare-sandbox",
    routes: || {
        Router::new()
            .route("/v1/sandboxes", get(list))
            .route("/v1/sandboxes/{id}", put(start).get(state).delete(destroy))
            .route("/v1/sandboxes/{id}/exec", post(exec))
    },
    operation: |method, path| match method.as_str() {
        "PUT" => Op::Create,
        "POST" => Op::Exec,
        "DELETE" => Op::Destroy,
        "GET" if path == "/v1/sandboxes" => Op::List,
        "GET" => Op::Inspect,
        _ => Op::Other,
    },
    refuse,
    env: |world| {
        vec![("CLOUDFLARE_SANDBOX_URL", world.url().into()), ("CLOUDFLARE_SANDBOX_SECRET", KEY.into())]
    },
    new_id: || random_id("foreign-"),
};

/// It needs `node` to run code.
const DYNAMIC_WORKERS: Provider = Provider {
    id: "cloudflare-dynamic-workers",
    routes: || Router::new().route("/v1/run", post(run)),
    env: |world| {
        let secret = ("CLOUDFLARE_DYNAMIC_WORKERS_SECRET", KEY.into());
        vec![("CLOUDFLARE_DYNAMIC_WORKERS_URL", world.url().into()), secret]
    },
    ..SANDBOX
};

/// Only the wrong secret is the Worker's own word. The rest come from Cloudflare's edge.
fn refuse(refusal: Refusal) -> Response {
    match refusal {
        Refusal::WrongKey => failure(401, "unauthorized", refusal),
        Refusal::NoCredit => typed_reply(402, "text/plain", ""),
        Refusal::Quota => typed_reply(429, "text/plain", "error code: 1027"),
        Refusal::RateLimit => typed_reply(429, "text/plain", "error code: 1015"),
    }
}

fn failure(status: u16, code: &str, message: impl ToString) -> Response {
    json_reply(status, json!({"error": {"code": code, "message": message.to_string()}}))
}

fn answer(ran: Result<Output, Problem>) -> Response {
    match ran {
        Ok(output) => json_reply(
            200,
            json!({"exit_code": output.exit_code, "stdout": output.stdout_text(), "stderr": output.stderr_text()}),
        ),
        Err(problem) => failure(502, "platform_error", problem),
    }
}

async fn start(
    _: Authorized,
    State(world): State<World>,
    Path(id): Path<String>,
    Json(request): Json<Value>,
) -> Response {
    let lifetime = request["lifetime_seconds"].as_u64().map(Duration::from_secs);
    let described = request["image"].is_string() && request["instance"].is_string();
    if lifetime.is_none() || !described || !request["internet"].is_boolean() {
        return failure(
            400,
            "invalid_request",
            "image, instance, internet and lifetime_seconds are required",
        );
    }
    if world.get(&id).is_err() {
        world.create(NewSandbox { id: Some(id.clone()), lifetime, request, ..Default::default() });
    }
    json_reply(200, json!({"id": id}))
}

async fn exec(
    _: Authorized,
    State(world): State<World>,
    Path(id): Path<String>,
    Json(body): Json<Value>,
) -> Response {
    let Some(script) = body["script"].as_str() else {
        return failure(400, "invalid_request", "script is required");
    };
    if let Some(Value::String(why)) = world.recall(FAILURE_TO_START) {
        return failure(502, "platform_error", format!("the container is not running: Error: {why}"));
    }
    answer(world.exec(&id, Exec::shell(script)).await)
}

async fn state(_: Authorized, State(world): State<World>, Path(id): Path<String>) -> Response {
    json_reply(200, json!({"running": world.get(&id).is_ok()}))
}

async fn destroy(_: Authorized, State(world): State<World>, Path(id): Path<String>) -> Response {
    world.destroy(&id).ok();
    json_reply(200, json!({"id": id}))
}

async fn list(
    _: Authorized,
    State(world): State<World>,
    Query(query): Query<HashMap<String, String>>,
) -> Response {
    let parameter = |name| query.get(name).map(String::as_str);
    let prefix = parameter("prefix").unwrap_or_default();
    let (page, next) = world.page(parameter("after"), None, |sandbox| sandbox.id.starts_with(prefix));
    let ids: Vec<_> = page.into_iter().map(|sandbox| sandbox.id).collect();
    json_reply(200, json!({"ids": ids, "next": next}))
}

async fn run(_: Authorized, State(world): State<World>, Json(body): Json<Value>) -> Response {
    let Some(code) = body["code"].as_str() else {
        return failure(400, "invalid_request", "code is required");
    };
    answer(world.exec_alone(Exec::argv(["node", "-e", code])).await)
}
