//! A job's runs, or several targets' runs, for a terminal.

use std::collections::BTreeMap;

use sanderling_advisor::{Estimate, run_time};
use sanderling_catalog::list;
use sanderling_catalog::units::Seconds;
use sanderling_probes::{AllowedRun, Job, Micros, Phase, Report, Sample, StepFailure};
use sanderling_reports::shared::{counted, millis};

use super::comparison::{Compared, Comparison, Finished, Timing};
use super::single::{self, failure, finding, left_behind, spread, tally};
use crate::output::harmless;
use crate::output::or_dash;
use crate::output::{paragraph, table};
use crate::probing::text::{money, short_id};

/// What the runs are about to do and to cost: first the whole, and then each, with the samples it can afford.
pub(super) fn announcement(runs: &[AllowedRun], affordable: &[u32]) -> String {
    let whole = (runs.len() > 1).then(|| format!("Probing {} targets. {}", runs.len(), whole_cost(runs)));
    let job = runs.first().and_then(|run| run.plan.job.as_deref()).map(about_job);
    let each = runs.iter().zip(affordable).map(|(run, affordable)| single::announcement(run, *affordable));
    Vec::from_iter(whole.into_iter().chain(each).chain(job)).join("\n")
}

fn whole_cost(runs: &[AllowedRun]) -> String {
    let paid = || runs.iter().filter(|run| run.info.paid);
    let priced = paid().filter_map(AllowedRun::worst_case).reduce(Micros::plus);
    let unpriced =
        Vec::from_iter(paid().filter(|run| run.worst_case().is_none()).map(|run| &run.target.name));
    match (priced, unpriced.is_empty()) {
        (None, true) => "They run on this host and cost nothing.".to_owned(),
        (None, false) => "What they can cost is unknown.".to_owned(),
        (Some(_), true) => format!("Together they can cost at most {}.", money(priced)),
        (Some(_), false) => format!(
            "Together they can cost at most {}, plus an unknown amount for {}.",
            money(priced),
            list(&unpriced, "and")
        ),
    }
}

fn about_job(job: &Job) -> String {
    let (steps, timeout) =
        (counted(job.steps.len(), "step"), Seconds::from_millis(job.timeout.as_millis() as u64));
    format!("The job is version {}: {steps}, with {timeout} for each run.", job.version)
}

pub(super) fn comparison(comparison: &Comparison) -> String {
    let runs = &comparison.runs;
    let Some(plan) = runs.first().map(|one| &one.finished.run.plan) else { return String::new() };
    let mut parts = Vec::new();
    parts.extend(failed_steps(runs));
    parts.extend(tally(
        "Claims tested",
        of_samples(runs, |sample| sample.findings.iter().filter_map(finding).collect()),
    ));
    parts.extend(tally("Failures", of_samples(runs, |sample| Vec::from_iter(failure(sample)))));
    parts.push(match &comparison.job {
        Some(job) => {
            format!("{}, version {}, from {}:\n{}", job.name, job.version, plan.vantage, job_table(runs))
        }
        None => {
            format!("The {} suite, {}, from {}:\n{}", plan.suite, plan.mode, plan.vantage, start_table(runs))
        }
    });
    if comparison.sizes_compare == Some(false) {
        parts.push(paragraph(
            "The sizes differ or are unknown, so these times do not all compare. Answers compare only times of one \
             size: set `vcpu` and `memory` in the job, and where an image fixes the size, choose one that has it.",
        ));
    }
    parts.extend(runs.iter().flat_map(|one| remarks(one.finished)));
    parts.push(closing(comparison));
    parts.retain(|part| !part.is_empty());
    Vec::from_iter(parts.iter().map(|part| part.trim_end())).join("\n\n") + "\n"
}

/// The lines of every sample, each under its target's name.
fn of_samples(runs: &[Compared], lines: impl Fn(&Sample) -> Vec<String>) -> impl Iterator<Item = String> {
    let mut all = Vec::new();
    for Finished { run, report, .. } in runs.iter().map(|one| one.finished) {
        all.extend(report.samples.iter().flat_map(&lines).map(|line| format!("{}: {line}", run.target.name)));
    }
    all.into_iter()
}

/// Runs that ended at the same step in the same way.
struct Alike<'a> {
    /// The first of them, and its target.
    shown: (&'a StepFailure, &'a str),
    runs_by_target: BTreeMap<&'a str, usize>,
}

/// Each way in which a step failed, with its output once, however many runs and targets it failed on.
fn failed_steps(runs: &[Compared]) -> Option<String> {
    let mut by_message = BTreeMap::new();
    for Finished { run, report, .. } in runs.iter().map(|one| one.finished) {
        for sample in &report.samples {
            let failure = sample.job.as_ref().and_then(|run| run.failure.as_ref());
            let (Some(failure), Some(error), name) = (failure, &sample.error, run.target.name.as_str())
            else {
                continue;
            };
            let first = Alike { shown: (failure, name), runs_by_target: BTreeMap::new() };
            *by_message.entry(&error.message).or_insert(first).runs_by_target.entry(name).or_default() += 1;
        }
    }
    let told = by_message.iter().map(|(message, Alike { shown: (failure, target), runs_by_target })| {
        let each = runs_by_target.iter().map(|(name, runs)| format!("{} on {name}", counted(*runs, "run")));
        let (each, output) = (list(&Vec::from_iter(each), "and"), quoted(&failure.output));
        let end = if output.is_empty() { "it printed nothing." } else { "its output ended:" };
        paragraph(&format!(
            "In {each}, {message}. That is the job's fault, not the provider's. On {target} {end}"
        )) + &output
    });
    (!by_message.is_empty()).then(|| Vec::from_iter(told).join("\n"))
}

/// Behind a margin, so that no line of it can pass for ours, and with nothing that steers a terminal.
fn quoted(output: &str) -> String {
    output.trim_end().lines().map(|line| format!("  | {}\n", harmless(line))).collect()
}

fn job_table(runs: &[Compared]) -> String {
    let mut rows = Vec::new();
    for one in runs {
        if one.timings.is_empty() {
            rows.push((f64::INFINITY, untimed_row(one)));
        }
        for timing in &one.timings {
            rows.push((
                timing.summary.time_ms.map_or(f64::INFINITY, |time| time.value),
                job_row(one, timing),
            ));
        }
    }
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));
    let headings = ["target", "size", "time>", "its interval>", "succeeded>", "cost a run>", "steps"];
    table(&headings, rows.into_iter().map(|(_, row)| row))
}

fn untimed_row(one: &Compared) -> [String; 7] {
    [&one.finished.run.target.name, "-", "-", "-", &succeeded(one), "-", ""].map(String::from)
}

fn job_row(one: &Compared, Timing { summary, cost_a_run }: &Timing) -> [String; 7] {
    let run = one.finished.run;
    let size =
        [summary.vcpu.map(|vcpu| format!("{vcpu} vCPU")), summary.memory.map(|memory| memory.to_string())];
    let size = Vec::from_iter(size.into_iter().flatten());
    let attempts = summary.attempts() + summary.excused;
    let cost = match (summary.time_ms, run.info.paid, cost_a_run) {
        (None, ..) => "-".to_owned(),
        (_, false, _) => "your host".to_owned(),
        (_, true, None) => "unknown".to_owned(),
        (_, true, Some(cost)) => cost.pretty(),
    };
    let steps = summary.steps.iter().map(|step| format!("{} {}", step.name, job_time(step.time_ms.value)));
    let interval = |time: Estimate| format!("{} to {}", job_time(time.low), job_time(time.high));
    [
        run.target.name.clone(),
        if size.is_empty() { "unknown".to_owned() } else { size.join(", ") },
        or_dash(summary.time_ms.map(|time| job_time(time.value))),
        or_dash(summary.time_ms.filter(|_| summary.successes > 1).map(interval)),
        format!("{} of {attempts}", summary.successes),
        cost,
        Vec::from_iter(steps).join("\n"),
    ]
}

fn job_time(ms: f64) -> String {
    run_time(ms / 1000.0)
}

fn succeeded(one: &Compared) -> String {
    match one.finished.report.samples.len() {
        0 => "not run".to_owned(),
        samples => format!("{} of {samples}", one.result.succeeded),
    }
}

fn start_table(runs: &[Compared]) -> String {
    let row = |one: &Compared| {
        let samples = &one.finished.report.samples;
        let start = spread(samples.iter().filter_map(|sample| sample.tti_ms).collect());
        let phases = Phase::timed().filter_map(|phase| {
            let times = samples.iter().filter_map(|sample| sample.phases_ms.get(&phase).copied());
            spread(times.collect()).map(|[_, median, _]| format!("{phase} {}", millis(median)))
        });
        [
            one.finished.run.target.name.clone(),
            or_dash(start.map(|[_, median, _]| millis(median))),
            or_dash(start.map(|[least, _, most]| format!("{} to {}", millis(least), millis(most)))),
            succeeded(one),
            Vec::from_iter(phases).join(", "),
        ]
    };
    table(&["target", "median start>", "least to most>", "succeeded>", "median steps"], runs.iter().map(row))
}

fn remarks(Finished { run, report, .. }: &Finished) -> Vec<String> {
    let (name, Report { samples, warnings, .. }) = (&run.target.name, report);
    let model = samples.iter().find_map(|sample| sample.model.as_ref()).map(|model| {
        format!("its times include calls to the model {model}, so they cannot be compared with a sandbox's")
    });
    let notes = model.iter().chain(warnings).map(|note| paragraph(&format!("Note on {name}: {note}.")));
    notes.chain(left_behind(name, report)).collect()
}

fn closing(comparison: &Comparison) -> String {
    let stored = comparison.runs.iter().map(|one| one.finished).filter(|one| !one.report.samples.is_empty());
    let ids =
        Vec::from_iter(stored.map(|one| format!("{} ({})", short_id(&one.run.plan.id), one.run.target.name)));
    let timings = || comparison.runs.iter().flat_map(|one| &one.timings);
    let is_timed = timings().any(|timing| timing.summary.time_ms.is_some());
    let mut sentences = Vec::new();
    if is_timed {
        sentences.push("A time is the median of the runs that succeeded.".to_owned());
    }
    if timings().any(|timing| timing.cost_a_run.is_some()) {
        sentences.push("A cost is for that time at list prices, with the CPU busy throughout.".to_owned());
    }
    if !ids.is_empty() {
        sentences.push(format!(
            "Stored as {} {}.",
            if ids.len() == 1 { "run" } else { "runs" },
            list(&ids, "and")
        ));
    }
    let next = match (&comparison.next_command, &comparison.job) {
        (Some(command), _) => format!("To price your workload by these times:\n  {command}\n"),
        (None, Some(job)) if is_timed => format!(
            "No answer can use these times yet. Time the job at a known size on a provider in the catalog, and then:\n  {}\n",
            job.command
        ),
        (None, _) => String::new(),
    };
    if sentences.is_empty() { next } else { paragraph(&sentences.join(" ")) + &next }
}
