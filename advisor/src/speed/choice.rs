//! Which timings a query's job stands for: those of one version, at one size.

use std::cmp::Reverse;

use chrono::NaiveDate;
use rust_decimal::Decimal;
use sanderling_catalog::{
    Catalog, Class, Deployment, Dimension, Offering, closest,
    document::Problem,
    list, same_spelling, suggestion,
    units::{LEAST_GUEST_MEMORY_SHARE, Memory, Number},
};

use super::name::JobName;
use crate::{job_summary::JobSummary, query::Query, summary::Estimate};

/// Fewer runs than this show nothing of their spread.
pub(crate) const FEWEST_RUNS: u64 = 3;
/// How far one run may be from the median: see `docs/speed.md`.
const SPREAD_OF_A_RUN: f64 = 1.25;

/// As far as the query or the trace gives it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct WorkSize {
    pub vcpu: Option<Decimal>,
    pub memory: Option<Memory>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct JobSize {
    pub vcpu: Number,
    pub memory: Memory,
}

/// The job, or its step, on one runtime.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timed<'a> {
    pub summary: &'a JobSummary,
    /// `None` if the offering has no runtimes.
    pub runtime: Option<&'a str>,
    pub time: Estimate,
    pub runs: u64,
}

/// Timings that can be compared.
#[derive(Debug)]
pub(crate) struct Cohort<'a> {
    pub job: &'a str,
    pub step: Option<&'a str>,
    pub version: &'a str,
    pub size: JobSize,
    /// One for each runtime, fastest first. There is at least one.
    pub timings: Vec<Timed<'a>>,
    /// The version's summaries that are not among them: of other sizes, or of runs that all failed.
    pub others: Vec<&'a JobSummary>,
    /// Some timing is of a provider, and not of software on the user's own host, whose size says nothing of the work.
    pub has_provider: bool,
    /// Another version that the user may have meant: a newer one, or else one that is timed more widely.
    pub other_version: Option<OtherVersion<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct OtherVersion<'a> {
    pub version: &'a str,
    pub is_newer: bool,
}

impl JobSize {
    pub fn of(summary: &JobSummary) -> Option<Self> {
        Some(Self { vcpu: summary.vcpu?, memory: summary.memory? })
    }

    /// True if nothing that is given of the work differs from it.
    pub fn suits(self, work: WorkSize) -> bool {
        let is_alike = |other: Memory| {
            self.memory.0.min(other.0) >= self.memory.0.max(other.0) * LEAST_GUEST_MEMORY_SHARE
        };
        work.vcpu.is_none_or(|vcpu| vcpu == self.vcpu.0) && work.memory.is_none_or(is_alike)
    }

    pub fn is_like(self, other: Self) -> bool {
        self.suits(WorkSize { vcpu: Some(other.vcpu.0), memory: Some(other.memory) })
    }
}

impl JobSummary {
    /// Whether both timed the same work at one size.
    pub fn compares_with(&self, other: &Self) -> bool {
        (&self.job, &self.version) == (&other.job, &other.version) && self.has_size_of(other)
    }

    /// Whether the two ran at one size, as times must have to compare. An unknown size is like no other.
    pub fn has_size_of(&self, other: &Self) -> bool {
        JobSize::of(self).zip(JobSize::of(other)).is_some_and(|(own, other)| own.is_like(other))
    }
}

impl<'a> Cohort<'a> {
    /// `typed` is `NAME[@VERSION][/STEP]`. The size of the work chooses among sizes, and never causes an error.
    pub fn choose(
        typed: &str,
        known: &'a [JobSummary],
        (catalog, query, day): (&'a Catalog, &Query, NaiveDate),
        work: WorkSize,
    ) -> Result<Self, Problem> {
        let fail = |message| Problem::new(message).under("workload.job");
        let steps = |one: &'a JobSummary| Vec::from_iter(one.steps.iter().map(|step| step.name.as_str()));
        let names = Vec::from_iter(known.iter().map(|one| (one.job.as_str(), steps(one))));
        let name = JobName::read(typed, &names).ok_or_else(|| fail(unknown(typed, known)))?;
        let (job, step, is_asked) =
            (name.job, name.step, |one: &&JobSummary| name.admits(&one.job, &one.version));
        let asked = Vec::from_iter(known.iter().filter(is_asked));
        let is_current = |one: &&JobSummary| {
            let date = one.last_day();
            date.is_none_or(|date| date <= day) && query.evidence.is_recent_enough(date.map(Into::into), day)
        };
        let counted = asked.iter().copied().filter(|one| one.counts && runtime_of(one, catalog).is_some());
        let counted = Vec::from_iter(counted);
        let current = Vec::from_iter(counted.iter().copied().filter(is_current));
        // A trial on the user's own host, or one that failed, must not displace what providers were paid to run.
        let is_self_hosted = query.require.implied_deployment() == Some(Deployment::SelfHosted);
        let is_wanted = |one: &JobSummary| is_self_run(one, catalog) == is_self_hosted;
        let standing = |one: &&&'a JobSummary| {
            let is_timed = Timed::of(one, step, catalog).is_some();
            (is_timed && is_wanted(one), is_timed, one.publisher.is_none(), one.last_run, &one.version)
        };
        let Some(newest) = current.iter().max_by_key(standing) else {
            return Err(fail(if asked.is_empty() {
                let versions = known.iter().filter(|one| one.job == job).map(|one| &one.version);
                format!("`{job}` has no such version; {}", suggestion("", &Vec::from_iter(versions)))
            } else if counted.is_empty() {
                format!(
                    "no run of `{job}` counts for an offering of the catalog; a target at another address \
                     counts only if its configuration names its `offering`"
                )
            } else {
                format!("`{job}` was not timed by {day}, or only longer ago than the evidence may be")
            }));
        };

        let of_version = Vec::from_iter(current.iter().copied().filter(|one| one.version == newest.version));
        let timed = Vec::from_iter(of_version.iter().filter_map(|one| Timed::of(one, step, catalog)));
        let at = |size: JobSize| {
            let alike =
                timed.iter().filter(|one| JobSize::of(one.summary).is_some_and(|own| own.is_like(size)));
            one_for_each_runtime(alike.copied().collect())
        };
        let mut sizes = Vec::from_iter(timed.iter().filter_map(|one| JobSize::of(one.summary)));
        sizes.dedup();
        let best = sizes.into_iter().map(|size| (size, at(size))).max_by_key(|(size, timings)| {
            let is_wanted = timings.iter().any(|timed| is_wanted(timed.summary));
            (is_wanted, size.suits(work), timings.len(), size.vcpu, size.memory)
        });
        let Some((size, timings)) = best else { return Err(fail(why_untimed(newest, step, &timed))) };
        let is_other = |one: &&JobSummary| timings.iter().all(|timed| !std::ptr::eq(timed.summary, *one));
        let others = of_version.into_iter().filter(is_other).collect();
        let has_provider = timings.iter().any(|timed| !is_self_run(timed.summary, catalog));
        let other_version = other_version(&current, newest);
        Ok(Self { job, step, version: &newest.version, size, timings, others, has_provider, other_version })
    }

    /// The published job that the most runtimes have been timed on.
    pub fn widest_published(
        known: &'a [JobSummary],
        asked: (&'a Catalog, &Query, NaiveDate),
        work: WorkSize,
    ) -> Option<Self> {
        let mut names =
            Vec::from_iter(known.iter().filter(|one| one.publisher.is_some()).map(|one| &one.job));
        names.sort();
        names.dedup();
        let each = names.into_iter().filter_map(|name| Self::choose(name, known, asked, work).ok());
        each.filter(|cohort| cohort.timings.iter().all(|timed| timed.summary.publisher.is_some()))
            .min_by_key(|cohort| Reverse(cohort.timings.len()))
    }

    pub fn name(&self) -> String {
        self.step.map_or_else(|| self.job.to_owned(), |step| format!("{}/{step}", self.job))
    }

    pub fn timed(&self, offering: &str, runtime: Option<&str>) -> Option<Timed<'a>> {
        self.timings.iter().copied().find(|one| one.summary.offering == offering && one.runtime == runtime)
    }

    /// The runs on a runtime, if half or more did not get to the end of what is timed.
    pub fn failures(&self, offering: &Offering, runtime: Option<&str>) -> Option<&'a JobSummary> {
        if let Some(Timed { summary, runs, .. }) = self.timed(&offering.id, runtime) {
            return (runs * 2 <= summary.attempts()).then_some(summary);
        }
        self.others_on(offering, runtime).find(|other| {
            let has_failed = other.attempts() > 0 || !other.steps.is_empty();
            let is_comparable = JobSize::of(other).is_none_or(|size| size.is_like(self.size));
            other.time_ms.is_none() && has_failed && is_comparable
        })
    }

    pub fn others_on(
        &self,
        offering: &Offering,
        runtime: Option<&str>,
    ) -> impl Iterator<Item = &'a JobSummary> {
        let default = offering.default_runtime();
        let is_on = move |one: &&JobSummary| {
            one.offering == offering.id && one.runtime.as_deref().or(default) == runtime
        };
        self.others.iter().copied().filter(is_on)
    }

    /// The median of the medians.
    pub fn middle_ms(&self) -> f64 {
        let at = |position: usize| self.timings[position].time.value;
        f64::midpoint(at((self.timings.len() - 1) / 2), at(self.timings.len() / 2))
    }
}

impl<'a> Timed<'a> {
    fn of(summary: &'a JobSummary, step: Option<&str>, catalog: &'a Catalog) -> Option<Self> {
        let (time, runs) = summary.time_of(step)?;
        let spread = if runs < FEWEST_RUNS { SPREAD_OF_A_RUN } else { 1.0 };
        let time = Estimate {
            low: time.low.min(time.value / spread),
            high: time.high.max(time.value * spread),
            ..time
        };
        (time.low > 0.0).then_some(Self { summary, runtime: runtime_of(summary, catalog)?, time, runs })
    }
}

fn is_self_run(summary: &JobSummary, catalog: &Catalog) -> bool {
    catalog
        .offerings
        .iter()
        .any(|offering| offering.id == summary.offering && offering.class == Class::SelfRun)
}

fn other_version<'a>(all: &[&'a JobSummary], chosen: &JobSummary) -> Option<OtherVersion<'a>> {
    let of = |version: &'a str| all.iter().filter(move |one| one.version == version);
    let breadth = |version| of(version).filter(|one| one.time_ms.is_some()).count();
    let own =
        all.iter().copied().filter(|one| one.version == chosen.version).max_by_key(|one| one.last_run)?;
    let others = || all.iter().copied().filter(|one| one.version != own.version);
    let newer = others()
        .filter(|one| one.publisher.is_none() && one.last_run > own.last_run)
        .max_by_key(|one| one.last_run);
    // A publisher's older versions are history, and nobody's edit.
    let wider = || {
        let wider =
            others().filter(|one| own.publisher.is_none() && breadth(&one.version) > breadth(&own.version));
        wider.max_by_key(|one| one.last_run)
    };
    newer.or_else(wider).map(|other| OtherVersion { version: &other.version, is_newer: newer.is_some() })
}

/// `None` if the catalog lacks the offering or the runtime.
fn runtime_of<'a>(summary: &JobSummary, catalog: &'a Catalog) -> Option<Option<&'a str>> {
    let offering = catalog.offerings.iter().find(|offering| offering.id == summary.offering)?;
    let mut ids = offering.parts_of(Dimension::Runtime).map(|part| part.id.as_str());
    match &summary.runtime {
        None => Some(ids.next()),
        Some(wanted) => ids.find(|id| id == wanted).map(Some),
    }
}

/// The user's own before a publisher's, and then the newest. The catalog's copy of an imported run can be cited.
fn one_for_each_runtime(mut timings: Vec<Timed<'_>>) -> Vec<Timed<'_>> {
    timings.sort_by_key(|&Timed { summary, runtime, time, runs }| {
        let day = summary.last_day();
        let is_own = summary.publisher.is_none();
        let strength = (is_own, summary.via.is_none(), day, summary.source.is_some(), summary.last_run, runs);
        // Floats that are not negative are in the order of their bits.
        (&summary.offering, runtime, Reverse((strength, time.value.to_bits())))
    });
    timings.dedup_by_key(|one| (&one.summary.offering, one.runtime));
    timings.sort_by_key(|one| one.time.value.to_bits());
    timings
}

fn why_untimed(
    JobSummary { job, steps, .. }: &JobSummary,
    step: Option<&str>,
    timed: &[Timed<'_>],
) -> String {
    match (step, steps.first()) {
        _ if !timed.is_empty() => {
            format!("the size at which `{job}` ran is not known, and speeds compare only at one size")
        }
        (Some(step), _) => format!("that version of `{job}` has no time for `{step}`"),
        (None, Some(first)) => {
            format!(
                "`{job}` has not run to its end anywhere; name one of its steps, as in `{job}/{}`",
                first.name
            )
        }
        (None, None) => format!("`{job}` has no successful run; `sanderling jobs {job}` shows its failures"),
    }
}

fn unknown(typed: &str, known: &[JobSummary]) -> String {
    let mut jobs = Vec::from_iter(known.iter().map(|one| one.job.as_str()));
    jobs.sort_unstable();
    jobs.dedup();
    let name = typed.split(['/', '@']).next().unwrap_or_default();
    if let Some(job) = jobs.iter().find(|job| same_spelling(job, name)) {
        let steps = known.iter().filter(|one| one.job == *job).flat_map(|one| &one.steps);
        let hint = suggestion(typed, &Vec::from_iter(steps.map(|step| format!("{job}/{}", step.name))));
        return format!("`{job}` has no such step that was timed; {hint}");
    }
    let as_file = std::path::Path::new(typed).file_stem().and_then(|stem| stem.to_str()).unwrap_or(typed);
    let hint = closest(as_file, &jobs).unwrap_or_else(|| match jobs.len() {
        0 => "none has been".to_owned(),
        count => format!("name one that has, such as {}", list(&jobs[..count.min(4)], "or")),
    });
    format!(
        "no job called `{typed}` has been timed (`sanderling probe run TARGET --job FILE` does that); {hint}"
    )
}
