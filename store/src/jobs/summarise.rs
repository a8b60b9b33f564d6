//! Turns runs of jobs into their summaries.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rust_decimal::Decimal;
use sanderling_advisor::{Estimate, JobSummary, Publisher, StepSummary};
use sanderling_catalog::units::{Memory, Number};
use sanderling_probes::{Blame, JobRun, Sample, Size};

use super::series_of;
use crate::measurements::percentile::percentile;
use crate::values::thousandths;

/// Guests of one size see slightly different amounts of memory on different hosts.
const MEMORY_JITTER: f64 = 0.02;

type Run<'a> = (&'a Sample, &'a JobRun);

#[derive(PartialEq)]
enum Outcome {
    Success,
    JobFailure,
    ProviderFailure,
    Excused,
    /// A publisher has no time for some step.
    Incomplete,
}

/// One summary for each set of runs that may pool, by job, version and size, and then the fastest first.
/// Samples of other suites are passed over.
pub fn summarise(samples: &[Sample]) -> Vec<JobSummary> {
    let mut by_series = BTreeMap::<String, Vec<Run>>::new();
    for sample in samples {
        if let Some((series, run)) = series_of(sample).zip(sample.job.as_ref()) {
            by_series.entry(series).or_default().push((sample, run));
        }
    }
    in_order(by_series.into_values().flat_map(by_size).map(|runs| summary(&runs)).collect())
}

pub(super) fn in_order(mut summaries: Vec<JobSummary>) -> Vec<JobSummary> {
    let time = |summary: &JobSummary| summary.time_ms.map_or(f64::INFINITY, |time| time.value);
    summaries.sort_by(|a, b| {
        let by_job = (&a.job, &a.version, a.vcpu, a.memory).cmp(&(&b.job, &b.version, b.vcpu, b.memory));
        by_job.then(time(a).total_cmp(&time(b))).then_with(|| a.offering.cmp(&b.offering))
    });
    summaries
}

/// Splits a series by what its sandboxes had. A run that timed nothing may never have learnt that, and goes with
/// the newest size that it could have had, so that failures stay beside their successes.
fn by_size(mut runs: Vec<Run>) -> Vec<Vec<Run>> {
    runs.sort_by_key(|&(sample, run)| (run.steps.is_empty(), Reverse(sample.started_at), &sample.id));
    let mut groups: Vec<Vec<Run>> = Vec::new();
    for (sample, run) in runs {
        match groups.iter_mut().find(|group| could_have_had(run, group[0].1.size)) {
            Some(group) => group.push((sample, run)),
            None => groups.push(vec![(sample, run)]),
        }
    }
    groups
}

fn could_have_had(run: &JobRun, size: Size) -> bool {
    let same_memory = match (run.size.memory_mib, size.memory_mib) {
        (Some(own), Some(other)) => own.abs_diff(other) as f64 <= other as f64 * MEMORY_JITTER,
        (own, other) => own == other || (own.is_none() && run.steps.is_empty()),
    };
    same_memory && (run.size.vcpu == size.vcpu || (run.size.vcpu.is_none() && run.steps.is_empty()))
}

fn summary(runs: &[Run]) -> JobSummary {
    let (sample, run) = runs[0];
    let count = |wanted: Outcome| runs.iter().filter(|&&run| outcome(run) == wanted).count() as u64;
    let vcpus = |vcpu| Number(Decimal::new(thousandths(vcpu), 3).normalize());
    // Our own runs count for the size that was bought already.
    let is_more = |&bought: &f64| sample.publisher.is_some() && run.size.vcpu.is_some_and(|had| bought > had);
    JobSummary {
        job: run.job.clone(),
        version: run.version.clone(),
        offering: sample.offering.clone(),
        runtime: sample.runtime.clone(),
        publisher: (sample.publisher.clone())
            .map(|name| Publisher { name, url: sample.source.clone().unwrap_or_default() }),
        source: None,
        via: sample.via.clone(),
        counts: sample.counts(),
        region: sample.placement.region.clone(),
        image: sample.placement.image.clone(),
        vcpu: run.size.vcpu.map(vcpus),
        billed_vcpu: sample.placement.size.vcpu.filter(is_more).map(vcpus),
        memory: run.size.memory_mib.map(|mib| Memory(Decimal::from(mib) * Decimal::from(1 << 20))),
        last_run: runs.iter().map(|(sample, _)| sample.started_at).max(),
        successes: count(Outcome::Success),
        job_failures: count(Outcome::JobFailure),
        provider_failures: count(Outcome::ProviderFailure),
        excused: count(Outcome::Excused),
        time_ms: median(runs.iter().filter_map(|(_, run)| run.total_ms).collect()),
        steps: steps(runs),
    }
}

fn outcome((sample, run): Run) -> Outcome {
    match sample.blame {
        _ if run.total_ms.is_some() => Outcome::Success,
        _ if run.failure.is_some() => Outcome::JobFailure,
        _ if sample.publisher.is_some() => Outcome::Incomplete,
        Some(Blame::Job) => Outcome::JobFailure,
        Some(Blame::Account | Blame::Prober) => Outcome::Excused,
        Some(Blame::Provider) | None => Outcome::ProviderFailure,
    }
}

/// In the order of the run that got furthest. A step keeps its time even if a later one failed.
fn steps(runs: &[Run]) -> Vec<StepSummary> {
    let mut runs = runs.to_vec();
    runs.sort_by_key(|(_, run)| Reverse(run.steps.len()));
    let mut times: Vec<(&str, Vec<f64>)> = Vec::new();
    for step in runs.iter().flat_map(|(_, run)| &run.steps) {
        match times.iter_mut().find(|(name, _)| *name == step.name) {
            Some((_, times)) => times.push(step.ms),
            None => times.push((&step.name, vec![step.ms])),
        }
    }
    let summary = |(name, times): (&str, Vec<f64>)| {
        Some(StepSummary { name: name.to_owned(), runs: times.len() as u64, time_ms: median(times)? })
    };
    times.into_iter().filter_map(summary).collect()
}

/// Of an even number, the mean of the middle two: jobs run so few times that the nearest rank would favour the faster.
pub(crate) fn median(mut times: Vec<f64>) -> Option<Estimate> {
    times.sort_by(f64::total_cmp);
    let range = (*times.first()?, *times.last()?);
    let (low, high) = percentile(&times, &times, 50).map_or(range, |median| (median.low, median.high));
    Some(Estimate { value: times[(times.len() - 1) / 2].midpoint(times[times.len() / 2]), low, high })
}
