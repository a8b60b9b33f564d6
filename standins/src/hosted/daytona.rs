//! Daytona's v2 API: the control plane and each sandbox's toolbox.

use axum::extract::{Multipart, Path, State};
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Json, Router};
use chrono::{TimeDelta, Utc};
use http::HeaderMap;
use serde_json::{Value, json};

use super::common::*;
use crate::frame::{Exec, KEY, Keeps, NewSandbox, Op, Provider, Refusal, Sandbox, Snapshot, Status, World};
use crate::frame::{bearer, header, json_reply, random_id, tags_of, typed_reply};

pub const DAYTONA: Provider = Provider {
    id: "daytona",
    routes,
    operation: |method, path| step_of(STEPS, method, path),
    refuse,
    env: |world| vec![("DAYTONA_API_KEY", format!("dtn_{KEY}")), ("DAYTONA_V2_API_URL", world.url().into())],
    new_id: || random_id("sbx_"),
};

/// Remember anything under this key, and a command outlasts the first hold and its log comes in pages.
pub const SLOW_COMMANDS: &str = "slow commands";

const STEPS: &[(&str, Op)] = &[
    ("POST /sandboxes", Op::Create),
    ("POST /sandboxes/from-snapshot", Op::Create),
    ("GET /sandboxes", Op::List),
    ("GET /sandboxes/search", Op::List),
    ("GET /snapshots", Op::List),
    ("GET /sandboxes/*", Op::Inspect),
    ("GET /snapshots/*", Op::Inspect),
    ("POST /toolbox/*/processes", Op::Exec),
    ("POST /toolbox/*/files/upload", Op::Files),
    ("GET /toolbox/*/files/download", Op::Files),
    ("POST /sandboxes/*/pause", Op::Pause),
    ("POST /sandboxes/*/resume", Op::Resume),
    ("POST /sandboxes/*/snapshots", Op::Snapshot),
    ("POST /sandboxes/*/fork", Op::Fork),
    ("DELETE /sandboxes/*", Op::Destroy),
    ("DELETE /snapshots/*", Op::Destroy),
];

fn routes() -> Router<World> {
    let control = Router::new()
        .route("/sandboxes", post(create).get(list))
        .route("/sandboxes/from-snapshot", post(restore))
        .route("/sandboxes/search", get(list))
        .route("/sandboxes/batch-wait", get(wait))
        .route("/sandboxes/{id}", get(inspect).delete(destroy))
        .route("/sandboxes/{id}/access-token", post(mint))
        .route("/sandboxes/{id}/pause", post(pause))
        .route("/sandboxes/{id}/resume", post(resume))
        .route("/sandboxes/{id}/fork", post(fork))
        .route("/sandboxes/{id}/snapshots", post(snapshot))
        .route("/snapshots", get(list_snapshots))
        .route("/snapshots/{id}", get(inspect_snapshot).delete(delete_snapshot));
    let routes = guarded(control, |headers| is_key("dtn_", bearer(headers)))
        .route("/toolbox/{id}/processes", post(exec))
        .route("/toolbox/{id}/processes/{process}/wait", get(wait_for_process))
        .route("/toolbox/{id}/processes/{process}/logs", get(logs))
        .route("/toolbox/{id}/files/upload", post(write_file))
        .route("/toolbox/{id}/files/download", get(read_file));
    worded(routes, word)
}

fn word(Failure { status, message }: Failure) -> Response {
    let code = match status {
        400 => "BAD_REQUEST",
        401 => "UNAUTHORIZED",
        402 => "INSUFFICIENT_BALANCE",
        404 => "NOT_FOUND",
        409 => "CONFLICT",
        _ => "INTERNAL_SERVER_ERROR",
    };
    json_reply(status, json!({"code": code, "message": message, "source": "api"}))
}

fn refuse(refusal: Refusal) -> Response {
    let message = refusal.to_string();
    match refusal {
        Refusal::Quota => {
            json_reply(429, json!({"code": "LIMIT_EXCEEDED", "message": "20 of 20", "source": "api"}))
        }
        Refusal::RateLimit => json_reply(
            429,
            json!({"code": "RATE_LIMITED", "message": message, "source": "api", "retry_after_seconds": 1}),
        ),
        _ => word(refusal.into()),
    }
}

fn details(world: &World, sandbox: &Sandbox) -> Value {
    let status = match sandbox.status {
        Status::Running => "running",
        Status::Paused => "paused",
        Status::Gone => "deleted",
    };
    json!({
        "id": sandbox.id,
        "name": name_of(sandbox),
        "status": status,
        "class": "linux",
        "cpu": sandbox.request["cpu"].as_f64().unwrap_or(0.5),
        "cores_max": sandbox.request["cores_max"].as_f64().unwrap_or(16.0),
        "memory_mib": sandbox.request["memory_mib"].as_u64().unwrap_or(1024),
        "disk_mib": 3072,
        "port_map": [],
        "region_id": sandbox.request["region_id"].as_str().unwrap_or("earth"),
        "labels": sandbox.tags,
        "persistent": sandbox.request["persistent"] == true,
        "toolbox_proxy_url": format!("{}/toolbox", world.sandbox_url()),
        "cursor": sandbox.id,
    })
}

fn new_sandbox(headers: &HeaderMap, body: Value) -> Reply<NewSandbox> {
    require(header(headers, "idempotency-key").is_some(), "Idempotency-Key is required")?;
    let selected = header(headers, "x-daytona-region");
    require(selected == body["region_id"].as_str(), "x-daytona-region and region_id differ")?;
    let policy = &body["lifecycle_policy"];
    let lifetime = seconds(&policy["timeout_seconds"]).filter(|_| policy["on_timeout"] == "delete");
    Ok(NewSandbox { id: None, tags: tags_of(&body["labels"]), lifetime, request: body })
}

fn accepted(world: &World, sandbox: &Sandbox, status: &str) -> Reply {
    let reply = json!({
        "id": sandbox.id,
        "name": name_of(sandbox),
        "status": status,
        "toolbox_proxy_url": format!("{}/toolbox", world.sandbox_url()),
        "wait_cap_seconds": 30,
        "access_token": sandbox.token,
        "access_token_expires_at": (Utc::now() + TimeDelta::hours(1)).to_rfc3339(),
    });
    Ok(json_reply(201, reply))
}

async fn create(State(world): State<World>, headers: HeaderMap, Json(body): Json<Value>) -> Reply {
    let cores = body["cores_max"].as_f64().unwrap_or(16.0);
    require(cores > 0.0 && (cores * 2.0).fract() == 0.0, "cores_max is not a multiple of 0.5")?;
    accepted(&world, &world.create(new_sandbox(&headers, body)?), "running")
}

/// Answers before the sandbox runs, so that a client has to wait for it.
async fn restore(State(world): State<World>, headers: HeaderMap, Json(body): Json<Value>) -> Reply {
    let snapshot = text(&body, "/snapshot")?.to_owned();
    accepted(&world, &world.restore(&snapshot, new_sandbox(&headers, body)?)?, "pending")
}

async fn inspect(State(world): State<World>, Path(id): Path<String>) -> Reply {
    ok(details(&world, &world.get(&id)?))
}

async fn wait(State(world): State<World>, params: Params) -> Reply {
    let ids: Vec<_> = required_param(&params, "ids")?.split(',').collect();
    let asked = world.history().into_iter().filter(|sandbox| ids.contains(&sandbox.id.as_str()));
    ok(json!({"sandboxes": asked.map(|sandbox| details(&world, &sandbox)).collect::<Value>()}))
}

async fn destroy(State(world): State<World>, Path(id): Path<String>) -> Reply {
    world.destroy(&id)?;
    Ok(json_reply(202, json!({"id": id, "status": "deleting"})))
}

async fn mint(State(world): State<World>, Path(id): Path<String>) -> Reply {
    let expires_at = (Utc::now() + TimeDelta::hours(1)).to_rfc3339();
    let token = world.get(&id)?.token;
    ok(json!({"access_token": token, "expires_at": expires_at, "operations": [], "token_type": "Bearer"}))
}

fn persistent(world: &World, id: &str) -> Reply<Sandbox> {
    let sandbox = world.get(id)?;
    if sandbox.request["persistent"] == true { Ok(sandbox) } else { Err(Failure::new(409, "not persistent")) }
}

async fn pause(State(world): State<World>, Path(id): Path<String>) -> Reply {
    world.pause(&persistent(&world, &id)?.id, Keeps::Memory)?;
    Ok(json_reply(202, json!({"id": id, "status": "pausing"})))
}

async fn resume(State(world): State<World>, Path(id): Path<String>) -> Reply {
    world.resume(&persistent(&world, &id)?.id)?;
    Ok(json_reply(202, json!({"id": id, "status": "pending"})))
}

/// The child gets no labels, since nothing says that it inherits them.
async fn fork(
    State(world): State<World>,
    Path(id): Path<String>,
    headers: HeaderMap,
    Json(body): Json<Value>,
) -> Reply {
    let child = world.fork(&persistent(&world, &id)?.id, new_sandbox(&headers, body)?)?;
    let toolbox = format!("{}/toolbox", world.sandbox_url());
    let reply = json!({"id": child.id, "forked_from": id, "status": "pending", "toolbox_proxy_url": toolbox});
    Ok(json_reply(202, reply))
}

async fn list(State(world): State<World>, params: Params) -> Reply {
    let prefix = param(&params, "name_prefix").unwrap_or_default();
    let (sandboxes, next) = world.page(param(&params, "cursor"), number_param(&params, "limit"), |found| {
        name_of(found).starts_with(prefix)
    });
    let items: Value = sandboxes.iter().map(|sandbox| details(&world, sandbox)).collect();
    ok(json!({"sandboxes": items, "next_cursor": next, "total": sandboxes.len(), "total_relation": "gte"}))
}

fn snapshot_details(snapshot: &Snapshot, status: &str) -> Value {
    json!({
        "id": snapshot.id,
        "name": snapshot.request["name"],
        "status": status,
        "class": "linux",
        "kind": "full",
        "region_id": "earth",
        "region_ids": ["earth"],
        "created_at": snapshot.created_at.to_rfc3339(),
        "updated_at": snapshot.created_at.to_rfc3339(),
        "cursor": snapshot.id,
    })
}

async fn snapshot(State(world): State<World>, Path(id): Path<String>, Json(body): Json<Value>) -> Reply {
    text(&body, "/name")?;
    Ok(json_reply(202, snapshot_details(&world.snapshot(&id, random_id("snap_"), body)?, "pending")))
}

async fn inspect_snapshot(State(world): State<World>, Path(id): Path<String>) -> Reply {
    ok(snapshot_details(&find_snapshot(&world, &id)?, "ready"))
}

async fn list_snapshots(State(world): State<World>, params: Params) -> Reply {
    let (snapshots, next) = snapshot_page(&world, param(&params, "cursor"), |_| true);
    let items: Value = snapshots.iter().map(|snapshot| snapshot_details(snapshot, "ready")).collect();
    ok(json!({"snapshots": items, "next_cursor": next}))
}

async fn delete_snapshot(State(world): State<World>, Path(id): Path<String>) -> Reply {
    if world.sandboxes().iter().any(|sandbox| sandbox.request["snapshot"] == id) {
        return Err(Failure::new(409, "a sandbox still references the snapshot"));
    }
    world.delete_snapshot(&id)?;
    no_content()
}

async fn exec(
    State(world): State<World>,
    Path(id): Path<String>,
    headers: HeaderMap,
    Json(body): Json<Value>,
) -> Reply {
    own_sandbox(&world, &id, &headers)?;
    let command = match body["shellCommand"].as_str() {
        Some(script) => Exec::shell(script),
        None => Exec::argv(strings(&body["argv"])),
    };
    let output = world.exec(&id, command).await?;
    let frames = json!([
        {"channel": "stdout", "cursor": "1", "timestamp": 1, "data": output.stdout_text()},
        {"channel": "stderr", "cursor": "2", "timestamp": 1, "data": output.stderr_text()},
    ]);
    let process_id = random_id("proc_");
    let mut process = json!({
        "id": process_id,
        "createdAt": Utc::now().to_rfc3339(),
        "cwd": "/home/user",
        "keepLogs": "on_exit_ttl",
        "kind": "exec",
        "state": "running",
        "stdin": "closed",
        "truncatedHead": false,
    });
    if world.recall(SLOW_COMMANDS).is_some() {
        world.remember(process_id, json!({"exitCode": output.exit_code, "frames": frames}));
    } else {
        process["state"] = "terminal".into();
        process["reason"] = "exited".into();
        process["exitCode"] = output.exit_code.into();
        process["logs"] = json!({"eof": true, "nextCursor": "2", "truncatedHead": false, "frames": frames});
    }
    Ok(json_reply(201, process))
}

fn finished(world: &World, (id, process): &(String, String), headers: &HeaderMap) -> Reply<Value> {
    own_sandbox(world, id, headers)?;
    world.recall(process).ok_or_else(|| Failure::new(404, "no such process"))
}

async fn wait_for_process(
    State(world): State<World>,
    Path(ids): Path<(String, String)>,
    headers: HeaderMap,
) -> Reply {
    ok(json!({"reason": "exited", "exitCode": finished(&world, &ids, &headers)?["exitCode"]}))
}

async fn logs(
    State(world): State<World>,
    Path(ids): Path<(String, String)>,
    headers: HeaderMap,
    params: Params,
) -> Reply {
    let at = number_param(&params, "cursor").unwrap_or(0);
    let frames: Vec<_> = finished(&world, &ids, &headers)?["frames"].get(at).cloned().into_iter().collect();
    ok(json!({"eof": at >= 1, "nextCursor": (at + 1).to_string(), "truncatedHead": false, "frames": frames}))
}

async fn write_file(
    State(world): State<World>,
    Path(id): Path<String>,
    headers: HeaderMap,
    params: Params,
    form: Multipart,
) -> Reply {
    own_sandbox(&world, &id, &headers)?;
    let (path, content) = (required_param(&params, "path")?, uploaded(form).await?);
    world.write_file(&id, path, &content)?;
    ok(json!({"path": path, "bytes": content.len()}))
}

async fn read_file(
    State(world): State<World>,
    Path(id): Path<String>,
    headers: HeaderMap,
    params: Params,
) -> Reply {
    own_sandbox(&world, &id, &headers)?;
    Ok(typed_reply(200, "application/octet-stream", world.read_file(&id, required_param(&params, "path")?)?))
}
