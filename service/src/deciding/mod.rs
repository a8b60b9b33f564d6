//! The commands, routes and storage of decisions, and the webhooks that tell what changed.

mod actuals;
mod alerts;
mod catalog_alerts;
mod cli;
mod comparison;
mod list;
mod rechecking;
mod routes;
mod saved;
mod terminal;
mod webhook;

pub use actuals::Actuals;
pub use alerts::{Sighting, work};
use chrono::Utc;
pub use cli::{Command, Named, run};
pub use comparison::ComparisonTable;
pub use list::{Rechecks, Replays, Standing, Standings};
pub use routes::router;
use sanderling_advisor::{ForecastQuery, Query};
use sanderling_catalog::document::Problem;
use sanderling_decisions::{Choice, Error, Inputs, Record, Usage};
pub use saved::{delete, find, keep_once, retire};
pub use webhook::Webhook;

use crate::{
    compute::Lane,
    failure::{Failure, Result},
    forecasting::Traces,
    snapshot::Snapshot,
};

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Invalid(problems) => Self::BadInput(problems),
            Error::Edited(_) => Self::DoesNotHold(error.to_string()),
            // Only an uploaded record has limits.
            Error::TooLarge { most } => {
                let message = format!("over HTTP it can have at most {most}; use `sanderling decision`");
                Problem::new(message).under("catalog").into()
            }
            Error::NotARecord(_) | Error::LaterFormat(_) | Error::LaterAnswer(_) => {
                Self::bad_input(error.to_string())
            }
        }
    }
}

/// With overlays, [`decide`] answers once more for each of their entries, and with stored jobs a few times more.
pub fn lane_to_decide(snapshot: &Snapshot) -> Lane {
    if snapshot.files.overlays.is_empty() && snapshot.jobs.is_empty() { Lane::Quick } else { Lane::Long }
}

/// Replaying a frozen trace or a forecast can take seconds.
pub fn lane_to_recheck(record: &Record) -> Lane {
    if record.is_long_job() { Lane::Long } else { Lane::Quick }
}

/// The record of a decision that is made now.
pub fn decide(
    snapshot: &Snapshot,
    query: Query,
    usage: Option<Usage<'_>>,
    choice: Choice<'_>,
) -> Result<Record> {
    Ok(Record::make(inputs(snapshot, usage), query, choice, Utc::now())?)
}

/// The record of a decision for a forecast's first option. It belongs in the long lane, and [`keep_once`] saves it.
pub fn decide_forecast(
    snapshot: &Snapshot,
    query: &ForecastQuery,
    traces: &Traces,
    note: Option<&str>,
) -> Result<Record> {
    Ok(Record::of_forecast(inputs(snapshot, None), query, traces, note, Utc::now())?)
}

fn inputs<'a>(snapshot: &'a Snapshot, usage: Option<Usage<'a>>) -> Inputs<'a> {
    let knowledge = snapshot.knowledge();
    Inputs {
        files: &snapshot.files,
        summaries: &snapshot.summaries,
        jobs: &snapshot.jobs,
        findings: &snapshot.findings,
        rereadings: &snapshot.rereadings,
        probe_targets: knowledge.probe_targets,
        today: knowledge.today,
        usage,
    }
}
