//! CodeSandbox: the REST API, and the agent that speaks MessagePack over a WebSocket.

use axum::extract::{Path, State};
use axum::response::Response;
use axum::routing::{delete, get, post};
use axum::{Json, Router};
use rmpv::Value as Packed;
use serde_json::{Value, json};

use super::common::*;
use crate::frame::{
    Exec, KEY, Keeps, NewSandbox, Op, Provider, Refusal, Sandbox, Socket, Status, Upgrade, World,
};
use crate::frame::{bearer, json_reply, random_id};

pub const CODESANDBOX: Provider = Provider {
    id: "codesandbox",
    routes,
    operation: |method, path| step_of(STEPS, method, path),
    refuse,
    env: |world| vec![("CSB_API_KEY", format!("csb_{KEY}")), ("CSB_BASE_URL", world.url().into())],
    new_id: || random_id(""),
};

/// Remember anything under this key, and a command ends before `shell/create` is answered.
pub const FAST_COMMANDS: &str = "fast commands";

const TEMPLATE: &str = "pcz35m";

const STEPS: &[(&str, Op)] = &[
    ("POST /sandbox/pcz35m/fork", Op::Create),
    ("POST /sandbox/*/fork", Op::Fork),
    ("GET /sandbox/*", Op::Inspect),
    ("GET /agent/*/", Op::Exec),
    ("POST /vm/*/hibernate", Op::Pause),
    ("POST /vm/*/start", Op::Resume),
    ("GET /sandbox", Op::List),
    ("DELETE /vm/*", Op::Destroy),
];

fn routes() -> Router<World> {
    let rest = Router::new()
        .route("/sandbox", get(list))
        .route("/sandbox/{id}", get(inspect))
        .route("/sandbox/{id}/fork", post(fork))
        .route("/vm/{id}", delete(destroy))
        .route("/vm/{id}/start", post(start))
        .route("/vm/{id}/hibernate", post(hibernate));
    let routes =
        guarded(rest, |headers| is_key("csb_", bearer(headers))).route("/agent/{id}/", get(open_socket));
    worded(routes, word)
}

fn word(Failure { status, message }: Failure) -> Response {
    json_reply(status, json!({"success": false, "errors": [message]}))
}

/// Only a header tells the cap on running VMs from a rate limit.
fn refuse(refusal: Refusal) -> Response {
    let spent = match refusal {
        Refusal::Quota => "x-csb-vms-remaining",
        Refusal::RateLimit => "x-csb-rate-hourly-remaining",
        _ => return word(refusal.into()),
    };
    let mut response = word(Failure::new(429, "Too many requests"));
    response.headers_mut().insert(spent, 0.into());
    response
}

fn reply(status: u16, data: Value) -> Reply {
    Ok(json_reply(status, json!({"success": true, "errors": [], "data": data})))
}

fn details(sandbox: &Sandbox) -> Value {
    let at = sandbox.created_at.to_rfc3339();
    // A foreign sandbox is named after the last of its tags.
    let title = sandbox.request["title"].as_str().or(sandbox.tags.values().next_back().map(String::as_str));
    json!({
        "id": sandbox.id,
        "title": title,
        "tags": sandbox.tags.values().collect::<Vec<_>>(),
        "privacy": 2,
        "is_frozen": false,
        "settings": {},
        "created_at": at,
        "updated_at": at,
    })
}

/// The new sandbox does not run until it is started.
async fn fork(State(world): State<World>, Path(source): Path<String>, Json(body): Json<Value>) -> Reply {
    let tags = strings(&body["tags"]).into_iter().map(|tag| (tag.clone(), tag)).collect();
    let new = NewSandbox { tags, request: body, ..NewSandbox::default() };
    let sandbox = if source == TEMPLATE { world.create(new) } else { world.fork(&source, new)? };
    reply(201, details(&world.pause(&sandbox.id, Keeps::Memory)?))
}

async fn start(State(world): State<World>, Path(id): Path<String>) -> Reply {
    let bootup = if world.get(&id)?.status == Status::Running { "RUNNING" } else { "RESUME" };
    let started = json!({
        "id": id,
        "bootup_type": bootup,
        "cluster": "standin",
        "pitcher_url": format!("{}/agent/{id}", world.sandbox_url().replacen("http", "ws", 1)),
        "pitcher_token": world.resume(&id)?.token,
        "pitcher_version": "1",
        "latest_pitcher_version": "1",
        "pitcher_manager_version": "1",
        "workspace_path": "/project/sandbox",
        "user_workspace_path": "/project/workspace",
    });
    reply(200, started)
}

async fn hibernate(State(world): State<World>, Path(id): Path<String>) -> Reply {
    world.pause(&id, Keeps::Memory).map_err(|problem| Failure::new(404, problem))?;
    reply(200, json!({}))
}

async fn inspect(State(world): State<World>, Path(id): Path<String>) -> Reply {
    reply(200, details(&world.get(&id)?))
}

async fn destroy(State(world): State<World>, Path(id): Path<String>) -> Reply {
    world.destroy(&id)?;
    reply(200, json!({}))
}

async fn list(State(world): State<World>, params: Params) -> Reply {
    let asked = number_param(&params, "page_size");
    require(asked <= Some(50), "page_size is above 50")?;
    let (page, size) = (number_param(&params, "page").unwrap_or(1).max(1), world.page_size(asked));
    let mut matching = world.sandboxes();
    matching.retain(|sandbox| {
        param(&params, "tags").is_none_or(|tag| sandbox.tags.values().any(|own| own == tag))
    });
    let items: Value = matching.iter().skip((page - 1) * size).take(size).map(details).collect();
    let next = (page * size < matching.len()).then_some(page + 1);
    let pagination = json!({"current_page": page, "next_page": next, "total_records": matching.len()});
    reply(200, json!({"sandboxes": items, "pagination": pagination}))
}

async fn open_socket(
    State(world): State<World>,
    Path(id): Path<String>,
    params: Params,
    upgrade: Upgrade,
) -> Reply {
    let sandbox = world.get(&id)?;
    if param(&params, "token") != Some(&sandbox.token) {
        return Err(Failure::new(401, "wrong token"));
    }
    if sandbox.status != Status::Running {
        return Err(Failure::new(502, "the VM is not running"));
    }
    Ok(upgrade.serve(move |socket| agent(world, id, socket)))
}

fn pack(value: Value) -> Packed {
    rmpv::ext::to_value(value).unwrap_or(Packed::Nil)
}

fn map<const N: usize>(members: [(&str, Packed); N]) -> Packed {
    Packed::Map(members.map(|(name, value)| (name.into(), value)).into())
}

async fn agent(world: World, id: String, mut socket: Socket) {
    let mut joined = false;
    while let Some(message) = socket.recv().await {
        let Ok(request) = rmpv::decode::read_value(&mut &message[..]) else { continue };
        let (method, params) = (request["method"].as_str().unwrap_or_default(), &request["params"]);
        world.note(Op::Exec, method, serde_json::to_value(params).unwrap_or_default());
        joined |= method == "client/join";
        if method == "shell/create" && socket.sabotaged(Op::Exec).await {
            return;
        }
        let mut notifications = Vec::new();
        let outcome = match joined {
            true => answer(&world, &id, method, params, &mut notifications).await,
            false => Err(Failure::new(400, "join first")),
        };
        let outcome = match outcome {
            Ok(result) => ("result", result),
            Err(failure) => ("error", pack(json!({"code": 0, "message": failure.message}))),
        };
        let reply = map([("id", request["id"].clone()), ("method", method.into()), outcome]);
        for message in [reply].into_iter().chain(notifications.into_iter().map(pack)) {
            let mut bytes = Vec::new();
            if rmpv::encode::write_value(&mut bytes, &message).is_err() || !socket.send_binary(bytes).await {
                return;
            }
            // The SDK only starts to listen for a shell once it has handled the reply.
            if message["method"].as_str() == Some("shell/create") {
                tokio::time::sleep(std::time::Duration::from_millis(20)).await;
            }
        }
        if method == "shell/create" && socket.sabotaged_after_answering(Op::Exec).await {
            return;
        }
    }
}

async fn answer(
    world: &World,
    id: &str,
    method: &str,
    params: &Packed,
    notifications: &mut Vec<Value>,
) -> Reply<Packed> {
    let text =
        |name: &str| params[name].as_str().ok_or_else(|| Failure::new(400, format!("{name} is required")));
    Ok(pack(match method {
        "client/join" => {
            json!({"reconnectToken": random_id(""), "client": {"clientId": "1", "username": "standin"}})
        }
        "setup/get" => json!({
            "state": "FINISHED",
            "currentStepIndex": 0,
            "steps": [{"name": "ready", "command": "true", "shellId": null, "finishStatus": "SUCCEEDED"}],
        }),
        "port/list" => json!({"list": []}),
        "shell/rename" => Value::Null,
        "shell/create" => {
            let output = world.exec(id, Exec::argv(["bash", "-c", text("command")?])).await?;
            let (shell, exit_code) = (random_id("shell-"), output.exit_code);
            let out = (output.stdout_text() + &output.stderr_text()).replace('\n', "\r\n");
            if world.recall(FAST_COMMANDS).is_some() {
                let status = if exit_code == 0 { "FINISHED" } else { "ERROR" };
                json!({"shellId": shell, "status": status, "exitCode": exit_code, "buffer": [out]})
            } else {
                notifications.extend([
                    json!({"method": "shell/out", "params": {"shellId": "another", "out": "noise\r\n"}}),
                    json!({"method": "shell/out", "params": {"shellId": shell, "out": "[CODESANDBOX] started\r\n"}}),
                    json!({"method": "shell/out", "params": {"shellId": shell, "out": out}}),
                    json!({"method": "shell/exit", "params": {"shellId": shell, "exitCode": exit_code}}),
                ]);
                json!({"shellId": shell, "status": "RUNNING", "buffer": []})
            }
        }
        "fs/writeFile" => {
            let Packed::Binary(content) = &params["content"] else {
                return Err(Failure::new(400, "content is not bytes"));
            };
            world.write_file(id, text("path")?, content)?;
            json!({})
        }
        "fs/readFile" => return Ok(map([("content", Packed::Binary(world.read_file(id, text("path")?)?))])),
        _ => return Err(Failure::new(400, "unknown method")),
    }))
}
