//! `--trace`, and the flags that say how to read it.

use std::path::{Path, PathBuf};

use sanderling_advisor::{Query, Trace};
use sanderling_usage::{DateOrder, DecimalMark, Options, read_bytes, read_folder};

use super::query::QueryFlags;
use crate::{
    backend::Backend,
    failure::Result,
    globals::Globals,
    output::read_input,
    pulling::{Days, target_of},
    traces::flag_names,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Trace")]
pub struct TraceArgs {
    /// Your real sessions, to use as the workload: CSV, JSON, JSON Lines or Parquet, a folder of results, - for standard input, or usage:TARGET for what was pulled
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Which of the trace's columns holds what, as in start=began_at; may be repeated
    #[arg(long, requires = "trace", value_name = "WHAT=NAME")]
    column: Vec<String>,
    /// Leave out, and count, the trace's rows that have no end
    #[arg(long, requires = "trace")]
    skip_incomplete: bool,
    /// How the trace writes 01/02/2026: day-first or month-first
    #[arg(long, requires = "trace", value_name = "ORDER")]
    dates: Option<DateOrder>,
    /// The trace's decimal mark: point or comma
    #[arg(long, requires = "trace", value_name = "MARK")]
    decimal: Option<DecimalMark>,
    #[command(flatten)]
    pub days: Days,
}

impl TraceArgs {
    /// `flags` are those that `query` was read with, and `by` is the column to take labels from.
    pub async fn read(
        &self,
        query: &Query,
        flags: &QueryFlags,
        by: Option<&str>,
        globals: &Globals,
    ) -> Result<Option<Trace>> {
        let Some(path) = &self.trace else { return self.days.refuse().map(|()| None) };
        let mut trace = read_trace(path, self.days, &self.options(by), globals).await?;
        trace.apply_flags(query, &flag_names(&flags.0))?;
        Ok(Some(trace))
    }

    pub fn options(&self, by: Option<&str>) -> Options {
        Options {
            dates: self.dates,
            decimal: self.decimal,
            columns: self.column.clone(),
            skip_incomplete: self.skip_incomplete,
            by: by.map(str::to_owned),
            ..Options::default()
        }
    }
}

/// Reads a file, a folder, standard input for `-`, or stored usage for `usage:TARGET`.
pub async fn read_trace(path: &Path, days: Days, options: &Options, globals: &Globals) -> Result<Trace> {
    if let Some(target) = path.to_str().and_then(target_of) {
        return Ok(Backend::Command(globals.clone()).stored_usage(target, days).await?.read(options)?);
    }
    days.refuse()?;
    let trace =
        if path.is_dir() { read_folder(path, options) } else { read_bytes(&read_input(path)?, options) };
    Ok(trace.map_err(|problem| problem.in_file(path.display().to_string()))?)
}
