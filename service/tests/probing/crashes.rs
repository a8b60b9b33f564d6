//! Signals, and a store that goes away.

use std::time::Duration;

use rustix::process::Signal;
use sanderling_probes::Tag;
use sanderling_standins::frame::{Fault, Op, Options};
use sanderling_store::RunStatus;
use serde_json::Value;

use crate::rig::*;

#[tokio::test]
async fn a_signal_finishes_teardown() {
    for stop in [Signal::INT, Signal::TERM, Signal::HUP] {
        let rig = Rig::new("").await;
        rig.e2b.inject(Op::Exec, Fault::Hang, usize::MAX);
        rig.e2b.delay(Op::Destroy, Duration::from_millis(300));
        let child = rig.spawn("probe run e2b --samples 4 --mode burst --format json");
        rig.until_live(4).await;
        signal(&child, stop);
        let report = finish(child).await.expect(1).json();
        assert!(report["samples"].as_array().unwrap().iter().all(|sample| sample["blame"] == "prober"));
        assert!(rig.e2b.leftovers().is_empty() && rig.store().await.open_entries().await.unwrap().is_empty());
    }
}

#[tokio::test]
async fn serve_finishes_teardown_before_it_exits() {
    let rig = Rig::new("targets: {e2b: {budget: {daily: 5}}}\nschedules: [{target: e2b, every: 1h}]").await;
    rig.e2b.inject(Op::Exec, Fault::Hang, usize::MAX);
    rig.e2b.delay(Op::Destroy, Duration::from_millis(300));
    let server = rig.serve().await;
    rig.until_live(1).await;
    server.stop().await;
    assert_eq!((rig.e2b.leftovers().len(), rig.e2b.history().len()), (0, 1));
}

#[tokio::test]
#[cfg_attr(not(target_os = "linux"), ignore = "elsewhere a dead run holds its entries for a minute")]
async fn a_sweep_spares_a_live_run_and_every_start_clears_up_after_a_killed_one() {
    for next in ["probe sweep", "probe run e2b --samples 1", "serve"] {
        let rig = Rig::new("schedules: []").await;
        rig.e2b.inject(Op::Exec, Fault::Hang, 3);
        let mut child = rig.spawn("probe run e2b --samples 3 --mode burst");
        rig.until_live(3).await;
        rig.run("probe sweep").await.expect(0).says("a run may still be using it");
        child.kill().await.unwrap();
        assert_eq!(rig.e2b.leftovers().len(), 3);
        if next == "serve" {
            let _server = rig.serve().await;
            rig.until_live(0).await;
        } else {
            rig.run(next).await.expect(0);
        }
        assert!(rig.e2b.leftovers().is_empty());
        assert_eq!(runs(&rig.store().await).await[0].status, RunStatus::Abandoned);
    }
}

#[tokio::test]
#[cfg_attr(not(target_os = "linux"), ignore = "elsewhere a dead run holds its entries for a minute")]
async fn a_run_killed_before_its_first_answer_is_swept_by_id_with_no_list() {
    let rig = Rig::new("").await;
    rig.e2b.inject(Op::Exec, Fault::Hang, usize::MAX);
    rig.e2b.inject(Op::List, Fault::Status(500), usize::MAX);
    let store = rig.store().await;
    let mut child = rig.spawn("probe run e2b --samples 3 --mode burst");
    let named =
        async || store.open_entries().await.unwrap().iter().filter(|entry| entry.id.is_some()).count();
    until(async || (named().await == 3).then_some(())).await;
    child.kill().await.unwrap();
    rig.run("probe sweep e2b").await.expect(1).says("confirmed gone").says("list is incomplete");
    assert!(rig.e2b.leftovers().is_empty() && store.open_entries().await.unwrap().is_empty());
}

#[tokio::test]
async fn a_new_store_mentions_another_installations_sandbox_and_leaves_it() {
    let rig = Rig::new("").await;
    let tag = Tag::parse("sl-0badcafe-00000001-0123456789").unwrap();
    let id =
        rig.e2b.add_foreign(tag.labels().map(|(key, value)| (key.to_owned(), value.to_owned())).into()).id;
    let said = rig.run("probe sweep e2b").await.expect(0).says("another installation's").says(&id).stdout;
    assert!(!said.contains("nothing is left behind"), "{said}");
    let other = &rig.json("probe sweep", 0).await["sweeps"][0]["others"][0];
    assert_eq!([&other["installation"], &other["id"]], ["0badcafe", &id]);
    assert!(!rig.e2b.foreign_disturbed());
}

/// The samples of a run that is stopped, for longer than a step may take, while it waits for an answer.
async fn suspended_during(op: Op, flags: &str) -> Vec<Value> {
    let rig = Rig::with("timeouts: {step: 3s}", Options::default()).await;
    rig.e2b.delay(op, Duration::from_secs(1));
    let child = rig.spawn(&format!("probe run e2b {flags} --format json"));
    until(async || rig.e2b.log().iter().any(|request| request.op == op).then_some(())).await;
    signal(&child, Signal::STOP);
    tokio::time::sleep(Duration::from_millis(3500)).await;
    rig.e2b.heal();
    signal(&child, Signal::CONT);
    let report = finish(child).await.says("was suspended").json();
    assert!(rig.e2b.leftovers().is_empty(), "{report}");
    let samples = report["samples"].as_array().unwrap().clone();
    for sample in &samples {
        let mut times = sample["phases_ms"].as_object().unwrap().values().chain([&sample["tti_ms"]]);
        assert!(sample["blame"] != "provider" && times.all(|ms| ms.as_f64() < Some(3500.0)), "{sample}");
    }
    samples
}

#[tokio::test]
async fn a_suspended_start_is_the_probers_failure_in_every_mode() {
    for (op, mode) in [(Op::Create, "sequential"), (Op::Exec, "staggered"), (Op::Exec, "burst")] {
        let samples = suspended_during(op, &format!("--samples 2 --mode {mode}")).await;
        assert_eq!([&samples[0]["blame"], &samples[0]["error"]["kind"]], ["prober", "interrupted"], "{mode}");
        assert!(mode != "sequential" || samples[1]["ok"] == true, "{samples:?}");
    }
}

#[tokio::test]
async fn a_suspended_later_step_is_not_timed_and_the_start_before_it_is_kept() {
    for (op, phase) in [(Op::Pause, "pause"), (Op::Snapshot, "snapshot"), (Op::Destroy, "destroy")] {
        let suite = if op == Op::Destroy { "start" } else { "lifecycle" };
        let sample = suspended_during(op, &format!("--samples 1 --suite {suite}")).await.remove(0);
        assert!(
            sample["phases_ms"][phase].is_null() && sample["phases_ms"]["first-exec"].is_number(),
            "{sample}"
        );
        assert_eq!(sample["ok"], op == Op::Destroy);
    }
}

async fn loses_its_store(rig: &Rig, take_away: impl AsyncFnOnce()) {
    rig.e2b.delay(Op::Exec, Duration::from_millis(500));
    let child = rig.spawn("probe run e2b --samples 1000 --format json");
    rig.until_live(1).await;
    take_away().await;
    let made = rig.e2b.history().len();
    let report = finish(child).await.expect(1).says("the store failed").json();
    assert!(report["samples"].as_array().unwrap().iter().all(|sample| sample["ok"] == true), "{report}");
    // One entry may have been committed just before.
    assert!(rig.e2b.leftovers().is_empty() && rig.e2b.history().len() <= made + 1);
}

#[tokio::test]
async fn with_its_file_deleted_a_run_makes_nothing_new_and_still_deletes() {
    let rig = Rig::new("timeouts: {store: 5s}").await;
    loses_its_store(&rig, async || std::fs::remove_file(rig.folder.path().join("store.db")).unwrap()).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL at SANDERLING_TEST_POSTGRES"]
async fn with_its_database_dropped_a_run_makes_nothing_new_and_still_deletes() {
    let rig = Rig::on_postgres("timeouts: {store: 5s}").await;
    let name = rig.database.rsplit('/').next().unwrap();
    loses_its_store(&rig, async || drop(psql(&format!("DROP DATABASE {name} WITH (FORCE)")).await)).await;
}

#[tokio::test]
#[ignore = "needs runsc"]
async fn a_killed_local_run_leaves_nothing_after_a_sweep() {
    let rig = Rig::new("").await;
    let mut child = rig.spawn("probe run gvisor --samples 50 --suite lifecycle");
    let home = rig.folder.path().join(format!("sanderling-gvisor-{}", rustix::process::geteuid().as_raw()));
    let count = |folder| std::fs::read_dir(home.join(folder)).map_or(0, Iterator::count);
    until(async || (count("sandbox") == 2).then_some(())).await;
    child.kill().await.unwrap();
    rig.run("probe sweep").await.expect(0).says("confirmed gone");
    assert_eq!(["sandbox", "snapshot", "state"].map(count), [0; 3]);
}
