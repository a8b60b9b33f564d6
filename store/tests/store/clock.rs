//! A clock that is wrong, and then corrected.

use chrono::{DateTime, TimeDelta, Utc};
use sanderling_probes::*;
use sanderling_store::{ProbeRun, RunFilter, RunStatus, Store, decisions::Alert};

use crate::{Database, at, on_both_engines};

on_both_engines!(
    only_steady_running_makes_a_row_old,
    a_schedule_resumes_and_no_slot_runs_twice,
    spend_dated_in_the_future_counts_on_the_day_it_is_noticed,
    runs_dated_in_the_future_hide_and_hold_up_no_other,
    a_finding_dated_in_the_future_hides_no_other,
    an_alert_dated_in_the_future_holds_up_no_other,
);

const HOUR: TimeDelta = TimeDelta::hours(1);
const DAY: TimeDelta = TimeDelta::days(1);

/// Gives the time at which it stops.
async fn serve(store: &Store, from: DateTime<Utc>, hours: i32) -> DateTime<Utc> {
    for step in 0..=hours * 6 {
        store.mark_uptime(from + HOUR / 6 * step).await.unwrap();
    }
    from + HOUR * hours
}

async fn only_steady_running_makes_a_row_old(database: Database) {
    let (store, start) = (database.open().await, at("2090-01-01T00:00:00Z"));
    let three_hours_ago = async |now| store.surely_ago(HOUR * 3, now).await.unwrap();
    let stop = serve(&store, start, 4).await;
    assert_eq!(three_hours_ago(stop).await, start + HOUR);

    let fast = stop + DAY * 900;
    assert_eq!(three_hours_ago(fast).await, start + HOUR, "before the jump is marked");
    for restart in 0..5 {
        store.mark_uptime(fast + HOUR * restart).await.unwrap();
        assert_eq!(three_hours_ago(fast + HOUR * restart).await, start + HOUR);
    }
    let still_fast = serve(&store, fast + DAY, 1).await;
    assert_eq!(three_hours_ago(still_fast).await, start + HOUR * 2);

    let corrected = serve(&store, stop + DAY, 4).await;
    assert_eq!(three_hours_ago(corrected).await, corrected - HOUR * 3);
}

async fn a_schedule_resumes_and_no_slot_runs_twice(database: Database) {
    let (store, today) = (database.open().await, at("2026-03-01T00:00:00Z"));
    let take = async |day| store.take_slot("daily", "lab", today + DAY * day).await.unwrap();
    let rewind = async |current, now| store.rewind_slot("daily", "lab", current, now).await.unwrap();
    assert!(take(0).await);
    assert!(!rewind(today - DAY, today - TimeDelta::seconds(9)).await, "a replica's clock is a little slow");
    assert!(take(3).await && rewind(today, today + HOUR).await);
    let taken = [take(0).await, take(1).await, take(2).await, take(3).await, take(4).await];
    assert_eq!(taken, [false, true, true, false, true]);
}

async fn spend_dated_in_the_future_counts_on_the_day_it_is_noticed(database: Database) {
    let store = database.open().await;
    let limits = Limits { daily: Some(Micros::dollars(1)), ..Limits::default() };
    for (time, is_admitted) in
        [("2028-03-04T09:00:00Z", true), ("2026-03-01T10:00:00Z", false), ("2026-03-02T00:00:00Z", true)]
    {
        let mut entry = Entry::new(Tag::new(&store.installation(), Utc::now()), "acme", "run");
        (entry.opened_at, entry.charge) = (at(time), Micros::dollars(1));
        assert_eq!(store.open(&[entry], &limits).await.is_ok(), is_admitted, "{time}");
    }
    let this_month = async |now| store.usage("acme", at(now)).await.unwrap().this_month;
    assert_eq!(this_month("2026-03-09T00:00:00Z").await, Micros::dollars(2));
    assert_eq!(this_month("2026-04-01T00:00:00Z").await, Micros(0));
}

async fn runs_dated_in_the_future_hide_and_hold_up_no_other(database: Database) {
    let store = database.open().await;
    for days in [3, 4, -1, -2] {
        let mut run = ProbeRun::starting("acme", &Plan::new(Suite::Start, Mode::Sequential, 1));
        (run.id, run.started_at) = (days.to_string(), Utc::now() + DAY * days);
        if days == 4 {
            (run.finished_at, run.stop_reason) = (Some(run.started_at), Some(StopReason::DailyBudget));
        }
        store.add_run(&run).await.unwrap();
    }
    let ids = |runs: Vec<ProbeRun>| Vec::from_iter(runs.into_iter().map(|run| run.id));
    assert_eq!(ids(store.runs(None, 3).await.unwrap()), ["-1", "-2", "4"]);
    assert_eq!(ids(store.runs(Some("-2"), 9).await.unwrap()), ["4", "3"]);
    assert_eq!(ids(store.runs(Some("4"), 9).await.unwrap()), ["3"]);
    assert_eq!(ids(store.find_runs(RunFilter::Target("acme"), 3).await.unwrap()), ["-1", "-2", "4"]);
    assert_eq!(store.run("3").await.unwrap().unwrap().status, RunStatus::Abandoned);
    assert_eq!(store.last_stopped(StopReason::DailyBudget, Utc::now() - HOUR).await.unwrap(), []);
}

async fn a_finding_dated_in_the_future_hides_no_other(database: Database) {
    let store = database.open().await;
    for (days, latest) in [(-2, "-2"), (3, "-2"), (-1, "-1")] {
        let taken = Utc::now() + DAY * days;
        let mut sample = Sample::new(days.to_string(), "run".into(), "acme".into(), "lab".into(), taken);
        sample.findings = vec![Finding::PauseKeepsMemory { holds: true }];
        store.add_samples(&[sample]).await.unwrap();
        assert_eq!(store.latest_findings().await.unwrap()[0].sample, latest);
    }
}

async fn an_alert_dated_in_the_future_holds_up_no_other(database: Database) {
    let (store, now) = (database.open().await, Utc::now());
    for (state, at) in [("unconfirmed", now + DAY * 3), ("well", now)] {
        let alert =
            Alert { subject: "teardown", state, version: at.timestamp_millis(), id: state, body: state };
        assert!(store.raise_alert("receiver", alert, at).await.unwrap(), "{state}");
    }
    let claim = async || store.claim_delivery("receiver", now, now + HOUR).await.unwrap().map(|due| due.id);
    assert_eq!((claim().await.as_deref(), claim().await), (Some("unconfirmed"), None));
}
