//! Gives each request an id, and records its answer in the metrics and the log.

use std::{sync::Arc, time::Instant};

use axum::{
    extract::{MatchedPath, Request, State},
    http::{HeaderName, HeaderValue},
    middleware::Next,
    response::Response,
};
use uuid::Uuid;

use crate::app::App;

const REQUEST_ID_HEADER: HeaderName = HeaderName::from_static("x-request-id");

tokio::task_local! {
    static REQUEST_ID: Uuid;
}

/// The id of the request that this task is answering.
pub fn request_id() -> String {
    REQUEST_ID.try_with(Uuid::to_string).unwrap_or_default()
}

pub async fn observe(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    // Not `Uuid::new_v4`, which makes a system call.
    let (id, began) = (uuid::Builder::from_random_bytes(rand::random()).into_uuid(), Instant::now());
    let (method, matched) = (request.method().clone(), request.extensions().get::<MatchedPath>().cloned());
    let mut response = REQUEST_ID.scope(id, next.run(request)).await;

    // The pattern and not the URL, whose parameters are a confidential query.
    let route = matched.as_ref().map_or("unmatched", MatchedPath::as_str);
    let (status, took) = (response.status(), began.elapsed());
    app.metrics.answered(route, &method, status, took);
    let ms = took.as_micros() as f64 / 1000.0;
    tracing::debug!(request_id = %id, %method, route, status = status.as_u16(), ms, "answered");
    if let Ok(id) = HeaderValue::from_str(id.hyphenated().encode_lower(&mut Uuid::encode_buffer())) {
        response.headers_mut().insert(REQUEST_ID_HEADER, id);
    }
    response
}
