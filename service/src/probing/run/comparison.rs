//! What a command's runs found, as its JSON and its table give it.

use sanderling_advisor::JobSummary;
use sanderling_catalog::units::Usd;
use sanderling_probes::{AllowedRun, Micros, Report};
use serde::{Serialize, Serializer};

use super::namesakes::Namesakes;
use crate::probing::{RunResult, prober::Prober};

/// One target's run. It is the whole JSON of one target without a job.
pub(super) struct Finished<'a> {
    pub run: &'a AllowedRun,
    pub report: Report,
    /// False if it never began.
    pub is_stored: bool,
}

#[derive(Serialize)]
pub(super) struct Comparison<'a> {
    pub job: Option<JobName<'a>>,
    /// Null if a paid target has no price, or none is paid.
    worst_case: Option<Micros>,
    /// Whether all the job's times are of one size. Null without two of them.
    pub sizes_compare: Option<bool>,
    /// Null if no answer could use these runs.
    pub next_command: Option<String>,
    /// In the order given.
    pub runs: Vec<Compared<'a>>,
}

#[derive(Serialize)]
pub(super) struct JobName<'a> {
    pub name: &'a str,
    pub version: &'a str,
    /// The command that prices a workload by it.
    #[serde(skip)]
    pub command: String,
}

#[derive(Serialize)]
pub(super) struct Compared<'a> {
    #[serde(flatten)]
    pub finished: &'a Finished<'a>,
    paid: bool,
    #[serde(flatten)]
    pub result: RunResult,
    /// One for each size that the job's sandboxes had, which is nearly always one.
    pub timings: Vec<Timing>,
}

#[derive(Serialize)]
pub(super) struct Timing {
    #[serde(flatten)]
    pub summary: JobSummary,
    /// Null if it is unknown, and on this host.
    pub cost_a_run: Option<Usd>,
}

impl Serialize for Finished<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Written<'a> {
            id: Option<&'a str>,
            target: &'a str,
            worst_case: Option<Micros>,
            counts: bool,
            #[serde(flatten)]
            report: &'a Report,
        }
        let AllowedRun { target, plan, .. } = self.run;
        let written = Written {
            id: self.is_stored.then_some(&plan.id),
            target: &target.name,
            worst_case: self.run.worst_case(),
            counts: target.why_uncounted().is_none(),
            report: &self.report,
        };
        written.serialize(serializer)
    }
}

impl<'a> Comparison<'a> {
    pub fn of(finished: &'a [Finished<'a>], prober: &Prober, namesakes: &Namesakes) -> Self {
        let runs = Vec::from_iter(finished.iter().map(|one| Compared::of(one, prober)));
        let job = finished.first().and_then(|one| one.run.plan.job.as_deref());
        let summaries = runs.iter().flat_map(|one| &one.timings).map(|timing| &timing.summary);
        let timed = Vec::from_iter(summaries.filter(|summary| summary.time_ms.is_some()));
        let is_usable = timed.iter().any(|summary| prober.can_advise_from(summary));
        let job = job.map(|job| JobName {
            name: &job.name,
            version: &job.version,
            command: format!("sanderling recommend --job {}", namesakes.reference(job)),
        });
        Self {
            worst_case: worst_case(finished.iter().map(|one| one.run)),
            sizes_compare: (timed.len() > 1)
                .then(|| timed.iter().all(|one| timed.iter().all(|other| one.has_size_of(other)))),
            next_command: job.as_ref().filter(|_| is_usable).map(|job| job.command.clone()),
            job,
            runs,
        }
    }
}

impl<'a> Compared<'a> {
    fn of(finished: &'a Finished<'a>, prober: &Prober) -> Self {
        let Finished { run, report, .. } = finished;
        let timing = |summary| Timing { cost_a_run: prober.cost_a_run(run, &summary), summary };
        Self {
            finished,
            paid: run.info.paid,
            result: RunResult::of(&report.samples),
            timings: sanderling_store::jobs::summarise(&report.samples).into_iter().map(timing).collect(),
        }
    }
}

fn worst_case<'a>(runs: impl Iterator<Item = &'a AllowedRun>) -> Option<Micros> {
    let each: Option<Vec<_>> = runs.filter(|run| run.info.paid).map(AllowedRun::worst_case).collect();
    each?.into_iter().reduce(Micros::plus)
}
