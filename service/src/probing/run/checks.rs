//! What must hold of every target before anything is made on one.

use std::path::Path;

use chrono::Utc;
use sanderling_catalog::document::Problem;
use sanderling_probes::{AllowedRun, Micros, Mode, Order, Trigger};

use crate::config::Canary;
use crate::failure::{Failure, Result};
use crate::probing::prober::{Prober, patiently};

/// The runs, or all that stands in the way of any. It reaches no provider.
pub(super) async fn allow_all(
    prober: &Prober,
    orders: &[Order],
    canary: Option<&Canary>,
) -> Result<Vec<AllowedRun>> {
    let (mut runs, mut failures) = (Vec::<AllowedRun>::new(), Vec::<Failure>::new());
    for order in orders {
        let mut plan = prober.plan(order);
        plan.canary = canary.map(|canary| canary.0.clone());
        let failure = match prober.ready(order, plan, Trigger::CommandLine).await {
            Ok(run) if runs.iter().any(|other| other.target.name == run.target.name) => {
                repeated(&run, orders)
            }
            Ok(run) => {
                runs.push(run);
                continue;
            }
            Err(_) if is_job_file(order, prober) => Failure::bad_input(format!(
                "there is no target `{0}`; to run that file as a job, write `--job {0}`",
                order.target
            )),
            Err(why) => why.into(),
        };
        // A missing secret or a wrong flag is the same for every target.
        if failures.iter().all(|other| other.to_string() != failure.to_string()) {
            failures.push(failure);
        }
    }
    if failures.is_empty() { Ok(runs) } else { Err(together(failures)) }
}

/// How many of its samples the rest of the budget covers. It is only told: the ledger decides, a sample at a time.
pub(super) async fn affordable(prober: &Prober, run: &AllowedRun) -> u32 {
    let (samples, limits) = (run.plan.samples, &run.target.limits);
    let Some(whole) = run.worst_case().filter(|whole| run.info.paid && whole.0 > 0) else { return samples };
    let used = patiently(prober.store.usage(&run.target.name, Utc::now())).await.unwrap_or_default();
    let fits = |count: &u32| {
        let needed = Micros(whole.0 / i64::from(samples)).times((*count).into());
        let budgets = [(limits.daily, used.today), (limits.monthly, used.this_month)];
        budgets.iter().all(|(limit, used)| limit.is_none_or(|limit| used.plus(needed) <= limit))
    };
    // A burst is admitted whole.
    let fewest = if run.plan.mode == Mode::Burst { samples } else { 1 };
    (fewest..=samples).rev().find(fits).unwrap_or(0)
}

fn is_job_file(order: &Order, prober: &Prober) -> bool {
    Path::new(&order.target).is_file() && !prober.config.target_names().contains(&order.target)
}

fn repeated(run: &AllowedRun, orders: &[Order]) -> Failure {
    let name = &run.target.name;
    let is_alias = !run.info.paid && orders.iter().filter(|order| order.target == *name).count() < 2;
    let alias = if is_alias { ", which `local` stands for here," } else { "" };
    Failure::bad_input(format!("{name}{alias} is named twice; name it once, and ask for more with --samples"))
}

/// A line for each, as bad input if any of them is.
fn together(failures: Vec<Failure>) -> Failure {
    let lines = failures.iter().map(ToString::to_string);
    if failures.iter().any(|failure| matches!(failure, Failure::BadInput(_))) {
        Failure::BadInput(lines.map(|message| Problem { message, ..Problem::default() }).collect())
    } else {
        Failure::failed(Vec::from_iter(lines).join("\n"))
    }
}
