//! The Probes page. It reads the store and the configuration, and reaches no provider.

use std::{collections::BTreeSet, sync::Arc};

use axum::{Extension, extract::State};
use chrono::{DateTime, Utc};
use rust_decimal::Decimal;
use sanderling_advisor::{Estimate, Setback, Summary};
use sanderling_catalog::{Operation, units::Usd};
use sanderling_probes::{Blame, Entry, Micros, Sample};
use sanderling_reports::shared::{Mark, millis, money, sentence};
use sanderling_store::{ProbeRun, RunStatus, Store};
use serde_json::{Value, json};

use super::{Page, Rendered, words::minute};
use crate::{
    app::{App, compute},
    config::Schedule,
    failure::{Failure, Result},
    probing::{Account, Probing},
    snapshot::Snapshot,
};

/// Bounds on what one visit reads and shows.
const RUNS_READ: u32 = 400;
const RUNS_IN_A_TREND: usize = 24;
const RUNS_LISTED: usize = 15;
const UNCONFIRMED_LISTED: usize = 50;

pub async fn page(State(app): State<Arc<App>>, Extension(probing): Extension<Arc<Probing>>) -> Rendered {
    let (store, snapshot, now) = (&app.store, app.snapshot().await, Utc::now());
    let mut unconfirmed = store.open_entries().await?;
    unconfirmed.retain(|entry| entry.is_unconfirmed(now));
    let runs = store.runs(None, RUNS_READ).await?;
    let series = series(store, &runs).await?;
    let accounts = probing.accounts().await.ok_or_else(|| Failure::failed("the store does not answer"))?;
    compute(move || {
        let summaries = |is_own: bool, is_start: bool| -> Vec<Value> {
            let all = snapshot.summaries.iter().filter(|summary| summary.publisher.is_none() == is_own);
            let shown = all.filter(|summary| (summary.operation == Operation::Start) == is_start);
            shown.map(|summary| result(summary, &snapshot)).collect()
        };
        let schedules = app.config.probes.schedules.iter().map(|one| schedule(one, now));
        Ok(Page::new("probes", "Probes").with(json!({
            "unconfirmed": unconfirmed.iter().take(UNCONFIRMED_LISTED).map(leftover).collect::<Vec<_>>(),
            "unconfirmed_count": unconfirmed.len(), "unlisted": unconfirmed.len().saturating_sub(UNCONFIRMED_LISTED),
            "trends": series.iter().filter_map(|runs| trend(runs)).collect::<Vec<_>>(),
            "starts": summaries(true, true), "others": summaries(true, false), "published": summaries(false, true),
            "schedules": schedules.collect::<Vec<_>>(), "spend": accounts.paid.iter().map(spend).collect::<Vec<_>>(),
            "runs": runs.iter().take(RUNS_LISTED).map(|one| run(one, &series)).collect::<Vec<_>>(),
        })))
    })
    .await?
}

fn leftover(entry: &Entry) -> Value {
    json!({
        "target": entry.target, "kind": entry.kind.as_str(), "id": entry.id, "tag": entry.tag.as_str(),
        "opened": minute(entry.opened_at), "attempts": entry.attempts,
    })
}

fn schedule(schedule: &Schedule, now: DateTime<Utc>) -> Value {
    let order = &schedule.order;
    json!({
        "name": schedule.name, "target": order.target, "next": schedule.cadence.after(now).map(minute),
        "what": format!("{} × {}, {}", order.samples, order.suite, order.mode),
    })
}

fn spend(Account { target, is_priced, usage, limits }: &Account) -> Value {
    let dollars = |amount: Micros| money(Usd(Decimal::new(amount.0, 6)));
    let period = |spent: Micros, limit: Option<Micros>| {
        let percent = limit.map(|limit| spent.times(100).0.checked_div(limit.0).unwrap_or(100).min(100));
        json!({"spent": is_priced.then(|| dollars(spent)), "limit": limit.map(dollars), "percent": percent})
    };
    json!({
        "target": target, "periods": [period(usage.today, limits.daily), period(usage.this_month, limits.monthly)],
        "samples": usage.samples_today, "most_samples": limits.samples_per_day,
    })
}

fn run(run: &ProbeRun, series: &[Vec<Taken>]) -> Value {
    let taken = series.iter().flatten().find(|taken| taken.run.id == run.id);
    json!({
        "started": minute(run.started_at), "target": run.target, "what": format!("{}, {}", run.suite, run.mode),
        "mark": mark(run.status), "note": run.note, "median": taken.and_then(|taken| taken.median).map(millis),
        "succeeded": taken.map(|taken| format!("{} of {}", taken.succeeded, taken.succeeded + taken.failures.len())),
    })
}

fn mark(status: RunStatus) -> Mark {
    match status {
        RunStatus::Done => Mark::good("Done"),
        RunStatus::Running => Mark::neutral("…", "Running"),
        RunStatus::Stopped => Mark::caution("Stopped"),
        RunStatus::Missed => Mark::caution("Missed"),
        RunStatus::Abandoned => Mark::bad("Abandoned"),
    }
}

/// A row of the `timings` template.
pub fn result(summary: &Summary, snapshot: &Snapshot) -> Value {
    let offering = snapshot.catalog.offering(&summary.offering).ok();
    let figure = |estimate: Option<Estimate>| estimate.map(|estimate| millis(estimate.value));
    let trend = summary.trend.map(|ratio| match (ratio - 1.0) * 100.0 {
        change if change >= 5.0 => format!("▲ {change:.0}% slower"),
        change if change <= -5.0 => format!("▼ {:.0}% faster", -change),
        _ => "steady".to_owned(),
    });
    let setback = summary.setback().map(|setback| match (setback, summary.newest_run()) {
        (Setback::Failures, run) => format!("▲ {} of the last {} succeeded", run.successes, run.attempts),
        (Setback::Slower { .. }, _) => {
            format!(
                "▲ lately {}",
                figure(summary.recent.and_then(|recent| recent.p50_ms)).unwrap_or_default()
            )
        }
    });
    let by = summary
        .publisher
        .as_ref()
        .map_or_else(|| format!("from {}", summary.vantage), |publisher| format!("by {}", publisher.name));
    let method = [
        Some(summary.operation.label().to_owned()).filter(|_| summary.operation != Operation::Start),
        Some(summary.at_once.map_or_else(|| summary.mode.to_string(), |size| format!("burst of {size}"))),
        summary.via.as_ref().map(|host| format!("via {host}")),
        (!summary.counts).then(|| "not counted in any answer".to_owned()),
        summary.runtime.clone(),
        summary.image.clone(),
        summary.size.clone(),
        summary.includes_model_call.then(|| "includes a model call".to_owned()),
    ];
    json!({
        "id": offering.map(|offering| &offering.id), "name": offering.map_or(&summary.offering, |offering| &offering.name),
        "method": sentence(&method.into_iter().flatten().collect::<Vec<_>>().join(", ")), "by": by,
        "p50": figure(summary.p50_ms), "p95": figure(summary.p95_ms), "trend": setback.or(trend),
        "succeeded": format!("{} of {}", summary.successes, summary.attempts),
        "last": summary.last_sample.date_naive(),
    })
}

/// What one run found.
struct Taken {
    run: ProbeRun,
    succeeded: usize,
    median: Option<f64>,
    failures: Vec<Sample>,
}

/// The latest runs of each target, vantage and mode, newest first.
async fn series(store: &Store, runs: &[ProbeRun]) -> Result<Vec<Vec<Taken>>> {
    let mut all: Vec<Vec<Taken>> = Vec::new();
    let key = |run: &ProbeRun| (run.target.clone(), run.vantage.clone(), run.mode);
    for run in runs.iter().filter(|run| run.status != RunStatus::Missed) {
        let place = all.iter().position(|series| key(&series[0].run) == key(run));
        if place.is_some_and(|place| all[place].len() >= RUNS_IN_A_TREND) {
            continue;
        }
        let (ok, failures): (Vec<_>, Vec<_>) =
            store.samples_of_run(&run.id).await?.into_iter().partition(|sample| sample.ok);
        let mut times: Vec<f64> = ok.iter().filter_map(|sample| sample.tti_ms).collect();
        times.sort_by(f64::total_cmp);
        let median =
            (!times.is_empty()).then(|| times[(times.len() - 1) / 2].midpoint(times[times.len() / 2]));
        let taken = Taken { run: run.clone(), succeeded: ok.len(), median, failures };
        match place {
            Some(place) => all[place].push(taken),
            None => all.push(vec![taken]),
        }
    }
    all.sort_by_key(|series| key(&series[0].run));
    Ok(all)
}

fn trend(runs: &[Taken]) -> Option<Value> {
    let runs: Vec<&Taken> = runs.iter().filter(|taken| taken.succeeded + taken.failures.len() > 0).collect();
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
        let kinds: BTreeSet<String> = theirs()
            .filter_map(|sample| Some(json!(sample.error.as_ref()?.kind?).as_str()?.replace('-', " ")))
            .collect();
        json!({"blame": sentence(blame.as_str()), "count": theirs().count(), "kinds": Vec::from_iter(kinds).join(", ")})
    });
    Some(json!({
        "target": latest.run.target, "method": format!("{}, from {}", latest.run.mode, latest.run.vantage),
        "median": latest.median.map(millis), "latest": minute(latest.run.started_at),
        "caption": format!("Median start of each run since {}", minute(earliest.run.started_at)),
        "bars": bars.collect::<Vec<_>>(), "blamed": blamed,
        "samples": runs.iter().map(|taken| taken.succeeded).sum::<usize>() + failures().count(),
    }))
}
