//! The speeds at which work was priced, and how today's differ.

use std::collections::BTreeMap;

use indexmap::{IndexMap, IndexSet};
use sanderling_advisor::{
    Answer, Bill, ForecastQuery, JobPricing, Knowledge, Query, Trace, estimate, run_time,
};
use serde::{Deserialize, Serialize};

use crate::{Change, Status, changes::Subject};

/// Those of one answer, or of one workload of a forecast between two of its changes.
#[derive(Serialize, Deserialize)]
pub struct Speeds {
    /// The workload's name. It is empty for an answer.
    workload: String,
    /// The position of the first month.
    from: usize,
    /// With its step.
    job: String,
    version: String,
    size: String,
    by: String,
    reference_seconds: Option<f64>,
    /// By the offering's id.
    runs: BTreeMap<String, Run>,
    /// How much longer than stated a session lasts where the forecast puts the workload.
    added_seconds: f64,
}

#[derive(Serialize, Deserialize)]
struct Run {
    name: String,
    runtime: Option<String>,
    /// `None` if the job is not timed there.
    seconds: Option<f64>,
}

impl Speeds {
    fn new<'a>(pricing: &JobPricing, bills: impl Iterator<Item = &'a Bill>) -> Self {
        let JobPricing { name: job, version, size, by, reference_seconds, .. } = pricing.clone();
        let (workload, from, added_seconds) = Default::default();
        let runs = bills.map(Run::of).collect();
        Self { workload, from, job, version, size, by, reference_seconds, runs, added_seconds }
    }

    /// `None` if it names no job.
    pub fn of_answer(answer: &Answer) -> Option<Self> {
        Some(Self::new(answer.job.as_ref()?, answer.ranked.iter().map(|candidate| &candidate.bill)))
    }

    /// With an offering that the answer excludes, and so has no bill for.
    pub fn including(
        mut self,
        id: &str,
        knowledge: Knowledge<'_>,
        query: &Query,
        trace: Option<&Trace>,
    ) -> Self {
        if !self.runs.contains_key(id) {
            self.runs.extend(bill_at(id, knowledge, query, trace).as_ref().map(Run::of));
        }
        self
    }

    /// A forecast has no figures for each workload's job, so its work is estimated.
    pub fn of_forecast(
        knowledge: Knowledge<'_>,
        query: &ForecastQuery,
        traces: &IndexMap<String, Trace>,
        assignment: &IndexMap<String, String>,
    ) -> Vec<Self> {
        let phases = query.workloads.iter().flat_map(|one| one.phases.iter().map(move |phase| (one, phase)));
        let with_job = phases.filter(|(_, phase)| phase.query.workload.job.is_some());
        let each = with_job.filter_map(|(workload, phase)| {
            let (trace, offering) = (traces.get(&workload.name), assignment.get(&workload.name)?);
            let all = estimate(knowledge, &phase.query, trace).ok()?;
            let [paced, stated] = [&phase.query, &as_run_on(offering, phase.query.clone())]
                .map(|query| bill_at(offering, knowledge, query, trace)?.job?.session_seconds);
            let speeds = Self::new(all.job.as_ref()?, all.bills.iter().map(|quote| &quote.bill));
            Some(Self {
                workload: workload.name.clone(),
                from: phase.from,
                added_seconds: paced.zip(stated).map_or(0.0, |(paced, stated)| paced - stated),
                ..speeds.including(offering, knowledge, &phase.query, trace)
            })
        });
        each.collect()
    }

    /// What the speed of its offering adds to each session of a workload, in the phase that begins at `from`.
    pub fn added_seconds(all: &[Self], workload: &str, from: usize) -> f64 {
        all.iter()
            .find(|one| one.workload == workload && one.from == from)
            .map_or(0.0, |one| one.added_seconds)
    }

    /// Without its step.
    pub fn job_name(&self) -> &str {
        self.job.split_once('/').map_or(&self.job, |(name, _)| name)
    }
}

impl Run {
    fn of(bill: &Bill) -> (String, Self) {
        let seconds = bill.job.as_ref().and_then(|job| job.seconds);
        (bill.offering.clone(), Self { name: bill.name.clone(), runtime: bill.runtime.clone(), seconds })
    }
}

/// The query for sessions that ran on an offering, which its speed must not stretch a second time.
pub fn as_run_on(offering: &str, mut query: Query) -> Query {
    query.workload.job_reference = query.workload.job.as_ref().map(|_| offering.to_owned());
    query
}

/// Of the last month, if a trace has several.
fn bill_at(offering: &str, knowledge: Knowledge<'_>, query: &Query, trace: Option<&Trace>) -> Option<Bill> {
    let mut query = query.clone();
    (query.include, query.exclude) = (vec![offering.to_owned()], Vec::new());
    let quotes = estimate(knowledge, &query, trace).ok()?.bills;
    quotes.into_iter().map(|quote| quote.bill).rfind(|bill| bill.offering == offering)
}

/// The change to give in place of the advisor's error, if a job that was used has no timings today.
pub fn missing(saved: &[Speeds], knowledge: Knowledge<'_>) -> Option<Change> {
    let gone = saved.iter().find(|one| knowledge.jobs().iter().all(|known| known.job != one.job_name()))?;
    let text = format!(
        "The work was priced by the job {}, as timed by {}, and there are no timings of it here. Recheck with the \
         store and the overlays that the decision was made with, or time the job again.",
        gone.job_name(),
        gone.by
    );
    Some(Change::new(Subject::MissingJob, Status::Broken, text))
}

/// Of the times on offerings, only those of `offerings` are given. None of it overturns a choice by itself.
pub fn between(saved: &[Speeds], today: &[Speeds], offerings: &[&str]) -> Vec<Change> {
    let mut texts = IndexSet::new();
    for is in today {
        let Some(was) = saved.iter().find(|was| was.workload == is.workload && was.from == is.from) else {
            continue;
        };
        texts.extend(of_basis(was, is));
        texts.extend(offerings.iter().filter_map(|&id| of_run(&is.job, was.runs.get(id)?, is.runs.get(id)?)));
        texts.extend(of_reference(was, is));
    }
    texts.into_iter().map(|text| Change::new(Subject::Job, Status::Holds, text)).collect()
}

/// What was timed, and by whom.
fn of_basis(was: &Speeds, is: &Speeds) -> impl Iterator<Item = String> {
    let job = is.job_name();
    let version = format!(
        "The job {job} has changed: the decision used version {}, and today's speeds are those of {}.",
        was.version, is.version
    );
    let size = format!("The times of {job} are now those at {}, not at {}.", is.size, was.size);
    let measurers = |speeds: &Speeds| {
        let mut each =
            Vec::from_iter(speeds.by.split(" and ").flat_map(|some| some.split(", ")).map(str::to_owned));
        each.sort();
        each
    };
    let by = format!("The times of {job} now come from {}, not from {}.", is.by, was.by);
    [(was.version != is.version, version), (was.size != is.size, size), (measurers(was) != measurers(is), by)]
        .into_iter()
        .filter_map(|(differs, text)| differs.then_some(text))
}

fn of_run(job: &str, was: &Run, is: &Run) -> Option<String> {
    let [then, now] = [was, is].map(|run| match &run.runtime {
        Some(runtime) if was.runtime != is.runtime => format!("{} ({runtime})", run.name),
        _ => run.name.clone(),
    });
    let there = if then == now { "there".to_owned() } else { format!("on {then}") };
    Some(match [was, is].map(|run| run.seconds.map(run_time)) {
        [Some(old), Some(new)] if old != new => {
            format!("{now} now runs {job} in {new}; it took {old} {there}.")
        }
        [None, Some(new)] => format!("{now} now runs {job} in {new}; it was not timed {there}."),
        [Some(old), None] => {
            format!("{now} has no time for {job}, so its bill is a range; it took {old} {there}.")
        }
        _ => return None,
    })
}

/// Every other offering's sessions are in proportion to this time.
fn of_reference(was: &Speeds, is: &Speeds) -> Option<String> {
    let [then, now] = [was, is].map(|speeds| speeds.reference_seconds.map_or("unknown".to_owned(), run_time));
    let job = &is.job;
    (then != now).then(|| {
        format!("The reference time of {job}, at which sessions last as stated, was {then} and is {now}.")
    })
}
