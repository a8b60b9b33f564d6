//! What a supervisor and a monitor ask. None of it waits behind other requests.

use std::sync::Arc;

use axum::{
    Extension, Json,
    extract::State,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use schemars::JsonSchema;
use serde::Serialize;

use super::Routes;
use crate::{
    app::App,
    failure::{Failure, Result},
    metrics::{MEDIA_TYPE, scrape},
    probing::Probing,
};

#[derive(Serialize, JsonSchema)]
struct Health {
    /// `ok` or `ready`.
    status: &'static str,
}

pub fn for_supervisors() -> Routes {
    Routes::about("Service")
        .get("/healthz", alive, |op| {
            op.named("getHealth", "Whether the process is up").open().json::<Health>(200, "It is up")
        })
        .get("/readyz", ready, |op| {
            op.named("getReadiness", "Whether the service can do its work")
                .open()
                .json::<Health>(200, "Its store answers")
                .refuses(503, "Its store does not answer, or it is stopping")
        })
}

pub fn for_monitors(probing: &Arc<Probing>) -> Routes {
    Routes::about("Service")
        .get("/metrics", metrics, |op| {
            op.named("getMetrics", "Figures on requests, probes, spend and unconfirmed sandboxes").text(
                200,
                "Prometheus text",
                "text/plain",
            )
        })
        .layer(Extension(Arc::clone(probing)))
}

async fn alive() -> Json<Health> {
    Json(Health { status: "ok" })
}

async fn ready(State(app): State<Arc<App>>) -> Result<Json<Health>> {
    let not_ready = |why: &str| Failure::Refused(StatusCode::SERVICE_UNAVAILABLE, why.to_owned());
    match app.store_is_up().await {
        _ if app.shutdown.is_cancelled() => Err(not_ready("the service is stopping")),
        false => Err(not_ready("the store does not answer, or its disk is full")),
        true => Ok(Json(Health { status: "ready" })),
    }
}

async fn metrics(
    State(app): State<Arc<App>>,
    Extension(probing): Extension<Arc<Probing>>,
) -> Result<Response> {
    Ok(([(header::CONTENT_TYPE, MEDIA_TYPE)], scrape(&app, &probing).await?).into_response())
}
