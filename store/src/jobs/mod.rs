//! Summaries of the runs of jobs. A run is a sample of the suite `job`, our own or a publisher's.

mod refresh;
mod summarise;

use chrono::{DateTime, Utc};
use sanderling_advisor::JobSummary;
use sanderling_probes::Sample;
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::{Result, Store};
pub use refresh::JobSummaries;
pub(crate) use summarise::median;
pub use summarise::summarise;

/// Tells these series from those of starts, among the series that changed.
const SERIES_PREFIX: &str = "job:";

impl Store {
    /// Of our own runs in the usual window, and of each publisher's newest. Runs after `until` are left out.
    pub async fn job_summaries(&self, until: Option<DateTime<Utc>>) -> Result<Vec<JobSummary>> {
        Ok(JobSummaries::until(until).refreshed(self).await?.to_vec())
    }
}

/// The same for runs that were made the same way. It is stored, so a change here needs a migration.
///
/// It has the size that was asked for, since a sandbox that never started has no other.
pub(crate) fn series_of(sample: &Sample) -> Option<String> {
    let (run, placement) = (sample.job.as_ref()?, &sample.placement);
    let identity = json!([
        [run.job, run.version, sample.offering],
        [sample.publisher, sample.runtime, sample.via, placement.region, placement.image],
        [placement.size.vcpu, placement.size.memory_mib, sample.counts()],
    ]);
    Some(format!("{SERIES_PREFIX}{}", hex::encode(&Sha256::digest(identity.to_string())[..16])))
}
