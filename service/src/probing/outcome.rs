//! What a run's samples found. A run's status says only how it ended.

use sanderling_probes::Sample;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum RunOutcome {
    Succeeded,
    PartlyFailed,
    Failed,
    NoSamples,
}

#[derive(Clone, Copy, Serialize, JsonSchema)]
pub struct RunResult {
    /// What its samples have found so far, whoever is to blame.
    pub outcome: RunOutcome,
    pub succeeded: usize,
    pub failed: usize,
}

impl RunResult {
    pub fn of(samples: &[Sample]) -> Self {
        let succeeded = samples.iter().filter(|sample| sample.ok).count();
        let failed = samples.len() - succeeded;
        let outcome = match (succeeded, failed) {
            (0, 0) => RunOutcome::NoSamples,
            (0, _) => RunOutcome::Failed,
            (_, 0) => RunOutcome::Succeeded,
            _ => RunOutcome::PartlyFailed,
        };
        Self { outcome, succeeded, failed }
    }
}
