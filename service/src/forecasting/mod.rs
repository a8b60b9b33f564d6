//! `forecast` and its route. Its page is in `pages`, and its text for a terminal in `text`.

mod cli;
mod file;
mod request;
mod routes;
mod traces;

pub use cli::{Args, run};
pub use file::{ForecastFile, read_query};
pub use request::ask_forecast;
pub use routes::{receive, router};
use sanderling_advisor::forecasts::Forecast;
use sanderling_reports::{Error, ForecastReport, Format, Templates};
pub use traces::{Traces, read_traces};

use crate::{documents::Document, text};

impl Document for Forecast {
    const WHAT: &str = "a forecast";
    const REPORTS: &[Format] = &[Format::Html, Format::Markdown, Format::Xlsx, Format::Csv];

    fn stem(&self) -> String {
        format!("forecast-{}", self.start)
    }

    fn text(&self, verbose: bool) -> String {
        text::forecast(self, verbose)
    }

    fn report(&self, format: Format, templates: &Templates) -> Result<Vec<u8>, Error> {
        ForecastReport::new(self).render(format, templates)
    }
}
