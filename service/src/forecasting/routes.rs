//! `/v1/forecast`.

use std::sync::Arc;

use axum::{body::Bytes, extract::State, http::HeaderMap};
use sanderling_advisor::{ForecastQuery, forecast, forecasts::Forecast, query::Day};
use sanderling_catalog::{Catalog, document::Problem};
use serde_json::json;

use super::{ask_forecast, read_query};
use crate::{
    app::App,
    documents::{Document, Download},
    failure::Result,
    http::{
        Routes, limits,
        request::Parameters,
        upload::{Part, Upload},
    },
};

pub fn router() -> Routes {
    const WHAT: &str = "The forecast, in the format that was asked for";
    Routes::about("Forecasts").post("/v1/forecast", forecasts, |op| {
        let agent = json!({"workload": {"sessions": 80000}, "growth": "15%", "incumbent": "e2b"});
        op.named("forecast", "Cost the months ahead for several workloads, and say whether to stay, move or sign")
            .explained(
                "The body is a forecast's file. A workload's `trace` is `usage:TARGET`, \
                 or the name of a file that is uploaded beside it in a form. It is never read as a path.",
            )
            .parameter::<Day>("as_of", "The day whose prices and facts to use, in place of the file's")
            .parameter_like(
                "format",
                "`html` and `md` are the memo, `xlsx` the workbook, `csv` the months, and `text` what the command prints",
                Forecast::style_schema(),
            )
            .parameter::<bool>("verbose", "With `text`, show everything")
            .body::<ForecastQuery>("application/json", Some(json!({"months": 12, "workloads": {"agent": agent}})))
            .body::<ForecastQuery>("application/yaml", None)
            .uploads(&[
                ("forecast", "The forecast's file"),
                ("trace", "Sessions, under the file name that a workload gives. It may be repeated"),
            ])
            .json::<Forecast>(200, WHAT)
            .documents(WHAT)
            .text(200, WHAT, "text/plain")
    })
}

async fn forecasts(
    State(app): State<Arc<App>>,
    mut parameters: Parameters,
    headers: HeaderMap,
    body: Bytes,
) -> Result<Download> {
    let (file, traces, upload) = receive(&headers, body, &mut parameters).await?;
    let style = Forecast::take_style(&mut parameters)?;
    let (verbose, as_of) = (parameters.take_switch("verbose")?, parameters.take("as_of")?);
    parameters.finish(&["format", "verbose", "as_of"])?;
    let read = move |catalog: &Catalog| Ok(read_query(&file, as_of, catalog)?);
    ask_forecast(&app, read, traces, move |snapshot, query, traces| {
        drop(upload);
        forecast(snapshot.knowledge(), &query, &traces)?.download(style, verbose)
    })
    .await
}

/// The forecast's file, its uploaded traces, and the form if they came in one, to keep until they are read.
pub async fn receive(
    headers: &HeaderMap,
    body: Bytes,
    parameters: &mut Parameters,
) -> Result<(Bytes, Vec<Part>, Option<Upload>)> {
    let mut upload = Upload::read(headers, &body).await?;
    let (file, traces) = match &mut upload {
        Some(upload) => take_files(upload, parameters)?,
        None => (body, Vec::new()),
    };
    limits::check_document(file.len())?;
    Ok((file, traces, upload))
}

/// The forecast and its traces. The form's other parts are parameters, which those of the URL override.
fn take_files(upload: &mut Upload, parameters: &mut Parameters) -> Result<(Bytes, Vec<Part>)> {
    let missing = || Problem::new("a form needs the forecast's file as this part").under("forecast");
    let (file, traces) = (upload.take("forecast")?.ok_or_else(missing)?, upload.take_each("trace"));
    parameters.0.splice(..0, upload.take_fields()?.0);
    Ok((file.content, traces))
}
