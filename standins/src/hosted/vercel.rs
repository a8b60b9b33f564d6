//! Vercel Sandbox: named sandboxes, each with one session at a time.

use std::io::Read;
use std::time::Duration;

use axum::extract::{Path, State};
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Json, Router};
use bytes::Bytes;
use flate2::read::GzDecoder;
use http::HeaderMap;
use serde_json::{Value, json};

use super::common::*;
use crate::frame::{KEY, Keeps, NewSandbox, Op, Provider, Sandbox, Snapshot, Status, World};
use crate::frame::{bearer, header, json_reply, random_id, tags_of, typed_reply};

pub const VERCEL_SANDBOX: Provider = Provider {
    id: "vercel-sandbox",
    routes,
    operation: |method, path| step_of(STEPS, method, path),
    refuse: |refusal| word(refusal.into()),
    env: |world| {
        vec![
            ("VERCEL_TOKEN", KEY.into()),
            ("VERCEL_TEAM_ID", TEAM.into()),
            ("VERCEL_PROJECT_ID", PROJECT.into()),
            ("VERCEL_API_URL", world.url().into()),
        ]
    },
    new_id: || random_id("sandbox-"),
};

const TEAM: &str = "team_standin";
pub(super) const PROJECT: &str = "prj_standin";

const STEPS: &[(&str, Op)] = &[
    ("POST /v3/sandboxes", Op::Create),
    ("GET /v2/sandboxes", Op::List),
    ("GET /v2/sandboxes/snapshots", Op::List),
    ("GET /v2/sandboxes/sessions", Op::List),
    ("GET /v2/sandboxes/*", Op::Inspect),
    ("GET /v2/sandboxes/snapshots/*", Op::Inspect),
    ("POST /v2/sandboxes/sessions/*/cmd", Op::Exec),
    ("POST /v2/sandboxes/sessions/*/fs/*", Op::Files),
    ("POST /v2/sandboxes/sessions/*/stop", Op::Pause),
    ("POST /v2/sandboxes/sessions/*/snapshot", Op::Snapshot),
    ("POST /v2/sandboxes/*/fork", Op::Fork),
    ("DELETE /v2/sandboxes/*", Op::Destroy),
    ("DELETE /v2/sandboxes/snapshots/*", Op::Destroy),
];

fn routes() -> Router<World> {
    let routes = Router::new()
        .route("/v3/sandboxes", post(create))
        .route("/v2/sandboxes", get(list))
        .route("/v2/sandboxes/{name}", get(inspect).delete(destroy))
        .route("/v2/sandboxes/{name}/fork", post(fork))
        .route("/v2/sandboxes/sessions", get(super::history::vercel_sessions))
        .route("/v2/sandboxes/snapshots", get(list_snapshots))
        .route("/v2/sandboxes/snapshots/{id}", get(inspect_snapshot).delete(delete_snapshot))
        .route("/v2/sandboxes/sessions/{session}/cmd", post(exec))
        .route("/v2/sandboxes/sessions/{session}/fs/write", post(write_files))
        .route("/v2/sandboxes/sessions/{session}/fs/read", post(read_file))
        .route("/v2/sandboxes/sessions/{session}/stop", post(stop))
        .route("/v2/sandboxes/sessions/{session}/snapshot", post(snapshot));
    worded(guarded(routes, |headers| bearer(headers) == Some(KEY)), word)
}

fn word(Failure { status, message }: Failure) -> Response {
    let code = match status {
        400 => "bad_request",
        402 => "payment_required",
        401 | 403 => "forbidden",
        404 => "not_found",
        410 => "sandbox_stopped",
        429 => "rate_limited",
        _ => "internal_server_error",
    };
    json_reply(status, json!({"error": {"code": code, "message": message}}))
}

fn in_team(params: &Params) -> Reply<()> {
    require(param(params, "teamId") == Some(TEAM), "teamId is not the team")
}

pub(super) fn in_scope(params: &Params, project_parameter: &str) -> Reply<()> {
    in_team(params)?;
    require(param(params, project_parameter) == Some(PROJECT), "the project is missing or unknown")
}

fn session_id(sandbox: &Sandbox) -> String {
    format!("{}.{}", sandbox.id, sandbox.request["session"].as_str().unwrap_or("first"))
}

fn in_session(world: &World, session: &str, params: &Params) -> Reply<Sandbox> {
    in_team(params)?;
    let sandbox = world.get(session.rsplit_once('.').map_or("", |(name, _)| name))?;
    if sandbox.status == Status::Running && session_id(&sandbox) == session {
        Ok(sandbox)
    } else {
        Err(Failure::new(410, "the session has stopped"))
    }
}

fn is_persistent(sandbox: &Sandbox) -> bool {
    sandbox.request["persistent"] != false
}

fn details(sandbox: &Sandbox) -> Value {
    let status = if sandbox.status == Status::Running { "running" } else { "stopped" };
    let at = sandbox.created_at.timestamp_millis();
    let vcpus = sandbox.request["resources"]["vcpus"].as_u64().unwrap_or(2);
    json!({
        "sandbox": {
            "name": sandbox.id,
            "persistent": is_persistent(sandbox),
            "createdAt": at,
            "updatedAt": at,
            "currentSessionId": session_id(sandbox),
            "status": status,
            "tags": sandbox.tags,
        },
        "session": {
            "id": session_id(sandbox),
            "memory": vcpus * 2048,
            "vcpus": vcpus,
            "region": sandbox.request["region"].as_str().unwrap_or("iad1"),
            "timeout": sandbox.request["timeout"].as_u64().unwrap_or(300_000),
            "status": status,
            "requestedAt": at,
            "createdAt": at,
            "updatedAt": at,
            "cwd": "/home/user",
        },
        "routes": [],
    })
}

fn new_sandbox(world: &World, body: Value) -> Reply<NewSandbox> {
    let (name, tags) = (body["name"].as_str().map(String::from), tags_of(&body["tags"]));
    require(tags.len() <= 5, "more than five tags")?;
    require(name.as_ref().is_none_or(|name| world.get(name).is_err()), "the name is taken")?;
    Ok(NewSandbox {
        id: name,
        tags,
        lifetime: body["timeout"].as_u64().map(Duration::from_millis),
        request: body,
    })
}

async fn create(State(world): State<World>, params: Params, Json(body): Json<Value>) -> Reply {
    in_team(&params)?;
    require(body["projectId"] == PROJECT, "the project is missing or unknown")?;
    let source = body["source"]["snapshotId"].as_str().map(String::from);
    let new = new_sandbox(&world, body)?;
    ok(details(&match source {
        Some(snapshot) => world.restore(&snapshot, new)?,
        None => world.create(new),
    }))
}

/// Resumes a stopped sandbox unless told not to.
async fn inspect(State(world): State<World>, Path(name): Path<String>, params: Params) -> Reply {
    in_scope(&params, "projectId")?;
    if world.get(&name)?.status == Status::Paused && param(&params, "resume") != Some("false") {
        world.update(&name, |sandbox| sandbox.request["session"] = random_id("").into())?;
        world.resume(&name)?;
    }
    ok(details(&world.get(&name)?))
}

async fn destroy(State(world): State<World>, Path(name): Path<String>, params: Params) -> Reply {
    in_scope(&params, "projectId")?;
    let sandbox = world.destroy(&name)?;
    if param(&params, "deleteOrphanSnapshots") == Some("true") {
        for snapshot in world.snapshots().iter().filter(|snapshot| snapshot.source == name) {
            world.delete_snapshot(&snapshot.id).ok();
        }
    }
    ok(details(&sandbox))
}

/// Starts from the source's latest snapshot, not from its running session.
async fn fork(
    State(world): State<World>,
    Path(name): Path<String>,
    params: Params,
    Json(body): Json<Value>,
) -> Reply {
    in_scope(&params, "projectId")?;
    world.get(&name)?;
    let new = new_sandbox(&world, body)?;
    ok(details(&match world.snapshots().into_iter().rfind(|snapshot| snapshot.source == name) {
        Some(snapshot) => world.restore(&snapshot.id, new)?,
        None => world.create(new),
    }))
}

async fn list(State(world): State<World>, params: Params) -> Reply {
    in_scope(&params, "project")?;
    let wanted = param(&params, "tags").and_then(|tag| tag.split_once(':'));
    let (sandboxes, next) = world.page(param(&params, "cursor"), number_param(&params, "limit"), |sandbox| {
        wanted.is_none_or(|(key, value)| sandbox.tags.get(key).is_some_and(|found| found == value))
    });
    let items: Value = sandboxes.iter().map(|sandbox| details(sandbox)["sandbox"].take()).collect();
    ok(json!({"sandboxes": items, "pagination": {"count": sandboxes.len(), "next": next}}))
}

/// Each stop of a persistent sandbox leaves a snapshot.
async fn stop(State(world): State<World>, Path(session): Path<String>, params: Params) -> Reply {
    let sandbox = in_session(&world, &session, &params)?;
    if is_persistent(&sandbox) {
        world.snapshot(&sandbox.id, random_id("snap_"), Value::Null)?;
    }
    let keeps = if is_persistent(&sandbox) { Keeps::Disk } else { Keeps::Nothing };
    let mut reply = details(&world.pause(&sandbox.id, keeps)?);
    reply["session"]["status"] = "stopping".into();
    ok(reply)
}

fn snapshot_details(snapshot: &Snapshot, status: &str) -> Value {
    let at = snapshot.created_at.timestamp_millis();
    json!({
        "id": snapshot.id,
        "sourceSessionId": snapshot.source,
        "region": "iad1",
        "status": status,
        "sizeBytes": 1,
        "createdAt": at,
        "updatedAt": at,
    })
}

async fn snapshot(
    State(world): State<World>,
    Path(session): Path<String>,
    params: Params,
    Json(body): Json<Value>,
) -> Reply {
    let name = in_session(&world, &session, &params)?.id;
    let snapshot = world.snapshot(&name, random_id("snap_"), body)?;
    let session = details(&world.pause(&name, Keeps::Disk)?)["session"].take();
    ok(json!({"snapshot": snapshot_details(&snapshot, "created"), "session": session}))
}

async fn inspect_snapshot(State(world): State<World>, Path(id): Path<String>) -> Reply {
    ok(json!({"snapshot": snapshot_details(&find_snapshot(&world, &id)?, "created")}))
}

async fn delete_snapshot(State(world): State<World>, Path(id): Path<String>) -> Reply {
    ok(json!({"snapshot": snapshot_details(&world.delete_snapshot(&id)?, "deleted")}))
}

async fn list_snapshots(State(world): State<World>, params: Params) -> Reply {
    in_scope(&params, "project")?;
    let source = param(&params, "name");
    let (snapshots, next) = snapshot_page(&world, param(&params, "cursor"), |found| {
        source.is_none_or(|name| found.source == name)
    });
    let items: Value = snapshots.iter().map(|snapshot| snapshot_details(snapshot, "created")).collect();
    ok(json!({"snapshots": items, "pagination": {"count": snapshots.len(), "next": next}}))
}

async fn exec(
    State(world): State<World>,
    Path(session): Path<String>,
    params: Params,
    Json(body): Json<Value>,
) -> Reply {
    let name = in_session(&world, &session, &params)?.id;
    require(body["wait"] == true && body["logs"] == true, "the stand-in only runs commands to their end")?;
    let output = world.exec(&name, command_of(text(&body, "/command")?, &body["args"])).await?;
    let command = |exit_code: Option<i32>| {
        json!({"command": {
            "id": "cmd_1",
            "name": body["command"],
            "args": body["args"],
            "cwd": "/home/user",
            "sessionId": session,
            "exitCode": exit_code,
            "startedAt": 1,
        }})
    };
    let lines = [
        command(None),
        json!({"stream": "stdout", "data": output.stdout_text()}),
        json!({"stream": "stderr", "data": output.stderr_text()}),
        command(Some(output.exit_code)),
    ];
    Ok(typed_reply(200, "application/x-ndjson", lines.map(|line| format!("{line}\n")).concat()))
}

fn unpack(archive: &[u8]) -> std::io::Result<Vec<(String, Vec<u8>)>> {
    let mut files = Vec::new();
    for entry in tar::Archive::new(GzDecoder::new(archive)).entries()? {
        let (mut entry, mut content) = (entry?, Vec::new());
        entry.read_to_end(&mut content)?;
        files.push((entry.path()?.display().to_string(), content));
    }
    Ok(files)
}

async fn write_files(
    State(world): State<World>,
    Path(session): Path<String>,
    params: Params,
    headers: HeaderMap,
    archive: Bytes,
) -> Reply {
    let name = in_session(&world, &session, &params)?.id;
    require(header(&headers, "content-type") == Some("application/gzip"), "not a gzipped archive")?;
    let folder = header(&headers, "x-cwd").unwrap_or("/home/user");
    for (path, content) in unpack(&archive).map_err(|error| Failure::new(400, error))? {
        world.write_file(&name, &format!("{folder}/{path}"), &content)?;
    }
    ok(json!({}))
}

async fn read_file(
    State(world): State<World>,
    Path(session): Path<String>,
    params: Params,
    Json(body): Json<Value>,
) -> Reply {
    let content = world.read_file(&in_session(&world, &session, &params)?.id, text(&body, "/path")?)?;
    Ok(typed_reply(200, "application/octet-stream", content))
}
