//! Riza: each call gets a sandbox of its own. Only Python runs.

use axum::extract::State;
use axum::response::Response;
use axum::routing::post;
use axum::{Json, Router};
use http::Method;
use serde_json::{Value, json};

use crate::frame::{Authorized, KEY, Op, Provider, World, json_reply, random_id};

pub const PROVIDER: Provider = Provider {
    id: "riza",
    routes: || Router::new().route("/v1/execute", post(execute)),
    operation: |method, _| if method == Method::POST { Op::Exec } else { Op::Other },
    refuse: |refusal| error(refusal.usual_status(), refusal),
    env: |world| vec![("RIZA_API_KEY", KEY.into()), ("RIZA_BASE_URL", world.url().into())],
    new_id: || random_id("exec_"),
};

fn error(status: u16, message: impl ToString) -> Response {
    json_reply(status, json!({"message": message.to_string()}))
}

async fn execute(_: Authorized, State(world): State<World>, Json(body): Json<Value>) -> Response {
    let (Some(code), Some("python")) = (body["code"].as_str(), body["language"].as_str()) else {
        return error(400, "code and language are required");
    };
    match world.exec_alone(super::python(code)).await {
        Ok(output) => json_reply(
            200,
            json!({
                "id": (PROVIDER.new_id)(),
                "exit_code": output.exit_code,
                "stdout": output.stdout_text(),
                "stderr": output.stderr_text(),
                "duration": 0,
            }),
        ),
        Err(problem) => error(500, problem),
    }
}
