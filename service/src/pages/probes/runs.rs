//! The Probes page's trends and recent runs.

use std::{cmp::Reverse, collections::BTreeSet};

use chrono::{DateTime, Utc};
use sanderling_probes::{Blame, Entry, Sample};
use sanderling_reports::shared::{Mark, counted, millis, sentence};
use sanderling_store::{ProbeRun, RunStatus, Store};
use serde_json::{Value, json};

use crate::{
    failure::Result,
    output::minute,
    probing::{RunOutcome, RunResult},
};

/// Bounds on what one visit reads and shows.
const RUNS_READ: u32 = 400;
const TRENDS_SHOWN: usize = 36;
const RUNS_IN_A_TREND: u32 = 24;
const RUNS_LISTED: usize = 15;

pub struct History {
    /// The latest runs with samples of each target, vantage, mode and address, newest first.
    series: Vec<Vec<Taken>>,
    pub older_trends: usize,
    /// Newest first.
    rows: Vec<Row>,
}

/// What one run found.
#[derive(Clone)]
struct Taken {
    run: ProbeRun,
    result: RunResult,
    /// Of its starts. A job's are in the user's image, and are left out.
    median: Option<f64>,
    job: Option<String>,
    failures: Vec<Sample>,
    via: Option<String>,
    counts: bool,
}

/// A run, and the earlier ones that took no sample for the same reason.
struct Row {
    taken: Taken,
    repeats: usize,
    since: DateTime<Utc>,
}

impl Taken {
    async fn read(store: &Store, run: ProbeRun) -> Result<Self> {
        let samples = store.samples_of_run(&run.id).await?;
        let starts = samples.iter().filter(|one| one.ok && one.job.is_none());
        let mut times: Vec<f64> = starts.filter_map(|one| one.tti_ms).collect();
        times.sort_by(f64::total_cmp);
        Ok(Self {
            run,
            result: RunResult::of(&samples),
            median: (!times.is_empty())
                .then(|| times[(times.len() - 1) / 2].midpoint(times[times.len() / 2])),
            job: samples.iter().find_map(|sample| Some(sample.job.as_ref()?.job.clone())),
            via: samples.first().and_then(|sample| sample.via.clone()),
            counts: samples.iter().all(Sample::counts),
            failures: samples.into_iter().filter(|sample| !sample.ok).collect(),
        })
    }

    fn samples(&self) -> usize {
        self.result.succeeded + self.result.failed + self.result.job_failed
    }

    fn succeeded(&self) -> Option<String> {
        (self.samples() > 0).then(|| format!("{} of {}", self.result.succeeded, self.samples()))
    }

    fn address(&self) -> String {
        let uncounted = if self.counts { "" } else { ", not counted in any answer" };
        self.via.as_ref().map(|host| format!(", via {host}{uncounted}")).unwrap_or_default()
    }

    fn mark(&self, has_leftovers: bool) -> Mark {
        match (self.run.status, self.result.outcome) {
            (RunStatus::Running, _) => Mark::neutral("…", "Running"),
            (RunStatus::Missed, _) => Mark::caution("Missed"),
            (RunStatus::Abandoned, _) => Mark::bad("Abandoned"),
            (_, RunOutcome::Failed) => Mark::bad("Failed"),
            _ if has_leftovers => Mark::bad("Not confirmed gone"),
            (_, RunOutcome::PartlyFailed) => Mark::caution("Partly failed"),
            (_, RunOutcome::JobFailed) => Mark::caution("The job failed"),
            (RunStatus::Stopped, RunOutcome::NoSamples) => Mark::caution("Not run"),
            (RunStatus::Stopped, RunOutcome::Succeeded) => Mark::caution("Stopped"),
            (RunStatus::Done, RunOutcome::NoSamples) => Mark::neutral("–", "No samples"),
            (RunStatus::Done, RunOutcome::Succeeded) => Mark::good("Done"),
        }
    }
}

impl History {
    pub async fn read(store: &Store) -> Result<Self> {
        let mut sampled = store.sampled_runs(RUNS_IN_A_TREND).await?;
        let mut runs = store.runs(None, RUNS_READ).await?;
        // However many slots have been refused since, the last runs that took samples are listed.
        let listed: BTreeSet<String> = runs.iter().map(|run| run.id.clone()).collect();
        let mut earlier: Vec<_> = sampled.iter().flatten().filter(|run| !listed.contains(&run.id)).collect();
        earlier.sort_by_key(|run| Reverse(run.started_at));
        runs.extend(earlier.into_iter().cloned());

        sampled.sort_by_key(|runs| Reverse(runs[0].started_at));
        let older_trends = sampled.split_off(sampled.len().min(TRENDS_SHOWN)).len();
        let mut series: Vec<Vec<Taken>> = Vec::new();
        for run in sampled.into_iter().flatten() {
            let taken = Taken::read(store, run).await?;
            match series.iter_mut().find(|series| key(&series[0]) == key(&taken)) {
                Some(series) => series.push(taken),
                None => series.push(vec![taken]),
            }
        }
        series.sort_by(|a, b| key(&a[0]).cmp(&key(&b[0])));

        let mut rows: Vec<Row> = Vec::new();
        for run in runs {
            let taken = match series.iter().flatten().find(|taken| taken.run.id == run.id) {
                Some(taken) => taken.clone(),
                None => Taken::read(store, run).await?,
            };
            let is_of_its_schedule = |row: &&mut Row| {
                (&row.taken.run.target, &row.taken.run.schedule) == (&taken.run.target, &taken.run.schedule)
            };
            match rows.iter_mut().rev().find(is_of_its_schedule).filter(|row| repeats(&row.taken, &taken)) {
                Some(row) => (row.repeats, row.since) = (row.repeats + 1, taken.run.started_at),
                None => rows.push(Row { since: taken.run.started_at, taken, repeats: 0 }),
            }
            if rows.len() > RUNS_LISTED {
                rows.pop();
                break;
            }
        }
        Ok(Self { series, older_trends, rows })
    }

    pub fn trends(&self) -> Vec<Value> {
        self.series.iter().filter_map(|runs| trend(runs)).collect()
    }

    pub fn recent(&self, unconfirmed: &[Entry]) -> Vec<Value> {
        let row = |Row { taken, repeats, since }: &Row| {
            let run = &taken.run;
            let left = unconfirmed.iter().filter(|entry| entry.run == run.id).count();
            let leftovers = (left > 0).then(|| format!("It left {}", counted(left, "resource")));
            let repeats =
                (*repeats > 0).then(|| format!("And {repeats} more like it since {}", minute(*since)));
            let notes = run.note.iter().chain(&leftovers).chain(&repeats).flat_map(|note| note.lines());
            let job = taken.job.as_ref().map(|job| format!(" {job}")).unwrap_or_default();
            json!({
                "started": minute(run.started_at), "target": run.target,
                "what": format!("{}{job}, {}{}", run.suite, run.mode, taken.address()), "mark": taken.mark(left > 0),
                "notes": notes.collect::<Vec<_>>(),
                "median": taken.median.map(millis), "succeeded": taken.succeeded(),
            })
        };
        self.rows.iter().map(row).collect()
    }
}

fn key(taken: &Taken) -> (&str, &str, &str, Option<&str>) {
    (&taken.run.target, &taken.run.vantage, taken.run.mode.as_str(), taken.via.as_deref())
}

fn repeats(later: &Taken, earlier: &Taken) -> bool {
    let ending = |taken: &Taken| (taken.run.status, taken.run.stop_reason, taken.samples());
    later.samples() == 0 && later.run.status == RunStatus::Stopped && ending(later) == ending(earlier)
}

fn trend(runs: &[Taken]) -> Option<Value> {
    let (latest, earliest) = (runs.first()?, runs.last()?);
    let slowest = runs.iter().filter_map(|taken| taken.median).fold(f64::MIN_POSITIVE, f64::max);
    let bars = runs.iter().rev().enumerate().map(|(index, taken)| {
        let height = taken.median.map_or(0.0, |median| (median / slowest * 44.0).round().max(1.0));
        let median = taken.median.map_or_else(|| "no success".to_owned(), millis);
        json!({
            "x": index * 12, "y": 56.0 - height, "height": height, "failed": !taken.failures.is_empty(),
            "title": format!("{}: {median}, {} failed", minute(taken.run.started_at), taken.failures.len()),
        })
    });
    let failures = || runs.iter().flat_map(|taken| &taken.failures);
    let blamed = [Blame::Provider, Blame::Account, Blame::Prober].map(|blame| {
        let theirs = || failures().filter(move |sample| sample.blame == Some(blame));
        // Only the kind: a provider's own words are for callers who have the token.
        let kinds: BTreeSet<String> =
            theirs().filter_map(|sample| Some(sample.error.as_ref()?.kind?.as_str().replace('-', " "))).collect();
        json!({"blame": sentence(blame.as_str()), "count": theirs().count(), "kinds": Vec::from_iter(kinds).join(", ")})
    });
    Some(json!({
        "target": latest.run.target,
        "method": format!("{}, from {}{}", latest.run.mode, latest.run.vantage, latest.address()),
        "median": latest.median.map(millis), "latest": minute(latest.run.started_at), "succeeded": latest.succeeded(),
        "caption": format!("Median start of each run since {}", minute(earliest.run.started_at)),
        "bars": bars.collect::<Vec<_>>(), "blamed": blamed, "samples": runs.iter().map(Taken::samples).sum::<usize>(),
    }))
}
