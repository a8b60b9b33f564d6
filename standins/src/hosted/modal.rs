//! Modal: the control plane and the command router, both gRPC. Field numbers are those of the SDK's descriptors.

use std::time::Duration;

use axum::Router;
use axum::extract::{Path, State};
use axum::response::Response;
use axum::routing::post;
use base64::Engine;
use base64::engine::general_purpose::{STANDARD_NO_PAD, URL_SAFE_NO_PAD};
use bytes::Bytes;
use http::HeaderMap;
use prost::Message;
use serde_json::{Value, json};

use super::common::{Failure, Reply, find_snapshot, guarded, is_key, own_sandbox, require, worded};
use super::protobuf::Fields;
use crate::frame::{Exec, KEY, Keeps, NewSandbox, Op, Provider, Refusal, Sandbox, Status, Tags, World};
use crate::frame::{grpc, header, random_id, tags_of};

pub const MODAL: Provider = Provider {
    id: "modal",
    routes,
    operation: |_, path| step(path.rsplit('/').next().unwrap_or_default()),
    refuse,
    env: |world| {
        vec![
            ("MODAL_TOKEN_ID", TOKEN_ID.into()),
            ("MODAL_TOKEN_SECRET", format!("as-{KEY}")),
            ("MODAL_SERVER_URL", world.url().into()),
        ]
    },
    new_id: || format!("sb-01STAN{}", random_id("").to_uppercase()),
};

/// Remember anything under this key, and no image can be built.
pub const BROKEN_IMAGE: &str = "broken image";
/// Remember a number under this key, and the router turns that many commands away as unavailable.
pub const EXECS_TOO_EARLY: &str = "execs too early";
/// Remember anything under this key, and an ended sandbox was killed for its memory.
pub const OUT_OF_MEMORY: &str = "out of memory";
const MEMORY_KILL: u64 = 8;

const TOKEN_ID: &str = "ak-standin";
const APP: &str = "ap-standin";
const IMAGE: &str = "im-standin";
const SUCCESS: u64 = 1;
const FAILURE: u64 = 2;
const TERMINATED: u64 = 3;

fn step(method: &str) -> Op {
    match method {
        "SandboxCreateV2" | "SxSandboxCreate" => Op::Create,
        "SandboxWaitV2" | "SxSandboxGet" | "SandboxGetTaskIdV2" | "ImageFromId" => Op::Inspect,
        "TaskExecStart" | "TaskExecStdioRead" | "TaskExecWait" => Op::Exec,
        "SxSandboxPause" => Op::Pause,
        "SxSandboxResume" => Op::Resume,
        "TaskSnapshotFilesystem" => Op::Snapshot,
        "SandboxListPage" => Op::List,
        "SandboxTerminateV2" | "SxSandboxTerminate" | "ImageDelete" => Op::Destroy,
        _ => Op::Other,
    }
}

fn routes() -> Router<World> {
    let has_key = |headers: &HeaderMap| {
        header(headers, "x-modal-token-id") == Some(TOKEN_ID)
            && is_key("as-", header(headers, "x-modal-token-secret"))
    };
    let routes = guarded(Router::new().route("/modal.client.ModalClient/{method}", post(control)), has_key)
        .route("/modal.task_command_router.TaskCommandRouter/{method}", post(router));
    worded(routes, word)
}

fn word(Failure { status, message }: Failure) -> Response {
    let code = match status {
        400 => 3,
        401 => 16,
        402 | 429 => 8,
        404 => 5,
        409 => 9,
        501 => 12,
        503 => 14,
        _ => 13,
    };
    grpc::error(code, &message)
}

fn refuse(refusal: Refusal) -> Response {
    let mut response = word(refusal.into());
    let policy = Fields::new()
        .with_text(1, "type.modal.com/modal.client.RPCRetryPolicy")
        .with_message(2, Fields::new().with_float(1, 1.5));
    let details =
        STANDARD_NO_PAD.encode(Fields::new().with_number(1, 8).with_message(3, policy).encode_to_vec());
    if let (Refusal::RateLimit, Ok(details)) = (refusal, details.parse()) {
        response.headers_mut().insert("grpc-status-details-bin", details);
    }
    response
}

fn only_message(body: &[u8]) -> Reply<Fields> {
    grpc::decode(body)
        .and_then(|mut messages| messages.pop())
        .ok_or_else(|| Failure::new(400, "not a gRPC message"))
}

fn text(value: impl AsRef<[u8]>) -> Fields {
    Fields::new().with_text(1, value)
}

fn outcome(status: u64) -> Fields {
    Fields::new().with_number(1, status)
}

fn auth_token() -> String {
    format!("e30.{}.standin", URL_SAFE_NO_PAD.encode(r#"{"exp":4102444800}"#))
}

fn tags(request: &Fields, tag: u32) -> Tags {
    request.messages(tag).iter().map(|pair| (pair.text(1), pair.text(2))).collect()
}

fn with_tags(message: Fields, tag: u32, tags: &Tags) -> Fields {
    tags.iter()
        .fold(message, |message, (name, value)| message.with_message(tag, text(name).with_text(2, value)))
}

/// The request as the log shows it.
fn decoded(method: &str, request: &Fields) -> Value {
    match method {
        "AppGetOrCreate" => {
            json!({"name": request.text(1), "environment": request.text(2), "creation": request.number(3)})
        }
        "ImageGetOrCreate" => json!({
            "commands": request.message(2).texts(6),
            "app": request.text(4),
            "namespace": request.number(8),
            "builder": request.text(9),
        }),
        "SandboxCreateV2" | "SxSandboxCreate" => {
            let (definition, resources) = (request.message(2), request.message(2).message(5));
            json!({
                "app": request.text(1),
                "tags": tags(request, if method == "SxSandboxCreate" { 3 } else { 4 }),
                "entrypoint": definition.texts(1),
                "image": definition.text(3),
                "memory_mb": [resources.number(2), resources.number(5)],
                "milli_cpu": [resources.number(3), resources.number(7)],
                "timeout": definition.number(7),
                "regions": definition.message(17).texts(4),
                "network": definition.message(22).number(1),
                "runtime": definition.text(28),
            })
        }
        "SandboxListPage" => json!({"app": request.text(1), "tags": tags(request, 2)}),
        "TaskExecStart" => {
            json!({"argv": request.texts(3), "stdout": request.number(4), "stderr": request.number(5)})
        }
        "TaskSnapshotFilesystem" => json!({"has_id": !request.text(2).is_empty(), "ttl": request.number(3)}),
        // Ids differ from run to run, but their prefixes say what they name.
        _ => {
            json!({"subject": request.text(1).split('-').next(), "has_second_id": !request.text(2).is_empty()})
        }
    }
}

/// A persistent sandbox runs as a series of sessions, each with an id like an ordinary sandbox's.
fn current_session(sandbox: &Sandbox) -> &str {
    sandbox.request["session"].as_str().unwrap_or(&sandbox.id)
}

fn new_session(world: &World, id: &str) -> Reply<String> {
    let session = (MODAL.new_id)();
    world.remember(&session, id.into());
    world.update(id, |sandbox| sandbox.request["session"] = session.as_str().into())?;
    Ok(session)
}

/// The sandbox, while this session of it runs.
fn running(world: &World, session: &str) -> Reply<Option<Sandbox>> {
    let owner = world.recall(session);
    let sandbox = world.ever(owner.as_ref().and_then(Value::as_str).unwrap_or(session))?;
    Ok((sandbox.status == Status::Running && current_session(&sandbox) == session).then_some(sandbox))
}

fn router_access(world: &World, sandbox: &Sandbox) -> Fields {
    text(&sandbox.token).with_text(2, world.sandbox_url())
}

fn create(world: &World, id: Option<String>, request: Value) -> Reply<Sandbox> {
    require(request["app"] == APP, "no such app")?;
    let image = request["image"].as_str().unwrap_or_default().to_owned();
    let lifetime = request["timeout"].as_u64().filter(|seconds| *seconds > 0).map(Duration::from_secs);
    let new = NewSandbox { id, tags: tags_of(&request["tags"]), lifetime, request };
    Ok(if image == IMAGE { world.create(new) } else { world.restore(&image, new)? })
}

fn list(world: &World, request: &Fields) -> Fields {
    let (wanted, cursor) = (tags(request, 2), request.text(4));
    let (sandboxes, next) = world.page(Some(&cursor), None, |sandbox| {
        wanted.iter().all(|(name, value)| sandbox.tags.get(name) == Some(value))
    });
    let page = Fields::new().with_text(2, next.unwrap_or_default());
    sandboxes.iter().fold(page, |page, sandbox| {
        let (kind, tags_field) = if sandbox.id.starts_with("sx-") { (2, 10) } else { (1, 6) };
        page.with_message(
            1,
            Fields::new().with_message(kind, with_tags(text(&sandbox.id), tags_field, &sandbox.tags)),
        )
    })
}

async fn control(
    State(world): State<World>,
    Path(method): Path<String>,
    headers: HeaderMap,
    body: Bytes,
) -> Reply {
    require(header(&headers, "x-modal-client-version").is_some(), "the client's version is required")?;
    if method.contains("Sandbox") && header(&headers, "x-modal-auth-token") != Some(&auth_token()) {
        return Err(Failure::new(401, "wrong auth token"));
    }
    let request = only_message(&body)?;
    let (id, logged) = (request.text(1), decoded(&method, &request));
    world.note(step(&method), &method, logged.clone());
    let not_running = || Failure::new(409, "the sandbox has ended");

    let reply = match method.as_str() {
        "AuthTokenGet" => text(auth_token()),
        "AppGetOrCreate" => text(APP),
        "EnvironmentGetOrCreate" => {
            text("en-standin").with_message(2, text("main").with_message(2, text("2025.06")))
        }
        "ImageGetOrCreate" => text(IMAGE),
        "ImageJoinStreaming" => Fields::new().with_message(
            1,
            match world.recall(BROKEN_IMAGE) {
                Some(_) => outcome(FAILURE).with_text(2, "manifest unknown"),
                None => outcome(SUCCESS),
            },
        ),
        "ImageFromId" => text(find_snapshot(&world, &id)?.id),
        "ImageDelete" => world.delete_snapshot(&id).map(|_| Fields::new())?,
        "SandboxCreateV2" => {
            let sandbox = create(&world, None, logged)?;
            text(&sandbox.id)
                .with_text(3, format!("ta-{}", sandbox.id))
                .with_message(5, router_access(&world, &sandbox))
        }
        "SandboxGetTaskIdV2" => {
            running(&world, &id)?.map(|_| text(format!("ta-{id}"))).ok_or_else(not_running)?
        }
        "SandboxGetCommandRouterAccess" => {
            let session = request.text(2).strip_prefix("ta-").map_or(id, String::from);
            router_access(&world, &running(&world, &session)?.ok_or_else(not_running)?)
        }
        "SandboxWaitV2" => {
            let end = world.recall(OUT_OF_MEMORY).map_or(TERMINATED, |_| MEMORY_KILL);
            Fields::new().with_message(1, outcome(running(&world, &id)?.map_or(end, |_| 0)))
        }
        "SandboxTerminateV2" | "SxSandboxTerminate" => {
            require(
                id.starts_with("sx-") == method.starts_with("Sx"),
                "the id is of the other kind of sandbox",
            )?;
            world.destroy(&world.ever(&id)?.id).ok();
            Fields::new()
        }
        "SandboxListPage" => list(&world, &request),
        "SxSandboxCreate" => {
            let sandbox = create(&world, Some((MODAL.new_id)().replacen("sb", "sx", 1)), logged)?;
            text(&sandbox.id).with_text(2, new_session(&world, &sandbox.id)?)
        }
        "SxSandboxGet" => match world.ever(&id)? {
            sandbox if sandbox.status == Status::Running => text(&id).with_text(2, current_session(&sandbox)),
            sandbox if sandbox.status == Status::Paused => text(&id),
            _ => text(&id).with_message(3, Fields::new().with_number(1, 1)),
        },
        "SxSandboxPause" => {
            require(id.starts_with("sx-"), "only a persistent sandbox can pause")?;
            text(current_session(&world.pause(&id, Keeps::Disk)?))
        }
        "SxSandboxResume" => text(new_session(&world, &world.resume(&id)?.id)?),
        _ => return Err(Failure::new(501, "unknown method")),
    };
    Ok(grpc::reply([reply]))
}

async fn router(
    State(world): State<World>,
    Path(method): Path<String>,
    headers: HeaderMap,
    body: Bytes,
) -> Reply {
    let request = only_message(&body)?;
    world.note(step(&method), &method, decoded(&method, &request));
    let sandbox = running(&world, request.text(1).trim_start_matches("ta-"))?;
    let id =
        own_sandbox(&world, &sandbox.ok_or_else(|| Failure::new(404, "the task has ended"))?.id, &headers)?
            .id;
    let ran = || world.recall(&request.text(2)).ok_or_else(|| Failure::new(404, "no such exec"));

    let reply = match method.as_str() {
        "TaskExecStart" => {
            if world.count_down(EXECS_TOO_EARLY) {
                return Err(Failure::new(503, "the task is starting"));
            }
            let output = world.exec(&id, Exec::argv(request.texts(3))).await?;
            let piped = |tag, text| if request.number(tag) == 1 { text } else { String::new() };
            let streams = [piped(4, output.stdout_text()), piped(5, output.stderr_text())];
            world.remember(request.text(2), json!({"streams": streams, "code": output.exit_code}));
            Fields::new()
        }
        "TaskExecStdioRead" => {
            let stream = ran()?["streams"][request.number(4) as usize].take();
            return Ok(grpc::reply(stream.as_str().unwrap_or_default().as_bytes().chunks(4096).map(text)));
        }
        "TaskExecWait" => Fields::new().with_number(1, ran()?["code"].as_u64().unwrap_or(1)),
        "TaskSnapshotFilesystem" => {
            text(world.snapshot(&id, random_id("im-"), decoded(&method, &request))?.id)
        }
        _ => return Err(Failure::new(501, "unknown method")),
    };
    Ok(grpc::reply([reply]))
}
