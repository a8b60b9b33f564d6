//! Other work that has a job's name, and with which its times do not compare.

use sanderling_catalog::same_spelling;
use sanderling_probes::Job;

use crate::probing::prober::{Prober, patiently};

#[derive(Default)]
pub(super) struct Namesakes {
    is_published: bool,
    is_built_in: bool,
    /// Also true if the store could not say.
    is_stored: bool,
}

impl Namesakes {
    pub async fn of(job: &Job, prober: &Prober) -> Self {
        let is_other = |name: &str, version: &str| same_spelling(name, &job.name) && version != job.version;
        let in_catalog = prober.catalog().is_some_and(|catalog| {
            catalog.offerings.iter().flat_map(|one| &one.jobs).any(|one| is_other(&one.job, &one.version))
        });
        let summaries = patiently(prober.store.job_summaries(None)).await;
        let stored =
            Vec::from_iter(summaries.iter().flatten().filter(|one| is_other(&one.job, &one.version)));
        Self {
            is_published: in_catalog || stored.iter().any(|one| one.publisher.is_some()),
            is_built_in: Job::all_shipped().any(|one| is_other(&one.name, &one.version)),
            is_stored: summaries.is_err() || !stored.is_empty(),
        }
    }

    pub fn warning(&self, job: &Job) -> Option<String> {
        let kind = self.is_published.then_some("published").or(self.is_built_in.then_some("built-in"))?;
        Some(format!(
            "A {kind} job is also named {}. This one is other work, so their times do not compare.",
            job.name
        ))
    }

    /// What to give `recommend --job` for this job and no other.
    pub fn reference(&self, job: &Job) -> String {
        if self.is_published || self.is_built_in || self.is_stored {
            format!("{}@{}", job.name, job.version)
        } else {
            job.name.clone()
        }
    }
}
