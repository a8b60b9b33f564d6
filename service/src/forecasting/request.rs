//! A forecast that a route or a page was asked for.

use std::sync::Arc;

use axum::response::Response;
use sanderling_advisor::{ForecastQuery, forecasts::Forecast, query::Day};
use sanderling_catalog::Catalog;

use super::{ForecastFormat, Traces, render, traces::UnreadTraces};
use crate::{
    app::App,
    compute::Lane,
    failure::{Failure, Result},
    http::upload::Part,
    reporting::{document, templates_folder},
    snapshot::Snapshot,
};

/// Reads a forecast and its traces, which are stored usage or among `uploads`, and never a path. `answer` runs in
/// the long lane, with the snapshot of the day that is asked about.
pub async fn ask_forecast<T: Send + 'static>(
    app: &Arc<App>,
    read: impl FnOnce(&Catalog) -> Result<ForecastQuery> + Send + 'static,
    uploads: Vec<Part>,
    answer: impl FnOnce(&Snapshot, ForecastQuery, Traces) -> Result<T> + Send + 'static,
) -> Result<T> {
    let latest = app.latest();
    let (query, latest) = Lane::Long.run(move || Ok((read(&latest.catalog)?, latest))).await?;
    let as_of = query.as_of.map(Day);
    let snapshot = if latest.past_day(as_of).is_some() { app.snapshot_as_of(as_of).await? } else { latest };
    let unread = UnreadTraces::gather(&query, &uploads, &app.store).await?;
    let work = move || {
        let traces = unread.read(&query)?;
        answer(&snapshot, query, traces)
    };
    Lane::Long.run(work).await
}

/// The forecast as a document. It renders, so it belongs in a lane.
pub fn respond(forecast: &Forecast, format: ForecastFormat, verbose: bool) -> Result<Response> {
    // A broken template is the operator's to mend, so it goes to the log and not to the client.
    let bytes = render(forecast, format, verbose, templates_folder().as_deref()).map_err(Failure::failed)?;
    let name = format!("forecast-{}.{}", forecast.start, format.extension());
    let is_inline = matches!(format, ForecastFormat::Text | ForecastFormat::Json | ForecastFormat::Html);
    Ok(document(bytes, format.media_type(), &name, is_inline))
}
