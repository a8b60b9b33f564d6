//! `recommend`, `estimate` and `presets`.

use sanderling_advisor::{Answer, Brief, Incumbent, Variable, Verdict};
use sanderling_catalog::document::Problem;

use super::{query::QueryArgs, trace::TraceArgs};
use crate::{
    asking::{EstimateOptions, Estimated},
    failure::{Failure, Result},
    globals::Globals,
    http::paging::Next,
    listings::PresetPage,
    output::{Output, print, print_json, table},
    summary::{self, SummaryArgs, first_of},
    text,
};

#[derive(clap::Args)]
#[command(after_help = "\
A standard, feature, place, GPU, isolation or deployment is also a flag of its own: --hipaa, --docker, --eu, --microvm.
To prefer something instead of requiring it, write --prefer hipaa or --prefer-region eu.
A time is for the median; for another percentile, write --start-p95 2s.

Examples:
  sanderling recommend --gpu H100 --budget 5000
  sanderling recommend --byoc --hipaa --region eu
  sanderling recommend examples/coding-agent.yaml --weights cost=3,start=1
  sanderling recommend query.yaml --baseline main.json --check")]
pub struct RecommendArgs {
    #[command(flatten)]
    query: QueryArgs,
    #[command(flatten)]
    output: Output,
    /// Show every check, bill and source, for every offering
    #[arg(long, short, conflicts_with_all = ["summary", "baseline"], help_heading = "Output")]
    verbose: bool,
    /// Print only the advice and the top rows, as JSON of under 4 kB
    #[arg(long, conflicts_with_all = ["verbose", "summary", "baseline"], help_heading = "Output")]
    brief: bool,
    #[command(flatten)]
    summary: SummaryArgs,
    /// Exit with 3 unless the incumbent, or with none some offering, is proved to meet every requirement
    #[arg(long, help_heading = "Output")]
    check: bool,
    #[command(flatten)]
    trace: TraceArgs,
}

pub async fn recommend(args: RecommendArgs, globals: &Globals) -> Result<()> {
    let baseline = args.summary.read(globals, args.query.words.iter().chain(&args.trace.trace)).await?;
    let snapshot = globals.snapshot().await?;
    let query = args.query.read(&snapshot.catalog)?;
    let trace = args.trace.read(&query, &args.query.flags, None, globals).await?;
    let snapshot = globals.as_of(snapshot, query.as_of).await?;
    let answer = sanderling_advisor::recommend(snapshot.knowledge(), &query, trace.as_ref())?;
    let failed_check = failed_check(&answer).filter(|_| args.check);
    if args.brief {
        print_json(&Brief::of(&answer))?;
    } else if args.summary.is_asked() {
        let summary = summary::of_answer(&answer, baseline, snapshot.knowledge())?;
        print(&summary.render(failed_check.as_deref(), args.output.is_json()))?;
    } else {
        args.output.show(&answer, |answer| text::answer(answer, args.verbose))?;
    }
    failed_check.map_or(Ok(()), |why| Err(Failure::DoesNotHold(why)))
}

/// That another vendor would do is no comfort to a team that has one.
fn failed_check(answer: &Answer) -> Option<String> {
    let Some(Incumbent { verdict, bill, shortfalls, .. }) = &answer.explanation.incumbent else {
        let meets = answer.ranked.first().is_some_and(|first| first.verdict == Verdict::Meets);
        return (!meets).then(|| "No offering is proved to meet every requirement.".to_owned());
    };
    let fault = match verdict {
        Some(Verdict::Meets) => return None,
        Some(Verdict::Unproven) => "is not proved to meet every requirement",
        None => "does not meet every requirement",
    };
    Some(format!("The incumbent, {}, {fault}. {}", bill.label(), first_of(shortfalls)))
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sanderling estimate e2b modal --sessions 50000 --duration 10m
  sanderling estimate --trace sessions.csv
  sanderling estimate --sweep cpu_busy --sessions 50000")]
pub struct EstimateArgs {
    /// Price only these offerings, whatever the query includes or excludes [default: all that are on sale]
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
    let query = args.query.read(&snapshot.catalog)?;
    let trace = args.trace.read(&query, &args.query.flags, None, globals).await?;
    let snapshot = globals.as_of(snapshot, query.as_of).await?;
    let offerings = [args.query.offerings(&snapshot.catalog)?, args.offering].concat();
    let EstimateArgs { sweep, from, to, points, output, verbose, .. } = args;
    let options = EstimateOptions { offerings, sweep, from, to, points };
    let name_the_flag = |problem: Problem| match problem.field.as_str() {
        flag @ ("offering" | "sweep" | "from" | "to" | "points") => {
            Problem::new(&*problem.message).in_file(format!("--{flag}"))
        }
        _ => problem,
    };
    match options.estimate(snapshot.knowledge(), query, trace.as_ref()).map_err(name_the_flag)? {
        Estimated::Bills(bills) => output.show(&*bills, |bills| text::estimates(bills, verbose)),
        Estimated::Curves(curves) => output.show(&*curves, text::sweep),
    }
}

pub fn presets(output: Output) -> Result<()> {
    let all = PresetPage { presets: sanderling_advisor::query::presets(), next: Next::default() };
    let rows = all.presets.iter().map(|preset| [preset.name.clone(), preset.title.clone()]);
    output.show(&all, |_| table(&["preset", "for"], rows))
}
