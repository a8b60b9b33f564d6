use std::sync::{Arc, mpsc};
use std::time::Duration;

use sanderling_probes::{Blame, Connection, ErrorKind, Language, Mode, PROBE_VERSION, Phase, Stop, Suite};
use sanderling_probes::{Plan, Way};

use crate::scripted::*;

#[tokio::test]
async fn a_sample_says_how_it_was_taken() {
    let rig = Rig::new();
    let mut plan = starts(2);
    plan.vantage = "lab".into();
    let report = rig.run(plan).await;
    let sample = &report.samples[0];
    let phases: Vec<_> = sample.phases_ms.keys().copied().collect();
    assert_eq!(phases, [Phase::Baseline, Phase::Connect, Phase::Create, Phase::FirstExec, Phase::Destroy]);
    let parts = sample.phases_ms[&Phase::Create] + sample.phases_ms[&Phase::FirstExec];
    assert!((sample.tti_ms.unwrap() - parts).abs() < 0.002);
    assert_eq!((&*sample.vantage, &*sample.probe_version, sample.concurrency), ("lab", PROBE_VERSION, 1));
    assert_eq!(
        (sample.placement.region.as_deref(), sample.placement.connection),
        (Some("north"), Connection::Warm)
    );
    assert_eq!(rig.ledger.memory.samples(), report.samples);
    assert_eq!(rig.provider.world().peak, 1);
    let spec = rig.provider.world().specs[0].clone();
    assert_eq!((spec.lifetime, spec.persistent), (Duration::from_secs(300), false));
    rig.assert_clean();
}

#[tokio::test]
async fn a_connection_that_could_not_be_opened_in_advance_is_recorded_as_new() {
    let rig = Rig::new();
    let refused = Cue::Refuse(error(ErrorKind::Unreachable));
    rig.provider.cue("connect", [refused.clone(), Cue::Pass, refused]);
    let connections: Vec<_> =
        rig.run(starts(3)).await.samples.iter().map(|sample| sample.placement.connection).collect();
    assert_eq!(connections, [Connection::New, Connection::Warm, Connection::New]);
}

#[tokio::test]
async fn a_burst_deletes_nothing_until_every_sandbox_has_started() {
    let rig = Rig::new();
    rig.provider.cue("exec", [Cue::Stall]);
    let running = rig.spawn(plan(Suite::Start, Mode::Burst, 50));
    until(|| rig.provider.count("exec") == 50).await;
    tokio::time::sleep(Duration::from_millis(50)).await;
    assert_eq!(rig.provider.count("delete"), 0);
    rig.provider.gate.add_permits(1);
    let report = running.await.unwrap();
    assert!(
        report
            .samples
            .iter()
            .all(|sample| sample.ok && sample.mode == Mode::Burst && sample.concurrency == 50)
    );
    assert_eq!((report.samples.len(), rig.provider.world().peak), (50, 50));
    rig.assert_clean();
}

#[tokio::test]
async fn a_burst_records_the_time_that_the_prober_was_behind_and_warns_of_it() {
    let rig = Rig::new();
    rig.provider.always("exec", Cue::Stall);
    let running = rig.spawn(plan(Suite::Start, Mode::Burst, 5));
    until(|| rig.provider.count("exec") == 5).await;
    // The runtime has one thread. It is free for these waits, and then blocked.
    for _ in 0..10 {
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
    std::thread::sleep(BRIEF);
    rig.provider.gate.add_permits(5);
    let report = running.await.unwrap();
    assert_eq!(report.samples.len(), 5);
    for sample in &report.samples {
        let (stalled, whole) = (sample.stalled_ms.unwrap(), sample.tti_ms.unwrap());
        assert!((290.0..whole - 5.0).contains(&stalled), "{stalled} of {whole}");
    }
    assert!(report.warnings.iter().any(|warning| warning.contains("CPU was behind")), "{report:?}");
}

#[tokio::test]
async fn stalls_are_watched_only_where_hosted_starts_overlap() {
    for (connection, mode, is_watched) in [
        (Connection::Warm, Mode::Staggered, true),
        (Connection::Warm, Mode::Sequential, false),
        (Connection::Local, Mode::Burst, false),
    ] {
        let rig = Rig::new();
        rig.provider.world().connection = connection;
        let sample = rig.one(plan(Suite::Start, mode, 1)).await;
        assert_eq!(sample.stalled_ms.is_some(), is_watched, "{connection:?} {mode}");
    }
}

#[tokio::test]
async fn only_the_answer_to_a_fresh_nonce_is_a_success() {
    for (cue, kind, blame) in [
        (Cue::Say(0, ""), ErrorKind::WrongAnswer, Blame::Provider),
        (Cue::Say(0, "ok"), ErrorKind::WrongAnswer, Blame::Provider),
        (Cue::Say(0, "CODE"), ErrorKind::WrongAnswer, Blame::Provider),
        (Cue::Say(1, "killed"), ErrorKind::WrongAnswer, Blame::Provider),
        (Cue::Say(127, "sha256sum: not found"), ErrorKind::Setup, Blame::Prober),
        (Cue::Lose(error(ErrorKind::CutStream)), ErrorKind::CutStream, Blame::Provider),
        (Cue::Refuse(error(ErrorKind::Unavailable)), ErrorKind::Unavailable, Blame::Provider),
        (Cue::Panic, ErrorKind::Internal, Blame::Prober),
    ] {
        let rig = Rig::new();
        rig.provider.cue("exec", [cue]);
        assert_eq!(failure(&rig.one(starts(1)).await), (Phase::FirstExec, kind, blame));
        assert_eq!(rig.provider.count("exec"), 1, "a measurement is never retried");
        rig.assert_clean();
    }
}

#[tokio::test]
async fn a_sandbox_that_is_not_visible_yet_is_waited_for_inside_the_timed_span() {
    let rig = Rig::with(|capabilities| capabilities.ready_poll = Duration::from_millis(20));
    rig.provider.cue("exec", [ErrorKind::NotFound, ErrorKind::NotReady].map(|kind| Cue::Refuse(error(kind))));
    assert!(rig.one(starts(1)).await.tti_ms.unwrap() >= 40.0);
    assert_eq!(rig.provider.count("create"), 1);
}

#[tokio::test]
async fn a_sandbox_that_never_answers_times_out_and_is_deleted() {
    for cue in [Cue::Refuse(error(ErrorKind::NotReady)), Cue::Stall] {
        let rig = Rig::new();
        rig.provider.always("exec", cue);
        let mut plan = starts(1);
        plan.patience.step = BRIEF;
        let (_, kind, blame) = failure(&rig.one(plan).await);
        assert_eq!((kind, blame), (ErrorKind::Timeout, Blame::Provider));
        rig.assert_clean();
    }
}

#[tokio::test]
async fn the_accounts_faults_are_not_the_providers() {
    for kind in [ErrorKind::BadCredentials, ErrorKind::NoCredit, ErrorKind::Quota, ErrorKind::RateLimited] {
        let rig = Rig::new();
        rig.provider.cue("create", [Cue::Refuse(error(kind))]);
        let report = rig.run(starts(2)).await;
        assert_eq!(failure(&report.samples[0]), (Phase::Create, kind, Blame::Account));
        assert!(report.samples[1].ok);
        assert_eq!((report.unconfirmed, rig.provider.count("list")), (0, 0));
        rig.assert_clean();
    }
}

#[tokio::test]
async fn retry_after_delays_the_next_sample_or_ends_the_run() {
    let limited = |wait| Cue::Refuse(error(ErrorKind::RateLimited).with_retry_after(wait));
    let rig = Rig::new();
    rig.provider.cue("create", [limited(BRIEF), Cue::Pass, limited(Duration::MAX)]);
    let report = rig.run(starts(9)).await;
    assert!((report.samples[1].started_at - report.samples[0].started_at).to_std().unwrap() >= BRIEF);
    assert_eq!((report.samples.len(), report.stopped), (3, Some(Stop::RateLimited(Duration::MAX))));
}

#[tokio::test]
async fn a_failed_preparation_is_one_sample_and_no_create() {
    let rig = Rig::new();
    rig.provider.cue("prepare", [Cue::Refuse(error(ErrorKind::BadCredentials))]);
    let report = rig.run(starts(5)).await;
    assert_eq!(failure(&report.samples[0]), (Phase::Prepare, ErrorKind::BadCredentials, Blame::Account));
    assert_eq!(
        (report.samples.len(), report.stopped, rig.provider.count("create")),
        (1, Some(Stop::NotPrepared), 0)
    );
}

#[tokio::test]
async fn steps_that_a_target_lacks_are_unsupported_not_failed() {
    let rig = Rig::with(|capabilities| {
        (capabilities.language, capabilities.files, capabilities.separate_create) =
            (Language::Python, false, false);
    });
    let sample = rig.one(lifecycle()).await;
    assert!(sample.ok && sample.phases_ms.contains_key(&Phase::WarmExec));
    assert!(!sample.phases_ms.contains_key(&Phase::Create), "only the sum is a measurement");
    for phase in [Phase::Write, Phase::CpuWork, Phase::Pause, Phase::Fork, Phase::Snapshot] {
        assert!(sample.unsupported.contains(&phase), "{phase}");
    }
}

/// The calls that each way was held for.
async fn calls_with_the_way(connection: Connection, plan: Plan) -> (Vec<Vec<&'static str>>, usize) {
    struct Held(Arc<Provider>, usize, mpsc::Sender<Vec<&'static str>>);
    impl Drop for Held {
        fn drop(&mut self) {
            self.2.send(self.0.world().calls[self.1..].to_vec()).unwrap();
        }
    }
    let (mut rig, (tell, told)) = (Rig::new(), mpsc::channel());
    rig.provider.world().connection = connection;
    let provider = rig.provider.clone();
    rig.control.make_way = Some(Arc::new(move || {
        let way: Way = Arc::new(Held(provider.clone(), provider.world().calls.len(), tell.clone()));
        Box::pin(async { way })
    }));
    assert!(rig.run(plan).await.samples.iter().all(|sample| sample.ok));
    (told.try_iter().collect(), rig.provider.count("exec"))
}

#[tokio::test]
async fn the_caller_makes_way_for_bursts_and_for_each_step_of_a_local_sandbox() {
    let execs = |ways: &[Vec<&str>]| ways.concat().iter().filter(|&&call| call == "exec").count();
    let (ways, _) = calls_with_the_way(Connection::Local, starts(3)).await;
    assert_eq!(ways.len(), 3);
    assert!(ways.iter().all(|calls| calls.starts_with(&["create", "exec", "delete"])), "{ways:?}");

    let (ways, all_execs) = calls_with_the_way(Connection::Local, lifecycle()).await;
    assert_eq!(execs(&ways), all_execs);
    assert!(ways.iter().all(|calls| calls.iter().filter(|&&call| call == "exec").count() <= 1), "{ways:?}");

    let (ways, _) = calls_with_the_way(Connection::Warm, plan(Suite::Start, Mode::Burst, 5)).await;
    assert_eq!((ways.len(), execs(&ways)), (1, 5));
    assert_eq!(calls_with_the_way(Connection::Warm, lifecycle()).await.0.len(), 0);
}

#[tokio::test]
async fn the_callers_work_during_a_start_is_a_stall_only_for_a_local_sandbox() {
    for (connection, stalled) in [(Connection::Local, Some(14.0)), (Connection::Warm, None)] {
        let mut rig = Rig::new();
        rig.provider.world().connection = connection;
        let provider = rig.provider.clone();
        // The caller works for 7 ms beside each call, and a start makes two.
        let busy_time = move || std::time::Duration::from_millis(7 * provider.world().calls.len() as u64);
        rig.control.busy_time = Some(Arc::new(busy_time));
        assert_eq!(rig.run(starts(1)).await.samples[0].stalled_ms, stalled);
    }
}
