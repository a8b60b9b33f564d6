//! `/v1/recommendations`, `/v1/estimates` and `/v1/presets`.

use std::sync::Arc;

use axum::{
    Json,
    body::Bytes,
    extract::State,
    http::HeaderMap,
    response::{IntoResponse, Response},
};
use sanderling_advisor::{Variable, query::presets, recommend};

use super::{
    Routes,
    paging::{PageSize, Paging},
    question::Question,
    request::Parameters,
};
use crate::{
    app::App,
    asking::{EstimateOptions, Estimated, Recommended, ask},
    failure::Result,
    listings::PresetPage,
};

pub fn router() -> Routes {
    Routes::about("Advice")
        .get_and_post("/v1/recommendations", recommendations, |op| {
            op.parameter::<bool>("brief", "Give only the advice and the top rows, in under 4 kB")
                .asks("recommend", "Rank the offerings for a workload")
                .json::<Recommended>(
                    200,
                    "Every offering, ranked or excluded, with the evidence; or with `brief`, the advice",
                )
        })
        .get_and_post("/v1/estimates", estimates, |op| {
            op.parameter::<Vec<String>>(
                "offering",
                "Price exactly these offerings, in place of `include` and `exclude`",
            )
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

async fn recommendations(
    State(app): State<Arc<App>>,
    mut parameters: Parameters,
    headers: HeaderMap,
    body: Bytes,
) -> Result<Response> {
    let is_brief = parameters.take_switch("brief")?;
    let question = Question::receive(&app, parameters, &headers, body, None).await?;
    let (lane, read) = (question.lane(), |catalog: &_| question.read(catalog));
    ask(&app, lane, read, move |snapshot, query, trace| {
        let answer = recommend(snapshot.knowledge(), &query, trace)?;
        Ok(Json(Recommended::new(answer, is_brief)).into_response())
    })
    .await
}

async fn estimates(
    State(app): State<Arc<App>>,
    mut parameters: Parameters,
    headers: HeaderMap,
    body: Bytes,
) -> Result<Response> {
    let options = EstimateOptions::take(&mut parameters)?;
    let question = Question::receive(&app, parameters, &headers, body, None).await?;
    let (lane, read) = (options.lane(&question), |catalog: &_| question.read(catalog));
    ask(&app, lane, read, move |snapshot, query, trace| {
        let estimated = options.estimate(snapshot.knowledge(), query, trace)?;
        Ok(Json(estimated).into_response())
    })
    .await
}

async fn list_presets(parameters: Parameters) -> Result<Json<PresetPage>> {
    let all = presets();
    let (presets, next) = Paging::only(parameters, PageSize::LARGE)?.page_of(&all, |preset| &preset.name)?;
    Ok(Json(PresetPage { presets: presets.to_vec(), next }))
}
