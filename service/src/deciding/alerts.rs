//! Watches decisions, the catalog, offerings, teardowns and budgets, and queues one message for each change of state.
//!
//! States and messages live in the store, so a restart repeats nothing and replicas share the work.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use chrono::{DateTime, Datelike, NaiveDate, Utc};
use futures_util::future::join_all;
use sanderling_advisor::status::State;
use sanderling_catalog::midnight;
use sanderling_decisions::{Recheck, Status};
use sanderling_probes::StopReason;
use sanderling_store::{
    Store,
    decisions::{Alert, DECISION_SUBJECT, SavedDecision},
};
use serde_json::{Value, json};

use super::{Rechecks, actuals::Pulls, catalog_alerts, webhook::Receiver};
use crate::{app::App, compute::Lane, failure::Result, globals::today, snapshot::Snapshot, status};

/// How soon other replicas' samples and decisions, a new day and the ledger are noticed.
const LOOK_EVERY: Duration = Duration::from_secs(2);
const DELIVER_EVERY: Duration = Duration::from_secs(1);
/// The state of a subject that a receiver has never been told of.
pub const WELL: &str = "well";
const TEARDOWN: &str = "teardown/";

/// A subject's state, with what to say if that is news.
pub struct Sighting {
    pub subject: String,
    pub state: String,
    pub version: i64,
    pub event: String,
    pub text: String,
    pub details: Value,
}

/// What the decisions were last rechecked against.
struct Basis {
    snapshot: Arc<Snapshot>,
    day: NaiveDate,
    pulls: Pulls,
    watched: Vec<SavedDecision>,
}

/// Runs inside `serve`, and returns once `app.shutdown` is cancelled.
pub async fn work(app: &Arc<App>) {
    let open = |(webhook, number)| {
        app.metrics.expect_messages(number);
        Receiver::new(webhook, number)
            .inspect_err(|why| tracing::error!("webhook {number} is off: {why}"))
            .ok()
    };
    let receivers: Vec<Receiver> = app.config.webhooks.iter().zip(1..).filter_map(open).collect();
    if !receivers.is_empty() {
        let deliveries = join_all(receivers.iter().map(|receiver| deliver(app, receiver)));
        let watches = async { tokio::join!(watch(app, &receivers), watch_offerings(app, &receivers)) };
        tokio::join!(app.shutdown.run_until_cancelled(watches), deliveries);
    }
}

async fn deliver(app: &App, receiver: &Receiver) {
    // A message in flight may finish, or a restart would send it again.
    let grace = async {
        app.shutdown.cancelled().await;
        tokio::time::sleep(Duration::from_secs(2)).await;
    };
    let delivering = async {
        while app.shutdown.run_until_cancelled(tokio::time::sleep(DELIVER_EVERY)).await.is_some() {
            if let Err(cause) = receiver.deliver(&app.store, &app.metrics).await {
                tracing::warn!("webhooks are waiting for the store: {cause}");
            }
        }
    };
    tokio::select! { () = grace => {}, () = delivering => {} }
}

async fn watch(app: &Arc<App>, receivers: &[Receiver]) {
    let (mut snapshots, mut basis) = (app.snapshots(), None);
    loop {
        if let Err(cause) = look(app, receivers, &mut basis).await {
            tracing::warn!("cannot check for alerts: {cause}");
        }
        let _ = tokio::time::timeout(LOOK_EVERY, snapshots.changed()).await;
    }
}

async fn look(app: &Arc<App>, receivers: &[Receiver], last: &mut Option<Basis>) -> Result<()> {
    let (store, now) = (&app.store, Utc::now());
    let mut watched = store.decisions().await?;
    watched.retain(|saved| saved.retired_at.is_none());
    let basis = Basis { snapshot: app.latest(), day: today(), pulls: Pulls::of(store).await?, watched };
    let mut sightings = Vec::new();
    let is_same = |last: &Basis| {
        Arc::ptr_eq(&last.snapshot, &basis.snapshot)
            && last.day == basis.day
            && last.pulls == basis.pulls
            && last.watched == basis.watched
    };
    if !last.as_ref().is_some_and(is_same) {
        let all = Rechecks::of(store, &basis.snapshot, &basis.watched, Lane::Long).await?;
        for record in &all.unreadable {
            tracing::warn!("decision {} cannot be rechecked: {}", record.id, record.why);
        }
        let version = basis.snapshot.samples_revision().unwrap_or_default();
        sightings.extend(catalog_alerts::sightings(&basis.snapshot));
        sightings
            .extend(all.decisions.into_iter().map(|one| of_decision(&one.without_offer_terms(), version)));
    }
    sightings.extend(of_teardowns(store, now).await?);
    sightings.extend(of_budgets(store, now).await?);
    for receiver in receivers {
        tell(store, receiver, &sightings, now).await?;
    }
    *last = Some(basis);
    Ok(())
}

async fn tell(store: &Store, receiver: &Receiver, sightings: &[Sighting], now: DateTime<Utc>) -> Result<()> {
    let told = store.alert_states(&receiver.key).await?;
    let unseen = told.keys().filter(|subject| sightings.iter().all(|seen| seen.subject != **subject));
    let cleared: Vec<Sighting> =
        unseen.filter_map(|subject| Some(all_gone(subject.strip_prefix(TEARDOWN)?, now))).collect();
    for seen in sightings.iter().chain(&cleared) {
        if told.get(&seen.subject).map_or(WELL, String::as_str) != seen.state {
            queue(store, receiver, seen, now).await?;
        }
    }
    Ok(())
}

/// Apart from the rest, so that an outage never waits for decisions to be rechecked.
async fn watch_offerings(app: &App, receivers: &[Receiver]) {
    let started = Utc::now();
    loop {
        if let Err(cause) = tell_of_offerings(app, receivers, started).await {
            tracing::warn!("cannot check for changes of status: {cause}");
        }
        tokio::time::sleep(LOOK_EVERY).await;
    }
}

async fn tell_of_offerings(app: &App, receivers: &[Receiver], started: DateTime<Utc>) -> Result<()> {
    for receiver in receivers {
        let (told, now) = (app.store.alert_states(&receiver.key).await?, Utc::now());
        for status in status::of_all(app, now) {
            let Some(seen) = status::alerts::sighting(&status, started, now) else { continue };
            match (told.get(&seen.subject), status.state) {
                (Some(state), _) if *state == seen.state => {}
                (None, State::Unknown) => {}
                (None, State::Up) => {
                    app.store
                        .note_first_state(&receiver.key, &seen.subject, &seen.state, seen.version)
                        .await?;
                }
                _ => queue(&app.store, receiver, &seen, now).await?,
            }
        }
    }
    Ok(())
}

async fn queue(store: &Store, receiver: &Receiver, seen: &Sighting, now: DateTime<Utc>) -> Result<()> {
    let id = uuid::Uuid::new_v4().to_string();
    let body = json!({"id": id, "event": seen.event, "at": now, "text": seen.text, "details": seen.details});
    let body = body.to_string();
    let alert =
        Alert { subject: &seen.subject, state: &seen.state, version: seen.version, id: &id, body: &body };
    if store.raise_alert(&receiver.key, alert, now).await? {
        tracing::info!("queued message {id}: {} for {}", seen.event, seen.subject);
    }
    Ok(())
}

fn of_decision(recheck: &Recheck, version: i64) -> Sighting {
    let decision = &recheck.decision;
    let title = decision.title.as_ref().map(|title| format!(" ({title})")).unwrap_or_default();
    let concerns = Vec::from_iter(recheck.new_concerns().map(|kind| kind.name()));
    let is_overtaken = recheck.changes.iter().any(|change| change.effect == Status::Overtaken);
    let (event, state, summary) = match (recheck.status.as_str(), recheck.holds) {
        // To be overtaken is news of a forecast that is already off its plan.
        (status, _) if recheck.status == Status::OffPlan && is_overtaken => {
            (status, format!("{status},overtaken"), recheck.summary.clone())
        }
        (status, true) if concerns.is_empty() && decision.forecast.is_some() => {
            (status, WELL.to_owned(), recheck.summary.clone())
        }
        (status, false) => (status, status.to_owned(), recheck.summary.clone()),
        // Each further concern is another state, and so is news.
        _ if !concerns.is_empty() => ("concern", concerns.join(","), recheck.summary.clone()),
        (status, true) => (
            status,
            WELL.to_owned(),
            format!("The choice of {} now holds, with no new concern.", decision.name),
        ),
    };
    let lines = recheck.changes.iter().map(|change| &change.text).chain(&recheck.notes);
    let changes: String = lines.map(|line| format!("\n- {line}")).collect();
    Sighting {
        subject: format!("{DECISION_SUBJECT}{}", decision.digest),
        state,
        version,
        event: format!("decision.{event}"),
        text: format!("Decision {}{title}: {summary}{changes}", decision.id),
        details: json!(recheck),
    }
}

/// One for each target, so that a burst that leaks is one message.
async fn of_teardowns(store: &Store, now: DateTime<Utc>) -> Result<Vec<Sighting>> {
    let mut by_target: BTreeMap<String, Vec<Value>> = BTreeMap::new();
    for entry in store.open_entries().await?.into_iter().filter(|entry| entry.is_unconfirmed(now)) {
        let resource = json!({"tag": entry.tag.as_str(), "id": entry.id, "opened_at": entry.opened_at});
        by_target.entry(entry.target).or_default().push(resource);
    }
    let sighting = |(target, resources): (String, Vec<Value>)| Sighting {
        subject: format!("{TEARDOWN}{target}"),
        state: "unconfirmed".to_owned(),
        version: now.timestamp_millis(),
        event: "teardown.unconfirmed".to_owned(),
        text: format!(
            "{} of the resources that probes made at {target} could not be confirmed gone, and may be costing money. \
             Run `sanderling probe sweep {target}`.",
            resources.len()
        ),
        details: json!({"target": target, "resources": resources}),
    };
    Ok(by_target.into_iter().map(sighting).collect())
}

fn all_gone(target: &str, now: DateTime<Utc>) -> Sighting {
    Sighting {
        subject: format!("{TEARDOWN}{target}"),
        state: WELL.to_owned(),
        version: now.timestamp_millis(),
        event: "teardown.confirmed".to_owned(),
        text: format!("Everything that probes made at {target} is now confirmed gone."),
        details: json!({"target": target}),
    }
}

/// A budget is spent once it has stopped a run. Its state is the day or month, so each period is news once.
async fn of_budgets(store: &Store, now: DateTime<Utc>) -> Result<Vec<Sighting>> {
    let today = now.date_naive();
    let mut sightings = Vec::new();
    for (reason, budget, first_day, layout) in [
        (StopReason::DailyBudget, "daily", today, "%F"),
        (StopReason::DailySamples, "daily", today, "%F"),
        (StopReason::MonthlyBudget, "monthly", today.with_day(1).unwrap_or(today), "%Y-%m"),
    ] {
        let period = now.format(layout).to_string();
        for run in store.last_stopped(reason, midnight(first_day)).await? {
            let (target, why) = (run.target, run.note.unwrap_or_default());
            sightings.push(Sighting {
                subject: format!("{budget}-budget/{target}"),
                version: run.started_at.timestamp_millis(),
                event: "budget.spent".to_owned(),
                text: format!("A probe run of {target} was stopped: {why}."),
                details: json!({"target": target, "budget": budget, "period": period}),
                state: period.clone(),
            });
        }
    }
    Ok(sightings)
}
