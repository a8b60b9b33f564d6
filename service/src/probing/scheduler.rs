//! What `serve` does in the background: schedules, the sweeper and retention.

use std::sync::Arc;
use std::time::Duration;

use chrono::{DateTime, TimeDelta, Utc};
use futures_util::FutureExt;
use sanderling_probes::{Mode, Order, Plan, StopReason, SweepOptions, Trigger};
use sanderling_store::{Claim, MARK_UPTIME_EVERY, ProbeRun};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout};
use tracing::{error, info, warn};

use super::Probing;
use super::prober::{ProbeError, Prober, patiently};
use super::turns::{Work, is_local};
use crate::config::{Cadence, Schedule};
use crate::status::holds;

/// The longest sleep, so that a step of the clock or a suspended machine is soon noticed.
const LONGEST_SLEEP: Duration = Duration::from_secs(30);
const STORE_RETRY: Duration = Duration::from_secs(5);
/// A slot that has waited longer than this, or than half its period, is missed.
const LATEST_START: TimeDelta = TimeDelta::minutes(5);
/// How long a run waits for a probe to end, so that they do not slow each other.
const LONGEST_TURN: Duration = Duration::from_secs(60);
/// The most starts that stand in for a burst. It takes as many to end an outage.
const IN_PLACE_OF_A_BURST: u32 = 5;
const READ_HOLDS_EVERY: Duration = Duration::from_secs(15);
const SWEEP_EVERY: Duration = Duration::from_secs(15);
const LIST_EVERY: Duration = Duration::from_secs(15 * 60);
const PRUNE_EVERY: Duration = Duration::from_secs(3600);

/// Runs until shutdown, and returns once every run has finished its teardown.
pub async fn run(probing: Arc<Probing>) {
    let (prober, stop) = (&probing.prober, &probing.app.shutdown);
    let mut tasks = JoinSet::new();
    for schedule in &prober.config.schedules {
        tasks.spawn(follow(probing.clone(), schedule.clone()));
    }
    tasks.spawn(stop.clone().run_until_cancelled_owned(keep_sweeping(probing.clone())).map(drop));
    tasks.spawn(stop.clone().run_until_cancelled_owned(keep_marking_uptime(probing.clone())).map(drop));
    tasks.spawn(stop.clone().run_until_cancelled_owned(keep_reading_holds(probing.clone())).map(drop));
    if let Some(retention) = prober.config.retention {
        tasks.spawn(
            stop.clone().run_until_cancelled_owned(keep_pruning(probing.clone(), retention)).map(drop),
        );
    }
    while tasks.join_next().await.is_some() {}
    prober.requested.close();
    prober.requested.wait().await;
}

async fn follow(probing: Arc<Probing>, schedule: Schedule) {
    let (stop, mut idle_since) = (&probing.app.shutdown, DateTime::UNIX_EPOCH);
    while !stop.is_cancelled() {
        // The clock may have been set back.
        idle_since = idle_since.min(Utc::now());
        // In a task of its own, so that a panic costs one slot.
        let turn = tokio::spawn(attend(probing.clone(), schedule.clone(), idle_since));
        let pause = match turn.await {
            Ok(Ok(ran)) => {
                idle_since = if ran { Utc::now() } else { idle_since };
                let next =
                    schedule.cadence.after(Utc::now()).and_then(|next| (next - Utc::now()).to_std().ok());
                next.unwrap_or(STORE_RETRY).min(LONGEST_SLEEP)
            }
            Ok(Err(why)) => {
                warn!(schedule = schedule.name, "{why}");
                STORE_RETRY
            }
            Err(_) => {
                error!(schedule = schedule.name, "the run panicked");
                STORE_RETRY
            }
        };
        stop.run_until_cancelled(sleep(pause)).await;
    }
}

/// Deals with the current slot, if nobody has: runs it or records it as missed. Says whether it ran.
async fn attend(
    probing: Arc<Probing>,
    schedule: Schedule,
    idle_since: DateTime<Utc>,
) -> Result<bool, ProbeError> {
    let (prober, stop) = (&probing.prober, &probing.app.shutdown);
    let (store, vantage, now) = (&prober.store, &prober.config.vantage, Utc::now());
    let (Some(due), Some(next)) = (schedule.cadence.latest(now), schedule.cadence.after(now)) else {
        return Ok(false);
    };
    let last = patiently(store.last_slot(&schedule.name, vantage)).await?;
    if let Some(last) = last.filter(|last| *last >= due) {
        if last > now && patiently(store.rewind_slot(&schedule.name, vantage, due, now)).await? {
            warn!(schedule = schedule.name, "the clock has been set back from {last}; resuming at {next}");
        }
        return Ok(false);
    }
    // A vantage that nobody named may be an old one under a new host name, which has paid for this slot.
    if last.is_none()
        && !prober.config.is_vantage_stated
        && patiently(store.is_slot_taken_anywhere(&schedule.name, due)).await?
    {
        if patiently(store.take_slot(&schedule.name, vantage, due)).await? {
            warn!(
                schedule = schedule.name,
                "the new vantage {vantage} starts a series of its own at {next}; set `vantage` to carry another on"
            );
        }
        return Ok(false);
    }
    let record = |plan: &Plan| {
        let mut run = ProbeRun::starting(&schedule.order.target, plan);
        run.schedule = Some(schedule.name.clone());
        run
    };
    let as_scheduled = prober.plan(&schedule.order);
    let gap = async |slots: u64, last: DateTime<Utc>| {
        let why = format!("slots missed after {}: {slots}", last.format("%Y-%m-%d %H:%M:%S UTC"));
        warn!(schedule = schedule.name, "{why}");
        patiently(store.add_run(&record(&as_scheduled).missed(why))).await
    };

    let (half_period, jitter) = ((next - due) / 2, schedule.jitter(next - due));
    // A new interval starts at once, which gives a new installation its first samples.
    let is_new = last.is_none() && matches!(schedule.cadence, Cadence::Every(_));
    if !is_new && (due < idle_since || now > due + jitter + half_period.min(LATEST_START)) {
        if patiently(store.take_slot(&schedule.name, vantage, due)).await?
            && let Some(last) = last
        {
            gap(schedule.cadence.count(last, due), last).await?;
        }
        return Ok(false);
    }
    let delay =
        TimeDelta::milliseconds(if is_new { 0 } else { rand::random_range(0..=jitter.num_milliseconds()) });
    let waiting = async {
        sleep((due + delay - now).to_std().unwrap_or_default()).await;
        let patience = LONGEST_TURN.min(half_period.to_std().unwrap_or_default());
        let work = Work::of(&schedule.order, &prober.config);
        let mut quiet = None;
        if work == Work::Probe && is_local(&schedule.order, &prober.config) {
            quiet = Some(prober.turns.quiet_host(patience).await?);
        }
        Some((quiet, prober.turns.take(work, patience).await))
    };
    let Some(turn) = stop.run_until_cancelled(waiting).await else { return Ok(false) };
    let Some(_turn) = turn else {
        if patiently(store.take_slot(&schedule.name, vantage, due)).await? {
            let why = "a job was running on this host";
            warn!(schedule = schedule.name, "a slot is missed: {why}");
            patiently(store.add_run(&record(&as_scheduled).missed(why.into()))).await?;
        }
        return Ok(false);
    };
    let order = order_for_now(prober, &schedule).await?;
    let mut plan = prober.plan(&order);
    plan.keeps_room = true;
    let Claim::Won { previous } = patiently(store.claim_slot(&record(&plan), due)).await? else {
        return Ok(false);
    };
    if let Some(previous) = previous
        && let skipped @ 1.. = schedule.cadence.count(previous, due).saturating_sub(1)
    {
        // The slot is ours, so it runs even if the gap cannot be recorded.
        let _ = gap(skipped, previous).await;
    }

    match prober.ready(&order, plan.clone(), Trigger::Unattended).await {
        Ok(run) => probing.carry_out(&run).await,
        Err(why) => {
            warn!(schedule = schedule.name, "{why}");
            patiently(store.finish_run(&plan.id, Some((StopReason::NotReady, &why.to_string())))).await?;
        }
    }
    read_holds(&probing).await;
    Ok(true)
}

/// A burst that leftovers would bar gives way to a few starts in sequence, so that status still has samples.
async fn order_for_now(prober: &Prober, schedule: &Schedule) -> Result<Order, ProbeError> {
    let order = schedule.order.clone();
    if order.mode != Mode::Burst || order.job.is_some() {
        return Ok(order);
    }
    let (open, now) = (patiently(prober.store.open_entries()).await?, Utc::now());
    if !open.iter().any(|one| one.target == order.target && one.is_reachable() && one.is_unconfirmed(now)) {
        return Ok(order);
    }
    info!(schedule = schedule.name, "sandboxes are not confirmed gone, so single starts replace the burst");
    Ok(Order { mode: Mode::Sequential, samples: order.samples.min(IN_PLACE_OF_A_BURST), ..order })
}

/// Other replicas' runs are held too.
async fn keep_reading_holds(probing: Arc<Probing>) {
    loop {
        read_holds(&probing).await;
        sleep(READ_HOLDS_EVERY).await;
    }
}

/// If the store fails, which the other loops report, the last reading stands.
async fn read_holds(probing: &Probing) {
    if let Ok(runs) = patiently(holds::read(&probing.prober.store)).await {
        probing.app.held_runs.send_replace(runs);
    }
}

/// Attends to abandoned entries often, and reads the providers' own lists now and then.
async fn keep_sweeping(probing: Arc<Probing>) {
    let prober = &probing.prober;
    let mut listed: Option<Instant> = None;
    loop {
        let options = SweepOptions { only_due: listed.is_some(), ..prober.sweep_options() };
        let thorough = listed.is_none_or(|at| at.elapsed() > LIST_EVERY);
        let round = async {
            let names = match thorough {
                true => patiently(prober.store.targets_used_since(Utc::now() - TimeDelta::days(1))).await?,
                false => prober.targets_due_a_sweep().await?,
            };
            prober.sweep_all(&names, options).await
        };
        let silent = |_| Err(ProbeError::Store("the sweep did not end".into()));
        let round = timeout(LIST_EVERY, round).map(|ended| ended.unwrap_or_else(silent));
        match std::panic::AssertUnwindSafe(round).catch_unwind().await {
            Ok(Ok(sweeps)) => {
                listed = if thorough { Some(Instant::now()) } else { listed };
                for sweep in &sweeps {
                    if let Some(why) = &sweep.error {
                        warn!("the list of {} is incomplete: {why}", sweep.target);
                    }
                }
                for sweep in sweeps.iter().filter(|sweep| !sweep.leftovers.is_empty()) {
                    let (found, unconfirmed) = (sweep.leftovers.len(), sweep.unconfirmed());
                    warn!(found, unconfirmed, "swept {}", sweep.target);
                }
            }
            Ok(Err(why)) => warn!("cannot sweep: {why}"),
            Err(_) => error!("the sweep panicked"),
        }
        sleep(SWEEP_EVERY).await;
    }
}

/// Also with no `retention`, so that one which is set later applies at once.
async fn keep_marking_uptime(probing: Arc<Probing>) {
    loop {
        if let Err(why) = patiently(probing.prober.store.mark_uptime(Utc::now())).await {
            warn!("cannot record the uptime: {why}");
        }
        sleep(MARK_UPTIME_EVERY).await;
    }
}

async fn keep_pruning(probing: Arc<Probing>, retention: TimeDelta) {
    let store = &probing.prober.store;
    loop {
        match async { store.prune(store.surely_ago(retention, Utc::now()).await?).await }.await {
            Ok(0) => {}
            Ok(rows) => info!(rows, "pruned the history"),
            Err(why) => warn!("cannot prune: {why}"),
        }
        sleep(PRUNE_EVERY).await;
    }
}
