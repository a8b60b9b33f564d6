//! The `probe` commands.

use std::io::Write;
use std::sync::Arc;

use chrono::{DateTime, Utc};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use sanderling_catalog::units::Seconds;
use sanderling_probes::{AllowedRun as Job, Control, Ledger, Mode, Note, Order, Outcome, Report, Suite};
use sanderling_probes::{SweepOptions, Tag, Trigger};
use sanderling_store::ProbeRun;
use serde_json::json;
use tokio::signal::unix::{SignalKind, signal};
use tokio_util::sync::CancellationToken;

use super::history::{self, ListArgs, RemoveArgs};
use super::prober::{ProbeError, Prober, patiently};
use super::text;
use crate::config::{Canary, Config, check_name};
use crate::failure::{Failure, Result};
use crate::globals::Globals;
use crate::output::{self, Output};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Probe one target and store the samples. Naming a paid target spends money on its account
    #[command(after_help = "Examples:
  sanderling probe run local
  sanderling probe run e2b --samples 20 --mode burst
  sanderling probe run e2b --samples 1 --suite lifecycle")]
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
pub struct RunArgs {
    /// `local`, a provider such as `e2b`, or a target from the configuration; see `probe targets`.
    /// `daytona` measures Daytona v2, and `daytona-v0` the older platform
    target: String,
    /// How many sandboxes to start
    #[arg(long, default_value_t = Order::default_samples(), value_name = "N")]
    samples: u32,
    /// One after another, at a fixed interval, or all at once
    #[arg(long, default_value_t = Order::default_mode(), ignore_case = true,
        value_parser = PossibleValuesParser::new(Mode::ALL.iter().map(|mode| mode.as_str())).try_map(|name| name.parse::<Mode>()))]
    mode: Mode,
    /// Only the start, or also files, pause, fork, snapshot and the claim tests
    #[arg(long, default_value_t = Order::default_suite(), ignore_case = true,
        value_parser = PossibleValuesParser::new(Suite::ALL.iter().map(|suite| suite.as_str())).try_map(|name| name.parse::<Suite>()))]
    suite: Suite,
    /// The interval of a staggered run [default: 200ms]
    #[arg(long, value_name = "TIME")]
    stagger: Option<Seconds>,
    /// The name of this place [default: the configuration's, or the host's name]
    #[arg(long, value_name = "NAME")]
    vantage: Option<String>,
    /// A URL that you control, to test the egress block in a lifecycle. Some vendors' terms restrict such tests
    #[arg(long, value_name = "URL", value_parser = |url: &str| Canary::try_from(url.to_owned()))]
    canary: Option<Canary>,
    /// Print each exchange with the provider, redacted, to standard error
    #[arg(long)]
    trace_http: bool,
    #[command(flatten)]
    output: Output,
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
    let config = Config::load(globals)?.probes;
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

/// Unlike `eprintln!`, this does not panic when the terminal has gone.
fn tell(message: &str) {
    let _ = writeln!(std::io::stderr(), "{message}");
}

async fn probe(prober: &mut Prober, args: RunArgs) -> Result<()> {
    let RunArgs { target, samples, mode, suite, stagger, vantage, canary, trace_http, output } = args;
    if canary.is_some() && suite != Suite::Lifecycle {
        return Err(Failure::bad_input("--canary needs --suite lifecycle"));
    }
    if let Some(vantage) = vantage {
        check_name(&vantage).map_err(|problem| problem.under("vantage"))?;
        prober.config.vantage = vantage;
    } else {
        prober.config.settle_vantage(&prober.store).await?;
    }
    prober.trace_http = trace_http;
    let order = Order { samples, mode, suite, stagger, ..Order::new(&target) };
    let mut plan = prober.plan(&order);
    plan.canary = canary.map(|canary| canary.0);
    let job = prober.ready(&order, plan, Trigger::CommandLine).await?;
    tell(&text::announcement(&job));

    let left_earlier = sweep_first(prober, &job).await?;
    let report = watched(prober, &job).await?;
    let mut value = json!({"id": job.plan.id, "target": job.target.name, "worst_case": job.worst_case()});
    value["counts"] = json!(job.target.why_uncounted().is_none());
    if let (Some(value), serde_json::Value::Object(report)) = (value.as_object_mut(), json!(report)) {
        value.extend(report);
    }
    output.show(&value, |_| text::report(&job, &report))?;
    match report.stopped {
        Some(why) => Err(Failure::failed(format!("the run stopped: {why}"))),
        None if report.unconfirmed + left_earlier > 0 => {
            Err(not_confirmed(report.unconfirmed + left_earlier))
        }
        None if !report.samples.iter().any(|sample| sample.ok) => Err(Failure::failed("no sample succeeded")),
        None => Ok(()),
    }
}

/// Where only cron runs probes, this is the only sweep there is. So a paid target's list is read even
/// with no entry open, for a sandbox that appeared after the search for it had ended.
/// Gives how many resources are not confirmed gone.
async fn sweep_first(prober: &Prober, job: &Job) -> Result<usize> {
    let name = &job.target.name;
    prober.reopen_expired_early(name).await;
    let is_due = prober.targets_due_a_sweep().await?.contains(name);
    if is_due {
        tell("An earlier run left something behind. Deleting that first.");
    }
    let recently = Utc::now() - chrono::TimeDelta::days(32);
    if is_due || job.info.paid && patiently(prober.store.targets_used_since(recently)).await?.contains(name) {
        let options = SweepOptions { only_due: true, ..prober.sweep_options() };
        let swept =
            sanderling_probes::sweep(&job.target, &prober.store, options).await.map_err(ProbeError::from)?;
        if !swept.leftovers.is_empty() || swept.error.is_some() {
            tell(text::sweeps(std::slice::from_ref(&swept), false).trim_end());
        }
        return Ok(swept.unconfirmed());
    }
    Ok(0)
}

/// Runs the job behind a progress bar. A signal stops it, and only a second Ctrl-C cuts teardown short.
async fn watched(prober: &Prober, job: &Job) -> Result<Report> {
    let listen = |kind| signal(kind).map_err(Failure::failed);
    let [mut interrupt, mut terminate, mut hangup] =
        [listen(SignalKind::interrupt())?, listen(SignalKind::terminate())?, listen(SignalKind::hangup())?];
    patiently(prober.store.add_run(&ProbeRun::starting(&job.target.name, &job.plan))).await?;

    let bar =
        if prober.trace_http { ProgressBar::hidden() } else { ProgressBar::new(job.plan.samples.into()) };
    bar.set_style(ProgressStyle::with_template("{bar:40} {pos}/{len} {msg}").map_err(Failure::failed)?);
    bar.tick();
    let (stop, shown) = (CancellationToken::new(), bar.clone());
    let on_sample = Arc::new(move |sample: &sanderling_probes::Sample| {
        shown.set_message(sample.tti_ms.map_or("failed".into(), |ms| format!("{ms:.0} ms")));
        shown.inc(1);
    });
    let mut control = Control::new(stop.clone());
    control.on_sample = Some(on_sample);
    let signals = async {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {}, _ = hangup.recv() => {} }
        stop.cancel();
        bar.finish_and_clear();
        tell(
            "Stopping once every sandbox is deleted. Press Ctrl-C again to leave that to `sanderling probe sweep`.",
        );
        // A wrapper such as `timeout` or `cargo run` can deliver one signal twice.
        let echo = tokio::time::Instant::now() + std::time::Duration::from_millis(500);
        while interrupt.recv().await.is_some() && tokio::time::Instant::now() < echo {}
    };
    let report = tokio::select! {
        report = prober.carry_out(job, control) => report,
        () = signals => return Err(Failure::failed("sandboxes may still be running; delete them with `sanderling probe sweep`")),
    };
    bar.finish_and_clear();
    Ok(report)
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
        return Err(not_confirmed(unconfirmed));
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

fn not_confirmed(count: usize) -> Failure {
    let verb = if count == 1 { "is" } else { "are" };
    Failure::failed(format!(
        "{} {verb} not confirmed gone, and may still bill",
        text::counted(count, "resource")
    ))
}
