//! `probe run`: checks every target, says what the whole can cost, runs them and prints what they found.

mod checks;
mod comparison;
mod ending;
mod namesakes;
mod progress;
mod running;
mod single;
mod text;

use std::path::PathBuf;

use chrono::{TimeDelta, Utc};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use sanderling_catalog::units::Seconds;
use sanderling_probes::{AllowedRun, Mode, Order, Suite, SweepOptions};

use self::comparison::{Comparison, Finished};
use self::namesakes::Namesakes;
use super::prober::{ProbeError, Prober, patiently};
use crate::config::{Canary, check_name};
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::output::tell;

#[derive(clap::Args)]
pub struct RunArgs {
    /// `local`, providers such as `e2b`, or targets from the configuration; see `probe targets`.
    /// `daytona` measures Daytona v2, and `daytona-v0` the older platform
    #[arg(value_name = "TARGET", required = true)]
    targets: Vec<String>,
    /// Run and time a job's steps: its file, or NAME[@VERSION] for a configured job, NAME.yaml, or the shipped `cpu` or `disk`
    #[arg(long, value_name = "FILE|NAME")]
    job: Option<PathBuf>,
    /// How many sandboxes to start on each target [default: 10, or 3 for a job]
    #[arg(long, value_name = "N")]
    samples: Option<u32>,
    /// One after another, at a fixed interval, or all at once
    #[arg(long, default_value_t = Order::default_mode(), ignore_case = true,
        value_parser = PossibleValuesParser::new(Mode::ALL.iter().map(|mode| mode.as_str())).try_map(|name| name.parse::<Mode>()))]
    mode: Mode,
    /// Only the start, or also files, pause, fork, snapshot and the claim tests [default: start, or job with --job]
    #[arg(long, ignore_case = true,
        value_parser = PossibleValuesParser::new(Suite::ALL.iter().map(|suite| suite.as_str())).try_map(|name| name.parse::<Suite>()))]
    suite: Option<Suite>,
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

pub async fn probe(prober: &mut Prober, args: RunArgs) -> Result<()> {
    let orders = args.orders(prober)?;
    if let Some(vantage) = args.vantage {
        check_name(&vantage).map_err(|problem| problem.under("vantage"))?;
        prober.config.vantage = vantage;
    } else {
        prober.config.settle_vantage(&prober.store).await?;
    }
    prober.trace_http = args.trace_http;
    let runs = checks::allow_all(prober, &orders, args.canary.as_ref()).await?;
    let mut affordable = Vec::new();
    for run in &runs {
        affordable.push(checks::affordable(prober, run).await);
    }
    tell(&text::announcement(&runs, &affordable));
    let mut namesakes = Namesakes::default();
    if let Some(job) = runs.first().and_then(|run| run.plan.job.as_deref()) {
        namesakes = Namesakes::of(job, prober).await;
        namesakes.warning(job).iter().for_each(|warning| tell(warning));
    }

    let mut left_earlier = 0;
    for run in &runs {
        left_earlier += sweep_first(prober, run).await?;
    }
    let finished = running::run_all(prober, &runs).await?;
    match finished.as_slice() {
        [only @ Finished { run, report, .. }] if run.plan.job.is_none() => {
            args.output.show(only, |_| single::report(run, report))?;
        }
        several => args.output.show(&Comparison::of(several, prober, &namesakes), text::comparison)?,
    }
    ending::judge(&finished, left_earlier)
}

impl RunArgs {
    /// One for each target.
    fn orders(&self, prober: &Prober) -> Result<Vec<Order>> {
        let mistake = match (self.suite, &self.job) {
            (Some(Suite::Job), None) => Some("--suite job needs --job, with a job's file or name"),
            (Some(Suite::Start | Suite::Lifecycle), Some(_)) => {
                Some("--job runs a suite of its own; leave out --suite")
            }
            (suite, _) if self.canary.is_some() && suite != Some(Suite::Lifecycle) => {
                Some("--canary needs --suite lifecycle")
            }
            _ => None,
        };
        if let Some(mistake) = mistake {
            return Err(Failure::bad_input(mistake));
        }
        let job = self.job.as_deref().map(|job| prober.config.jobs.file_or_named(job)).transpose()?;
        let order = |target: &String| {
            let order = Order {
                samples: self.samples.unwrap_or_else(Order::default_samples),
                mode: self.mode,
                suite: self.suite.unwrap_or_else(Order::default_suite),
                stagger: self.stagger,
                ..Order::new(target)
            };
            match &job {
                Some(job) => job.order(order, self.samples, self.suite),
                None => order,
            }
        };
        Ok(self.targets.iter().map(order).collect())
    }
}

/// Where only cron runs probes, this is the only sweep there is. So a paid target's list is read even
/// with no entry open, for a sandbox that appeared after the search for it had ended.
/// Gives how many resources are not confirmed gone.
async fn sweep_first(prober: &Prober, run: &AllowedRun) -> Result<usize> {
    let name = &run.target.name;
    prober.reopen_expired_early(name).await;
    let is_due = prober.targets_due_a_sweep().await?.contains(name);
    if is_due {
        tell("An earlier run left something behind. Deleting that first.");
    }
    let recently = Utc::now() - TimeDelta::days(32);
    if is_due || run.info.paid && patiently(prober.store.targets_used_since(recently)).await?.contains(name) {
        let options = SweepOptions { only_due: true, ..prober.sweep_options() };
        let swept =
            sanderling_probes::sweep(&run.target, &prober.store, options).await.map_err(ProbeError::from)?;
        if !swept.leftovers.is_empty() || swept.error.is_some() {
            tell(super::text::sweeps(std::slice::from_ref(&swept), false).trim_end());
        }
        return Ok(swept.unconfirmed());
    }
    Ok(0)
}
