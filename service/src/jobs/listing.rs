//! The catalog's timings and the stored ones, in groups that can be compared.

use std::cmp::Reverse;

use chrono::NaiveDate;
use indexmap::IndexSet;
use sanderling_advisor::{Estimate, JobName, JobSummary, Knowledge};
use sanderling_catalog::{
    Catalog, Offering,
    document::Problem,
    same_spelling, suggestion,
    units::{Memory, Number, Usd},
};
use sanderling_probes::{Job, drivers};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{config::Config, failure::Result, http::paging::Next};

#[derive(Serialize, JsonSchema)]
pub struct Jobs {
    /// By name, and then the most recently run first.
    pub jobs: Vec<JobGroup>,
    #[serde(flatten)]
    pub next: Next,
}

/// One version of a job at one size. Only timings of the same group compare.
#[derive(Serialize, JsonSchema)]
pub struct JobGroup {
    pub name: String,
    pub version: String,
    /// The step that was asked for.
    pub step: Option<String>,
    pub steps: Vec<String>,
    /// `None` if it is not known, and the group then has one timing at most.
    pub vcpu: Option<Number>,
    pub memory: Option<Memory>,
    pub last_run: Option<NaiveDate>,
    /// The fastest first. Empty for a job that has not been run.
    pub timings: Vec<JobRow>,
    /// What `probe run --job` takes, for a job that has not been run.
    pub run_as: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct JobRow {
    /// With `step`, its times and counts are still those of the whole job.
    #[serde(flatten)]
    pub summary: JobSummary,
    /// The median of the job, or of `step`.
    pub seconds: Option<Estimate>,
    /// How many runs that is of.
    pub runs: u64,
    /// Of one run of that length, at list rates with the CPU busy.
    pub cost: Option<Usd>,
}

impl Jobs {
    /// `typed` is `NAME[@VERSION][/STEP]`. Shipped and configured jobs are listed even with no runs.
    pub fn new(
        knowledge: Knowledge<'_>,
        config: &Config,
        typed: Option<&str>,
        day: NaiveDate,
    ) -> Result<Self> {
        let catalog = knowledge.catalog();
        let mut jobs = groups(current(knowledge, day));
        let shipped = Vec::from_iter(Job::all_shipped());
        for (key, job) in config.probes.jobs.iter().chain(shipped.iter().map(|job| (job.name.as_str(), job)))
        {
            if !jobs.iter().any(|group| group.name == job.name && group.version == job.version) {
                jobs.push(JobGroup::not_run(key, job));
            }
        }
        jobs.sort_by_key(|group| (group.name.clone(), Reverse((group.last_run, group.timings.len()))));
        if let Some(typed) = typed {
            jobs = named(jobs, typed).map_err(|message| Problem::new(message).under("name"))?;
        }
        for group in &mut jobs {
            group.timings.iter_mut().for_each(|row| row.time_and_price(group.step.as_deref(), catalog, day));
            let seconds = |row: &JobRow| row.seconds.map_or(f64::INFINITY, |time| time.value);
            group.timings.sort_by(|a, b| seconds(a).total_cmp(&seconds(b)));
        }
        Ok(Self { jobs, next: Next::default() })
    }
}

/// The newest first, with the default runtime named. Where the catalog and an import both have a publisher's timing,
/// the newer stands, or on the same day the catalog's, as in an answer.
fn current(knowledge: Knowledge<'_>, day: NaiveDate) -> Vec<JobSummary> {
    let mut all = knowledge.jobs().to_vec();
    all.retain(|summary| summary.last_day() <= Some(day));
    all.sort_by_key(|summary| (Reverse(summary.last_day()), summary.source.is_none()));
    for summary in all.iter_mut().filter(|summary| summary.runtime.is_none()) {
        let offering = knowledge.catalog().offering(&summary.offering).ok();
        summary.runtime = offering.and_then(Offering::default_runtime).map(str::to_owned);
    }
    let mut seen = IndexSet::new();
    all.retain(|one| {
        let size = (one.vcpu.map(|vcpu| vcpu.0), one.memory.map(|memory| memory.0));
        let timed = (one.job.clone(), one.version.clone(), one.offering.clone(), one.runtime.clone(), size);
        one.publisher.as_ref().is_none_or(|publisher| seen.insert((publisher.name.clone(), timed)))
    });
    all
}

fn groups(newest_first: Vec<JobSummary>) -> Vec<JobGroup> {
    let mut groups: Vec<JobGroup> = Vec::new();
    for summary in newest_first {
        let place = groups.iter().position(|group| group.compares_with(&summary)).unwrap_or_else(|| {
            groups.push(JobGroup::like(&summary));
            groups.len() - 1
        });
        groups[place].add(summary);
    }
    groups
}

/// The error says what there is instead.
fn named(mut groups: Vec<JobGroup>, typed: &str) -> Result<Vec<JobGroup>, String> {
    let names = Vec::from_iter(
        groups.iter().map(|one| (one.name.as_str(), one.steps.iter().map(String::as_str).collect())),
    );
    let name = JobName::read(typed, &names).ok_or_else(|| unknown(typed, &groups))?;
    let (job, step) = (name.job.to_owned(), name.step.map(str::to_owned));
    let versions = Vec::from_iter(groups.iter().filter(|one| one.name == job).map(|one| &one.version));
    let asked =
        Vec::from_iter(versions.iter().filter(|version| name.admits(&job, version)).map(ToString::to_string));
    if asked.is_empty() {
        return Err(format!("`{job}` has no such version; {}", suggestion("", &versions)));
    }
    groups.retain(|group| group.name == job && asked.contains(&group.version));
    let Some(step) = step else { return Ok(groups) };
    for group in &mut groups {
        group.step = group.steps.iter().find(|known| same_spelling(known, &step)).cloned();
    }
    groups.retain(|group| group.step.is_some());
    if groups.is_empty() { Err(format!("that version of `{job}` has no step `{step}`")) } else { Ok(groups) }
}

fn unknown(typed: &str, groups: &[JobGroup]) -> String {
    let mut parts = typed.split('/').map(|part| part.split('@').next().unwrap_or_default());
    let (name, step) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let named = Vec::from_iter(groups.iter().filter(|group| same_spelling(&group.name, name)));
    if named.is_empty() {
        let jobs = Vec::from_iter(groups.iter().map(|group| &group.name));
        return format!("no job is called `{name}`; {}", suggestion(name, &jobs));
    }
    let steps = Vec::from_iter(named.iter().flat_map(|group| &group.steps));
    format!("`{name}` has no step `{step}`; {}", suggestion(step, &steps))
}

impl JobGroup {
    fn like(summary: &JobSummary) -> Self {
        Self {
            name: summary.job.clone(),
            version: summary.version.clone(),
            step: None,
            steps: Vec::new(),
            vcpu: summary.vcpu,
            memory: summary.memory,
            last_run: summary.last_day(),
            run_as: None,
            timings: Vec::new(),
        }
    }

    fn not_run(key: &str, job: &Job) -> Self {
        Self {
            name: job.name.clone(),
            version: job.version.clone(),
            step: None,
            steps: job.steps.iter().map(|step| step.name.clone()).collect(),
            vcpu: None,
            memory: None,
            last_run: None,
            run_as: Some(key.to_owned()),
            timings: Vec::new(),
        }
    }

    /// With every one of them, since sizes that are each like a third need not be alike.
    fn compares_with(&self, summary: &JobSummary) -> bool {
        self.timings.iter().all(|row| row.summary.compares_with(summary))
    }

    fn add(&mut self, summary: JobSummary) {
        let mut lists =
            [std::mem::take(&mut self.steps), summary.steps.iter().map(|it| it.name.clone()).collect()];
        lists.sort_by_key(|steps| Reverse(steps.len()));
        self.steps = IndexSet::<String>::from_iter(lists.into_iter().flatten()).into_iter().collect();
        // A guest sees less than is sold.
        self.memory = self.memory.max(summary.memory);
        self.timings.push(JobRow { summary, seconds: None, runs: 0, cost: None });
    }
}

impl JobRow {
    fn time_and_price(&mut self, step: Option<&str>, catalog: &Catalog, day: NaiveDate) {
        let summary = &self.summary;
        let Some((ms, runs)) = summary.time_of(step) else { return };
        let [value, low, high] = [ms.value, ms.low, ms.high].map(|ms| ms / 1000.0);
        (self.seconds, self.runs) = (Some(Estimate { value, low, high }), runs);
        let offering = catalog.offering(&summary.offering).ok().filter(|_| !is_local(summary));
        self.cost = offering.and_then(|offering| summary.cost_of(ms.value, None, offering, day));
    }
}

/// A sandbox on the user's own machine has no list price.
fn is_local(summary: &JobSummary) -> bool {
    drivers().iter().any(|driver| !driver.paid && driver.offering == summary.offering)
}
