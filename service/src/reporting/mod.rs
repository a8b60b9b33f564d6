//! `report`, `compare` and `templates`, their routes, and the reports that `serve` writes on a schedule.

mod cli;
mod routes;
mod scheduled;

use std::path::Path;

pub use cli::{Command, run};
pub use routes::router;
use sanderling_advisor::Query;
use sanderling_catalog::{Catalog, document::Problem};
use sanderling_reports::{Error, Format, Report, Templates};
pub use scheduled::{ScheduledReport, check, work};

use crate::failure::{Failure, Result};

/// Names the folder of templates, for the commands and the service alike.
const TEMPLATES_VARIABLE: &str = "SANDERLING_TEMPLATES";

/// Renders with the templates in `folder`, read afresh, or else with the built-in ones.
fn render(report: &Report, format: Format, folder: Option<&Path>) -> Result<Vec<u8>> {
    let own =
        folder.filter(|folder| !folder.as_os_str().is_empty()).map(Templates::from_folder).transpose()?;
    report.render(format, own.as_ref().unwrap_or_else(|| Templates::built_in())).map_err(
        |error| match error {
            Error::Template(problem) => problem.into(),
            other => Failure::failed(other),
        },
    )
}

/// Narrows a query to the offerings to compare. With none named it is left as it is.
fn choose(query: &mut Query, ids: &[String], catalog: &Catalog) -> Result<()> {
    if !ids.is_empty() {
        let known = ids.iter().map(|id| Ok(catalog.offering(id.trim()).map_err(Problem::new)?.id.clone()));
        (query.include, query.exclude) = (known.collect::<Result<_>>()?, Vec::new());
    }
    Ok(())
}
