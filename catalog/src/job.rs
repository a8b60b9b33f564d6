//! Published timings of whole pieces of work.

use std::{fmt, sync::Arc};

use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    Date, Offering, Source,
    units::{Memory, Number, Seconds, counted},
};

/// One job on one runtime, at one size.
#[derive(Clone, Debug)]
pub struct JobTiming {
    pub job: String,
    /// Tells its content from another job's of the same name.
    pub version: String,
    /// `None` for the default runtime.
    pub runtime: Option<String>,
    pub vcpu: Number,
    /// What had to be bought to get those, if that is more.
    pub billed_vcpu: Option<Number>,
    pub memory: Memory,
    /// Of all its steps together. `None` if some step was not timed.
    pub time: Option<JobTime>,
    pub steps: Vec<(String, JobTime)>,
    pub source: Arc<Source>,
    pub date: Option<Date>,
}

/// The median of some runs, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "PublishedJobTime")]
pub struct JobTime {
    pub p50: Seconds,
    pub low: Seconds,
    pub high: Seconds,
    pub runs: u64,
}

impl JobTiming {
    /// The runtime that was timed; `None` if the offering names none.
    pub fn runtime_in<'a>(&'a self, offering: &'a Offering) -> Option<&'a str> {
        self.runtime.as_deref().or(offering.default_runtime())
    }
}

impl fmt::Display for JobTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { p50, low, high, runs } = *self;
        let interval = if low == high { String::new() } else { format!("{low} to {high}, ") };
        write!(f, "{p50} ({interval}{})", counted(runs, "run"))
    }
}
