//! The `probe` commands.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use sanderling_probes::{Ledger, Note, Outcome, SweepOptions, Tag};
use serde_json::json;

use super::history::{self, ListArgs, RemoveArgs};
use super::prober::{ProbeError, Prober, patiently};
use super::run::{RunArgs, probe};
use super::text;
use crate::config::Config;
use crate::failure::{Failure, Result};
use crate::globals::Globals;
use crate::output::{self, Output};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Probe targets, or time your own job on them, and store the samples. Naming a paid target spends money on its account
    #[command(after_help = "Examples:
  sanderling probe run local
  sanderling probe run e2b --samples 20 --mode burst
  sanderling probe run e2b --samples 1 --suite lifecycle
  sanderling probe run local --job cpu
  sanderling probe run e2b modal blaxel --job our-tests.yaml

It exits 0 if every target ran to its end with a success and left nothing behind, 2 for a mistake in the command or
the job, 3 if all that went wrong is the job's own steps, and otherwise 1.")]
    Run(RunArgs),
    /// List the stored runs, newest first
    #[command(after_help = "Examples:
  sanderling probe runs
  sanderling probe runs --target e2b --limit 100 --format json")]
    Runs(ListArgs),
    /// Remove runs from the store, with their samples and findings. What they spent stays spent
    #[command(after_help = "Examples:
  sanderling probe remove 7d0c3a52
  sanderling probe remove --target e2b --dry-run")]
    Remove(RemoveArgs),
    /// Delete what dead runs and failed teardowns left behind, and nothing else
    #[command(after_help = "Examples:
  sanderling probe sweep --dry-run
  sanderling probe sweep e2b
  sanderling probe sweep e2b --same-account")]
    Sweep(SweepArgs),
    /// Show which targets are ready, what each lacks and what its schedules would cost
    #[command(after_help = "\
Examples:
  sanderling probe targets
  sanderling probe targets --config sanderling.yaml --format json")]
    Targets(Output),
}

#[derive(clap::Args)]
pub struct SweepArgs {
    /// Only this target [default: every target in the ledger]
    target: Option<String>,
    /// Show what would be deleted
    #[arg(long)]
    dry_run: bool,
    /// Trust "not found" for entries made with another key, address or project, on your word that it is the same account
    #[arg(long, requires = "target")]
    same_account: bool,
    /// Close an entry that can never be checked again, on your word that its resource is gone
    #[arg(long, value_name = "TAG", conflicts_with_all = ["target", "dry_run"])]
    forget: Option<String>,
    #[command(flatten)]
    output: Output,
}

pub async fn run(command: Command, globals: &Globals) -> Result<()> {
    super::raise_the_limit_on_open_files();
    let config = match command {
        Command::Sweep(_) => Config::load_for_a_sweep(globals)?,
        _ => Config::load(globals)?.probes,
    };
    // A broken catalog must not stand in the way of a sweep.
    let needs_prices = matches!(command, Command::Run(_) | Command::Targets(_));
    let catalog = if needs_prices { Some(Arc::new(globals.load_catalog()?)) } else { None };
    let store = match command {
        Command::Runs(_) | Command::Targets(_) => globals.open_store_to_read().await?,
        _ => globals.open_store().await?,
    };
    let mut prober = Prober::new(store, config, Box::new(move || catalog.clone()));
    let result = match command {
        Command::Run(args) => probe(&mut prober, args).await,
        Command::Runs(args) => history::list(&prober.store, args).await,
        Command::Remove(args) => history::remove(&prober.store, args).await,
        Command::Sweep(SweepArgs { forget: Some(tag), .. }) => forget(&prober, &tag).await,
        Command::Sweep(args) => sweep(&prober, args).await,
        Command::Targets(output) => {
            let targets = prober.targets().await?;
            output.show(&json!({"targets": targets}), |_| text::targets(&targets))
        }
    };
    // A database that has gone silent would never finish closing.
    let _ = tokio::time::timeout(std::time::Duration::from_secs(5), prober.store.close()).await;
    result
}

async fn sweep(prober: &Prober, args: SweepArgs) -> Result<()> {
    let names = match &args.target {
        Some(name) if prober.store.unclosed(name).await.map_err(ProbeError::from)?.is_empty() => {
            vec![prober.resolve(name).await?.0]
        }
        Some(name) => vec![name.clone()],
        None => match patiently(prober.store.targets_used_since(DateTime::UNIX_EPOCH)).await? {
            // A new store may stand in for a lost one, whose sandboxes still run.
            used if used.is_empty() => prober.targets_with_keys(),
            used => used,
        },
    };
    let options = SweepOptions {
        dry_run: args.dry_run,
        same_account: args.same_account,
        mention_others: true,
        ..prober.sweep_options()
    };
    let sweeps = prober.sweep_all(&names, options).await?;
    let unconfirmed: usize = sweeps.iter().map(|sweep| sweep.unconfirmed()).sum();
    let value = json!({"dry_run": args.dry_run, "unconfirmed": unconfirmed, "sweeps": sweeps});
    args.output.show(&value, |_| text::sweeps(&sweeps, args.dry_run))?;
    if unconfirmed > 0 && !args.dry_run {
        return Err(Failure::failed(text::not_confirmed(unconfirmed)));
    }
    // A target of long ago whose key is gone, with nothing open, need not fail every sweep.
    if sweeps.iter().any(|sweep| sweep.error.is_some() && (args.target.is_some() || !sweep.lacks_setup)) {
        return Err(Failure::failed("the provider's list of sandboxes could not be read to its end"));
    }
    Ok(())
}

async fn forget(prober: &Prober, tag: &str) -> Result<()> {
    let (tag, now) = (Tag::parse(tag.trim()), Utc::now());
    let entries = patiently(prober.store.open_entries()).await?;
    let Some(entry) =
        entries.into_iter().find(|entry| Some(&entry.tag) == tag.as_ref() && !entry.is_held(now))
    else {
        return Err(Failure::NotFound(
            "nothing that was left behind has that tag; `sanderling probe sweep --dry-run` lists the tags"
                .into(),
        ));
    };
    let closed = Note::Closed { tag: entry.tag.clone(), at: now, outcome: Outcome::Forgotten };
    prober.store.write(&[closed]).await.map_err(ProbeError::from)?;
    output::print(&format!("Forgot {} at {}, without checking that it is gone.\n", entry.tag, entry.target))
}
