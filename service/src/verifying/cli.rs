//! `catalog verify`.

use sanderling_watch::Fetcher;

use super::{run::Agenda, text};
use crate::{
    deciding::Named,
    failure::{Failure, Result},
    globals::Globals,
    output::Output,
    snapshot::Snapshot,
};

#[derive(clap::Args)]
#[command(after_help = "\
It never edits the catalog. A confirmed claim gets today's date, and a changed one stops proving until it is confirmed
again or corrected. Exit status: 3 if a claim has changed, 1 if every page was unreachable.

Examples:
  sanderling catalog verify
  sanderling catalog verify e2b modal --format json
  sanderling catalog verify --decision decision.json")]
pub struct Args {
    /// Offerings, as `catalog list` names them [default: all]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Only the facts behind this decision: a saved one's id, or an exported file
    #[arg(long, value_name = "ID|FILE", conflicts_with = "ids")]
    decision: Option<String>,
    /// List every watched claim, incident and page to reread
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args, globals: &Globals) -> Result<()> {
    let as_written = Snapshot::without_measurements(globals.catalog_files()?)?;
    let agenda = match args.decision {
        Some(name) => of_decision(Named::from(name), &as_written, globals).await?,
        None => Agenda::of(&as_written.catalog, &args.ids).map_err(Failure::NotFound)?,
    };
    let revision = as_written.catalog.revision.clone();
    let report = globals
        .with_store(async |store| agenda.carry_out(&Fetcher::default(), store, revision).await)
        .await?;
    args.output.show(&report, |report| text::report(report, args.verbose))?;
    report.outcome()
}

/// The record gives its question and its choice, and nothing else: anyone can have written it.
async fn of_decision(decision: Named, as_written: &Snapshot, globals: &Globals) -> Result<Agenda> {
    let record = decision.find(globals).await?.record()?;
    let mut agenda = Agenda::default();
    for (offering, grounds) in record.grounds(as_written.knowledge())? {
        agenda.add(offering, |claim| grounds.iter().any(|ground| std::ptr::eq(*ground, claim)));
    }
    Ok(agenda)
}
