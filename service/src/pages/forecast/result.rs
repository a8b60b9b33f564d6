//! A forecast's memo, for the `forecast` template.

use sanderling_advisor::forecasts::{Fit, Forecast};
use sanderling_reports::ForecastReport;
use serde_json::{Value, json};

use crate::{
    failure::{Failure, Result},
    forecasting::{ForecastFormat, render},
    pages::words::download,
    reporting::templates_folder,
};

pub fn view(forecast: &Forecast) -> Result<Value> {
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
    Ok(json!({
        "report": ForecastReport::new(forecast), "is_proved": is_proved,
        "html": document(ForecastFormat::Html)?, "workbook": document(ForecastFormat::Xlsx)?,
        "markdown": document(ForecastFormat::Markdown)?, "csv": document(ForecastFormat::Csv)?,
    }))
}
