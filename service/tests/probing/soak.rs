//! Lifecycles under injected faults, with the process suspended and killed at random points, and misleading sweeps.
//!
//! `SANDERLING_SOAK_LIFECYCLES` and `SANDERLING_SOAK_SEED` set the length and the choices.

use std::collections::HashSet;
use std::time::Duration;

use chrono::Utc;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rustix::process::Signal;
use sanderling_probes::{Blame, Installation, Tag};
use sanderling_standins::frame::{Fault, Op, Options, Refusal};

use crate::rig::*;

const TARGET: &str = "targets: {e2b: {budget: {daily: 9999}, concurrency: 100}}";

const STEP: Duration = Duration::from_secs(4);

const OPS: [Op; 10] = [
    Op::Create,
    Op::Inspect,
    Op::Exec,
    Op::Files,
    Op::Pause,
    Op::Resume,
    Op::Snapshot,
    Op::Fork,
    Op::List,
    Op::Destroy,
];

const FAULTS: [Fault; 15] = [
    Fault::CommitThenFail,
    Fault::CommitThenFail,
    Fault::CutStream,
    Fault::CutAtEnd,
    Fault::HangAtEnd,
    Fault::Truncated,
    Fault::Hang,
    Fault::HtmlPage,
    Fault::Status(403),
    Fault::Status(409),
    Fault::Status(499),
    Fault::Status(500),
    Fault::Refuse(Refusal::WrongKey),
    Fault::Refuse(Refusal::Quota),
    Fault::Refuse(Refusal::RateLimit),
];

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

/// Sweeps in a way that could pass for proof that nothing is left. Whatever still runs must keep an open entry.
async fn mislead(rig: &Rig, how: u32) {
    rig.e2b.heal();
    rig.configure(&format!("{TARGET}\ntimeouts: {{teardown: 1s, grace: 100ms}}"));
    let (mut sweep, before) = (rig.command("probe sweep e2b --format json"), rig.e2b.leftovers());
    match how {
        0 => rig.e2b.inject(Op::List, Fault::EmptyList, usize::MAX),
        1 => rig.e2b.inject(Op::List, Fault::Status(500), 3),
        2 => {
            sweep.env("E2B_API_KEY", "e2b_of_another_account");
            rig.e2b.inject(Op::List, Fault::EmptyList, usize::MAX);
            rig.e2b.inject(Op::Inspect, Fault::Status(404), usize::MAX);
            rig.e2b.inject(Op::Destroy, Fault::Status(404), usize::MAX);
        }
        3 => {
            rig.e2b.inject(Op::Inspect, Fault::Status(404), usize::MAX);
            rig.e2b.inject(Op::Destroy, Fault::Status(404), usize::MAX);
        }
        _ => drop(sweep.env("SANDERLING_DATABASE_URL", format!("{}.new", rig.database))),
    }
    let swept = finish(sweep.spawn().unwrap()).await;
    let (store, left) = (rig.store().await, rig.e2b.leftovers());
    let open = store.open_entries().await.unwrap().len();
    store.close().await;
    assert!(left.len() <= open, "{left:?} are left, with {open} open entries after {how}: {}", swept.stdout);
    if how == 4 {
        assert!(before.iter().all(|id| left.contains(id) && swept.stdout.contains(id)), "{}", swept.stdout);
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "takes a minute, and needs Linux"]
async fn nothing_of_ours_is_left_nothing_foreign_is_touched_and_no_committed_sample_is_lost() {
    let mut random = StdRng::seed_from_u64(setting("SANDERLING_SOAK_SEED", 1));
    let wanted = setting("SANDERLING_SOAK_LIFECYCLES", 30) as usize;
    let rig = Rig::with("", Options { page_size: 5, ..Options::default() }).await;
    rig.e2b.add_foreign(Default::default());
    let theirs = Tag::new(&Installation::random(), Utc::now());
    rig.e2b.add_foreign(theirs.labels().map(|(key, value)| (key.to_owned(), value.to_owned())).into());

    let lifecycles =
        || rig.e2b.history().iter().filter(|sandbox| sandbox.request["templateID"] == "base").count();
    let (mut committed, mut kills, mut left_by_kills, mut checked_at) = (HashSet::new(), 0, 0, 0);
    let (mut suspensions, mut rounds) = (0, 0);
    while lifecycles() < wanted {
        rig.configure(&format!(
            "{TARGET}\ntimeouts: {{step: {STEP:?}, teardown: 1s, grace: 500ms, unlisted: 0s}}"
        ));
        rig.e2b.heal();
        rig.e2b.clear_log();
        let (faults, is_suspended) = (random.random_range(0..5), random.random_ratio(1, 4));
        // With no other fault, any blame on the provider is for the suspension.
        for _ in 0..if is_suspended { 0 } else { faults } {
            rig.e2b.inject(
                *OPS.choose(&mut random).unwrap(),
                *FAULTS.choose(&mut random).unwrap(),
                random.random_range(1..3),
            );
        }
        let (mode, count) =
            (["sequential", "staggered", "burst"].choose(&mut random).unwrap(), random.random_range(3..9));
        let mut child = rig
            .spawn(&format!("probe run e2b --suite lifecycle --mode {mode} --samples {count} --format json"));
        // A lifecycle is about 45 requests, so most runs are killed and some finish.
        let last_request = random.random_range(1..count * 55);
        let store = rig.store().await;
        while child.try_wait().unwrap().is_none() && rig.e2b.log().len() < last_request {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        if let Some(run) = store.runs(None, 1).await.unwrap().first() {
            committed
                .extend(store.samples_of_run(&run.id).await.unwrap().into_iter().map(|sample| sample.id));
        }
        // The next process must recover the store by itself.
        store.close().await;
        if is_suspended && child.try_wait().unwrap().is_none() {
            signal(&child, Signal::STOP);
            tokio::time::sleep(STEP + Duration::from_secs(1)).await;
            signal(&child, Signal::CONT);
            suspensions += 1;
        } else {
            let _ = child.start_kill();
        }
        match finish(child).await {
            Ran { status: None, .. } => {
                (kills, left_by_kills) = (kills + 1, left_by_kills + rig.e2b.leftovers().len())
            }
            ran => {
                for sample in ran.json()["samples"].as_array().unwrap() {
                    // The stand-in does its CPU work on this machine, where it can really outlast a step.
                    let is_blamed =
                        sample["blame"] == Blame::Provider.as_str() && sample["error"]["phase"] != "cpu-work";
                    assert!(!(is_suspended && is_blamed), "{sample}");
                    committed.insert(sample["id"].as_str().unwrap().into());
                }
            }
        }
        mislead(&rig, rounds % 5).await;
        rounds += 1;

        // Also on the way, so that a leak cannot hide by reaching the end of its lifetime.
        if lifecycles() >= wanted.min(checked_at + 100) {
            checked_at = lifecycles();
            rig.e2b.heal();
            rig.configure(&format!("{TARGET}\ntimeouts: {{grace: 2s, unlisted: 0s}}"));
            assert_eq!(rig.json("probe sweep", 0).await["unconfirmed"], 0);
            assert_eq!(rig.e2b.leftovers(), Vec::<String>::new());
        }
    }

    let store = rig.store().await;
    let stored = samples(&store).await;
    assert!(committed.is_subset(&stored.iter().map(|sample| sample.id.clone()).collect()));
    assert!(!rig.e2b.foreign_disturbed() && store.open_entries().await.unwrap().is_empty());
    assert!(left_by_kills > 0 && !committed.is_empty(), "the soak tested nothing");
    let failed = stored.iter().filter(|sample| !sample.ok).count();
    let (started, made, kept) = (lifecycles(), rig.e2b.history().len() - 2, stored.len());
    println!(
        "{started} lifecycles, {made} sandboxes, {kills} kills, {suspensions} suspensions, {rounds} misleading sweeps, \
         {kept} samples of which {failed} failed"
    );
}
