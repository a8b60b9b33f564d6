//! The Probes page. It reads the store and the configuration, and never touches a driver.

use std::{collections::BTreeSet, sync::Arc};

use axum::extract::State;
use chrono::{DateTime, TimeDelta, Utc};
use rust_decimal::Decimal;
use sanderling_advisor::{Estimate, Summary};
use sanderling_catalog::{Operation, units::Usd};
use sanderling_probes::{Blame, Micros, Sample};
use sanderling_reports::text::{millis, money, sentence};
use sanderling_store::{ProbeRun, RunStatus, Store};
use serde_json::{Value, json};

use super::{
    Page, Rendered,
    words::{Mark, minute},
};
use crate::{app::App, failure::Result, snapshot::Snapshot};

/// Bounds on what one visit reads.
const RUNS_READ: u32 = 400;
const RUNS_IN_A_TREND: usize = 24;
const RUNS_LISTED: usize = 15;

pub async fn page(State(app): State<Arc<App>>) -> Rendered {
    let (store, snapshot, now) = (&app.store, app.snapshot().await, Utc::now());
    let entries = store.open_entries().await?;
    let unconfirmed = entries.iter().filter(|entry| entry.is_unconfirmed(now)).map(|entry| {
        json!({
            "target": entry.target, "kind": entry.kind.as_str(), "id": entry.id, "tag": entry.tag.as_str(),
            "opened": minute(entry.opened_at), "attempts": entry.attempts,
        })
    });
    let schedules = app.config.probes.schedules.iter().map(|schedule| {
        let order = &schedule.order;
        json!({
            "name": schedule.name, "target": order.target, "next": schedule.cadence.after(now).map(minute),
            "what": format!("{} × {}, {}", order.samples, order.suite, order.mode),
        })
    });
    let runs = store.runs(None, RUNS_READ).await?;
    let series = series(store, &runs).await?;
    let listed = runs.iter().take(RUNS_LISTED).map(|run| {
        let taken = series.iter().flatten().find(|taken| taken.run.id == run.id);
        json!({
            "started": minute(run.started_at), "target": run.target, "what": format!("{}, {}", run.suite, run.mode),
            "mark": mark(run.status), "note": run.note, "median": taken.and_then(|taken| taken.median).map(millis),
            "succeeded": taken.map(|taken| format!("{} of {}", taken.succeeded, taken.succeeded + taken.failures.len())),
        })
    });
    let summaries = |is_own: bool| {
        let shown = snapshot.summaries.iter().filter(move |summary| summary.publisher.is_none() == is_own);
        let (starts, others): (Vec<_>, Vec<_>) =
            shown.partition(|summary| summary.operation == Operation::Start);
        [starts, others]
            .map(|rows| rows.into_iter().map(|summary| result(summary, &snapshot)).collect::<Vec<_>>())
    };
    let ([starts, others], [published, _]) = (summaries(true), summaries(false));
    Page::new("probes", "Probes").with(json!({
        "unconfirmed": unconfirmed.collect::<Vec<_>>(),
        "trends": series.iter().filter_map(|runs| trend(runs)).collect::<Vec<_>>(),
        "starts": starts, "others": others, "published": published,
        "schedules": schedules.collect::<Vec<_>>(),
        "spend": spend(&app, now).await?,
        "runs": listed.collect::<Vec<_>>(),
    }))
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
    let by = summary
        .publisher
        .as_ref()
        .map_or_else(|| format!("from {}", summary.vantage), |publisher| format!("by {}", publisher.name));
    let method = [
        Some(summary.operation.label().to_owned()).filter(|_| summary.operation != Operation::Start),
        Some(summary.at_once.map_or_else(|| summary.mode.to_string(), |size| format!("burst of {size}"))),
        summary.via.as_ref().map(|host| format!("via {host}")),
        summary.runtime.clone(),
        summary.size.clone(),
        summary.includes_model_call.then(|| "includes a model call".to_owned()),
    ];
    json!({
        "id": offering.map(|offering| &offering.id), "name": offering.map_or(&summary.offering, |offering| &offering.name),
        "method": sentence(&method.into_iter().flatten().collect::<Vec<_>>().join(", ")), "by": by,
        "p50": figure(summary.p50_ms), "p95": figure(summary.p95_ms), "trend": trend,
        "succeeded": format!("{} of {}", summary.successes, summary.attempts),
        "last": summary.last_sample.date_naive(),
    })
}

/// What one run found.
struct Taken<'a> {
    run: &'a ProbeRun,
    succeeded: usize,
    median: Option<f64>,
    failures: Vec<Sample>,
}

/// The latest runs of each target, vantage and mode, newest first.
async fn series<'a>(store: &Store, runs: &'a [ProbeRun]) -> Result<Vec<Vec<Taken<'a>>>> {
    let mut all: Vec<Vec<Taken<'a>>> = Vec::new();
    let key = |run: &'a ProbeRun| (&run.target, &run.vantage, run.mode);
    for run in runs.iter().filter(|run| run.status != RunStatus::Missed) {
        let place = all.iter().position(|series| key(series[0].run) == key(run));
        if place.is_some_and(|place| all[place].len() >= RUNS_IN_A_TREND) {
            continue;
        }
        let (ok, failures): (Vec<_>, Vec<_>) =
            store.samples_of_run(&run.id).await?.into_iter().partition(|sample| sample.ok);
        let mut times: Vec<f64> = ok.iter().filter_map(|sample| sample.tti_ms).collect();
        times.sort_by(f64::total_cmp);
        let median =
            (!times.is_empty()).then(|| times[(times.len() - 1) / 2].midpoint(times[times.len() / 2]));
        let taken = Taken { run, succeeded: ok.len(), median, failures };
        match place {
            Some(place) => all[place].push(taken),
            None => all.push(vec![taken]),
        }
    }
    all.sort_by_key(|series| key(series[0].run));
    Ok(all)
}

fn trend(runs: &[Taken<'_>]) -> Option<Value> {
    let runs: Vec<&Taken<'_>> =
        runs.iter().filter(|taken| taken.succeeded + taken.failures.len() > 0).collect();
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

async fn spend(app: &App, now: DateTime<Utc>) -> Result<Vec<Value>> {
    let configured = &app.config.probes.targets;
    let mut targets: BTreeSet<String> = configured.keys().cloned().collect();
    targets.extend(app.store.targets_used_since(now - TimeDelta::days(31)).await?);
    let dollars = |amount: Micros| money(Usd(Decimal::new(amount.0, 6)));
    let against = |used: Micros, limit: Option<Micros>| {
        let share =
            limit.map(|limit| if limit.0 > 0 { (used.0 as f64 / limit.0 as f64).min(1.0) } else { 1.0 });
        json!({"used": dollars(used), "limit": limit.map(dollars), "percent": share.map(|share| (share * 100.0).floor())})
    };
    let mut rows = Vec::new();
    for target in targets {
        let (config, usage) =
            (configured.get(&target).cloned().unwrap_or_default(), app.store.usage(&target, now).await?);
        let is_paid = config.driver(&target).is_ok_and(|driver| driver.paid);
        if is_paid || usage.this_month > Micros(0) {
            let limits = config.limits(is_paid, true, 0);
            let periods = [against(usage.today, limits.daily), against(usage.this_month, limits.monthly)];
            rows.push(json!({"target": target, "periods": periods, "samples": usage.samples_today, "most_samples": limits.samples_per_day}));
        }
    }
    Ok(rows)
}
