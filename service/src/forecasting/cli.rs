//! `forecast`.

use std::path::PathBuf;

use sanderling_advisor::{
    forecast,
    forecasts::{Fit, Forecast},
    query::Day,
};
use sanderling_reports::Format;

use super::{ForecastFile, read_traces, traces::traced};
use crate::{
    documents::{Destination, Document, Style},
    failure::{Failure, Result},
    files::Readers,
    globals::Globals,
    summary::{self, SummaryArgs},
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
  sanderling forecast examples/forecast.yaml --out budget.xlsx
  sanderling forecast examples/forecast.yaml --baseline main.json --check")]
pub struct Args {
    /// The forecast, as YAML or JSON, or - for standard input
    file: PathBuf,
    /// The day whose prices and facts to use [default: the file's, or today]
    #[arg(long, value_name = "DAY")]
    as_of: Option<Day>,
    /// text, json, html or md (the memo), xlsx or csv [default: by --out's extension, or text]
    #[arg(long, value_parser = Forecast::style, help_heading = "Output")]
    format: Option<Style>,
    #[command(flatten)]
    destination: Destination,
    /// Show every option, month, workload, assumption and check
    #[arg(long, short, conflicts_with_all = ["summary", "baseline"], help_heading = "Output")]
    verbose: bool,
    #[command(flatten)]
    summary: SummaryArgs,
    /// Exit with 3 unless staying with the incumbents, or with none the first option, is proved to meet every
    /// requirement in every month
    #[arg(long, help_heading = "Output")]
    check: bool,
}

pub async fn run(args: Args, globals: &Globals) -> Result<()> {
    let (file, destination) = (ForecastFile(&args.file), &args.destination);
    let style = destination.style(args.format, &Forecast::styles())?.unwrap_or(Style::Text);
    let is_for_summary = matches!(style, Style::Text | Style::Report(Format::Markdown | Format::Json));
    if args.summary.is_asked() && !is_for_summary {
        return Err(Failure::bad_input("a summary is Markdown or JSON; drop --format, or end --out in .md"));
    }
    let baseline = args.summary.read(globals, [&args.file]).await?;
    let snapshot = globals.snapshot().await?;
    let query = file.read(args.as_of, &snapshot.catalog)?;
    let mut inputs = Vec::from_iter(traced(&query).map(|(_, name)| file.resolve(name)));
    inputs.extend(args.summary.baseline.iter().chain([&args.file]).cloned());
    globals.spare_inputs(destination.file(), &inputs)?;
    let traces = read_traces(&query, file, globals).await?;
    let snapshot = globals.as_of(snapshot, query.as_of.map(Day)).await?;
    let forecast = forecast(snapshot.knowledge(), &query, &traces).map_err(|problem| file.blame(problem))?;
    let failed_check = failed_check(&forecast).filter(|_| args.check);
    let written = if args.summary.is_asked() {
        let summary = summary::of_forecast(&forecast, baseline, snapshot.knowledge())?;
        summary.render(failed_check, style == Style::JSON).into_bytes()
    } else {
        forecast.render(style, args.verbose, destination.templates.as_deref())?
    };
    let readers = if query.offers.is_empty() { Readers::of(&snapshot.files) } else { Readers::Owner };
    destination.write(&written, readers)?;
    failed_check.map_or(Ok(()), |why| Err(Failure::DoesNotHold(why.to_owned())))
}

fn failed_check(forecast: &Forecast) -> Option<&'static str> {
    if !forecast.has_incumbent() {
        let why = "The first option is not proved to meet every requirement in every month.";
        return (!forecast.is_proved()).then_some(why);
    }
    match forecast.staying().map(|option| option.fit) {
        Some(Fit::Meets) => None,
        Some(Fit::Fails) => Some("Staying with the incumbent fails a requirement."),
        Some(Fit::Unproven | Fit::Outgrown) | None => {
            Some("Staying with the incumbent is not proved to meet every requirement in every month.")
        }
    }
}
