//! The stored timings of jobs in a record. It is handed to others, so it holds only those that its answer used.

use indexmap::IndexSet;
use rust_decimal::Decimal;
use sanderling_advisor::{Estimate, JobSummary, Session};
use sanderling_catalog::{Catalog, document::Problem};
use serde_json::Value;

use crate::{Error, bounds::LONGEST_NAME};

const MOST_STEPS: usize = 100;

/// A job's name and version.
type Version<'a> = (&'a str, &'a str);

/// The timings of each version of a job without which `answer_with` would give something else.
///
/// Versions are left out by trial, so that the advisor's rules for choosing one need not be repeated here.
pub fn used(
    stored: &[JobSummary],
    catalog: &Catalog,
    answer_with: impl Fn(&[JobSummary]) -> Result<Value, Error>,
) -> Result<Vec<JobSummary>, Error> {
    if stored.is_empty() {
        return Ok(Vec::new());
    }
    let wanted = answer_with(stored)?;
    let usable = stored.iter().filter(|one| one.counts && catalog.offering(&one.offering).is_ok());
    // No answer reads the image, which may name a private registry.
    let usable = Vec::from_iter(usable.map(|one| JobSummary { image: None, ..one.clone() }));
    let of = |versions: &IndexSet<Version<'_>>| {
        Vec::from_iter(usable.iter().filter(|one| versions.contains(&version_of(one))).cloned())
    };
    let mut kept = IndexSet::from_iter(usable.iter().map(version_of));
    // By halves, since a trial can replay a whole trace and few versions are needed.
    let mut untried = vec![Vec::from_iter(kept.iter().copied())];
    while let Some(some) = untried.pop() {
        let mut without = kept.clone();
        without.retain(|version| !some.contains(version));
        if answer_with(&of(&without)).is_ok_and(|answer| answer == wanted) {
            kept = without;
        } else if some.len() > 1 {
            untried.extend(some.chunks(some.len().div_ceil(2)).map(<[_]>::to_vec));
        }
    }
    Ok(of(&kept))
}

fn version_of(summary: &JobSummary) -> Version<'_> {
    (&summary.job, &summary.version)
}

/// Refuses impossible values. Anyone can have written a record, so this is checked each time that they are used.
pub fn check(frozen: &[JobSummary]) -> Result<(), Problem> {
    for (summary, number) in frozen.iter().zip(1usize..) {
        if let Some(fault) = fault_of(summary) {
            return Err(Problem::new(format!("timing {number} {fault}")));
        }
    }
    Ok(())
}

fn fault_of(summary: &JobSummary) -> Option<&'static str> {
    let JobSummary { job, version, vcpu, billed_vcpu, memory, time_ms, steps, .. } = summary;
    let is_time = |Estimate { value, low, high }: Estimate| {
        [0.0, low, value, high, Session::LONGEST_MILLIS as f64].is_sorted()
    };
    let mut times = steps.iter().map(|step| step.time_ms).chain(*time_ms);
    let mut names = steps.iter().map(|step| &step.name).chain([job, version]);
    let counts = [summary.successes, summary.job_failures, summary.provider_failures];
    let rules = [
        (steps.len() <= MOST_STEPS, "has more than 100 steps"),
        (names.all(|name| name.len() <= LONGEST_NAME), "has a name of more than 256 bytes"),
        (times.all(is_time), "has a time that is negative, over 10 years or outside its interval"),
        (
            vcpu.max(billed_vcpu).is_none_or(|vcpu| vcpu.0 <= Decimal::from(Session::MOST_VCPUS)),
            "has more than 4,096 vCPUs",
        ),
        (
            memory.is_none_or(|memory| memory.0 <= Decimal::from(Session::MOST_BYTES)),
            "has more than 64 TiB of memory",
        ),
        (counts.iter().all(|&count| count <= u32::MAX.into()), "counts too many runs"),
    ];
    rules.into_iter().find(|(holds, _)| !holds).map(|(_, fault)| fault)
}
