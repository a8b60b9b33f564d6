//! `store backup`.

use std::path::PathBuf;

use sanderling_catalog::units::grouped;
use serde_json::json;

use crate::{failure::Result, globals::Globals, output::Output};

const EXAMPLES: &str = "\
Examples:
  sanderling store backup backup.db
  sanderling store backup \"backups/$(date +%F).db\" --database sqlite:///var/lib/sanderling/sanderling.db

To restore: stop Sanderling, delete the store's -wal and -shm files, copy the backup over the store,
and run `sanderling probe sweep TARGET` for each paid target.
For PostgreSQL, use `pg_dump --format custom --file FILE URL`.";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Copy a SQLite store to a new file, even while `serve` is writing to it
    #[command(after_help = EXAMPLES)]
    Backup {
        /// The file to make. An existing one is never replaced
        file: PathBuf,
        #[command(flatten)]
        output: Output,
    },
}

pub async fn run(command: Command, globals: &Globals) -> Result<()> {
    let Command::Backup { file, output } = command;
    let bytes = sanderling_store::back_up(&globals.database_url()?, &file).await?;
    let file = file.display().to_string();
    output.show(&json!({"file": file, "bytes": bytes}), |_| {
        format!("Backed up the store to {file} ({} bytes).\n", grouped(bytes))
    })
}
