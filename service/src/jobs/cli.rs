//! `jobs`.

use sanderling_advisor::query::Day;
use sanderling_store::Place;

use super::{listing::Jobs, text};
use crate::{
    config::Config, failure::Result, globals::Globals, listings::day_or_today, output::Output,
    snapshot::Snapshot,
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sanderling jobs
  sanderling jobs better-auth
  sanderling jobs better-auth/build --format json")]
pub struct Args {
    /// Show each provider's time and cost for this job, or for one of its steps
    #[arg(value_name = "NAME[@VERSION][/STEP]")]
    name: Option<String>,
    /// Leave out the runs after this day, in UTC, and use its prices
    #[arg(long, value_name = "DATE")]
    as_of: Option<Day>,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args, globals: &Globals) -> Result<()> {
    let snapshot = globals.as_of(snapshot(globals).await?, args.as_of).await?;
    let jobs = Jobs::new(
        snapshot.knowledge(),
        &Config::load(globals)?,
        args.name.as_deref(),
        day_or_today(args.as_of),
    )?;
    args.output.show(&jobs, if args.name.is_some() { text::timings } else { text::overview })
}

/// Unlike an answer, a list has no revision to keep, so it makes no store.
async fn snapshot(globals: &Globals) -> Result<Snapshot> {
    let unmeasured = Snapshot::without_measurements(globals.catalog_files()?)?;
    if let Ok(url) = globals.database_url()
        && matches!(Place::parse(&url)?, Place::File(path) if matches!(path.try_exists(), Ok(false)))
    {
        return Ok(unmeasured);
    }
    let measured = globals.read_if_possible(async |store| unmeasured.measured_by(store).await).await?;
    Ok(measured.unwrap_or(unmeasured))
}
