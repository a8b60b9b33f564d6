//! Published timings of whole pieces of work.

use std::sync::Arc;

use crate::{
    Date, Source,
    units::{Memory, Number, Seconds},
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
    pub memory: Memory,
    /// Of all its steps together. `None` if some step was not timed.
    pub time: Option<JobTime>,
    pub steps: Vec<(String, JobTime)>,
    pub source: Arc<Source>,
    pub date: Option<Date>,
}

/// The median of some runs, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JobTime {
    pub p50: Seconds,
    pub low: Seconds,
    pub high: Seconds,
    pub runs: u64,
}
