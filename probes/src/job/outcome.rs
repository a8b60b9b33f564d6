//! What one run of a job found.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Job, Size};

/// One run of a job, in one sandbox. It succeeded if it has `total_ms`.
///
/// With neither that nor `failure`, the sandbox let it down, and the sample says who is to blame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct JobRun {
    pub job: String,
    /// A digest of its content. Versions never pool.
    pub version: String,
    /// What the sandbox had: as the provider was asked where it sells that, and otherwise as seen from inside.
    pub size: Size,
    /// Those that succeeded, in order.
    pub steps: Vec<StepTime>,
    /// The sum of the steps, if all succeeded.
    pub total_ms: Option<f64>,
    /// The job's own fault, which never counts against the provider.
    pub failure: Option<StepFailure>,
}

impl JobRun {
    /// A run with no result yet.
    pub(crate) fn new(job: &Job, size: Size) -> Self {
        let (job, version) = (job.name.clone(), job.version.clone());
        Self { job, version, size, steps: Vec::new(), total_ms: None, failure: None }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StepTime {
    pub name: String,
    pub ms: f64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct StepFailure {
    pub step: String,
    /// `None` if the job's timeout ended it.
    pub exit_code: Option<i32>,
    /// The end of what it printed, redacted.
    pub output: String,
}
