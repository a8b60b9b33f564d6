use chrono::{DateTime, TimeDelta, Utc};
use sanderling_probes::{Ledger, Mode, Note, Plan, Sample, StopReason, Suite};
use sanderling_store::{Claim, ProbeRun, RunStatus};

use crate::{Database, on_both_engines};

on_both_engines!(
    a_slot_runs_once_for_each_vantage,
    a_live_run_bars_the_next_slot_and_a_dead_one_does_not,
    runs_are_paged,
    the_latest_runs_with_samples_are_found_for_each_target,
    a_stop_is_found_by_its_reason_whatever_its_words,
);

fn scheduled(vantage: &str) -> ProbeRun {
    let mut run = ProbeRun::starting("acme", &Plan::new(Suite::Start, Mode::Sequential, 1));
    (run.schedule, run.vantage) = (Some("hourly".into()), vantage.into());
    run
}

fn slot(hour: i64) -> DateTime<Utc> {
    DateTime::UNIX_EPOCH + TimeDelta::hours(hour)
}

async fn a_slot_runs_once_for_each_vantage(database: Database) {
    let replicas = [database.open().await, database.open().await];
    let mut claims = tokio::task::JoinSet::new();
    for (store, vantage) in replicas.iter().cycle().cloned().zip(["east", "east", "west", "west"].repeat(3)) {
        claims.spawn(async move { store.claim_slot(&scheduled(vantage), slot(5)).await.unwrap() });
    }
    let claims = claims.join_all().await;
    assert_eq!(
        claims.iter().filter(|claim| **claim != Claim::Taken).collect::<Vec<_>>(),
        [&Claim::Won { previous: None }; 2]
    );
    let after_a_clock_step = replicas[0].claim_slot(&scheduled("east"), slot(4)).await.unwrap();
    assert_eq!(
        (after_a_clock_step, replicas[0].last_slot("hourly", "east").await.unwrap()),
        (Claim::Taken, Some(slot(5)))
    );
}

async fn a_live_run_bars_the_next_slot_and_a_dead_one_does_not(database: Database) {
    let store = database.open().await;
    let (first, third) = (scheduled("east"), scheduled("east"));
    store.claim_slot(&first, slot(1)).await.unwrap();
    assert_eq!(store.claim_slot(&scheduled("east"), slot(2)).await.unwrap(), Claim::Overlap);
    store.write(&[Note::Held { run: first.id.clone(), until: slot(0) }]).await.unwrap();
    assert_eq!(store.claim_slot(&third, slot(3)).await.unwrap(), Claim::Won { previous: Some(slot(2)) });
    store.finish_run(&third.id, Some((StopReason::DailyBudget, "no budget"))).await.unwrap();

    let mut statuses: Vec<_> =
        store.runs(None, 9).await.unwrap().iter().map(|run| run.status.as_str()).collect();
    statuses.sort_unstable();
    assert_eq!(statuses, ["abandoned", "missed", "stopped"]);
    assert_eq!(store.run(&first.id).await.unwrap().unwrap().status, RunStatus::Abandoned);
}

async fn runs_are_paged(database: Database) {
    let store = database.open().await;
    for hour in [1, 2, 2, 2, 3] {
        let mut run = scheduled("east");
        run.started_at = slot(hour);
        store.add_run(&run).await.unwrap();
    }
    let (all, first) = (store.runs(None, 9).await.unwrap(), store.runs(None, 2).await.unwrap());
    let rest = store.runs(Some(&first[1].id), 9).await.unwrap();
    assert_eq!((all.len(), all[0].started_at), (5, slot(3)));
    assert_eq!([first, rest].concat(), all);
}

async fn a_stop_is_found_by_its_reason_whatever_its_words(database: Database) {
    let store = database.open().await;
    for (target, hour, reason) in [
        ("acme", 2, StopReason::MonthlyBudget),
        ("acme", 3, StopReason::MonthlyBudget),
        ("acme", 4, StopReason::Interrupted),
        ("bolt", 1, StopReason::MonthlyBudget),
        ("crate", 2, StopReason::MonthlyBudget),
    ] {
        let mut run = scheduled("east");
        (run.target, run.finished_at, run.stop_reason) = (target.into(), Some(slot(hour)), Some(reason));
        store.add_run(&run).await.unwrap();
    }
    let last = store.last_stopped(StopReason::MonthlyBudget, slot(2)).await.unwrap();
    let last: Vec<_> = last.iter().map(|run| (&*run.target, run.finished_at.unwrap())).collect();
    assert_eq!(last, [("acme", slot(3)), ("crate", slot(2))]);
}

async fn the_latest_runs_with_samples_are_found_for_each_target(database: Database) {
    let store = database.open().await;
    // The last two are ended with nothing and still starting.
    let runs = [("acme", 1), ("bolt", 1), ("acme", 1), ("acme", 1), ("acme", 0), ("crate", 0)];
    for (index, (target, samples)) in (0..).zip(runs) {
        let mut run = ProbeRun::starting(target, &Plan::new(Suite::Start, Mode::Sequential, 1));
        (run.id, run.started_at) = (index.to_string(), Utc::now() - TimeDelta::hours(9 - index));
        store.add_run(&run).await.unwrap();
        let sample = Sample::new(run.id.clone(), run.id.clone(), target.into(), "lab".into(), run.started_at);
        store.add_samples(&vec![sample; samples]).await.unwrap();
        if target != "crate" {
            store.finish_run(&run.id, None).await.unwrap();
        }
    }
    let found = store.sampled_runs(2).await.unwrap();
    let ids: Vec<Vec<&str>> = found.iter().map(|runs| runs.iter().map(|run| &*run.id).collect()).collect();
    assert_eq!(ids, [vec!["3", "2"], vec!["1"]]);
}
