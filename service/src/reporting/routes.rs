//! `/v1/reports` and `/v1/comparisons`.

use std::sync::Arc;

use axum::{body::Bytes, extract::State, http::HeaderMap};
use sanderling_reports::{Format, Report};

use super::{DEFAULT_FORMAT, compare, render};
use crate::{
    app::App,
    asking::ask,
    compute::Lane,
    documents::{Download, Style},
    failure::Result,
    http::{Routes, question::Question, request::Parameters},
};

pub fn router() -> Routes {
    Routes::about("Reports")
        .get_and_post("/v1/reports", reports, |op| op.report().asks("report", "Write the answer as a report"))
        .get_and_post("/v1/comparisons", comparisons, |op| {
            op.parameter::<Vec<String>>("offering", "The offerings to compare; with none, the whole market")
                .parameter::<Vec<String>>("ids", "Another name for `offering`")
                .report()
                .asks("compare", "Set offerings side by side in a report")
        })
}

async fn reports(
    State(app): State<Arc<App>>,
    mut parameters: Parameters,
    headers: HeaderMap,
    body: Bytes,
) -> Result<Download> {
    let format = parameters.take("format")?;
    let question = Question::receive(&app, parameters, &headers, body, None).await?;
    let read = |catalog: &_| question.read(catalog);
    ask(&app, Lane::Long, read, move |snapshot, query, trace| {
        respond(&Report::new(snapshot.knowledge(), &query, trace)?, format, "report")
    })
    .await
}

async fn comparisons(
    State(app): State<Arc<App>>,
    mut parameters: Parameters,
    headers: HeaderMap,
    body: Bytes,
) -> Result<Download> {
    let format = parameters.take("format")?;
    let ids = [parameters.take_all("offering")?, parameters.take_all("ids")?].concat();
    let question = Question::receive(&app, parameters, &headers, body, None).await?;
    let read = |catalog: &_| question.read(catalog);
    ask(&app, Lane::Long, read, move |snapshot, query, trace| {
        respond(&compare(snapshot.knowledge(), query, &ids, trace)?, format, "comparison")
    })
    .await
}

fn respond(report: &Report, format: Option<Format>, stem: &str) -> Result<Download> {
    let format = format.unwrap_or(DEFAULT_FORMAT);
    Download::render(Style::Report(format), stem, |templates| render(report, format, templates))
}
