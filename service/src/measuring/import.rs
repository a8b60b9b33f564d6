//! `import`.

use std::path::PathBuf;

use sanderling_catalog::{list, units::counted};
use sanderling_store::import::{Imported, ImportedJobs, Results, StarSlingRuns};

use crate::{
    failure::Result,
    globals::Globals,
    output::{Output, paragraph},
};

const COMPUTESDK_EXAMPLES: &str = "\
Examples:
  git clone https://github.com/computesdk/benchmarks
  sanderling import computesdk benchmarks/results";

const STARSLING_EXAMPLES: &str = "\
Examples:
  git clone https://github.com/starslingdev/hpc-sandbox-benchmarks
  sanderling import starsling hpc-sandbox-benchmarks";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Start times from https://github.com/computesdk/benchmarks
    #[command(after_help = COMPUTESDK_EXAMPLES)]
    Computesdk {
        /// Result files, or folders to search for them
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        output: Output,
    },
    /// Timings of real projects from https://github.com/starslingdev/hpc-sandbox-benchmarks
    #[command(after_help = STARSLING_EXAMPLES)]
    Starsling {
        /// Runs, their index, or folders to search for them
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        output: Output,
    },
}

pub async fn run(command: Command, globals: &Globals) -> Result<()> {
    match command {
        Command::Computesdk { files, output } => {
            let results = Results::computesdk(&files)?;
            let store = globals.open_store().await?;
            let imported = store.import(results).await;
            store.close().await;
            output.show(&imported?, starts_text)
        }
        Command::Starsling { paths, output } => {
            let runs = StarSlingRuns::read(&paths)?;
            let store = globals.open_store().await?;
            let imported = store.import_starsling(runs).await;
            store.close().await;
            output.show(&imported?, jobs_text)
        }
    }
}

fn starts_text(done: &Imported) -> String {
    counts(done, &counted(done.imported, "sample"), "start times") + "See them with `sanderling stats`.\n"
}

fn jobs_text(done: &ImportedJobs) -> String {
    let jobs =
        if done.jobs.is_empty() { "jobs".to_owned() } else { list(&Vec::from_iter(&done.jobs), "and") };
    let imported = format!("{} of {jobs},", counted(done.samples.imported, "run"));
    let mut text = counts(&done.samples, &imported, "StarSling run");
    if let Some(example) = done.other_metrics.iter().min_by_key(|id| id.len()) {
        text += &paragraph(&format!(
            "Did not import {}, such as {example}: synthetic tests and prices are not timings of real work.",
            counted(done.other_metrics.len(), "other metric")
        ));
    }
    text + "See them with `sanderling jobs`.\n"
}

/// `sought` is what a file that was passed over lacks.
fn counts(done: &Imported, imported: &str, sought: &str) -> String {
    let mut text = format!(
        "Imported {imported} and left out {}, from {} published by {} ({}).\n",
        counted(done.duplicates, "duplicate"),
        counted(done.files, "file"),
        done.publisher,
        done.source,
    );
    if let Some(first) = done.skipped.first() {
        let skipped = counted(done.skipped.len(), "JSON file");
        text += &format!("Passed over {skipped} with no {sought}, such as {first}.\n");
    }
    text
}
