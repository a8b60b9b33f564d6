//! `forecast`.

use std::path::{Path, PathBuf};

use sanderling_advisor::{forecast, forecasts::Fit, query::Day};

use super::{ForecastFile, ForecastFormat, read_traces, render, traces::traced};
use crate::{
    failure::{Failure, Result},
    files::Readers,
    globals::Globals,
    output::{format_of, print_bytes},
    reporting::{TEMPLATES_VARIABLE, check_workbook_destination, save},
};

#[derive(clap::Args)]
#[command(after_help = "\
The file names each workload, and any offers. A workload is a query with a few more keys:

  months: 12
  workloads:
    agent:
      workload: {sessions: 80000, duration: 15m, concurrency: 90}
      growth: 15%
      incumbent: e2b
      changes: [{from: 2027-04, require: {region: eu}}]
    evals: {trace: sessions.csv, incumbent: e2b}
  offers:
    annual: {offering: e2b, discount: 20%, commit: $60000, term: 12mo}

A trace is a file or folder, relative to the forecast's file, or usage:TARGET for what was pulled.

Examples:
  sanderling forecast examples/forecast.yaml
  sanderling forecast examples/forecast.yaml --out memo.html
  sanderling forecast examples/forecast.yaml --out budget.xlsx")]
pub struct Args {
    /// The forecast, as YAML or JSON, or - for standard input
    file: PathBuf,
    /// The day whose prices and facts to use [default: the file's, or today]
    #[arg(long, value_name = "DAY")]
    as_of: Option<Day>,
    /// text, json, html or md (the memo), xlsx or csv [default: by --out's extension, or text]
    #[arg(long, help_heading = "Output")]
    format: Option<ForecastFormat>,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE", help_heading = "Output")]
    out: Option<PathBuf>,
    /// A folder of your own templates (see `sanderling templates`)
    #[arg(long, env = TEMPLATES_VARIABLE, value_name = "DIR", help_heading = "Output")]
    templates: Option<PathBuf>,
    /// Show every option, month, workload, assumption and check
    #[arg(long, short, help_heading = "Output")]
    verbose: bool,
    /// Exit with 3 unless the first option is proved to meet every requirement in every month
    #[arg(long, help_heading = "Output")]
    check: bool,
}

pub async fn run(args: Args, globals: &Globals) -> Result<()> {
    let (file, out) = (ForecastFile(&args.file), args.out.as_deref().filter(|path| *path != Path::new("-")));
    let format = format_of(args.format, out, ".html, .md, .xlsx, .csv, .json or .txt")?
        .unwrap_or(ForecastFormat::Text);
    if format == ForecastFormat::Xlsx {
        check_workbook_destination(out)?;
    }
    let snapshot = globals.snapshot().await?;
    let query = file.read(args.as_of, &snapshot.catalog)?;
    let trace_files = Vec::from_iter(traced(&query).map(|(_, name)| file.resolve(name)));
    globals.spare_inputs(out, trace_files.iter().chain([&args.file]))?;
    let traces = read_traces(&query, file, globals).await?;
    let snapshot = globals.as_of(snapshot, query.as_of.map(Day)).await?;
    let forecast = forecast(snapshot.knowledge(), &query, &traces).map_err(|problem| file.blame(problem))?;
    let written = render(&forecast, format, args.verbose, args.templates.as_deref())?;
    let readers = if query.offers.is_empty() { Readers::of(&snapshot.files) } else { Readers::Owner };
    match out {
        Some(path) => save(path, &written, readers)?,
        None => print_bytes(&written)?,
    }
    let meets = forecast.is_advice && forecast.options.first().is_some_and(|first| first.fit == Fit::Meets);
    if args.check && !meets {
        let why = "The first option is not proved to meet every requirement in every month.";
        return Err(Failure::DoesNotHold(why.to_owned()));
    }
    Ok(())
}
