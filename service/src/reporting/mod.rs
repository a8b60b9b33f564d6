//! `report`, `compare` and `templates`, their routes, and the reports that `serve` writes on a schedule.

mod cli;
mod routes;
mod scheduled;
mod table;

use std::path::{Path, PathBuf};

pub use cli::{Command, check_workbook_destination, run, save};
pub use routes::{document, router};
use sanderling_advisor::{Knowledge, Query, Trace};
use sanderling_reports::{Error, Format, Report, Templates};
pub use scheduled::{ScheduledReport, check, work};

use crate::{
    asking::for_offerings,
    failure::{Failure, Result},
};

/// Names the folder of templates, for the commands and the service alike.
pub const TEMPLATES_VARIABLE: &str = "SANDERLING_TEMPLATES";

const DEFAULT_FORMAT: Format = Format::Html;

/// The folder of templates that the service uses.
pub fn templates_folder() -> Option<PathBuf> {
    std::env::var_os(TEMPLATES_VARIABLE).map(PathBuf::from)
}

fn render(report: &Report, format: Format, folder: Option<&Path>) -> Result<Vec<u8>> {
    with_templates(folder, |templates| report.render(format, templates))
}

/// Renders with the templates in `folder`, read afresh, or else with the built-in ones.
pub fn with_templates<T>(
    folder: Option<&Path>,
    render: impl FnOnce(&Templates) -> Result<T, Error>,
) -> Result<T> {
    let own =
        folder.filter(|folder| !folder.as_os_str().is_empty()).map(Templates::from_folder).transpose()?;
    render(own.as_ref().unwrap_or_else(|| Templates::built_in())).map_err(|error| match error {
        Error::Template(problem) => problem.into(),
        other => Failure::failed(other),
    })
}

/// A comparison of the offerings named or, with none, of those that the query admits.
fn compare(knowledge: Knowledge<'_>, query: Query, ids: &[String], trace: Option<&Trace>) -> Result<Report> {
    Ok(Report::comparison(knowledge, &for_offerings(query, ids, knowledge.catalog())?, trace)?)
}
