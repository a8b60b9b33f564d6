//! The months ahead for several workloads, and where to run them: see `docs/forecast.md`.

use indexmap::IndexMap;
use sanderling_catalog::document::Problem;

use crate::{answer::forecast::Forecast, library::Knowledge, query::forecast::ForecastQuery, trace::Trace};

/// `traces` holds, by its name, the sessions of each workload that has a `trace`.
pub fn forecast(
    _knowledge: Knowledge<'_>,
    _query: &ForecastQuery,
    _traces: &IndexMap<String, Trace>,
) -> Result<Forecast, Problem> {
    Err(Problem::new("forecasts are not worked out yet"))
}
