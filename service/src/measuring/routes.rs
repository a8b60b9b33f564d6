//! `/v1/measurements`.

use std::sync::Arc;

use axum::{Json, extract::State};
use sanderling_advisor::{Summary, query::Day};
use sanderling_catalog::{Mode, Operation};
use sanderling_store::measurements::Selection;
use serde_json::json;

use super::{
    filters::{StatsFilters, Window},
    stats::Stats,
};
use crate::{
    app::App,
    failure::Result,
    http::{
        Routes,
        paging::{PageSize, Paging},
        request::Parameters,
    },
};

pub fn router() -> Routes {
    Routes::about("Probes").get("/v1/measurements", list, |op| {
        let days = json!({"type": "integer", "minimum": 1, "maximum": Window::LONGEST});
        let with_unit = json!({"type": "string", "pattern": "^[1-9][0-9]{0,3}[mhd]$"});
        let window = json!({"anyOf": [days, with_unit], "default": Selection::default().window_days});
        op.named("listMeasurements", "List latency and success statistics of the stored samples")
            .parameter::<Vec<String>>("offering", "Only these offerings")
            .parameter::<Vec<Operation>>("operation", "Only these operations")
            .parameter::<Mode>("mode", "Only samples that were taken this way")
            .parameter::<String>("vantage", "Where the probes ran")
            .parameter::<String>("publisher", "Who published the samples, or `own` for your probes")
            .parameter::<Day>("as_of", "Leave out the samples after this day, in UTC")
            .parameter_like(
                "window",
                "Days up to each row's own newest sample, or the time up to now: `15m`, `2h`",
                window,
            )
            .paged(PageSize::LARGE)
            .parameter::<usize>("offset", "Rows to pass over, in place of `after`")
            .json::<Stats>(200, "A page of statistics")
    })
}

async fn list(State(app): State<Arc<App>>, mut parameters: Parameters) -> Result<Json<Stats>> {
    let (filters, offset) = (StatsFilters::take(&mut parameters)?, parameters.take_count("offset")?);
    let paging = Paging::take(&mut parameters, PageSize::LARGE)?;
    parameters.finish(&[&StatsFilters::NAMES[..], &Paging::NAMES, &["offset"]].concat())?;
    // A row has no key, so `next` is an offset.
    let after = paging.after.map(|after| after.parse().map_err(|_| Paging::lost())).transpose()?;
    let start: usize = after.or(offset).unwrap_or(0);

    let selection = filters.selection(&app.latest().catalog, &app.store).await?;
    let all = summaries(&app, &selection).await?;
    Ok(Json(Stats::new(&all, &selection, start..start.saturating_add(paging.limit))))
}

/// From the snapshot if it was made for this window, and otherwise from the samples.
async fn summaries(app: &Arc<App>, selection: &Selection) -> Result<Vec<Summary>> {
    let is_usual =
        selection.window_days == Selection::default().window_days && selection.window_minutes().is_none();
    if selection.until.is_none() && is_usual {
        let snapshot = app.latest();
        return Ok(snapshot
            .summaries
            .iter()
            .filter(|summary| selection.includes(summary))
            .cloned()
            .collect());
    }
    // One at a time, so that these scans cannot take every connection from the ledger.
    static SCANNING: tokio::sync::Mutex<()> = tokio::sync::Mutex::const_new(());
    let _turn = SCANNING.lock().await;
    Ok(app.store.summaries(selection).await?)
}
