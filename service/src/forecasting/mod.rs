//! `forecast` and its route. Its page is in `pages`, and its text for a terminal in `text`.

mod cli;
mod file;
mod request;
mod routes;
mod traces;

use std::path::Path;

pub use cli::{Args, run};
pub use file::{ForecastFile, read_query};
pub use request::{ask_forecast, respond};
pub use routes::{receive, router};
use sanderling_advisor::forecasts::Forecast;
use sanderling_reports::{ForecastReport, Format};
pub use traces::{Traces, read_traces};

use crate::{
    failure::{Failure, Result},
    reporting::with_templates,
    text,
};

sanderling_catalog::word_enum! {
    /// What a forecast is written as.
    ForecastFormat, "a format of a forecast" {
        Text = "text" | "txt" | "table",
        Json = "json",
        Html = "html" | "htm",
        Markdown = "md" | "markdown",
        Xlsx = "xlsx" | "excel",
        Csv = "csv",
    }
}

impl ForecastFormat {
    /// `None` for the forecast itself, as text or JSON.
    fn of_report(self) -> Option<Format> {
        match self {
            Self::Text | Self::Json => None,
            Self::Html => Some(Format::Html),
            Self::Markdown => Some(Format::Markdown),
            Self::Xlsx => Some(Format::Xlsx),
            Self::Csv => Some(Format::Csv),
        }
    }

    pub fn media_type(self) -> &'static str {
        match self {
            Self::Text => "text/plain; charset=utf-8",
            _ => self.of_report().unwrap_or(Format::Json).media_type(),
        }
    }

    pub fn extension(self) -> &'static str {
        if self == Self::Text { "txt" } else { self.name() }
    }
}

/// `verbose` is for text, and `templates` is a folder of the user's own.
pub fn render(
    forecast: &Forecast,
    format: ForecastFormat,
    verbose: bool,
    templates: Option<&Path>,
) -> Result<Vec<u8>> {
    match format.of_report() {
        Some(format) => with_templates(templates, |own| ForecastReport::new(forecast).render(format, own)),
        None if format == ForecastFormat::Text => Ok(text::forecast(forecast, verbose).into()),
        None => Ok((serde_json::to_string_pretty(forecast).map_err(Failure::failed)? + "\n").into()),
    }
}
