//! `recommend`, `estimate` and `presets`.

use sanderling_advisor::{SweepRange, Variable, Verdict};
use serde_json::json;

use super::query::{QueryArgs, TraceArgs};
use crate::{
    failure::{Failure, Result},
    globals::Globals,
    output::{Output, table},
    text,
};

#[derive(clap::Args)]
#[command(after_help = "\
Every requirement also has a --prefer-NAME flag, and every time a flag for each percentile, such as --start-p95.

Examples:
  sanderling recommend --gpu H100 --budget 5000
  sanderling recommend --byoc --compliance hipaa --region eu
  sanderling recommend examples/coding-agent.yaml --weights cost=3,start=1")]
pub struct RecommendArgs {
    #[command(flatten)]
    query: QueryArgs,
    #[command(flatten)]
    output: Output,
    /// Show every bill line, claim and source for every ranked offering
    #[arg(long, short, help_heading = "Output")]
    verbose: bool,
    /// Exit with 3 unless some offering is proved to meet every requirement
    #[arg(long, help_heading = "Output")]
    check: bool,
    #[command(flatten)]
    trace: TraceArgs,
}

pub async fn recommend(args: RecommendArgs, globals: &Globals) -> Result<()> {
    let snapshot = globals.snapshot().await?;
    let (query, trace) = (args.query.read(&snapshot.catalog)?, args.trace.read()?);
    let answer = sanderling_advisor::recommend(snapshot.knowledge(), &query, trace.as_deref())?;
    args.output.show(&answer, |answer| text::answer(answer, args.verbose))?;
    if args.check && answer.ranked.first().is_none_or(|first| first.verdict != Verdict::Meets) {
        return Err(Failure::DoesNotHold("No offering is proved to meet every requirement.".to_owned()));
    }
    Ok(())
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sanderling estimate --offering modal --sessions 50000 --duration 10m
  sanderling estimate --trace sessions.csv
  sanderling estimate --sweep cpu_busy --sessions 50000")]
pub struct EstimateArgs {
    /// The offerings to price; may be repeated [default: all that are on sale]
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    offering: Vec<String>,
    #[command(flatten)]
    query: QueryArgs,
    #[command(flatten)]
    output: Output,
    /// Itemise every bill, however many there are
    #[arg(long, short, help_heading = "Output")]
    verbose: bool,
    /// Vary one input, and find where the cheapest changes: cpu_busy, sessions, duration or idle
    #[arg(long, value_name = "INPUT", conflicts_with = "trace", help_heading = "Sweep")]
    sweep: Option<Variable>,
    /// Where the sweep starts, such as 5% or 1000
    #[arg(long, requires = "sweep", value_name = "VALUE", help_heading = "Sweep")]
    from: Option<String>,
    /// Where the sweep ends
    #[arg(long, requires = "sweep", value_name = "VALUE", help_heading = "Sweep")]
    to: Option<String>,
    /// How many points the curves have [default: 11]
    #[arg(long, requires = "sweep", value_name = "N", help_heading = "Sweep")]
    points: Option<usize>,
    #[command(flatten)]
    trace: TraceArgs,
}

pub async fn estimate(args: EstimateArgs, globals: &Globals) -> Result<()> {
    let snapshot = globals.snapshot().await?;
    let mut query = args.query.read(&snapshot.catalog)?;
    if !args.offering.is_empty() {
        let unknown = args.offering.iter().find_map(|id| snapshot.catalog.offering(id).err());
        unknown.map_or(Ok(()), |message| Err(Failure::bad_input(format!("--offering: {message}"))))?;
        (query.include, query.exclude) = (args.offering, Vec::new());
    }
    if let Some(variable) = args.sweep {
        let range = SweepRange { variable, from: args.from, to: args.to, points: args.points };
        return args
            .output
            .show(&sanderling_advisor::sweep(snapshot.knowledge(), &query, &range)?, text::sweep);
    }
    let estimates =
        sanderling_advisor::estimate(snapshot.knowledge(), &query, args.trace.read()?.as_deref())?;
    args.output.show(&estimates, |estimates| text::estimates(estimates, args.verbose))
}

pub fn presets(output: Output) -> Result<()> {
    let presets = sanderling_advisor::query::presets();
    let rows = presets.iter().map(|preset| [preset.name.clone(), preset.title.clone()]);
    output.show(&json!({"presets": presets, "next": null}), |_| table(&["preset", "for"], rows))
}
