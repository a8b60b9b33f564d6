//! `stats`, `import` and `export`, and `/v1/measurements`.

mod export;
mod filters;
mod import;
mod routes;
mod stats;
mod text;

pub use routes::router;

use crate::{failure::Result, globals::Globals};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show latency and success statistics of the stored samples
    Stats(stats::Args),
    /// Add a published benchmark's samples to the store
    #[command(
        subcommand,
        after_help = "\
Examples:
  sanderling import computesdk benchmarks/results
  sanderling import starsling hpc-sandbox-benchmarks"
    )]
    Import(import::Command),
    /// Write the stored samples as CSV or Parquet
    Export(export::Args),
}

pub async fn run(command: Command, globals: &Globals) -> Result<()> {
    match command {
        Command::Stats(args) => stats::run(args, globals).await,
        Command::Import(command) => import::run(command, globals).await,
        Command::Export(args) => export::run(args, globals).await,
    }
}
