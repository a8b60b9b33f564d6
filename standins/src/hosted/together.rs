//! Together's sandbox API and the agent inside each sandbox.

use axum::extract::{Path, State};
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Json, Router};
use bytes::Bytes;
use chrono::Utc;
use http::HeaderMap;
use serde_json::{Value, json};
use uuid::Uuid;

use super::common::*;
use crate::frame::{KEY, Keeps, NewSandbox, Op, Provider, Sandbox, Snapshot, Status, Tags, World};
use crate::frame::{bearer, json_reply, random_id, tags_of, typed_reply};

pub const TOGETHER_CODE_SANDBOX: Provider = Provider {
    id: "together-code-sandbox",
    routes,
    operation: |method, path| step_of(STEPS, method, path),
    refuse: |refusal| word(refusal.into()),
    env: |world| {
        vec![
            ("TOGETHER_API_KEY", KEY.into()),
            ("TOGETHER_BASE_URL", world.url().into()),
            ("TOGETHER_SANDBOX_SNAPSHOT", BASE_ALIAS.into()),
        ]
    },
    new_id: || Uuid::new_v4().to_string(),
};

/// Remember a reason under this key, and every sandbox fails to start for it.
pub const FAILURE_TO_START: &str = "failure to start";

/// The snapshot that the account's owner has built.
const BASE_ALIAS: &str = "standin-base";

const RUNNING: (&str, &str) = ("running", "cold_started");
const TERMINATED: (&str, &str) = ("terminated", "termination_requested");

const STEPS: &[(&str, Op)] = &[
    ("POST /v1/sandboxes", Op::Create),
    ("GET /v1/sandboxes/*", Op::Inspect),
    ("GET /v1/snapshots/*", Op::Inspect),
    ("POST /v1/sandboxes/*/wait", Op::Inspect),
    ("POST /agent/*/api/v1/execs", Op::Exec),
    ("GET /agent/*/api/v1/stream/execs/*/io", Op::Exec),
    ("GET /agent/*/api/v1/files/*", Op::Files),
    ("POST /agent/*/api/v1/files/*", Op::Files),
    ("GET /v1/sandboxes", Op::List),
    ("GET /v1/snapshots", Op::List),
    ("POST /v1/sandboxes/*/terminate", Op::Destroy),
    ("POST /v1/snapshots/*/retire", Op::Destroy),
];

fn routes() -> Router<World> {
    let control = Router::new()
        .route("/v1/sandboxes", post(create).get(list))
        .route("/v1/sandboxes/{id}", get(inspect))
        .route("/v1/sandboxes/{id}/wait", post(inspect))
        .route("/v1/sandboxes/{id}/terminate", post(terminate))
        .route("/v1/snapshots", get(list_snapshots))
        .route("/v1/snapshots/{id}", get(inspect_snapshot))
        .route("/v1/snapshots/{id}/retire", post(retire));
    let routes = guarded(control, |headers| bearer(headers) == Some(KEY))
        .route("/agent/{id}/api/v1/execs", post(exec))
        .route("/agent/{id}/api/v1/stream/execs/{exec}/io", get(exec_output))
        .route("/agent/{id}/api/v1/files/{path}", get(read_file).post(write_file));
    worded(routes, word)
}

fn word(Failure { status, message }: Failure) -> Response {
    json_reply(status, json!({"code": status.to_string(), "message": message, "errors": []}))
}

fn details(world: &World, sandbox: &Sandbox, (status, reason): (&str, &str)) -> Value {
    let at = sandbox.created_at.to_rfc3339();
    let agent = match status {
        "running" => {
            json!({"version": "1", "token": sandbox.token, "url": format!("{}/agent/{}", world.sandbox_url(), sandbox.id)})
        }
        _ => json!({"version": null, "token": null, "url": null}),
    };
    json!({
        "id": public_id(sandbox),
        "organization_id": null,
        "project_id": "standin",
        "status": status,
        "status_reason": reason,
        "snapshot_id": Uuid::nil(),
        "cpu": sandbox.request["cpu"].as_f64().unwrap_or(1.0),
        "memory_bytes": sandbox.request["memory_bytes"].as_u64().unwrap_or(2 << 30),
        "agent": agent,
        "ttl": sandbox.request["ttl"],
        "tags": sandbox.tags,
        "termination_policy": null,
        "created_at": at,
        "started_at": at,
        "terminated_at": null,
        "resized_at": null,
        "recovery_at": null,
        "updated_at": at,
    })
}

/// To keep its processes, a sandbox that leaves a memory snapshot is only paused here. The first sandbox made
/// from that snapshot takes its place in the world, under an id of its own.
fn public_id(sandbox: &Sandbox) -> &str {
    sandbox.request["public_id"].as_str().unwrap_or(&sandbox.id)
}

/// The sandbox as the API sees it: gone, unless it runs under this id.
fn find(world: &World, id: &str) -> Reply<Sandbox> {
    let place = world.recall(id);
    let place = place.as_ref().and_then(Value::as_str).unwrap_or(id);
    let mut sandbox = world.ever(place)?;
    if sandbox.status == Status::Paused || public_id(&sandbox) != id {
        sandbox.status = Status::Gone;
        sandbox.request["public_id"] = id.into();
    }
    Ok(sandbox)
}

/// The paused sandbox that holds this snapshot's memory.
fn memory_of(world: &World, snapshot: &Snapshot) -> Option<Sandbox> {
    let source = world.get(&snapshot.source).ok()?;
    (source.status == Status::Paused && snapshot.request["of"] == public_id(&source)).then_some(source)
}

/// The snapshot that a terminated sandbox left, from its alias `sandbox:ID`.
fn aliased(world: &World, alias: &str) -> Reply<Snapshot> {
    let source = alias.strip_prefix("sandbox:");
    let found = world.snapshots().into_iter().find(|snapshot| snapshot.request["of"].as_str() == source);
    found.ok_or_else(|| Failure::new(404, "no snapshot has this alias"))
}

fn restore(world: &World, snapshot: &Snapshot, mut new: NewSandbox) -> Reply<Sandbox> {
    let Some(paused) = memory_of(world, snapshot) else { return Ok(world.restore(&snapshot.id, new)?) };
    let id = Uuid::new_v4().to_string();
    world.remember(&id, paused.id.as_str().into());
    new.request["public_id"] = id.into();
    world.update(&paused.id, |sandbox| {
        (sandbox.tags, sandbox.request, sandbox.token) = (new.tags, new.request, random_id("token"));
        sandbox.expires_at = new.lifetime.map(|lifetime| Utc::now() + lifetime);
    })?;
    Ok(world.resume(&paused.id)?)
}

async fn create(State(world): State<World>, Json(body): Json<Value>) -> Reply {
    let source = match body["snapshot_alias"].as_str() {
        Some(BASE_ALIAS) => None,
        Some(alias) => Some(aliased(&world, alias)?),
        None => Some(find_snapshot(&world, text(&body, "/snapshot_id")?)?),
    };
    let new =
        NewSandbox { id: None, tags: tags_of(&body["tags"]), lifetime: seconds(&body["ttl"]), request: body };
    let sandbox = match source {
        Some(snapshot) => restore(&world, &snapshot, new)?,
        None => world.create(new),
    };
    Ok(json_reply(201, details(&world, &sandbox, ("starting", "cold_start_requested"))))
}

async fn inspect(State(world): State<World>, Path(id): Path<String>) -> Reply {
    let sandbox = find(&world, &id)?;
    if let Some(Value::String(reason)) = world.recall(FAILURE_TO_START) {
        world.destroy(&sandbox.id).ok();
        return ok(details(&world, &sandbox, ("failed_to_start", &reason)));
    }
    let state = if sandbox.status == Status::Gone { TERMINATED } else { RUNNING };
    ok(details(&world, &sandbox, state))
}

async fn terminate(State(world): State<World>, Path(id): Path<String>, Json(mut body): Json<Value>) -> Reply {
    let (sandbox, mut wanted) = (find(&world, &id)?, body["snapshot"].take());
    if sandbox.status == Status::Gone {
        return ok(details(&world, &sandbox, TERMINATED));
    }
    if wanted.is_object() {
        wanted["of"] = id.into();
        world.snapshot(&sandbox.id, Uuid::new_v4().to_string(), wanted.clone())?;
    }
    if wanted["memory"] == true {
        world.pause(&sandbox.id, Keeps::Memory)
    } else {
        world.destroy(&sandbox.id)
    }?;
    ok(details(&world, &sandbox, ("terminating", "termination_requested")))
}

fn has_tags(tags: &Tags, params: &Params) -> bool {
    let mut wanted = params
        .iter()
        .filter_map(|(name, value)| Some((name.strip_prefix("tags[")?.strip_suffix(']')?, value)));
    wanted.all(|(key, value)| tags.get(key) == Some(value))
}

async fn list(State(world): State<World>, params: Params) -> Reply {
    let (sandboxes, next) = world.page(param(&params, "cursor"), number_param(&params, "limit"), |found| {
        found.status == Status::Running && has_tags(&found.tags, &params)
    });
    let items: Value = sandboxes.iter().map(|sandbox| details(&world, sandbox, RUNNING)).collect();
    ok(json!({"data": items, "next_cursor": next}))
}

fn snapshot_details(snapshot: &Snapshot) -> Value {
    json!({
        "id": snapshot.id,
        "organization_id": null,
        "project_id": "standin",
        "byte_size": 1,
        "tags": tags_of(&snapshot.request["tags"]),
        "ttl": snapshot.request["ttl"],
        "memory": snapshot.request["memory"] == true,
        "created_at": snapshot.created_at.to_rfc3339(),
        "retired_at": null,
        "updated_at": snapshot.created_at.to_rfc3339(),
    })
}

async fn inspect_snapshot(State(world): State<World>, Path(id): Path<String>) -> Reply {
    ok(snapshot_details(&match id.strip_prefix('@') {
        Some(alias) => aliased(&world, alias)?,
        None => find_snapshot(&world, &id)?,
    }))
}

async fn list_snapshots(State(world): State<World>, params: Params) -> Reply {
    let (snapshots, next) = snapshot_page(&world, param(&params, "cursor"), |found| {
        has_tags(&tags_of(&found.request["tags"]), &params)
    });
    ok(json!({"data": snapshots.iter().map(snapshot_details).collect::<Value>(), "next_cursor": next}))
}

async fn retire(State(world): State<World>, Path(id): Path<String>) -> Reply {
    let snapshot = world.delete_snapshot(&id)?;
    if let Some(paused) = memory_of(&world, &snapshot) {
        world.destroy(&paused.id)?;
    }
    let mut retired = snapshot_details(&snapshot);
    retired["retired_at"] = Utc::now().to_rfc3339().into();
    ok(retired)
}

async fn exec(
    State(world): State<World>,
    Path(id): Path<String>,
    headers: HeaderMap,
    Json(body): Json<Value>,
) -> Reply {
    own_sandbox(&world, &id, &headers)?;
    require(body["autostart"] == true, "the stand-in only runs commands at once")?;
    let output = world.exec(&id, command_of(text(&body, "/command")?, &body["args"])).await?;
    let events = [
        json!({"type": "stdout", "output": output.stdout_text(), "sequence": 1}),
        json!({"type": "stderr", "output": output.stderr_text(), "sequence": 2}),
        json!({"type": "stdout", "output": "", "sequence": 3, "exitCode": output.exit_code}),
    ];
    let exec = random_id("exec-");
    world.remember(&exec, events.map(|event| format!("data: {event}\n\n")).concat().into());
    let started = json!({
        "id": exec,
        "command": body["command"],
        "args": body["args"],
        "status": "RUNNING",
        "pid": 7,
        "pty": false,
        "exitCode": -1,
    });
    Ok(json_reply(201, started))
}

async fn exec_output(
    State(world): State<World>,
    Path((id, exec)): Path<(String, String)>,
    headers: HeaderMap,
) -> Reply {
    own_sandbox(&world, &id, &headers)?;
    let Some(Value::String(events)) = world.recall(&exec) else {
        return Err(Failure::new(404, "no such exec"));
    };
    Ok(typed_reply(200, "text/event-stream", events))
}

fn file(path: &str, content: &[u8]) -> Value {
    json!({"path": path, "content": String::from_utf8_lossy(content), "encoding": "utf-8"})
}

async fn write_file(
    State(world): State<World>,
    Path((id, path)): Path<(String, String)>,
    headers: HeaderMap,
    content: Bytes,
) -> Reply {
    world.write_file(&own_sandbox(&world, &id, &headers)?.id, &path, &content)?;
    Ok(json_reply(201, file(&path, &content)))
}

async fn read_file(
    State(world): State<World>,
    Path((id, path)): Path<(String, String)>,
    headers: HeaderMap,
) -> Reply {
    ok(file(&path, &world.read_file(&own_sandbox(&world, &id, &headers)?.id, &path)?))
}
