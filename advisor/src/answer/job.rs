//! How the speed of a job went into an answer.

use chrono::NaiveDate;
use sanderling_catalog::units::Usd;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The job by whose speed the work was priced.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct JobPricing {
    /// With its step, as `workload.job` takes it: `better-auth/build`.
    pub name: String,
    pub version: String,
    /// The size at which it was timed, as `4 vCPU, 8 GiB`.
    pub size: String,
    /// The work is of that size too.
    pub is_same_size: bool,
    /// Who timed it: a publisher, or `your probes`.
    pub by: String,
    /// The offering on which a session takes the stated time. `None` for the middle of those measured.
    pub reference: Option<String>,
    /// The job's time there. `None` if that offering is not measured.
    pub reference_seconds: Option<f64>,
    /// The reference and the method, in a sentence or two. It is also among the advice's reasons.
    pub text: String,
    /// The measured offerings that are ranked, or that fit in an estimate; fastest first.
    pub runs: Vec<JobPoint>,
}

/// What one run costs, against how long it takes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct JobPoint {
    pub offering: String,
    /// With its runtime, where it has several.
    pub name: String,
    pub seconds: f64,
    pub low_seconds: f64,
    pub high_seconds: f64,
    pub cost: Option<Usd>,
    /// It has a cost, and no other is both cheaper and faster.
    pub on_front: bool,
    /// As in a bill's `job`. The offering's bill may be for another runtime, which is not measured.
    #[serde(default)]
    pub runs: u64,
    pub date: Option<NaiveDate>,
    pub source: Option<String>,
}

/// The job on one configuration.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct JobSpeed {
    /// The median time of a run. `None` if it is not measured here.
    pub seconds: Option<f64>,
    /// The median's interval, or the range that is assumed where it is not measured.
    pub low_seconds: f64,
    pub high_seconds: f64,
    /// Of one run at the job's size and `seconds`, at list rates with the CPU busy. `None` if either is unknown.
    pub cost: Option<Usd>,
    /// The same at each end of the range.
    pub low_cost: Option<Usd>,
    pub high_cost: Option<Usd>,
    /// What the busy part of a session is multiplied by in the bill's lines.
    pub factor: f64,
    /// The factor is not known exactly, and the bill's range covers both its ends.
    #[serde(default)]
    pub is_uncertain: bool,
    /// The mean session and the peak that those lines are for.
    pub session_seconds: Option<f64>,
    pub peak_concurrency: u64,
    pub runs: u64,
    pub date: Option<NaiveDate>,
    /// The id of the catalog's source; `None` for stored runs.
    pub source: Option<String>,
    /// Where it is not measured and a driver could, the command that would measure it.
    pub probe: Option<String>,
    /// All of that in a sentence or two. It is also among the bill's notes.
    pub text: String,
}
