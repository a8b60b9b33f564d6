//! `decision save`, `list`, `show`, `export`, `verify`, `recheck`, `retire` and `delete`.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use sanderling_advisor::{ForecastQuery, Query, Trace, query::Day};
use sanderling_catalog::{Catalog, document};
use sanderling_decisions::{Choice, Limits, Usage, fit_to_short_form, verify};
use sanderling_store::Store;

use super::{
    Rechecks,
    rechecking::{self, RecheckArgs},
    saved::Found,
    terminal::{list, overview},
};
use crate::{
    cli::{query::QueryArgs, trace::TraceArgs},
    compute::Lane,
    failure::{Failure, Result},
    files,
    forecasting::{ForecastFile, Traces, read_traces},
    globals::Globals,
    output::{self, Output, file_named, paragraph},
    snapshot::Snapshot,
    text::{self, bullets},
    traces::flag_names,
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Freeze a question or a forecast, all that is known, the answer and your choice, under a digest
    Save(Box<SaveArgs>),
    /// List the saved decisions, and whether each still holds
    #[command(after_help = "\
Examples:
  sanderling decision list
  sanderling decision list --format json")]
    List(Output),
    /// Print a decision with its answer as it was saved
    #[command(after_help = "\
Examples:
  sanderling decision show 3f9a2c
  sanderling decision show decision.json --verbose")]
    Show {
        #[command(flatten)]
        decision: Named,
        /// Show every bill line, claim and source
        #[arg(long, short)]
        verbose: bool,
        #[command(flatten)]
        output: Output,
    },
    /// Write a decision as one file, which needs no store
    #[command(after_help = "\
Examples:
  sanderling decision export 3f9a2c --out decision.json")]
    Export {
        #[command(flatten)]
        decision: Named,
        /// The file to write [default: standard output]
        #[arg(long, short, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Recompute a decision from its own inputs; exits with 3 if it was edited or its figures are not reproduced
    #[command(after_help = "\
Examples:
  sanderling decision verify decision.json
  sanderling decision verify decision.json --digest 3f9a2c41d07b")]
    Verify {
        #[command(flatten)]
        decision: Named,
        /// The digest or id that it must have, from a place that you trust more than the file
        #[arg(long, value_name = "HEX")]
        digest: Option<String>,
        #[command(flatten)]
        output: Output,
    },
    /// Ask again today and say what moved; exits with 3 if the choice no longer holds
    Recheck(Box<RecheckArgs>),
    /// Keep a decision, and raise no more alerts about it
    #[command(after_help = "\
Examples:
  sanderling decision retire 3f9a2c41d07b")]
    Retire(Saved),
    /// Remove a decision and its queued alerts for good
    #[command(after_help = "\
Examples:
  sanderling decision delete 3f9a2c41d07b")]
    Delete(Saved),
}

#[derive(clap::Args)]
pub struct Saved {
    /// A saved decision's whole id, of 12 characters
    #[arg(value_name = "ID")]
    id: String,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sanderling decision save query.yaml --note 'Approved by finance' --out decision.json
  sanderling decision save --gpu H100 --choose modal
  sanderling decision save --trace sessions.csv --incumbent e2b
  sanderling decision save forecast.yaml --note 'Signed in January'")]
pub struct SaveArgs {
    /// The file is a forecast. Only standard input or a pipe needs this
    #[arg(long)]
    forecast: bool,
    /// The offering that you chose [default: the advised one]
    #[arg(long, alias = "offering", value_name = "ID")]
    choose: Option<String>,
    /// Why, in your own words
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,
    /// Also export the record to this file
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    query: QueryArgs,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    trace: TraceArgs,
}

#[derive(clap::Args)]
pub struct Named {
    /// A saved decision's id, an exported file, or - for standard input
    #[arg(value_name = "ID|FILE")]
    pub(super) name: String,
}

impl From<String> for Named {
    fn from(name: String) -> Self {
        Self { name }
    }
}

impl Named {
    pub async fn find(&self, globals: &Globals) -> Result<Found> {
        let path = Path::new(&self.name);
        if path.is_file() || !self.name.trim().chars().all(|c| c.is_ascii_hexdigit()) {
            return Ok(Found { bytes: output::read_input(path)?, retired_at: None });
        }
        globals.with_store_to_read(async |store| super::find(store, &self.name).await).await
    }
}

pub async fn run(command: Command, globals: &Globals) -> Result<()> {
    match command {
        Command::Save(args) => save(*args, globals).await,
        Command::List(output) => {
            let snapshot = Arc::new(globals.snapshot().await?);
            let all = async |store: &Store| {
                Rechecks::of(store, &snapshot, &store.decisions().await?, Lane::Quick).await
            };
            output.show(&globals.with_store_to_read(all).await?, list)
        }
        Command::Show { decision, verbose, output } => {
            let found = decision.find(globals).await?;
            let record = found.record()?;
            let answer = if record.is_forecast() {
                text::forecast(&record.read_forecast()?, verbose)
            } else {
                let mut answer = record.read_answer()?;
                fit_to_short_form(&mut answer);
                text::answer(&answer, verbose)
            };
            output.show(&found.shown(&record)?, |shown| format!("{}\n{answer}", overview(&shown.overview)))
        }
        Command::Export { decision, out } => {
            let out = file_named(out.as_deref());
            globals.spare_inputs(out, [])?;
            let found = decision.find(globals).await?;
            // A later release's record is exported even if its answer cannot be read.
            if let Some(notice) = found.record()?.overview().ok().and_then(|decision| decision.private_notice)
            {
                tracing::warn!("{notice}");
            }
            match out {
                Some(path) => files::write_private(path, &found.bytes),
                None => output::print_bytes(&found.bytes),
            }
        }
        Command::Verify { decision, digest, output } => {
            let result = verify(&decision.find(globals).await?.bytes, digest.as_deref(), Limits::NONE)?;
            output.show(&result, |result| {
                format!(
                    "{}{}Digest: {}\n",
                    paragraph(&result.summary),
                    bullets(&result.differences),
                    result.digest
                )
            })?;
            result
                .ok
                .then_some(())
                .ok_or_else(|| Failure::DoesNotHold("The decision is not verified.".to_owned()))
        }
        Command::Recheck(args) => rechecking::run(*args, globals).await,
        Command::Retire(Saved { id, output }) => {
            let retired = globals.with_store(async |store| super::retire(store, &id).await).await?;
            output.show(&retired, |retired| {
                format!("Decision {} is retired. It is kept, and raises no more alerts.\n", retired.id)
            })
        }
        Command::Delete(Saved { id, output }) => {
            let deleted = globals.with_store(async |store| super::delete(store, &id).await).await?;
            output.show(&deleted, |deleted| format!("Decision {} is deleted.\n", deleted.id))
        }
    }
}

/// What is to be decided.
enum Asked<'a> {
    Question(Box<(Query, Option<Trace>)>),
    Forecast(ForecastFile<'a>, Box<ForecastQuery>, Traces),
}

impl SaveArgs {
    /// A pipe can be read only once, so it is not looked into.
    fn forecast_file(&self) -> Option<&PathBuf> {
        let has_workloads = |path: &Path| {
            let tree = document::parse(&document::decode(&std::fs::read(path).ok()?).ok()?).ok()?;
            Some(tree.get("workloads").is_some())
        };
        self.query
            .words
            .iter()
            .find(|word| self.forecast || (word.is_file() && has_workloads(word) == Some(true)))
    }

    async fn read(&self, catalog: &Catalog, globals: &Globals) -> Result<Asked<'_>> {
        if self.out.as_deref() == Some(Path::new("-")) {
            return Err(Failure::bad_input(
                "--out: name a file; `sanderling decision export ID` prints a record",
            ));
        }
        globals.spare_inputs(self.out.as_deref(), self.query.words.iter().chain(&self.trace.trace))?;
        let Some(path) = self.forecast_file() else {
            if self.forecast {
                return Err(Failure::bad_input(
                    "--forecast: name the forecast's file, or - for standard input",
                ));
            }
            let query = self.query.read(catalog)?;
            let trace = self.trace.read(&query, &self.query.flags, None, globals).await?;
            trace.iter().for_each(tell_how_it_was_read);
            return Ok(Asked::Question(Box::new((query, trace))));
        };
        if self.choose.is_some() {
            return Err(Failure::bad_input(
                "--choose: a forecast's decision is its first option; to decide on another, give each workload its \
                 own `include`, `exclude` the incumbent that it leaves, and drop the offers that you do not take",
            ));
        }
        let (days, flags): (Vec<_>, Vec<_>) =
            self.query.flags.0.iter().partition(|(name, _)| name == "as-of");
        if self.query.words.len() > 1 || !flags.is_empty() || self.trace.trace.is_some() {
            return Err(Failure::bad_input(
                "a forecast's file says all that is asked, its traces included; give only that",
            ));
        }
        self.trace.days.refuse()?;
        let as_of = days.last().map(|(_, day)| day.parse::<Day>()).transpose();
        let file = ForecastFile(path);
        let query =
            file.read(as_of.map_err(|why| Failure::bad_input(format!("--as-of: {why}")))?, catalog)?;
        let named = query.workloads.iter().filter_map(|workload| workload.trace.as_deref());
        globals.spare_inputs(self.out.as_deref(), &Vec::from_iter(named.map(|name| file.resolve(name))))?;
        let traces = read_traces(&query, file, globals).await?;
        traces.values().for_each(tell_how_it_was_read);
        Ok(Asked::Forecast(file, Box::new(query), traces))
    }
}

async fn save(args: SaveArgs, globals: &Globals) -> Result<()> {
    let unmeasured = Snapshot::without_measurements(globals.catalog_files()?)?;
    let asked = args.read(&unmeasured.catalog, globals).await?;
    let saving = async |store: &Store| {
        let mut snapshot = unmeasured.served_from(store).await?;
        let as_of = match &asked {
            Asked::Question(question) => question.0.as_of,
            Asked::Forecast(_, query, _) => query.as_of.map(Day),
        };
        if let Some(day) = snapshot.past_day(as_of) {
            snapshot = snapshot.measured_until(day, store).await?;
        }
        let note = args.note.as_deref();
        let record = match asked {
            Asked::Question(question) => {
                let ((query, trace), flags) = (*question, flag_names(&args.query.flags.0));
                let usage = trace.as_ref().map(|trace| Usage { trace, flags: &flags });
                super::decide(&snapshot, query, usage, Choice { offering: args.choose.as_deref(), note })?
            }
            Asked::Forecast(file, query, traces) => {
                super::decide_forecast(&snapshot, &query, &traces, note).map_err(|cause| file.blame(cause))?
            }
        };
        let request = record.content_digest();
        let export = |file: &[u8]| args.out.as_ref().map_or(Ok(()), |path| files::write_private(path, file));
        // The file comes first, so that nothing is saved if it cannot be written.
        let is_new = !store.has_requested_decision(&request).await?;
        if is_new {
            export(record.to_file().as_bytes())?;
        }
        let digest = super::keep_once(store, &record, &request).await?;
        let kept = super::find(store, &digest).await?;
        let was_saved = !is_new || digest != record.digest;
        if was_saved {
            export(&kept.bytes)?;
        }
        Ok::<_, Failure>((kept.overview(&kept.record()?)?, was_saved))
    };
    let (saved, was_saved) = globals.with_store(saving).await?;
    args.output.show(&saved, |saved| {
        format!(
            "{}\n{}. `sanderling decision recheck {}` says whether it still holds.\n",
            overview(saved),
            if was_saved { "Already saved today" } else { "Saved" },
            saved.id
        )
    })
}

/// Neither a record nor a recheck quotes the user's file, so this is the only place where these are said.
pub(super) fn tell_how_it_was_read(Trace { notes, .. }: &Trace) {
    if !notes.unused_columns.is_empty() {
        tracing::warn!("Columns of the trace that are not used: {}.", notes.unused_columns.join(", "));
    }
    for left_out in &notes.left_out {
        tracing::warn!("Left out of the trace: {left_out}.");
    }
    for remark in &notes.remarks {
        tracing::warn!("{remark}");
    }
}
