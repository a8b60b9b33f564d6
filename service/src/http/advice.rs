//! `/v1/recommendations`, `/v1/estimates` and `/v1/presets`.

use std::sync::Arc;

use axum::{
    Json,
    body::Bytes,
    extract::State,
    http::HeaderMap,
    response::{IntoResponse, Response},
};
use sanderling_advisor::{
    Answer, Estimates, Sweep, SweepRange, Variable, estimate,
    query::{Preset, presets},
    recommend, sweep,
};
use sanderling_catalog::document::Problem;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Routes,
    paging::{Next, PageSize, Paging},
    request::{Parameters, is_trace},
};
use crate::{
    app::App,
    compute::{compute, compute_briefly},
    failure::Result,
};

pub fn router() -> Routes {
    Routes::about("Advice")
        .get_and_post("/v1/recommendations", recommendations, |op| {
            op.asks("recommend", "Rank the offerings for a workload")
                .json::<Answer>(200, "Every offering, ranked or excluded, with the evidence")
        })
        .get_and_post("/v1/estimates", estimates, |op| {
            op.parameter::<Vec<String>>("offering", "Price only these offerings")
                .parameter::<Variable>("sweep", "Give cost curves over this input, in place of bills")
                .parameter::<String>("from", "Where a sweep starts, written as that input is in a query")
                .parameter::<String>("to", "Where a sweep ends")
                .parameter::<usize>("points", "How many points a sweep has, from 2 to 101")
                .asks("estimate", "Price a workload or a trace")
                .json::<Estimated>(200, "Itemised bills, or with `sweep`, cost curves")
        })
        .get("/v1/presets", list_presets, |op| {
            op.named("listPresets", "List the ready-made queries")
                .paged(PageSize::LARGE)
                .json::<PresetPage>(200, "A page of presets")
        })
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum Estimated {
    Bills(Box<Estimates>),
    Curves(Box<Sweep>),
}

#[derive(Serialize, JsonSchema)]
struct PresetPage {
    presets: Vec<Preset>,
    #[serde(flatten)]
    next: Next,
}

async fn recommendations(
    State(app): State<Arc<App>>,
    parameters: Parameters,
    headers: HeaderMap,
    body: Bytes,
) -> Result<Response> {
    let (snapshot, is_brief) = (app.snapshot().await, !is_trace(&headers));
    let work = move || {
        let (query, trace) = parameters.query_and_trace(&headers, &body, &snapshot.catalog)?;
        let answer = recommend(snapshot.knowledge(), &query, trace.as_deref())?;
        Ok(Json(answer).into_response())
    };
    if is_brief { compute_briefly(work).await } else { compute(work).await }
}

async fn estimates(
    State(app): State<Arc<App>>,
    mut parameters: Parameters,
    headers: HeaderMap,
    body: Bytes,
) -> Result<Response> {
    let (offerings, range) = (parameters.take_all::<String>("offering")?, take_range(&mut parameters)?);
    parameters.0.push(("include".to_owned(), offerings.join(",")));
    let snapshot = app.snapshot().await;
    compute(move || {
        let (query, trace) = parameters.query_and_trace(&headers, &body, &snapshot.catalog)?;
        let estimated = match (range, trace.as_deref()) {
            (None, trace) => Estimated::Bills(estimate(snapshot.knowledge(), &query, trace)?.into()),
            (Some(range), None) => Estimated::Curves(sweep(snapshot.knowledge(), &query, &range)?.into()),
            (Some(_), Some(_)) => return Err(Problem::new("a trace cannot be swept").under("sweep").into()),
        };
        Ok(Json(estimated).into_response())
    })
    .await
}

fn take_range(parameters: &mut Parameters) -> Result<Option<SweepRange>> {
    let (from, to) = (parameters.take("from")?, parameters.take("to")?);
    let points = parameters.take_count("points")?;
    match parameters.take("sweep")? {
        Some(variable) => Ok(Some(SweepRange { variable, from, to, points })),
        None if from.is_none() && to.is_none() && points.is_none() => Ok(None),
        None => Err(Problem::new("`from`, `to` and `points` need it").under("sweep").into()),
    }
}

async fn list_presets(parameters: Parameters) -> Result<Json<PresetPage>> {
    let all = presets();
    let (presets, next) = Paging::only(parameters, PageSize::LARGE)?.page_of(&all, |preset| &preset.name)?;
    Ok(Json(PresetPage { presets: presets.to_vec(), next }))
}
