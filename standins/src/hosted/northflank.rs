//! Northflank: deployment services in one project, with exec over a WebSocket.

use axum::extract::{Path, State};
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::{Value, json};

use super::common::*;
use crate::frame::{Exec, KEY, Keeps, NewSandbox, Op, Provider, Sandbox, Socket, Status, Upgrade, World};
use crate::frame::{bearer, json_reply, random_id};

pub const NORTHFLANK: Provider = Provider {
    id: "northflank",
    routes,
    operation: |method, path| step_of(STEPS, method, path.trim_start_matches(PROJECT)),
    refuse: |refusal| word(refusal.into()),
    env: |world| {
        vec![
            ("NORTHFLANK_TOKEN", KEY.into()),
            ("NORTHFLANK_PROJECT_ID", "standin".into()),
            ("NORTHFLANK_API_URL", world.url().into()),
        ]
    },
    new_id: || random_id("service-"),
};

/// Remember a number under this key, and that many execs find no container yet.
pub const EXECS_TOO_EARLY: &str = "execs too early";
/// Remember a number under this key, and replies say that so many requests are left this hour.
pub const REQUESTS_LEFT: &str = "requests left";
/// How many more listings show a paused service's container as still stopping. A pause sets it to one.
pub const STILL_KILLING: &str = "still killing";
/// Remember anything under this key, and deployments fail, as with an image that does not exist.
pub const DEPLOYMENTS_FAIL: &str = "deployments fail";

const PROJECT: &str = "/v1/projects/standin";

const STEPS: &[(&str, Op)] = &[
    ("POST /services/deployment", Op::Create),
    ("GET /services/*", Op::Inspect),
    ("GET /services/*/containers", Op::Inspect),
    ("GET /v1/command-exec/projects/*/services/*", Op::Exec),
    ("POST /services/*/pause", Op::Pause),
    ("POST /services/*/resume", Op::Resume),
    ("GET /services", Op::List),
    ("DELETE /services/*", Op::Destroy),
];

fn routes() -> Router<World> {
    let rest = Router::new()
        .route(
            PROJECT,
            get(async |State(world): State<World>| reply(&world, json!({"data": {"id": "standin"}}))),
        )
        .route(&format!("{PROJECT}/services"), get(list))
        .route(&format!("{PROJECT}/services/deployment"), post(create))
        .route(&format!("{PROJECT}/services/{{id}}"), get(inspect).delete(destroy))
        .route(&format!("{PROJECT}/services/{{id}}/containers"), get(containers))
        .route(&format!("{PROJECT}/services/{{id}}/pause"), post(pause))
        .route(&format!("{PROJECT}/services/{{id}}/resume"), post(resume));
    let routes = guarded(rest, |headers| bearer(headers) == Some(KEY))
        .route("/v1/command-exec/projects/standin/services/{id}", get(open_socket));
    worded(routes, word)
}

fn word(Failure { status, message }: Failure) -> Response {
    json_reply(status, json!({"error": {"status": status, "message": message}}))
}

fn reply(world: &World, body: Value) -> Reply {
    let left = world.recall(REQUESTS_LEFT).and_then(|left| left.as_u64()).unwrap_or(999);
    let mut response = json_reply(200, body);
    response.headers_mut().insert("x-ratelimit-remaining", left.into());
    response.headers_mut().insert("x-ratelimit-reset", 1800.into());
    Ok(response)
}

/// A service has no labels, so a foreign one is named after the last of its tags.
fn details(world: &World, service: &Sandbox) -> Value {
    let status = if world.recall(DEPLOYMENTS_FAIL).is_some() { "FAILED" } else { "COMPLETED" };
    json!({
        "id": service.id,
        "name": service.tags.values().next_back().unwrap_or(&service.id),
        "tags": [],
        "status": {"deployment": {"status": status, "reason": "DEPLOYING"}},
    })
}

async fn create(State(world): State<World>, Json(body): Json<Value>) -> Reply {
    text(&body, "/billing/deploymentPlan")?;
    text(&body, "/deployment/external/imagePath")?;
    let name = text(&body, "/name")?.to_owned();
    if world.get(&name).is_ok() {
        return Err(Failure::new(409, "a service with this name exists"));
    }
    let service = world.create(NewSandbox { id: Some(name), request: body, ..NewSandbox::default() });
    reply(&world, json!({"data": details(&world, &service)}))
}

async fn inspect(State(world): State<World>, Path(id): Path<String>) -> Reply {
    reply(&world, json!({"data": details(&world, &world.get(&id)?)}))
}

async fn containers(State(world): State<World>, Path(id): Path<String>) -> Reply {
    let status = match world.get(&id)?.status {
        Status::Running => "TASK_RUNNING",
        _ if world.count_down(STILL_KILLING) => "TASK_KILLING",
        _ => "TASK_KILLED",
    };
    let data = json!({"containers": [{"name": format!("{id}-0"), "status": status}]});
    reply(&world, json!({"data": data, "pagination": {"hasNextPage": false, "count": 1}}))
}

async fn pause(State(world): State<World>, Path(id): Path<String>) -> Reply {
    world.pause(&id, Keeps::Nothing)?;
    world.remember(STILL_KILLING, 1.into());
    reply(&world, json!({"data": {}}))
}

async fn resume(State(world): State<World>, Path(id): Path<String>, Json(body): Json<Value>) -> Reply {
    require(body["instances"] == 1, "the stand-in runs one instance")?;
    world.resume(&id)?;
    reply(&world, json!({"data": {}}))
}

async fn destroy(State(world): State<World>, Path(id): Path<String>) -> Reply {
    world.destroy(&id)?;
    reply(&world, json!({"data": {}}))
}

async fn list(State(world): State<World>, params: Params) -> Reply {
    let (services, next) = world.page(param(&params, "cursor"), number_param(&params, "per_page"), |_| true);
    let pagination = json!({"hasNextPage": next.is_some(), "cursor": next, "count": services.len()});
    reply(
        &world,
        json!({"data": {"services": services.iter().map(|one| details(&world, one)).collect::<Value>()}, "pagination": pagination}),
    )
}

async fn open_socket(State(world): State<World>, Path(id): Path<String>, upgrade: Upgrade) -> Reply {
    if world.recall(DEPLOYMENTS_FAIL).is_some() {
        return Err(Failure::new(500, "no running container"));
    }
    Ok(upgrade.serve(move |socket| exec(world, id, socket)))
}

async fn exec(world: World, id: String, mut socket: Socket) {
    let Some(message) = socket.recv().await else { return };
    let init: Value = serde_json::from_slice(&message).unwrap_or_default();
    if init["type"] != "init" || init["data"]["auth"]["apiToken"] != KEY {
        socket
            .send_text(json!({"type": "init", "data": {"auth": "failed", "message": "Invalid API key"}}))
            .await;
        return;
    }
    if world.count_down(EXECS_TOO_EARLY) {
        socket.send_text(json!({"type": "error", "data": {"message": "no running container"}})).await;
        return;
    }
    socket.send_text(json!({"type": "init", "data": {"auth": "successful"}})).await;
    if socket.sabotaged(Op::Exec).await {
        return;
    }
    let messages = match world.exec(&id, Exec::argv(strings(&init["data"]["context"]["command"]))).await {
        Ok(output) => {
            let status = if output.exit_code == 0 { "Success" } else { "Failure" };
            vec![
                json!({"type": "stdOut", "data": output.stdout_text()}),
                json!({"type": "stdErr", "data": output.stderr_text()}),
                json!({"type": "completion", "data": {"exitCode": output.exit_code, "status": status}}),
            ]
        }
        Err(problem) => vec![json!({"type": "error", "data": {"message": problem.to_string()}})],
    };
    for message in messages {
        socket.send_text(message).await;
    }
    if socket.sabotaged_after_answering(Op::Exec).await {
        return;
    }
    while socket.recv().await.is_some() {}
    // One more read sends the answer to the client's goodbye.
    socket.recv().await;
}
