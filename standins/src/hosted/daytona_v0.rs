//! Daytona's older platform: the control plane, and the toolbox behind its proxy.

use std::collections::HashMap;
use std::time::Duration;

use axum::extract::{Multipart, Path, State};
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Json, Router};
use chrono::Utc;
use serde_json::{Value, json};

use super::common::*;
use super::history;
use crate::frame::{Exec, KEY, Keeps, NewSandbox, Op, Provider, Refusal, Sandbox, Snapshot, Status, World};
use crate::frame::{bearer, json_reply, random_id, tags_of, typed_reply};

pub const DAYTONA_V0: Provider = Provider {
    id: "daytona-v0",
    routes,
    operation: |method, path| step_of(STEPS, method, path),
    refuse,
    env: |world| {
        vec![
            ("DAYTONA_V0_API_KEY", format!("dtn_v0{KEY}")),
            ("DAYTONA_API_URL", format!("{}/api", world.url())),
        ]
    },
    new_id: || random_id(""),
};

/// Remember a URL under this key, and replies name it as the toolbox's.
pub const TOOLBOX_URL: &str = "toolbox url";

const STEPS: &[(&str, Op)] = &[
    ("POST /api/sandbox", Op::Create),
    ("GET /api/sandbox", Op::List),
    ("GET /api/snapshots", Op::List),
    ("GET /analytics/organization/*/usage/sandbox", Op::List),
    ("GET /analytics/organization/*/sandbox/*/usage", Op::List),
    ("GET /api/sandbox/*", Op::Inspect),
    ("GET /api/snapshots/*", Op::Inspect),
    ("POST /toolbox/*/process/execute", Op::Exec),
    ("POST /toolbox/*/files/bulk-upload", Op::Files),
    ("GET /toolbox/*/files/download", Op::Files),
    ("POST /api/sandbox/*/stop", Op::Pause),
    ("POST /api/sandbox/*/pause", Op::Pause),
    ("POST /api/sandbox/*/start", Op::Resume),
    ("POST /api/sandbox/*/snapshot", Op::Snapshot),
    ("POST /api/sandbox/*/fork", Op::Fork),
    ("DELETE /api/sandbox/*", Op::Destroy),
    ("DELETE /api/snapshots/*", Op::Destroy),
];

fn routes() -> Router<World> {
    let routes = Router::new()
        .route("/api/sandbox", post(create).get(list))
        .route("/api/sandbox/{id}", get(inspect).delete(destroy))
        .route("/api/sandbox/{id}/stop", post(stop))
        .route("/api/sandbox/{id}/pause", post(pause))
        .route("/api/sandbox/{id}/start", post(start))
        .route("/api/sandbox/{id}/fork", post(fork))
        .route("/api/sandbox/{id}/ttl/{minutes}", post(set_ttl))
        .route("/api/sandbox/{id}/snapshot", post(snapshot))
        .route("/api/snapshots", get(list_snapshots))
        .route("/api/snapshots/{id}", get(inspect_snapshot).delete(delete_snapshot))
        .route("/api/api-keys/current", get(history::daytona_key))
        .route("/analytics/organization/{organization}/usage/sandbox", get(history::daytona_sandboxes))
        .route("/analytics/organization/{organization}/sandbox/{id}/usage", get(history::daytona_periods))
        .route("/toolbox/{id}/process/execute", post(exec))
        .route("/toolbox/{id}/files/bulk-upload", post(write_files))
        .route("/toolbox/{id}/files/download", get(read_file));
    worded(
        guarded(routes, |headers| is_key("dtn_v0", bearer(headers)))
            .route("/api/config", get(history::daytona_configuration)),
        word,
    )
}

fn word(Failure { status, message }: Failure) -> Response {
    json_reply(status, json!({"statusCode": status, "message": message}))
}

fn refuse(refusal: Refusal) -> Response {
    word(match refusal {
        Refusal::Quota => Failure::new(400, "Total CPU limit exceeded. Maximum allowed: 10."),
        Refusal::NoCredit => Failure::new(403, "Organization is suspended: Credits depleted"),
        _ => refusal.into(),
    })
}

/// The class, vCPUs and GiB of memory of one of Daytona's own snapshots.
fn preset(name: &str) -> Option<Value> {
    let size = name.strip_prefix("daytona-")?;
    let (class, size) = size.strip_prefix("vm-").map_or(("container", size), |size| ("linux-vm", size));
    let (cpu, memory) = match size {
        "small" => (1, 1),
        "medium" => (2, 4),
        "large" => (4, 8),
        _ => return None,
    };
    Some(json!({"class": class, "cpu": cpu, "memory": memory}))
}

fn is_vm(sandbox: &Sandbox) -> bool {
    sandbox.request["shape"]["class"] == "linux-vm"
}

fn state(sandbox: &Sandbox) -> &str {
    match sandbox.status {
        Status::Running => "started",
        Status::Paused => sandbox.request["at rest"].as_str().unwrap_or("stopped"),
        Status::Gone => "destroyed",
    }
}

fn details(world: &World, sandbox: &Sandbox, state: &str) -> Value {
    let shape = &sandbox.request["shape"];
    let toolbox =
        world.recall(TOOLBOX_URL).unwrap_or_else(|| format!("{}/toolbox", world.sandbox_url()).into());
    json!({
        "id": sandbox.id,
        "organizationId": "standin",
        "name": name_of(sandbox),
        "state": state,
        "sandboxClass": shape["class"].as_str().unwrap_or("container"),
        "user": "daytona",
        "env": {},
        "labels": sandbox.tags,
        "public": false,
        "networkBlockAll": sandbox.request["networkBlockAll"] == true,
        "kvm": false,
        "target": sandbox.request["target"].as_str().unwrap_or("us"),
        "cpu": shape["cpu"].as_u64().unwrap_or(1),
        "memory": shape["memory"].as_u64().unwrap_or(1),
        "gpu": 0,
        "disk": 3,
        "toolboxProxyUrl": toolbox,
    })
}

fn minutes(count: u64) -> Duration {
    Duration::from_secs(count * 60)
}

async fn create(State(world): State<World>, Json(mut body): Json<Value>) -> Reply {
    let is_sized = ["cpu", "memory", "disk", "gpu"].iter().any(|key| !body[key].is_null());
    require(!is_sized, "Cannot specify Sandbox resources when using a snapshot")?;
    let source = text(&body, "/snapshot")?.to_owned();
    let saved = by_id_or_name(&world, &source).ok();
    let shape = preset(&source).or_else(|| Some(saved.as_ref()?.request["shape"].clone()));
    body["shape"] = shape.ok_or_else(|| {
        Failure::new(
            400,
            format!("Snapshot {source} not found. Did you add it through the Daytona Dashboard?"),
        )
    })?;
    let lifetime = body["ttlMinutes"].as_u64().filter(|count| *count > 0).map(minutes);
    let new = NewSandbox { id: None, tags: tags_of(&body["labels"]), lifetime, request: body };
    // A restore is answered before the sandbox runs, so that a client has to wait for it.
    ok(match saved {
        Some(saved) => details(&world, &world.restore(&saved.id, new)?, "pulling_snapshot"),
        None => details(&world, &world.create(new), "started"),
    })
}

async fn inspect(State(world): State<World>, Path(id): Path<String>) -> Reply {
    let sandbox = world.get(&id)?;
    ok(details(&world, &sandbox, state(&sandbox)))
}

async fn destroy(State(world): State<World>, Path(id): Path<String>) -> Reply {
    let has_forks = world.sandboxes().iter().any(|sandbox| sandbox.request["parent"] == id);
    require(!has_forks, "Cannot delete sandbox which has active fork children.")?;
    ok(details(&world, &world.destroy(&id)?, "destroying"))
}

async fn stop(State(world): State<World>, Path(id): Path<String>) -> Reply {
    if world.get(&id)?.request["autoDeleteInterval"] == 0 {
        return ok(details(&world, &world.destroy(&id)?, "destroying"));
    }
    world.update(&id, |sandbox| sandbox.request["at rest"] = "stopped".into())?;
    ok(details(&world, &world.pause(&id, Keeps::Disk)?, "stopping"))
}

fn vm(world: &World, id: &str) -> Reply<Sandbox> {
    Some(world.get(id)?)
        .filter(is_vm)
        .ok_or_else(|| Failure::new(422, "This is not supported for this sandbox"))
}

async fn pause(State(world): State<World>, Path(id): Path<String>) -> Reply {
    world.update(&vm(&world, &id)?.id, |sandbox| sandbox.request["at rest"] = "paused".into())?;
    ok(details(&world, &world.pause(&id, Keeps::Memory)?, "pausing"))
}

async fn start(State(world): State<World>, Path(id): Path<String>) -> Reply {
    ok(details(&world, &world.resume(&id)?, "starting"))
}

/// The child has its parent's labels, and no lifetime.
async fn fork(State(world): State<World>, Path(id): Path<String>, Json(body): Json<Value>) -> Reply {
    let parent = vm(&world, &id)?;
    let request = json!({"name": body["name"], "shape": parent.request["shape"], "parent": id});
    let child = world.fork(&id, NewSandbox { tags: parent.tags, request, ..NewSandbox::default() })?;
    ok(details(&world, &child, "creating"))
}

async fn set_ttl(State(world): State<World>, Path((id, count)): Path<(String, u64)>) -> Reply {
    let sandbox = world.update(&id, |sandbox| sandbox.expires_at = Some(Utc::now() + minutes(count)))?;
    ok(details(&world, &sandbox, state(&sandbox)))
}

async fn list(State(world): State<World>, params: Params) -> Reply {
    let prefix = param(&params, "name").unwrap_or_default();
    let (sandboxes, next) = world.page(param(&params, "cursor"), number_param(&params, "limit"), |found| {
        name_of(found).starts_with(prefix)
    });
    let items: Value = sandboxes.iter().map(|sandbox| details(&world, sandbox, state(sandbox))).collect();
    ok(json!({"items": items, "nextCursor": next}))
}

async fn snapshot(State(world): State<World>, Path(id): Path<String>, Json(body): Json<Value>) -> Reply {
    let sandbox = world.get(&id)?;
    require((body["includeMemory"] == true) == is_vm(&sandbox), "includeMemory is for a VM that is started")?;
    world.snapshot(
        &id,
        random_id(""),
        json!({"name": text(&body, "/name")?, "shape": sandbox.request["shape"]}),
    )?;
    ok(details(&world, &sandbox, "snapshotting"))
}

fn by_id_or_name(world: &World, wanted: &str) -> Reply<Snapshot> {
    let found =
        world.snapshots().into_iter().find(|saved| saved.id == wanted || saved.request["name"] == wanted);
    found.ok_or_else(|| Failure::new(404, format!("Snapshot {wanted} not found")))
}

fn snapshot_details(snapshot: &Snapshot) -> Value {
    let (shape, at) = (&snapshot.request["shape"], snapshot.created_at.to_rfc3339());
    json!({
        "id": snapshot.id,
        "name": snapshot.request["name"],
        "state": "active",
        "general": false,
        "cpu": shape["cpu"],
        "mem": shape["memory"],
        "gpu": 0,
        "disk": 3,
        "createdAt": at,
        "updatedAt": at,
    })
}

async fn inspect_snapshot(State(world): State<World>, Path(id): Path<String>) -> Reply {
    ok(snapshot_details(&by_id_or_name(&world, &id)?))
}

async fn list_snapshots(State(world): State<World>, params: Params) -> Reply {
    let part = param(&params, "name").unwrap_or_default();
    let mut all = world.snapshots();
    all.retain(|saved| saved.request["name"].as_str().is_some_and(|name| name.contains(part)));
    let size = world.page_size(number_param(&params, "limit"));
    let page = number_param(&params, "page").unwrap_or(1).max(1);
    let items: Value = all.iter().skip((page - 1) * size).take(size).map(snapshot_details).collect();
    ok(json!({"items": items, "total": all.len(), "page": page, "totalPages": all.len().div_ceil(size)}))
}

/// Unlike the lookup, this takes no name.
async fn delete_snapshot(State(world): State<World>, Path(id): Path<String>) -> Reply {
    world.delete_snapshot(&id)?;
    Ok(typed_reply(200, "text/plain", ""))
}

async fn exec(State(world): State<World>, Path(id): Path<String>, Json(body): Json<Value>) -> Reply {
    require(world.get(&id)?.status == Status::Running, "sandbox IP not found? Is the sandbox started?")?;
    let output = world.exec(&id, Exec::shell(&format!("exec 2>&1\n{}", text(&body, "/command")?))).await?;
    ok(json!({"exitCode": output.exit_code, "result": output.stdout_text()}))
}

async fn write_files(State(world): State<World>, Path(id): Path<String>, mut form: Multipart) -> Reply {
    let mut parts = HashMap::new();
    while let Some(field) = form.next_field().await.map_err(|error| Failure::new(400, error))? {
        let name = field.name().unwrap_or_default().to_owned();
        parts.insert(name, field.bytes().await.map_err(|error| Failure::new(400, error))?);
    }
    let [Some(path), Some(content)] = ["files[0].path", "files[0].file"].map(|name| parts.get(name)) else {
        return Err(Failure::new(400, "the parts `files[0].path` and `files[0].file` are required"));
    };
    world.write_file(&id, &String::from_utf8_lossy(path), content)?;
    Ok(typed_reply(200, "text/plain", ""))
}

async fn read_file(State(world): State<World>, Path(id): Path<String>, params: Params) -> Reply {
    Ok(typed_reply(200, "application/octet-stream", world.read_file(&id, required_param(&params, "path")?)?))
}
