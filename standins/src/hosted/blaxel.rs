//! Blaxel: the control plane and each sandbox's own API.

use std::time::Duration;

use axum::extract::{Path, State};
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Json, Router};
use chrono::Utc;
use http::HeaderMap;
use serde_json::{Value, json};

use super::common::*;
use crate::frame::{Exec, KEY, Keeps, NewSandbox, Op, Provider, Refusal, Sandbox, Snapshot, Status, World};
use crate::frame::{header, json_reply, random_id, tags_of};

pub const BLAXEL: Provider = Provider {
    id: "blaxel",
    routes,
    operation: |method, path| match path.contains("/filesystem/") {
        true => Op::Files,
        false => step_of(STEPS, method, path),
    },
    refuse,
    env: |world| {
        vec![
            ("BL_API_KEY", KEY.into()),
            ("BL_WORKSPACE", WORKSPACE.into()),
            ("BL_API_URL", format!("{}/v0", world.url())),
        ]
    },
    new_id: || random_id("sandbox-"),
};

/// Remember a URL under this key, and it is handed out as every sandbox's own.
pub const SANDBOX_URL: &str = "sandbox url";
/// Remember anything under this key, and the workspace is not on Mark 3.1, so it has no forks or snapshots.
pub const ORDINARY_WORKSPACE: &str = "ordinary workspace";

const WORKSPACE: &str = "standin";

const STEPS: &[(&str, Op)] = &[
    ("POST /v0/sandboxes", Op::Create),
    ("POST /v0/snapshots/*/fork", Op::Create),
    ("GET /v0/sandboxes/*", Op::Inspect),
    ("GET /v0/snapshots/*", Op::Inspect),
    ("POST /run/*/process", Op::Exec),
    ("POST /v0/snapshots", Op::Snapshot),
    ("POST /v0/sandboxes/*/fork", Op::Fork),
    ("GET /v0/sandboxes", Op::List),
    ("GET /v0/snapshots", Op::List),
    ("DELETE /v0/sandboxes/*", Op::Destroy),
    ("DELETE /v0/snapshots/*", Op::Destroy),
];

fn routes() -> Router<World> {
    let routes = Router::new()
        .route("/v0/features", get(features))
        .route("/v0/sandboxes", post(create).get(list))
        .route("/v0/sandboxes/{name}", get(inspect).delete(destroy))
        .route("/v0/sandboxes/{name}/fork", post(fork))
        .route("/v0/snapshots", post(snapshot).get(list_snapshots))
        .route("/v0/snapshots/{id}", get(inspect_snapshot).delete(delete_snapshot))
        .route("/v0/snapshots/{id}/fork", post(restore))
        .route("/run/{name}/process", post(exec))
        .route("/run/{name}/filesystem/{*path}", get(read_file).put(write_file));
    let has_key = |headers: &HeaderMap| {
        is_key("Bearer ", header(headers, "x-blaxel-authorization"))
            && header(headers, "x-blaxel-workspace") == Some(WORKSPACE)
    };
    worded(guarded(routes, has_key), word)
}

fn word(Failure { status, message }: Failure) -> Response {
    json_reply(status, json!({"code": status, "error": message}))
}

fn refuse(refusal: Refusal) -> Response {
    match refusal {
        Refusal::Quota => json_reply(403, json!({"code": "QUOTA_EXCEEDED", "message": "10 of 10 sandboxes"})),
        _ => word(refusal.into()),
    }
}

fn details(world: &World, sandbox: &Sandbox) -> Value {
    let own_url = format!("{}/run/{}", world.sandbox_url(), sandbox.id);
    json!({
        "metadata": {
            "name": sandbox.id,
            "labels": sandbox.tags,
            "url": world.recall(SANDBOX_URL).unwrap_or(own_url.into()),
        },
        "spec": {"region": sandbox.request["spec"]["region"].as_str().unwrap_or("us-pdx-1")},
        "status": if sandbox.status == Status::Gone { "TERMINATED" } else { "DEPLOYED" },
        "state": if sandbox.status == Status::Running { "RUNNING" } else { "STANDBY" },
    })
}

/// A flag that is off is left out.
async fn features(State(world): State<World>) -> Reply {
    let features = if on_mark_31(&world).is_ok() { json!({"generation_mk31": true}) } else { json!({}) };
    ok(json!({"features": features}))
}

fn on_mark_31(world: &World) -> Reply<()> {
    require(world.recall(ORDINARY_WORKSPACE).is_none(), "the workspace is not on Mark 3.1")
}

fn lifetime(ttl: &Value) -> Reply<Option<Duration>> {
    let minutes = ttl.as_str().and_then(|ttl| ttl.strip_suffix('m')?.parse::<u64>().ok());
    require(ttl.is_null() || minutes >= Some(5), "ttl is not five minutes or more")?;
    Ok(minutes.map(|minutes| Duration::from_secs(minutes * 60)))
}

async fn create(State(world): State<World>, Json(body): Json<Value>) -> Reply {
    text(&body, "/spec/runtime/image")?;
    let sandbox = world.create(NewSandbox {
        id: body["metadata"]["name"].as_str().map(Into::into),
        tags: tags_of(&body["metadata"]["labels"]),
        lifetime: lifetime(&body["spec"]["runtime"]["ttl"])?,
        request: body,
    });
    ok(details(&world, &sandbox))
}

/// A sandbox goes to standby once it has been looked at, which stands for time passing.
async fn inspect(State(world): State<World>, Path(name): Path<String>) -> Reply {
    let sandbox = world.ever(&name)?;
    world.pause(&name, Keeps::Memory).ok();
    ok(details(&world, &sandbox))
}

async fn destroy(State(world): State<World>, Path(name): Path<String>) -> Reply {
    ok(details(&world, &world.destroy(&name)?))
}

fn target(world: &World, body: Value) -> Reply<NewSandbox> {
    on_mark_31(world)?;
    require(body["targetType"] == "sandbox", "targetType is not sandbox")?;
    let name = text(&body, "/targetName")?.to_owned();
    if world.get(&name).is_ok() {
        return Err(Failure::new(409, "the target exists"));
    }
    let mut policies = body["lifecycle"]["expirationPolicies"].as_array().into_iter().flatten();
    let max_age = policies.find(|policy| policy["type"] == "ttl-max-age" && policy["action"] == "delete");
    let lifetime = lifetime(max_age.map_or(&Value::Null, |policy| &policy["value"]))?;
    Ok(NewSandbox { id: Some(name), lifetime, request: body, ..NewSandbox::default() })
}

async fn fork(State(world): State<World>, Path(name): Path<String>, Json(body): Json<Value>) -> Reply {
    let child = world.fork(&name, NewSandbox { tags: world.get(&name)?.tags, ..target(&world, body)? })?;
    ok(json!({"name": child.id, "type": "sandbox"}))
}

async fn restore(State(world): State<World>, Path(id): Path<String>, Json(body): Json<Value>) -> Reply {
    let child = world.restore(&id, target(&world, body)?)?;
    ok(json!({"name": child.id, "type": "sandbox", "snapshotId": id}))
}

/// Without the version header a list is a bare array.
fn page(headers: &HeaderMap, items: Value, next: Option<String>) -> Reply {
    match header(headers, "blaxel-version") {
        Some(_) => ok(json!({"data": items, "meta": {"hasMore": next.is_some(), "nextCursor": next}})),
        None => ok(items),
    }
}

async fn list(State(world): State<World>, headers: HeaderMap, params: Params) -> Reply {
    let part = param(&params, "q").unwrap_or_default();
    let (sandboxes, next) = world.page(param(&params, "cursor"), number_param(&params, "limit"), |sandbox| {
        sandbox.id.contains(part) || sandbox.tags.values().any(|label| label.contains(part))
    });
    page(&headers, sandboxes.iter().map(|sandbox| details(&world, sandbox)).collect(), next)
}

fn snapshot_details(snapshot: &Snapshot, status: &str) -> Value {
    json!({
        "id": snapshot.id,
        "name": snapshot.request["name"].as_str().unwrap_or(&snapshot.id),
        "status": status,
        "workspace": WORKSPACE,
        "createdAt": snapshot.created_at.to_rfc3339(),
    })
}

async fn snapshot(State(world): State<World>, Json(body): Json<Value>) -> Reply {
    on_mark_31(&world)?;
    let source = text(&body, "/source/name")?.to_owned();
    ok(snapshot_details(&world.snapshot(&source, random_id("snap-"), body)?, "pending"))
}

async fn inspect_snapshot(State(world): State<World>, Path(id): Path<String>) -> Reply {
    ok(snapshot_details(&find_snapshot(&world, &id)?, "ready"))
}

async fn list_snapshots(State(world): State<World>, headers: HeaderMap, params: Params) -> Reply {
    on_mark_31(&world)?;
    let (snapshots, next) = snapshot_page(&world, param(&params, "cursor"), |_| true);
    page(&headers, snapshots.iter().map(|snapshot| snapshot_details(snapshot, "ready")).collect(), next)
}

async fn delete_snapshot(State(world): State<World>, Path(id): Path<String>) -> Reply {
    world.delete_snapshot(&id)?;
    no_content()
}

async fn exec(State(world): State<World>, Path(name): Path<String>, Json(body): Json<Value>) -> Reply {
    require(body["waitForCompletion"] == true, "the stand-in only runs commands to their end")?;
    let (command, now) = (text(&body, "/command")?, Utc::now().to_rfc3339());
    let output = world.exec(&world.resume(&name)?.id, Exec::shell(command)).await?;
    ok(json!({
        "pid": "7",
        "name": random_id(""),
        "command": command,
        "status": if output.exit_code == 0 { "completed" } else { "failed" },
        "exitCode": output.exit_code,
        "stdout": output.stdout_text(),
        "stderr": output.stderr_text(),
        "logs": output.stdout_text() + &output.stderr_text(),
        "startedAt": now,
        "completedAt": now,
        "workingDir": "/home/user",
    }))
}

async fn write_file(
    State(world): State<World>,
    Path((name, path)): Path<(String, String)>,
    Json(body): Json<Value>,
) -> Reply {
    let content = body["content"].as_str().ok_or_else(|| Failure::new(400, "content is required"))?;
    world.write_file(&world.resume(&name)?.id, &path, content.as_bytes())?;
    ok(json!({"message": "written", "path": path}))
}

async fn read_file(State(world): State<World>, Path((name, path)): Path<(String, String)>) -> Reply {
    let content = world.read_file(&world.resume(&name)?.id, &path)?;
    ok(json!({"path": path, "content": String::from_utf8_lossy(&content)}))
}
