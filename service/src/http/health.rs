//! What a supervisor and a monitor ask. None of it waits behind other requests.

use std::sync::Arc;

use axum::{
    Extension, Json,
    extract::State,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};

use crate::{
    app::App,
    failure::{Failure, Result},
    metrics::{MEDIA_TYPE, scrape},
    probing::Probing,
};

pub async fn alive() -> Json<Value> {
    Json(json!({"status": "ok"}))
}

pub async fn ready(State(app): State<Arc<App>>) -> Result<Json<Value>> {
    let not_ready = |why: &str| Failure::Refused(StatusCode::SERVICE_UNAVAILABLE, why.to_owned());
    match app.store_is_up().await {
        _ if app.shutdown.is_cancelled() => Err(not_ready("the service is stopping")),
        false => Err(not_ready("the store does not answer")),
        true => Ok(Json(json!({"status": "ready"}))),
    }
}

pub async fn metrics(
    State(app): State<Arc<App>>,
    Extension(probing): Extension<Arc<Probing>>,
) -> Result<Response> {
    Ok(([(header::CONTENT_TYPE, MEDIA_TYPE)], scrape(&app, &probing).await?).into_response())
}
