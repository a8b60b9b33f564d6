//! The exit status of `probe run`, and the last words that go with it.

use sanderling_catalog::list;

use super::comparison::Finished;
use crate::failure::{Failure, Result};
use crate::probing::{RunOutcome, RunResult, text::not_confirmed};

/// `left_earlier` is how many resources of earlier runs are not confirmed gone.
pub(super) fn judge(finished: &[Finished], left_earlier: usize) -> Result<()> {
    let (mut faults, mut broken_by_job) = (Vec::new(), Vec::new());
    for Finished { run, report, .. } in finished {
        let (name, result) = (&run.target.name, RunResult::of(&report.samples));
        let of = if finished.len() > 1 { format!(" of {name}") } else { String::new() };
        match &report.stopped {
            Some(why) => faults.push(format!("the run{of} stopped: {why}")),
            None if result.succeeded > 0 => {}
            None if result.outcome == RunOutcome::JobFailed => broken_by_job.push(name),
            None => faults.push(format!("no sample{of} succeeded")),
        }
    }
    let unconfirmed = left_earlier + finished.iter().map(|one| one.report.unconfirmed).sum::<usize>();
    faults.extend((unconfirmed > 0).then(|| not_confirmed(unconfirmed)));
    if !faults.is_empty() {
        return Err(Failure::failed(faults.join("\n")));
    }
    if !broken_by_job.is_empty() {
        let targets = list(&broken_by_job, "and");
        return Err(Failure::DoesNotHold(format!("The job's own steps failed in every run on {targets}.")));
    }
    Ok(())
}
