//! Statistics of a job's runs: all that the advisor sees of them.

use chrono::{DateTime, NaiveDate, Utc};
use sanderling_catalog::{
    JobTime, JobTiming, Offering, SourceKind,
    units::{Memory, Number},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::summary::{Estimate, Publisher};

/// The runs of one version of a job on one runtime, at one size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct JobSummary {
    pub job: String,
    /// A digest of your job's content, or the commit of a publisher's project.
    pub version: String,
    /// A catalog id, or a publisher's own name for a provider outside the catalog.
    pub offering: String,
    /// `None` is the default runtime.
    pub runtime: Option<String>,
    /// `None` for your own runs.
    pub publisher: Option<Publisher>,
    /// The id of the catalog's source; `None` for stored runs.
    pub source: Option<String>,
    /// The host that was probed in place of the vendor's usual one.
    pub via: Option<String>,
    /// False if no answer may use it: see `Summary::counts`.
    pub counts: bool,
    pub region: Option<String>,
    pub image: Option<String>,
    /// What the sandboxes had, where that is known.
    pub vcpu: Option<Number>,
    /// What had to be bought to get those vCPUs, if that is more.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub billed_vcpu: Option<Number>,
    pub memory: Option<Memory>,
    /// `None` if the catalog gives no date.
    pub last_run: Option<DateTime<Utc>>,
    /// Runs in which every step succeeded.
    pub successes: u64,
    /// Runs that ended at a step that failed or timed out.
    pub job_failures: u64,
    /// Runs that the provider let down.
    pub provider_failures: u64,
    /// Failures blamed on the account or the prober, which count for nothing.
    pub excused: u64,
    /// The median of the successes. With fewer than six, the interval is from the fastest to the slowest.
    pub time_ms: Option<Estimate>,
    pub steps: Vec<StepSummary>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StepSummary {
    pub name: String,
    /// How many times it succeeded.
    pub runs: u64,
    pub time_ms: Estimate,
}

impl JobSummary {
    /// The timings in an offering's file whose source can be traced.
    pub fn in_catalog(offering: &Offering) -> impl Iterator<Item = Self> {
        let traceable = offering.jobs.iter().filter(|timing| timing.source.is_traceable());
        traceable.map(|timing| Self::published(timing, offering))
    }

    /// Without those that are excused.
    pub fn attempts(&self) -> u64 {
        self.successes + self.job_failures + self.provider_failures
    }

    /// In UTC.
    pub fn last_day(&self) -> Option<NaiveDate> {
        self.last_run.map(|at| at.date_naive())
    }

    /// The milliseconds that a step took, or else the whole job, and of how many runs that is.
    pub fn time_of(&self, step: Option<&str>) -> Option<(Estimate, u64)> {
        match step {
            None => Some((self.time_ms?, self.successes)),
            Some(name) => self.steps.iter().find(|one| one.name == name).map(|one| (one.time_ms, one.runs)),
        }
    }

    fn published(timing: &JobTiming, offering: &Offering) -> Self {
        let estimate = |JobTime { p50, low, high, .. }: JobTime| {
            let [value, low, high] = [p50, low, high].map(|time| time.millis_f64());
            Estimate { value, low, high }
        };
        let step = |(name, time): &(String, JobTime)| StepSummary {
            name: name.clone(),
            runs: time.runs,
            time_ms: estimate(*time),
        };
        let source = &timing.source;
        Self {
            job: timing.job.clone(),
            version: timing.version.clone(),
            offering: offering.id.clone(),
            runtime: timing.runtime_in(offering).map(str::to_owned),
            publisher: (source.kind != SourceKind::User)
                .then(|| Publisher { name: source.who().to_owned(), url: source.link().unwrap_or_default() }),
            source: Some(offering.cite(source)),
            via: None,
            counts: true,
            region: None,
            image: None,
            vcpu: Some(timing.vcpu),
            billed_vcpu: timing.billed_vcpu,
            memory: Some(timing.memory),
            last_run: timing.date.map(|date| date.day.and_time(Default::default()).and_utc()),
            successes: timing.time.map_or(0, |time| time.runs),
            job_failures: 0,
            provider_failures: 0,
            excused: 0,
            time_ms: timing.time.map(estimate),
            steps: timing.steps.iter().map(step).collect(),
        }
    }
}
