//! What must hold of every target before anything is made on one.

use std::path::Path;

use sanderling_catalog::document::Problem;
use sanderling_probes::{AllowedRun, Order, Trigger};

use crate::config::Canary;
use crate::failure::{Failure, Result};
use crate::probing::prober::Prober;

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
