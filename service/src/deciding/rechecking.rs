//! `decision recheck`.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use chrono::NaiveDate;
use sanderling_advisor::query::Day;
use sanderling_catalog::Catalog;
use sanderling_decisions::{Record, Status};
use sanderling_store::Store;

use super::{Actuals, Named, cli::tell_how_it_was_read, terminal};
use crate::{
    cli::{query::QueryFlags, trace::TraceArgs},
    failure::{Failure, Result},
    globals::{Globals, today},
    output::{Output, print},
    pulling::target_of,
    summary::{self, SummaryArgs},
};

#[derive(clap::Args)]
#[command(mut_arg("baseline", |flag| flag.value_name("FILE").help(BASELINE)), after_help = "\
Examples:
  sanderling decision recheck decision.json
  sanderling decision recheck 3f9a2c --allow-overtaken --summary
  sanderling decision recheck decision.json --as-of 2027-03-01
  sanderling decision recheck decision.json --trace sessions.csv
  sanderling decision recheck 3f9a2c --trace sessions.csv --workload agent")]
pub struct RecheckArgs {
    #[command(flatten)]
    decision: Named,
    /// Exit with 0 if the choice still qualifies, even though another offering now leads
    #[arg(long)]
    allow_overtaken: bool,
    /// The day whose prices, facts and measurements to use [default: today]
    #[arg(long, value_name = "DAY")]
    as_of: Option<Day>,
    /// Of a forecast, the workload that the trace is of; may be repeated [default: the only one]
    #[arg(long, requires = "trace", value_name = "NAME")]
    workload: Vec<String>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    summary: SummaryArgs,
    #[command(flatten)]
    trace: TraceArgs,
}

const BASELINE: &str = "As --summary, with the difference from an earlier recheck's --format json";

pub async fn run(args: RecheckArgs, globals: &Globals) -> Result<()> {
    let RecheckArgs { decision, allow_overtaken, as_of, workload, output, summary, trace } = args;
    let baseline = summary.read(globals, trace.trace.iter().chain([&PathBuf::from(&decision.name)])).await?;
    let (found, snapshot) = (decision.find(globals).await?, globals.snapshot().await?);
    let (snapshot, day) = (globals.as_of(snapshot, as_of).await?, as_of.map_or_else(today, |day| day.0));
    // A check that passed for want of the measurements would hide a broken choice.
    if globals.database.is_some() && snapshot.samples_revision().is_none() {
        return Err(Failure::failed("a decision is not rechecked without the store's measurements"));
    }
    let record = Arc::new(found.record()?);
    let actuals = actuals(&record, &trace, workload, &snapshot.catalog, day, globals).await?;
    let result = found.recheck(&record, snapshot.knowledge_on(day), actuals)?;
    let passes = result.holds || (allow_overtaken && result.status == Status::Overtaken);
    let failed_check = (!passes)
        .then(|| format!("Decision {} is {}.", result.decision.id, result.status.as_str().replace('_', " ")));
    if summary.is_asked() {
        print(&summary::of_recheck(result, baseline)?.render(failed_check.as_deref(), output.is_json()))?;
    } else {
        output.show(&result, terminal::recheck)?;
    }
    failed_check.map_or(Ok(()), |why| Err(Failure::DoesNotHold(why)))
}

/// The usage that is given or, with none, what is stored of a forecast's accounts.
async fn actuals(
    record: &Arc<Record>,
    given: &TraceArgs,
    workloads: Vec<String>,
    catalog: &Catalog,
    day: NaiveDate,
    globals: &Globals,
) -> Result<Actuals> {
    let target = given.trace.as_deref().and_then(Path::to_str).and_then(target_of);
    if let Some(target) = target.filter(|_| record.is_forecast()) {
        let named =
            async |store: &Store| Actuals::named(store, target, given.days, workloads, usize::MAX).await;
        return globals.with_store_to_read(named).await;
    }
    let no_flags = QueryFlags::default();
    match given.read(&no_flags.read(None, catalog)?, &no_flags, None, globals).await? {
        // A forecast's comparison has its own notes.
        Some(trace) if record.is_forecast() => Ok(Actuals::given(trace, workloads)),
        Some(trace) => {
            tell_how_it_was_read(&trace);
            Ok(Actuals::given(trace, workloads))
        }
        None if record.is_forecast() => {
            let found =
                globals.read_if_possible(async |store| Actuals::found(store, record, day, usize::MAX).await);
            Ok(found.await?.unwrap_or_default())
        }
        None => Ok(Actuals::default()),
    }
}
