//! `/mcp`.

use std::sync::Arc;

use axum::{
    extract::{Request, State},
    response::{IntoResponse, Response},
};
use rmcp::transport::streamable_http_server::{
    StreamableHttpServerConfig, StreamableHttpService, session::never::NeverSessionManager,
};
use serde_json::{Map, Value, json};

use super::Server;
use crate::{
    app::App,
    backend::Backend,
    http::{LARGEST_BODY, Routes},
};

pub fn router() -> Routes {
    Routes::about("Assistants").post("/mcp", answer, |op| {
        let example = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/list"});
        op.named("mcp", "Answer one message of the Model Context Protocol")
            .explained(
                "Streamable HTTP, with no sessions. Use an MCP client, which knows the headers, messages and \
                 errors that the protocol adds.",
            )
            .body::<Map<String, Value>>("application/json", Some(example))
            .json::<Map<String, Value>>(200, "The JSON-RPC response")
    })
}

/// With no session and no stream, any replica can answer, and a call counts against the limits until it ends.
async fn answer(State(app): State<Arc<App>>, request: Request) -> Response {
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .with_max_request_body_bytes(LARGEST_BODY)
        // `http::access` has checked the host and the origin, as for every route.
        .disable_allowed_hosts();
    let server = Server(Backend::Service(app));
    let service = StreamableHttpService::new(
        move || Ok(server.clone()),
        Arc::new(NeverSessionManager::default()),
        config,
    );
    service.handle(request).await.into_response()
}
