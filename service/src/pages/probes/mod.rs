//! The Probes page. It reads the store and the configuration, and reaches no provider.

mod runs;

use std::sync::Arc;

use axum::{Extension, extract::State};
use chrono::Utc;
use rust_decimal::Decimal;
use sanderling_advisor::{Estimate, Setback, Summary, status};
use sanderling_catalog::{Operation, units::Usd};
use sanderling_probes::{Entry, Micros, StopReason};
use sanderling_reports::shared::{Mark, millis, money, sentence};
use serde_json::{Value, json};

use self::runs::History;
use super::{Page, Rendered};
use crate::{
    app::{App, compute},
    failure::Failure,
    output::minute,
    probing::{Account, Probing, ScheduleOutlook},
    snapshot::Snapshot,
    status::OfferingStatus,
};

const UNCONFIRMED_LISTED: usize = 50;

pub async fn page(State(app): State<Arc<App>>, Extension(probing): Extension<Arc<Probing>>) -> Rendered {
    let (store, snapshot, now) = (&app.store, app.latest(), Utc::now());
    let mut unconfirmed = store.open_entries().await?;
    unconfirmed.retain(|entry| entry.is_unconfirmed(now));
    let history = History::read(store).await?;
    let accounts = probing.accounts().await.ok_or_else(|| Failure::failed("the store does not answer"))?;
    let mut outlooks = probing.outlooks(ScheduleOutlook::FRESH).await?;
    outlooks.sort_by_key(|schedule| (schedule.outlook.next.is_none(), schedule.outlook.next));
    let mut states = crate::status::of_all(&app, now);
    states.sort_by_key(|one| std::cmp::Reverse(one.state));
    compute(move || {
        let summaries = |is_own: bool, is_start: bool| -> Vec<Value> {
            let all = snapshot.summaries.iter().filter(|summary| summary.publisher.is_none() == is_own);
            let shown = all.filter(|summary| (summary.operation == Operation::Start) == is_start);
            shown.map(|summary| result(summary, &snapshot)).collect()
        };
        Ok(Page::new("probes", "Probes").with(json!({
            "states": states.iter().map(|one| state(one, &snapshot)).collect::<Vec<_>>(),
            "unconfirmed": unconfirmed.iter().take(UNCONFIRMED_LISTED).map(leftover).collect::<Vec<_>>(),
            "unconfirmed_count": unconfirmed.len(), "unlisted": unconfirmed.len().saturating_sub(UNCONFIRMED_LISTED),
            "trends": history.trends(), "older_trends": history.older_trends, "runs": history.recent(&unconfirmed),
            "starts": summaries(true, true), "others": summaries(true, false), "published": summaries(false, true),
            "has_schedules": !outlooks.is_empty(), "next": outlooks.iter().filter_map(next_run).collect::<Vec<_>>(),
            "blocked": outlooks.iter().filter_map(blocked).collect::<Vec<_>>(), "spend": accounts.paid.iter().map(spend).collect::<Vec<_>>(),
        })))
    })
    .await?
}

fn state(one: &OfferingStatus, snapshot: &Snapshot) -> Value {
    let mark = match one.state {
        status::State::Up => Mark::good("Up"),
        status::State::Degraded => Mark::caution("Degraded"),
        status::State::Down => Mark::bad("Down"),
        status::State::Unknown => Mark::UNKNOWN,
    };
    let name = snapshot.catalog.offering(&one.offering).map_or(&one.offering, |offering| &offering.name);
    json!({"name": name, "mark": mark, "since": one.since_in_words(), "why": one.why})
}

fn leftover(entry: &Entry) -> Value {
    json!({
        "target": entry.target, "kind": entry.kind.as_str(), "id": entry.id, "tag": entry.tag.as_str(),
        "opened": minute(entry.opened_at), "attempts": entry.attempts,
    })
}

fn next_run(
    ScheduleOutlook { name, target, suite, mode, requested, outlook, .. }: &ScheduleOutlook,
) -> Option<Value> {
    Some(json!({
        "name": name, "target": target, "due": minute(outlook.next?), "what": format!("{requested} × {suite}, {mode}"),
        "shortfall": (outlook.covered < *requested).then(|| format!("The budget covers only {}", outlook.covered)),
    }))
}

fn blocked(ScheduleOutlook { name, target, outlook, .. }: &ScheduleOutlook) -> Option<Value> {
    let blocked = outlook.blocked.as_ref()?;
    let (mark, until) = match (outlook.next, blocked.reason) {
        (Some(next), _) => (Mark::caution("Budget spent"), format!("It can run again at {}.", minute(next))),
        (None, StopReason::NotReady) => {
            (Mark::bad("Not ready"), "It can run once that is mended.".to_owned())
        }
        (None, StopReason::Concurrency | StopReason::Leftovers) => {
            (Mark::bad("Blocked"), "It can run once they are confirmed gone.".to_owned())
        }
        (None, StopReason::Store) => (Mark::bad("Disk full"), "It can run once there is room.".to_owned()),
        (None, _) => (Mark::bad("Budget too small"), "It cannot run until the budget is raised.".to_owned()),
    };
    Some(
        json!({"name": name, "target": target, "mark": mark, "notes": blocked.note.lines().collect::<Vec<_>>(), "until": until}),
    )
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
        "succeeded": format!("{} of {}", summary.successes, summary.attempts), "excused": summary.excused,
        "why_untimed": if summary.successes == 0 { "no success" } else { "too few" },
        "last": summary.last_sample.date_naive(),
    })
}
