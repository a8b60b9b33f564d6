//! Which format a record has, by what it holds.

use sanderling_catalog::document::Problem;

use crate::{Record, releases};

/// A record without a trace or a job keeps the first format, so that every release reads it.
pub const PLAIN_FORMAT: u64 = 1;
/// A release that knows no traces or jobs would price other work, so this format makes it refuse the record.
const WORK_FORMAT: u64 = 2;
/// Its `query` is a forecast's file, and its `answer` the forecast.
pub const FORECAST_FORMAT: u64 = 3;
pub const NEWEST_FORMAT: u64 = FORECAST_FORMAT;

impl Record {
    /// That of a record of one answer.
    pub(crate) fn format_of_answer(&self) -> u64 {
        if self.trace_or_job().is_some() { WORK_FORMAT } else { PLAIN_FORMAT }
    }

    /// What it has that the first format cannot hold.
    fn trace_or_job(&self) -> Option<&'static str> {
        let names_job = !self.is_forecast() && self.query["workload"]["job"].is_string();
        self.trace.as_ref().map(|_| "a trace").or(names_job.then_some("a job"))
    }

    /// Refuses a record that releases would read differently.
    pub(crate) fn check_format(&self) -> Result<(), Problem> {
        let why = match (self.trace_or_job(), self.format == WORK_FORMAT) {
            _ if !self.traces.is_empty() && !self.is_forecast() => {
                format!("a record with a trace for each workload has format {FORECAST_FORMAT}")
            }
            _ if self.is_forecast() && releases::is_before_traces(&self.engine) => {
                format!("Sanderling {} could not save a forecast", self.engine)
            }
            (Some(what), false) => format!("a record with {what} has format {WORK_FORMAT}"),
            (None, true) => {
                format!("a record of format {WORK_FORMAT} has a trace or a job, and this has none")
            }
            // Its figures would be held only to that release's rules.
            (Some(what), true) if releases::is_before_traces(&self.engine) => {
                format!("Sanderling {} could not freeze {what}", self.engine)
            }
            _ => return Ok(()),
        };
        Err(Problem::new(why).under("format"))
    }
}
