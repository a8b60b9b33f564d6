//! What a person, a request or a schedule may ask to have probed.

use std::sync::Arc;
use std::time::Duration;

use sanderling_catalog::document::Problem;
use sanderling_catalog::units::Seconds;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Job, Mode, Plan, Suite};

/// The most samples in one run.
const MOST_SAMPLES: u32 = 1000;
const LONGEST_STAGGER: Duration = Duration::from_secs(60);

/// What to probe. It is all that a request can say, so it holds no URL, path or command.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(rename = "ProbeOrder")]
#[serde(deny_unknown_fields)]
pub struct Order {
    pub target: String,
    #[serde(default = "Order::default_samples")]
    #[schemars(range(min = 1, max = MOST_SAMPLES))]
    pub samples: u32,
    #[serde(default = "Order::default_mode")]
    pub mode: Mode,
    #[serde(default = "Order::default_suite")]
    pub suite: Suite,
    /// The interval of a staggered run.
    #[serde(default)]
    pub stagger: Option<Seconds>,
    /// The name of a job in the configuration, to run in each sandbox.
    #[serde(default, rename = "job")]
    pub job_name: Option<String>,
    /// The job itself, which only [`Order::with_job`] sets, so that no request can bring its own.
    #[serde(skip)]
    pub job: Option<Arc<Job>>,
}

impl Order {
    pub fn new(target: &str) -> Self {
        Self {
            target: target.to_owned(),
            samples: Self::default_samples(),
            mode: Self::default_mode(),
            suite: Self::default_suite(),
            stagger: None,
            job_name: None,
            job: None,
        }
    }

    /// The order with its job, which makes the default suite `job`.
    pub fn with_job(self, job: Arc<Job>) -> Self {
        let suite = if self.suite == Self::default_suite() { Suite::Job } else { self.suite };
        Self { suite, job_name: Some(job.name.clone()), job: Some(job), ..self }
    }

    pub fn default_samples() -> u32 {
        10
    }

    pub fn default_mode() -> Mode {
        Mode::Sequential
    }

    pub fn default_suite() -> Suite {
        Suite::Start
    }

    pub fn check(&self) -> Result<(), Problem> {
        if !(1..=MOST_SAMPLES).contains(&self.samples) {
            return Err(Problem::new(format!("it must be from 1 to {MOST_SAMPLES}")).under("samples"));
        }
        match (&self.job, &self.job_name, self.suite) {
            (Some(_), _, Suite::Job) | (None, None, Suite::Start | Suite::Lifecycle) => {}
            (Some(_), _, _) => {
                return Err(Problem::new("a job has a suite of its own; leave this out").under("suite"));
            }
            (None, Some(name), _) => {
                return Err(Problem::new(format!("there is no job `{name}`")).under("job"));
            }
            (None, None, _) => return Err(Problem::new("the `job` suite needs a job to run").under("suite")),
        }
        match self.interval() {
            Some(_) if self.mode != Mode::Staggered => {
                Err(Problem::new("it needs the staggered mode").under("stagger"))
            }
            Some(interval) if interval > LONGEST_STAGGER => {
                Err(Problem::new("it must be at most 1m").under("stagger"))
            }
            _ => Ok(()),
        }
    }

    /// A new run, with an id of its own.
    pub fn plan(&self) -> Plan {
        let plan = Plan::new(self.suite, self.mode, self.samples);
        Plan { stagger: self.interval().unwrap_or(plan.stagger), job: self.job.clone(), ..plan }
    }

    fn interval(&self) -> Option<Duration> {
        self.stagger.map(|seconds| Duration::from_millis(seconds.millis()))
    }
}
