//! `usage pull`, `list`, `export` and `delete`.

use chrono::{DateTime, Utc};
use sanderling_advisor::query::Day;
use sanderling_catalog::units::{counted, grouped};
use sanderling_store::Store;
use sanderling_usage::pull::skipped_remark;
use serde_json::json;

use super::{
    Days, Stored, StoredTrace, list,
    run::{Pulled, pull, vendor_of},
    stored::{find, start_of},
    target_of,
};
use crate::{
    backend::Backend,
    config::Config,
    failure::{Failure, Result},
    globals::{Globals, today},
    output::or_dash,
    output::{Output, paragraph, print_bytes, table},
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Fetch your sessions from a provider into the store. It only reads, and costs nothing
    #[command(after_help = "\
It takes the provider's key from the same variables as a probe does, such as E2B_API_KEY.

Examples:
  sanderling usage pull e2b
  sanderling usage pull daytona-v0 --since 2026-10-01
  sanderling usage pull vercel-sandbox --format json")]
    Pull {
        /// e2b, daytona-v0, vercel-sandbox, or a configured target with one of these drivers
        target: String,
        /// Where a first pull starts, or how far back a later one reads again [default: all; for Daytona, 90 days]
        #[arg(long, value_name = "DAY")]
        since: Option<Day>,
        #[command(flatten)]
        output: Output,
    },
    /// List what has been pulled
    #[command(after_help = "\
Examples:
  sanderling usage list")]
    List(Output),
    /// Print a target's stored records, which --trace reads as a file
    #[command(after_help = "\
Examples:
  sanderling usage export e2b > events.jsonl
  sanderling usage export e2b --since 2026-12-01 --format json")]
    Export {
        /// A target that has been pulled
        target: String,
        #[command(flatten)]
        days: Days,
        /// A record on each line, or one array
        #[arg(long, value_enum, default_value_t, ignore_case = true, help_heading = "Output")]
        format: Layout,
    },
    /// Delete a target's records from the store. Nothing changes at the provider
    #[command(after_help = "\
Examples:
  sanderling usage delete e2b")]
    Delete {
        /// A target that has been pulled
        target: String,
        #[command(flatten)]
        output: Output,
    },
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Layout {
    #[default]
    Jsonl,
    Json,
}

pub async fn run(command: Command, globals: &Globals) -> Result<()> {
    match command {
        Command::Pull { target, since, output } => {
            let vendor =
                vendor_of(bare(&target), &Config::load(globals)?.probes).map_err(Failure::bad_input)?;
            if since.is_some_and(|day| day.0 > today()) {
                return Err(Failure::bad_input("--since: that day has not come yet"));
            }
            let pulled = globals
                .with_store(async |store| pull(store, bare(&target), vendor, since.map(start_of)).await);
            output.show(&pulled.await?, pulled_text)
        }
        Command::List(output) => {
            let all = globals.with_store_to_read(list).await?;
            output.show(&json!({"usage": all}), |_| list_text(&all))
        }
        Command::Export { target, days, format } => {
            export(&Backend::Command(globals.clone()).stored_usage(bare(&target), days).await?, format)
        }
        Command::Delete { target, output } => {
            let delete = async |store: &Store| {
                let target = find(store, bare(&target)).await?.target;
                Ok((store.delete_usage(&target).await?, target))
            };
            let (deleted, target) = globals.with_store(delete).await?;
            let text = format!("Deleted {} of {target}.\n", counted(deleted, "record"));
            output.show(&json!({"target": target, "deleted": deleted}), |_| text)
        }
    }
}

/// A target may be written as `--trace` takes it.
fn bare(target: &str) -> &str {
    target_of(target).unwrap_or(target)
}

fn export(stored: &StoredTrace, layout: Layout) -> Result<()> {
    stored.remarks.iter().for_each(|remark| tracing::warn!("{remark}"));
    match layout {
        Layout::Jsonl => print_bytes(stored.lines.as_bytes()),
        Layout::Json => {
            print_bytes(format!("[{}]\n", stored.lines.trim_end().replace('\n', ",\n")).as_bytes())
        }
    }
}

fn day(time: Option<DateTime<Utc>>) -> String {
    or_dash(time.map(|time| time.date_naive().to_string()))
}

fn pulled_text(Pulled { new, changed, stored }: &Pulled) -> String {
    let Stored { target, trace, .. } = stored;
    if stored.records == 0 {
        return format!("{target} lists no usage for this key.\n");
    }
    let (new, changed, all) = (grouped(new), grouped(changed), counted(stored.records, "record"));
    let (first, last) = (day(stored.first), day(stored.last));
    format!(
        "{target}: {new} new and {changed} changed. The store has {all}, from {first} to {last}.\n\
         Use them as `--trace {trace}`.\n"
    )
}

fn list_text(all: &[Stored]) -> String {
    if all.is_empty() {
        return "No usage is stored. `sanderling usage pull TARGET` fetches it.\n".to_owned();
    }
    let row = |stored: &Stored| {
        let pulled = stored.pulled_at.map(|time| time.format("%Y-%m-%d %H:%M UTC").to_string());
        [
            stored.trace.clone(),
            stored.account.clone().unwrap_or_default(),
            grouped(stored.records),
            day(stored.first),
            day(stored.last),
            pulled.filter(|_| !stored.interrupted).unwrap_or_else(|| "unfinished".to_owned()),
        ]
    };
    let gaps =
        all.iter().flat_map(|stored| stored.gaps.iter().map(|gap| format!("{}: {gap}", stored.target)));
    let skipped = all
        .iter()
        .filter_map(|stored| Some(format!("{}: {}", stored.target, skipped_remark(&stored.skipped)?)));
    let gaps: String = gaps.chain(skipped).map(|gap| paragraph(&gap)).collect();
    table(&["trace", "account", "records>", "from", "to", "last pull"], all.iter().map(row)) + &gaps
}
