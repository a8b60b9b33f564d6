//! A forecast's memo, for the `forecast` template.

use sanderling_advisor::forecasts::{Fit, Forecast};
use sanderling_reports::ForecastReport;
use serde_json::{Value, json};

use crate::{
    failure::{Failure, Result},
    forecasting::{ForecastFormat, render},
    pages::{saving::Draft, seen::budget_shown, words::download},
    reporting::templates_folder,
};

pub fn view(forecast: &Forecast, mut draft: Draft) -> Result<Value> {
    // The documents travel inside the page, so that they hold its figures whatever has changed since.
    let document = |format: ForecastFormat| -> Result<Value> {
        let bytes =
            render(forecast, format, false, templates_folder().as_deref()).map_err(Failure::failed)?;
        Ok(download(
            &bytes,
            format.media_type(),
            &format!("forecast-{}.{}", forecast.start, format.extension()),
        ))
    };
    let is_proved =
        forecast.is_advice && forecast.options.first().is_some_and(|first| first.fit == Fit::Meets);
    draft.title = draft.title.or_else(|| forecast.title.clone());
    let subject = json!({
        "question": null, "forecast": forecast.query.to_string(), "seen": budget_shown(forecast), "choices": [],
        "has_private_terms": !(forecast.catalog.overlays.is_empty() && forecast.offers.is_empty()),
    });
    Ok(json!({
        "save": forecast.is_advice.then(|| draft.view(subject)),
        "report": ForecastReport::new(forecast), "is_proved": is_proved,
        "html": document(ForecastFormat::Html)?, "workbook": document(ForecastFormat::Xlsx)?,
        "markdown": document(ForecastFormat::Markdown)?, "csv": document(ForecastFormat::Csv)?,
    }))
}
