//! `report`, `compare` and `templates`, their routes, and the reports that `serve` writes on a schedule.

mod cli;
mod routes;
mod scheduled;
pub mod side_by_side;
mod table;

use std::path::Path;

pub use cli::{Command, run};
pub use routes::router;
use sanderling_advisor::{Knowledge, Query, Trace};
use sanderling_reports::{Format, Report};
pub use scheduled::{ScheduledReport, check, work};

use crate::{asking::for_offerings, documents::with_templates, failure::Result};

const DEFAULT_FORMAT: Format = Format::Html;

fn render(report: &Report, format: Format, folder: Option<&Path>) -> Result<Vec<u8>> {
    with_templates(folder, |templates| report.render(format, templates))
}

/// A comparison of the offerings named or, with none, of those that the query admits.
fn compare(knowledge: Knowledge<'_>, query: Query, ids: &[String], trace: Option<&Trace>) -> Result<Report> {
    Ok(Report::comparison(knowledge, &for_offerings(query, ids, knowledge.catalog())?, trace)?)
}
