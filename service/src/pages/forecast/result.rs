//! A forecast's memo, for the `forecast` template.

use sanderling_advisor::forecasts::Forecast;
use sanderling_reports::{ForecastReport, Format};
use serde_json::{Value, json};

use crate::{
    documents::{Document, Style},
    failure::Result,
    pages::{saving::Draft, seen::budget_shown, words::download},
};

pub fn view(forecast: &Forecast, mut draft: Draft) -> Result<Value> {
    // The documents travel inside the page, so that they hold its figures whatever has changed since.
    let document = |format| forecast.download(Style::Report(format), false).map(download);
    draft.title = draft.title.or_else(|| forecast.title.clone());
    let subject = json!({
        "question": null, "forecast": forecast.query.to_string(), "seen": budget_shown(forecast), "choices": [],
        "has_private_terms": !(forecast.catalog.overlays.is_empty() && forecast.offers.is_empty()),
    });
    Ok(json!({
        "save": forecast.is_advice.then(|| draft.view(subject)),
        "report": ForecastReport::new(forecast), "is_proved": forecast.is_proved(),
        "html": document(Format::Html)?, "workbook": document(Format::Xlsx)?,
        "markdown": document(Format::Markdown)?, "csv": document(Format::Csv)?,
    }))
}
