//! Fly Machines.

use std::time::Duration;

use axum::extract::{Path, RawQuery, State};
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Json, Router};
use http::HeaderMap;
use serde_json::{Value, json};

use super::common::*;
use crate::frame::{Exec, KEY, Keeps, NewSandbox, Op, Provider, Refusal, Sandbox, Status, World};
use crate::frame::{header, json_reply, random_id, tags_of};

pub const FLY_MACHINES: Provider = Provider {
    id: "fly-machines",
    routes,
    operation: |method, path| step_of(STEPS, method, path.trim_start_matches(APP)),
    refuse: |refusal| word(refusal.into()),
    env: |world| {
        vec![
            ("FLY_API_TOKEN", KEY.into()),
            ("FLY_APP", "standin".into()),
            ("FLY_API_HOSTNAME", world.url().into()),
        ]
    },
    new_id: || random_id(""),
};

/// Remember a number under this key, and creates beyond that many are over the rate limit.
pub const CREATES_ALLOWED: &str = "creates allowed";

const APP: &str = "/v1/apps/standin";

const STEPS: &[(&str, Op)] = &[
    ("POST /machines", Op::Create),
    ("GET /machines/*", Op::Inspect),
    ("GET /machines/*/wait", Op::Inspect),
    ("POST /machines/*/exec", Op::Exec),
    ("POST /machines/*/suspend", Op::Pause),
    ("POST /machines/*/start", Op::Resume),
    ("GET /machines", Op::List),
    ("DELETE /machines/*", Op::Destroy),
];

fn routes() -> Router<World> {
    let routes = Router::new()
        .route(&format!("{APP}/machines"), post(create).get(list))
        .route(&format!("{APP}/machines/{{id}}"), get(inspect).delete(destroy))
        .route(&format!("{APP}/machines/{{id}}/wait"), get(wait))
        .route(&format!("{APP}/machines/{{id}}/exec"), post(exec))
        .route(&format!("{APP}/machines/{{id}}/suspend"), post(suspend))
        .route(&format!("{APP}/machines/{{id}}/start"), post(start));
    let has_key = |headers: &HeaderMap| {
        let credentials = header(headers, "authorization").and_then(|value| value.split_once(' '));
        matches!(credentials, Some(("Bearer" | "FlyV1", KEY)))
    };
    worded(guarded(routes, has_key), word)
}

fn word(Failure { status, message }: Failure) -> Response {
    json_reply(status, json!({"error": message}))
}

fn state(machine: &Sandbox) -> &'static str {
    match machine.status {
        Status::Running => "started",
        Status::Paused => "suspended",
        Status::Gone => "destroyed",
    }
}

fn details(machine: &Sandbox, state: &str) -> Value {
    json!({
        "id": machine.id,
        "name": name_of(machine),
        "state": state,
        "region": machine.request["region"].as_str().unwrap_or("iad"),
        "version": machine.id,
        "config": {"metadata": machine.tags},
    })
}

/// A Machine ends by itself only if its one process does, is not restarted and takes the Machine with it.
fn lifetime(config: &Value) -> Option<Duration> {
    let [program, seconds] = &strings(&config["init"]["exec"])[..] else { return None };
    let ends =
        program.ends_with("sleep") && config["auto_destroy"] == true && config["restart"]["policy"] == "no";
    seconds.parse().ok().filter(|_| ends).map(Duration::from_secs)
}

async fn create(State(world): State<World>, Json(body): Json<Value>) -> Reply {
    if world.recall(CREATES_ALLOWED).is_some() && !world.count_down(CREATES_ALLOWED) {
        return Err(Refusal::RateLimit.into());
    }
    text(&body, "/config/image")?;
    let config = &body["config"];
    require(
        config["guest"]["memory_mb"].as_u64().is_none_or(|mib| mib % 1024 == 0),
        "memory_mb is not a multiple of 1024",
    )?;
    let (tags, lifetime) = (tags_of(&config["metadata"]), lifetime(config));
    ok(details(&world.create(NewSandbox { id: None, tags, lifetime, request: body }), "created"))
}

async fn inspect(State(world): State<World>, Path(id): Path<String>) -> Reply {
    let machine = world.ever(&id)?;
    ok(details(&machine, state(&machine)))
}

async fn wait(State(world): State<World>, Path(id): Path<String>, RawQuery(query): RawQuery) -> Reply {
    let state = state(&world.ever(&id)?);
    let query = query.unwrap_or_default();
    if url::form_urlencoded::parse(query.as_bytes()).any(|(name, wanted)| name == "state" && wanted == state)
    {
        ok(json!({"ok": true, "state": state}))
    } else {
        Err(Failure::new(408, "deadline_exceeded: machine failed to reach desired state"))
    }
}

async fn destroy(State(world): State<World>, Path(id): Path<String>, params: Params) -> Reply {
    if world.ever(&id)?.status == Status::Running && param(&params, "force") != Some("true") {
        return Err(Failure::new(412, "unable to destroy machine, not currently stopped"));
    }
    world.destroy(&id).ok();
    ok(json!({"ok": true}))
}

async fn suspend(State(world): State<World>, Path(id): Path<String>) -> Reply {
    let memory = world.get(&id)?.request["config"]["guest"]["memory_mb"].as_u64();
    require(memory <= Some(2048), "the Machine has too much memory to be suspended")?;
    world.pause(&id, Keeps::Memory)?;
    ok(json!({"ok": true}))
}

async fn start(State(world): State<World>, Path(id): Path<String>) -> Reply {
    let previous = state(&world.get(&id)?);
    world.resume(&id)?;
    ok(json!({"previous_state": previous}))
}

async fn exec(State(world): State<World>, Path(id): Path<String>, Json(body): Json<Value>) -> Reply {
    text(&body, "/command/0")?;
    if world.get(&id)?.status != Status::Running {
        return Err(Failure::new(412, "machine not running"));
    }
    let output = world.exec(&id, Exec::argv(strings(&body["command"]))).await?;
    let mut reply = json!({"stdout": output.stdout_text(), "stderr": output.stderr_text()});
    // Every field is optional, so a zero may be left out.
    if output.exit_code != 0 {
        reply["exit_code"] = output.exit_code.into();
    }
    ok(reply)
}

async fn list(State(world): State<World>, params: Params) -> Reply {
    let wanted = || params.iter().filter_map(|(name, value)| Some((name.strip_prefix("metadata.")?, value)));
    let (machines, next) = world.page(param(&params, "cursor"), number_param(&params, "limit"), |machine| {
        wanted().all(|(key, value)| machine.tags.get(key) == Some(value))
    });
    let items = machines.iter().map(|machine| details(machine, state(machine))).collect();
    page_with_cursor(items, "fly-next-cursor", next)
}
