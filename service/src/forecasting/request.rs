//! A forecast that a route, a page or a tool was asked for.

use sanderling_advisor::{ForecastQuery, query::Day};
use sanderling_catalog::Catalog;

use super::{Traces, traces::UnreadTraces};
use crate::{backend::Backend, compute::Lane, failure::Result, http::upload::Part, snapshot::Snapshot};

/// Reads a forecast and its traces, which are stored usage or among `uploads`, and never a path. `answer` runs in
/// the long lane, with the snapshot of the day that is asked about.
pub async fn ask_forecast<T: Send + 'static>(
    backend: impl Into<Backend>,
    read: impl FnOnce(&Catalog) -> Result<ForecastQuery> + Send + 'static,
    uploads: Vec<Part>,
    answer: impl FnOnce(&Snapshot, ForecastQuery, Traces) -> Result<T> + Send + 'static,
) -> Result<T> {
    let backend = backend.into();
    let latest = backend.latest().await?;
    let (query, latest) = Lane::Long.run(move || Ok((read(&latest.catalog)?, latest))).await?;
    let snapshot = backend.as_of(latest, query.as_of.map(Day)).await?;
    let unread = UnreadTraces::gather(&query, &uploads, &backend).await?;
    let work = move || {
        let traces = unread.read(&query)?;
        answer(&snapshot, query, traces)
    };
    Lane::Long.run(work).await
}
