//! What a run's samples found. A run's status says only how it ended.

use sanderling_probes::{Blame, Sample};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum RunOutcome {
    Succeeded,
    PartlyFailed,
    Failed,
    NoSamples,
    /// A step of the job failed in some sample, and nothing else did. That is never the provider's fault.
    JobFailed,
}

#[derive(Clone, Copy, Serialize, JsonSchema)]
pub struct RunResult {
    /// What its samples have found so far, whoever is to blame.
    pub outcome: RunOutcome,
    pub succeeded: usize,
    /// Not counting `job_failed`.
    pub failed: usize,
    /// Samples that ended at a step of the job that failed or timed out.
    pub job_failed: usize,
}

impl RunResult {
    pub fn of(samples: &[Sample]) -> Self {
        let job_failed =
            samples.iter().filter(|sample| !sample.ok && sample.blame == Some(Blame::Job)).count();
        let succeeded = samples.iter().filter(|sample| sample.ok).count();
        let failed = samples.len() - succeeded - job_failed;
        let outcome = match (succeeded + job_failed, failed) {
            (0, 0) => RunOutcome::NoSamples,
            (0, _) => RunOutcome::Failed,
            (_, 0) if job_failed > 0 => RunOutcome::JobFailed,
            (_, 0) => RunOutcome::Succeeded,
            _ => RunOutcome::PartlyFailed,
        };
        Self { outcome, succeeded, failed, job_failed }
    }
}
