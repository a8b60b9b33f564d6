//! Published timings of jobs.

use indexmap::IndexMap;
use serde::Deserialize;

use super::Reader;
use crate::{
    Date, JobTime, JobTiming,
    document::{Node, Problem},
    fold, same_spelling,
    units::{Memory, Number, Seconds},
};

/// Timings are compared with one another, and overlays can arrive in an uploaded decision.
const MOST_TIMINGS: usize = 200;
const MOST_STEPS: usize = 100;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct JobRecord {
    job: String,
    version: String,
    runtime: Option<String>,
    vcpu: Number,
    billed_vcpu: Option<Number>,
    memory: Memory,
    source: Option<String>,
    date: Option<Date>,
    time: Option<TimeRecord>,
    #[serde(default)]
    steps: IndexMap<String, TimeRecord>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TimeRecord {
    p50: Seconds,
    low: Option<Seconds>,
    high: Option<Seconds>,
    runs: Option<u64>,
}

impl TimeRecord {
    fn checked(self) -> Result<JobTime, Problem> {
        let p50 = self.p50;
        let (low, high, runs) = (self.low.unwrap_or(p50), self.high.unwrap_or(p50), self.runs.unwrap_or(1));
        if [low, p50, high].iter().any(|time| time.0.is_zero()) {
            Err(Problem::new("a time must be above zero"))
        } else if low > p50 {
            Err(Problem::new(format!("`low`, {low}, is above `p50`, {p50}")))
        } else if high < p50 {
            Err(Problem::new(format!("`high`, {high}, is below `p50`, {p50}")))
        } else if runs == 0 {
            Err(Problem::new("`runs` must be at least 1"))
        } else {
            Ok(JobTime { p50, low, high, runs })
        }
    }
}

/// A query names a step as `NAME@VERSION/STEP`, and ignores other punctuation.
fn check_name(name: &str) -> Result<(), Problem> {
    if name.contains(['/', '@']) {
        Err(Problem::new(format!("`{name}` cannot hold `/` or `@`, which a query puts between names")))
    } else if fold(name).is_empty() {
        Err(Problem::new(format!("`{name}` needs a letter or a digit")))
    } else {
        Ok(())
    }
}

fn checked_steps(records: IndexMap<String, TimeRecord>) -> Result<Vec<(String, JobTime)>, Problem> {
    if records.len() > MOST_STEPS {
        return Err(Problem::new(format!("a job can have at most {MOST_STEPS} steps")));
    }
    let mut steps: Vec<(String, JobTime)> = Vec::new();
    for (name, record) in records {
        check_name(&name)?;
        if let Some((earlier, _)) = steps.iter().find(|(earlier, _)| same_spelling(earlier, &name)) {
            return Err(Problem::new(format!("`{name}` and `{earlier}` are the same step")));
        }
        let time = record.checked().map_err(|problem| problem.under(&name))?;
        steps.push((name, time));
    }
    Ok(steps)
}

impl Reader<'_> {
    /// An overlay's timing takes the place of an earlier one of the same job, version, runtime and size.
    pub(super) fn jobs(&mut self, node: &Node) {
        let mut timings: Vec<JobTiming> = Vec::new();
        for item in node.get("jobs").map_or(&[][..], Node::items) {
            if self.offering.jobs.len() + timings.len() == MOST_TIMINGS {
                let message = format!("an offering can have at most {MOST_TIMINGS} timings of jobs");
                self.report(Problem::new(message).at(item.line), "jobs");
                break;
            }
            let timing = item.to().and_then(|record| self.job_from(record)).and_then(|timing| {
                if timings.iter().any(|earlier| self.is_same_trial(earlier, &timing)) {
                    let name = format!("{}@{}", timing.job, timing.version);
                    return Err(Problem::new(format!("`{name}` is given twice for this runtime and size")));
                }
                Ok(timing)
            });
            timings.extend(self.keep(timing, item, "jobs"));
        }
        let mut all = std::mem::take(&mut self.offering.jobs);
        all.retain(|earlier| !timings.iter().any(|timing| self.is_same_trial(earlier, timing)));
        all.append(&mut timings);
        self.offering.jobs = all;
    }

    fn is_same_trial(&self, one: &JobTiming, other: &JobTiming) -> bool {
        same_spelling(&one.job, &other.job)
            && same_spelling(&one.version, &other.version)
            && (one.vcpu, one.memory) == (other.vcpu, other.memory)
            && one.runtime_in(self.offering) == other.runtime_in(self.offering)
    }

    fn job_from(&self, record: JobRecord) -> Result<JobTiming, Problem> {
        check_name(&record.job).map_err(|problem| problem.under("job"))?;
        check_name(&record.version).map_err(|problem| problem.under("version"))?;
        self.check_runtime(record.runtime.as_deref())?;
        if record.vcpu.0.is_zero() || record.memory.0.is_zero() {
            return Err(Problem::new("`vcpu` and `memory` must be above zero"));
        }
        if record.billed_vcpu.is_some_and(|billed| billed < record.vcpu) {
            return Err(Problem::new("`billed_vcpu` cannot be below `vcpu`"));
        }
        if record.time.is_none() && record.steps.is_empty() {
            return Err(Problem::new("give the job's `time`, or its `steps`"));
        }
        let source = self.cited(record.source.as_deref())?;
        Ok(JobTiming {
            job: record.job,
            version: record.version,
            runtime: record.runtime,
            vcpu: record.vcpu,
            billed_vcpu: record.billed_vcpu,
            memory: record.memory,
            time: record
                .time
                .map(TimeRecord::checked)
                .transpose()
                .map_err(|problem| problem.under("time"))?,
            steps: checked_steps(record.steps).map_err(|problem| problem.under("steps"))?,
            date: record.date.or(source.date),
            source,
        })
    }
}
