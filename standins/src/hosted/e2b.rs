//! E2B: the control plane, and the daemon inside each sandbox.

use std::time::Duration;

use axum::extract::{Multipart, Path, State};
use axum::response::Response;
use axum::routing::{delete, get, post};
use axum::{Json, Router};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bytes::{BufMut, Bytes};
use chrono::Utc;
use http::HeaderMap;
use serde_json::{Value, json};

use super::common::*;
use super::cubesandbox::{self, CUBESANDBOX};
use super::novita::NOVITA;
use crate::frame::{KEY, Keeps, NewSandbox, Op, Provider, Refusal, Sandbox, Snapshot, Status, World};
use crate::frame::{header, json_reply, random_id, tags_of, typed_reply};

pub const E2B: Provider = Provider {
    id: "e2b",
    routes,
    operation: |method, path| step_of(STEPS, method, path),
    refuse,
    env: |world| {
        vec![
            ("E2B_API_KEY", format!("e2b_{KEY}")),
            ("E2B_API_URL", world.url().into()),
            ("E2B_SANDBOX_URL", world.sandbox_url().into()),
        ]
    },
    new_id: || random_id("i"),
};

/// Remember anything under this key, and every pause but the first silently loses the sandbox's state.
pub const FORGETFUL: &str = "forgetful";

/// A template whose daemon is too old to have a default user.
pub const OLD_TEMPLATE: &str = "old-template";

const STEPS: &[(&str, Op)] = &[
    ("POST /v2/sandboxes", Op::Create),
    ("POST /sandboxes", Op::Create),
    ("POST /process.Process/Start", Op::Exec),
    ("GET /sandboxes/*", Op::Inspect),
    ("GET /files", Op::Files),
    ("POST /files", Op::Files),
    ("POST /sandboxes/*/pause", Op::Pause),
    ("POST /v2/sandboxes/*/connect", Op::Resume),
    ("POST /sandboxes/*/snapshots", Op::Snapshot),
    ("POST /sandboxes/*/fork", Op::Fork),
    ("GET /v2/sandboxes", Op::List),
    ("GET /snapshots", Op::List),
    ("GET /events/sandboxes", Op::List),
    ("DELETE /sandboxes/*", Op::Destroy),
    ("DELETE /templates/*", Op::Destroy),
];

const DEFAULT_LIFETIME: Duration = Duration::from_secs(300);

fn routes() -> Router<World> {
    let control = Router::new()
        .route("/v2/sandboxes", post(create).get(list))
        // Where older SDKs create.
        .route("/sandboxes", post(create))
        .route("/sandboxes/{id}", get(inspect).delete(destroy))
        .route("/sandboxes/{id}/pause", post(pause))
        .route("/v2/sandboxes/{id}/connect", post(connect))
        .route("/sandboxes/{id}/fork", post(fork))
        .route("/sandboxes/{id}/snapshots", post(snapshot))
        .route("/events/sandboxes", get(super::history::e2b_events))
        .route("/snapshots", get(list_snapshots))
        .route("/templates/{id}", delete(delete_snapshot));
    with_daemon(guarded(control, |headers| is_key("e2b_", header(headers, "x-api-key"))))
}

pub(super) fn with_daemon(control: Router<World>) -> Router<World> {
    let routes =
        control.route("/process.Process/Start", post(exec)).route("/files", get(read_file).post(write_file));
    worded(routes, word)
}

pub(super) fn word(Failure { status, message }: Failure) -> Response {
    json_reply(status, json!({"code": status, "message": message}))
}

fn refuse(refusal: Refusal) -> Response {
    word(match refusal {
        Refusal::Quota => {
            Failure::new(429, "you have reached the maximum number of concurrent E2B sandboxes (20)")
        }
        _ => refusal.into(),
    })
}

fn daemon_version(sandbox: &Sandbox) -> &'static str {
    if sandbox.request["templateID"] == OLD_TEMPLATE { "0.3.9" } else { "0.6.4" }
}

fn access(sandbox: &Sandbox) -> Value {
    json!({
        "sandboxID": sandbox.id,
        "templateID": sandbox.request["templateID"].as_str().unwrap_or("base"),
        "clientID": "standin",
        "envdVersion": daemon_version(sandbox),
        "envdAccessToken": sandbox.token,
    })
}

pub(super) fn details(sandbox: &Sandbox) -> Value {
    json!({
        "sandboxID": sandbox.id,
        "templateID": sandbox.request["templateID"].as_str().unwrap_or("base"),
        "clientID": "standin",
        "envdVersion": daemon_version(sandbox),
        "startedAt": sandbox.created_at.to_rfc3339(),
        "endAt": sandbox.expires_at.unwrap_or(sandbox.created_at).to_rfc3339(),
        "cpuCount": sandbox.request["cpuCount"].as_u64().unwrap_or(2),
        "memoryMB": sandbox.request["memoryMB"].as_u64().unwrap_or(512),
        "diskSizeMB": 10240,
        "state": if sandbox.status == Status::Paused { "paused" } else { "running" },
        "metadata": sandbox.tags,
        "pausedRetentionSeconds": sandbox.request["pausedRetentionSeconds"],
        "expiresAt": null,
    })
}

pub(super) async fn create(State(world): State<World>, Json(body): Json<Value>) -> Reply {
    let template = text(&body, "/templateID")?.to_owned();
    let retention = body["pausedRetentionSeconds"].as_u64();
    require(retention.is_none_or(|seconds| seconds >= 3600), "pausedRetentionSeconds is below an hour")?;
    let lifetime = Some(seconds(&body["timeout"]).unwrap_or(DEFAULT_LIFETIME));
    let new = NewSandbox { id: None, tags: tags_of(&body["metadata"]), lifetime, request: body };
    let sandbox = if template.contains(':') { world.restore(&template, new)? } else { world.create(new) };
    Ok(json_reply(201, access(&sandbox)))
}

pub(super) async fn inspect(State(world): State<World>, Path(id): Path<String>) -> Reply {
    ok(details(&world.get(&id)?))
}

pub(super) async fn destroy(State(world): State<World>, Path(id): Path<String>) -> Reply {
    world.destroy(&id)?;
    no_content()
}

async fn pause(State(world): State<World>, Path(id): Path<String>, Json(body): Json<Value>) -> Reply {
    let asked = if body["memory"] == false { Keeps::Disk } else { Keeps::Memory };
    let forgets = world.recall(FORGETFUL).is_some() && world.get(&id)?.request["paused before"] == true;
    world.pause(&id, if forgets { Keeps::Nothing } else { asked })?;
    world.update(&id, |sandbox| sandbox.request["paused before"] = true.into())?;
    no_content()
}

pub(super) async fn connect(
    State(world): State<World>,
    Path(id): Path<String>,
    Json(body): Json<Value>,
) -> Reply {
    let was_paused = world.get(&id)?.status == Status::Paused;
    world.update(&id, |sandbox| {
        sandbox.expires_at = Some(Utc::now() + seconds(&body["timeout"]).unwrap_or(DEFAULT_LIFETIME));
        if was_paused {
            sandbox.token = random_id("token");
        }
    })?;
    Ok(json_reply(if was_paused { 201 } else { 200 }, access(&world.resume(&id)?)))
}

async fn fork(State(world): State<World>, Path(id): Path<String>, Json(body): Json<Value>) -> Reply {
    let lifetime = Some(seconds(&body["timeout"]).unwrap_or(Duration::from_secs(15)));
    let child =
        world.fork(&id, NewSandbox { id: None, tags: world.get(&id)?.tags, lifetime, request: body })?;
    Ok(json_reply(201, json!([{"sandbox": access(&child)}])))
}

fn snapshot_details(snapshot: &Snapshot) -> Value {
    json!({"snapshotID": snapshot.id, "names": [snapshot.id]})
}

async fn snapshot(State(world): State<World>, Path(id): Path<String>, Json(body): Json<Value>) -> Reply {
    let name = body["name"].as_str().map_or_else(|| random_id(""), |name| format!("standin-team/{name}"));
    Ok(json_reply(201, snapshot_details(&world.snapshot(&id, format!("{name}:default"), body)?)))
}

async fn delete_snapshot(State(world): State<World>, Path(id): Path<String>) -> Reply {
    world.delete_snapshot(&id)?;
    no_content()
}

pub(super) async fn list(State(world): State<World>, params: Params) -> Reply {
    let filter = param(&params, "metadata").unwrap_or_default();
    let states = param(&params, "state").unwrap_or("running,paused");
    let (sandboxes, next) =
        world.page(param(&params, "nextToken"), number_param(&params, "limit"), |sandbox| {
            let mut wanted = url::form_urlencoded::parse(filter.as_bytes());
            states.contains(if sandbox.status == Status::Paused { "paused" } else { "running" })
                && wanted.all(|(key, value)| sandbox.tags.get(&*key).is_some_and(|found| *found == value))
        });
    page_with_cursor(sandboxes.iter().map(details).collect(), "x-next-token", next)
}

async fn list_snapshots(State(world): State<World>, params: Params) -> Reply {
    let (snapshots, next) = snapshot_page(&world, param(&params, "nextToken"), |_| true);
    page_with_cursor(snapshots.iter().map(snapshot_details).collect(), "x-next-token", next)
}

/// The id of the sandbox that a request to the daemon is for.
fn addressed(world: &World, headers: &HeaderMap) -> Reply<String> {
    let vendor = world.provider().id;
    if vendor == CUBESANDBOX.id {
        return cubesandbox::addressed(world, headers);
    }
    let token = header(headers, "x-access-token");
    let found = match ["id", "port"].map(|name| header(headers, &format!("{vendor}-sandbox-{name}"))) {
        // After a resume Novita's SDK relies on the sandbox's own host, for which its token stands here.
        [None, None] if vendor == NOVITA.id => {
            world.sandboxes().into_iter().find(|sandbox| token == Some(&sandbox.token))
        }
        [id, port] => {
            require(port == Some("49983"), "the port's header does not name the daemon")?;
            world.get(id.unwrap_or_default()).ok()
        }
    };
    let sandbox = found
        .filter(|sandbox| sandbox.status == Status::Running)
        .ok_or_else(|| Failure::new(502, "The sandbox was not found"))?;
    if token != Some(&sandbox.token) {
        return Err(Failure::new(401, "wrong access token"));
    }
    Ok(sandbox.id)
}

async fn exec(State(world): State<World>, headers: HeaderMap, body: Bytes) -> Reply {
    let id = addressed(&world, &headers)?;
    require(header(&headers, "content-type") == Some("application/connect+json"), "not a Connect request")?;
    let request: Value = match body.split_first_chunk::<5>() {
        Some(([0, length @ ..], message)) if u32::from_be_bytes(*length) as usize == message.len() => {
            serde_json::from_slice(message).unwrap_or_default()
        }
        _ => return Err(Failure::new(400, "the request is not one Connect message")),
    };
    world.note(Op::Exec, "Start", request.clone());
    let output =
        world.exec(&id, command_of(text(&request, "/process/cmd")?, &request["process"]["args"])).await?;

    let mut stream = Vec::new();
    let mut send = |flag: u8, message: Value| {
        let message = message.to_string();
        stream.put_u8(flag);
        stream.put_u32(message.len() as u32);
        stream.put_slice(message.as_bytes());
    };
    send(0, json!({"event": {"start": {"pid": 7}}}));
    for (name, data) in [("stdout", &output.stdout), ("stderr", &output.stderr)] {
        for chunk in data.chunks(4096) {
            send(0, json!({"event": {"data": {name: STANDARD.encode(chunk)}}}));
        }
    }
    let mut end = json!({"exited": true, "status": format!("exit status {}", output.exit_code)});
    // Protobuf's JSON form leaves a zero out.
    if output.exit_code != 0 {
        end["exitCode"] = output.exit_code.into();
    }
    send(0, json!({"event": {"end": end}}));
    send(2, json!({}));
    Ok(typed_reply(200, "application/connect+json", stream))
}

async fn write_file(
    State(world): State<World>,
    headers: HeaderMap,
    params: Params,
    form: Multipart,
) -> Reply {
    let path = required_param(&params, "path")?;
    world.write_file(&addressed(&world, &headers)?, path, &uploaded(form).await?)?;
    ok(json!([{"name": path.rsplit('/').next(), "type": "file", "path": path}]))
}

async fn read_file(State(world): State<World>, headers: HeaderMap, params: Params) -> Reply {
    let content = world.read_file(&addressed(&world, &headers)?, required_param(&params, "path")?)?;
    Ok(typed_reply(200, "application/octet-stream", content))
}
