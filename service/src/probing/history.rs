//! `probe runs` and `probe remove`.

use sanderling_store::{ProbeRun, RunFilter, RunStatus, Store};
use serde::Serialize;
use serde_json::json;

use super::{RunResult, text};
use crate::failure::{Failure, Result};
use crate::output::Output;

/// The start of an id that is shown, and the least that names a run. A target's name, such as `e2b`, could be
/// a shorter one by chance.
pub(super) const SHORT_ID: usize = 8;

#[derive(clap::Args)]
pub struct ListArgs {
    /// Only this target's runs
    #[arg(long, value_name = "NAME")]
    target: Option<String>,
    /// The most runs to show
    #[arg(long, default_value_t = 20, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    limit: u32,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub struct RemoveArgs {
    /// Ids from `probe runs`; the first 8 characters are enough
    #[arg(value_name = "RUN", required_unless_present = "target", conflicts_with = "target")]
    runs: Vec<String>,
    /// Every run of this target
    #[arg(long, value_name = "NAME")]
    target: Option<String>,
    /// Show what would be removed
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
pub(super) struct Listed {
    #[serde(flatten)]
    pub run: ProbeRun,
    /// `NAME@VERSION`, once a run of a job has a sample.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub job: Option<String>,
    pub samples: usize,
    #[serde(flatten)]
    pub result: RunResult,
    /// The host that it reached in place of the vendor's usual one.
    pub via: Option<String>,
    pub counts: bool,
}

#[derive(Serialize)]
pub(super) struct Removal {
    pub dry_run: bool,
    pub runs: Vec<Listed>,
    pub samples: usize,
    /// What these runs made that is not confirmed gone. It stays in the ledger, for the sweeper.
    pub unconfirmed: usize,
}

pub(super) async fn list(store: &Store, args: ListArgs) -> Result<()> {
    let runs = match &args.target {
        Some(target) => store.find_runs(RunFilter::Target(target), args.limit).await?,
        None => store.runs(None, args.limit).await?,
    };
    let runs = listed(store, runs).await?;
    args.output.show(&json!({"runs": runs}), |_| match &args.target {
        Some(target) if runs.is_empty() => format!("No run of {target} is stored.\n"),
        _ => text::runs(&runs),
    })
}

/// Every run is found before any is removed, so a mistake removes nothing.
pub(super) async fn remove(store: &Store, args: RemoveArgs) -> Result<()> {
    let mut runs = match &args.target {
        Some(target) => of_target(store, target).await?,
        None => Vec::new(),
    };
    for id in &args.runs {
        runs.push(with_id(store, id.trim()).await?);
    }
    runs.sort_by(|a, b| (a.started_at, &a.id).cmp(&(b.started_at, &b.id)));
    runs.dedup_by(|a, b| a.id == b.id);
    if let Some(run) = runs.iter().find(|run| run.status == RunStatus::Running) {
        return Err(Failure::failed(format!("run {} is still going, so nothing was removed", run.id)));
    }

    let ids: Vec<String> = runs.iter().map(|run| run.id.clone()).collect();
    let runs = listed(store, runs).await?;
    let removal = Removal {
        dry_run: args.dry_run,
        samples: runs.iter().map(|run| run.samples).sum(),
        unconfirmed: store.open_entries().await?.iter().filter(|entry| ids.contains(&entry.run)).count(),
        runs,
    };
    if !args.dry_run {
        store.remove_runs(&ids).await?;
    }
    args.output.show(&removal, text::removal)
}

async fn of_target(store: &Store, target: &str) -> Result<Vec<ProbeRun>> {
    let runs = store.find_runs(RunFilter::Target(target), u32::MAX).await?;
    if runs.is_empty() {
        let message = format!("no run of `{target}` is stored; `sanderling probe runs` lists the runs");
        return Err(Failure::NotFound(message));
    }
    Ok(runs)
}

async fn with_id(store: &Store, id: &str) -> Result<ProbeRun> {
    let mut runs = Vec::from_iter(store.run(id).await?);
    if runs.is_empty() && id.len() >= SHORT_ID {
        runs = store.find_runs(RunFilter::IdStartsWith(id), 2).await?;
    }
    if runs.len() > 1 {
        return Err(Failure::bad_input(format!("several runs start with `{id}`; give more of the id")));
    }
    runs.pop().ok_or_else(|| {
        Failure::NotFound(format!(
            "no run has the id `{id}`; `sanderling probe runs` lists them, and --target removes all of a target's"
        ))
    })
}

async fn listed(store: &Store, runs: Vec<ProbeRun>) -> Result<Vec<Listed>> {
    let mut listed = Vec::new();
    for run in runs {
        let samples = store.samples_of_run(&run.id).await?;
        listed.push(Listed {
            run,
            job: samples
                .iter()
                .find_map(|sample| sample.job.as_ref())
                .map(|run| format!("{}@{}", run.job, run.version)),
            samples: samples.len(),
            result: RunResult::of(&samples),
            via: samples.first().and_then(|sample| sample.via.clone()),
            counts: samples.iter().all(|sample| sample.counts()),
        });
    }
    Ok(listed)
}
