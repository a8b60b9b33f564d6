//! `/v1/status`.

use std::sync::Arc;

use axum::{Json, extract::State};

use super::{Statuses, of_named};
use crate::{
    app::App,
    backend::Backend,
    failure::Result,
    http::{Routes, request::Parameters},
};

pub fn router() -> Routes {
    Routes::about("Probes").get("/v1/status", list, |op| {
        op.named("getStatus", "Say which probed offerings are up, degraded or down now")
            .parameter::<Vec<String>>("offering", "Only these offerings")
            .json::<Statuses>(200, "The state of each offering")
    })
}

async fn list(State(app): State<Arc<App>>, mut parameters: Parameters) -> Result<Json<Statuses>> {
    let names: Vec<String> = parameters.take_all("offering")?;
    parameters.finish(&["offering"])?;
    of_named(&Backend::Service(app), &names).await.map(Json)
}
