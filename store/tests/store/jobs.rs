//! Runs of jobs, and their summaries.

use chrono::{DateTime, TimeDelta, Utc};
use sanderling_advisor::JobSummary;
use sanderling_probes::{Blame, Finding, JobRun, Mode, Plan, Sample, Size, StepFailure, StepTime, Suite};
use sanderling_store::ProbeRun;
use sanderling_store::export::Format;
use sanderling_store::jobs::{JobSummaries, summarise};
use sanderling_store::measurements::Selection;
use sqlx::Executor;

use crate::{Database, at, on_both_engines};

on_both_engines!(
    a_run_reads_back_and_is_no_start_finding_or_trend,
    own_runs_pool_over_a_window_and_a_publisher_has_its_newest,
    a_refresh_follows_changes_and_reads_nothing_else,
    an_export_has_the_job_and_not_what_a_step_printed,
);

fn day(day: i64) -> DateTime<Utc> {
    at("2026-01-01T00:00:00Z") + TimeDelta::days(day)
}

/// A success whose first step took 10 ms.
pub fn ran(on: i64, ms: f64) -> Sample {
    let id = uuid::Uuid::new_v4().to_string();
    let mut sample = Sample::new(id, "run".into(), "acme".into(), "lab".into(), day(on));
    (sample.suite, sample.ok, sample.tti_ms) = (Suite::Job, true, Some(5.0));
    sample.job = Some(JobRun {
        job: "tests".into(),
        version: "v1".into(),
        size: Size { vcpu: Some(2.0), memory_mib: Some(4000) },
        steps: [("clone", 10.0), ("build", ms - 10.0)]
            .map(|(name, ms)| StepTime { name: name.into(), ms })
            .into(),
        total_ms: Some(ms),
        failure: None,
    });
    sample
}

fn job(sample: &mut Sample) -> &mut JobRun {
    sample.job.as_mut().unwrap()
}

fn failed_at_build() -> Sample {
    let mut sample = ran(0, 100.0);
    let run = job(&mut sample);
    run.steps.pop();
    run.total_ms = None;
    run.failure =
        Some(StepFailure { step: "build".into(), exit_code: Some(-1), output: "private\0text".into() });
    sample
}

fn never_started(blame: Blame) -> Sample {
    let mut sample = ran(0, 100.0);
    (sample.ok, sample.tti_ms, sample.blame) = (false, None, Some(blame));
    let run = job(&mut sample);
    (run.steps, run.total_ms, run.size) = (Vec::new(), None, Size::default());
    sample
}

fn times(summaries: &[JobSummary]) -> Vec<(u64, f64)> {
    summaries.iter().map(|summary| (summary.successes, summary.time_ms.unwrap().value)).collect()
}

#[test]
fn the_median_has_its_interval_from_the_first_run() {
    for (runs, expected) in [
        (1, [100.0, 100.0, 100.0]),
        (2, [150.0, 100.0, 200.0]),
        (5, [300.0, 100.0, 500.0]),
        (12, [650.0, 300.0, 1000.0]),
    ] {
        let samples: Vec<_> = (1..=runs).rev().map(|n| ran(0, f64::from(n) * 100.0)).collect();
        let time = summarise(&samples)[0].time_ms.unwrap();
        assert_eq!([time.value, time.low, time.high], expected);
    }
}

#[test]
fn each_failure_is_counted_against_its_cause_beside_the_successes() {
    let mut samples = vec![failed_at_build(), ran(0, 100.0)];
    samples.extend([Blame::Provider, Blame::Account, Blame::Prober].map(never_started));
    let [all] = &summarise(&samples)[..] else { panic!("they pool") };
    assert_eq!([all.successes, all.job_failures, all.provider_failures, all.excused], [1, 1, 1, 2]);
    let steps: Vec<_> = all.steps.iter().map(|step| (&*step.name, step.runs, step.time_ms.value)).collect();
    assert_eq!(steps, [("clone", 2, 10.0), ("build", 1, 90.0)]);
    assert_eq!(all.vcpu.unwrap().to_string(), "2");
}

#[test]
fn runs_pool_only_with_their_like() {
    let summaries = |change: fn(&mut Sample)| {
        let mut samples = [ran(0, 100.0), ran(0, 100.0)];
        change(&mut samples[1]);
        summarise(&samples).len()
    };
    let apart: [fn(&mut Sample); 11] = [
        |s| job(s).job = "other".into(),
        |s| job(s).version = "v2".into(),
        |s| job(s).size.vcpu = Some(4.0),
        |s| job(s).size.memory_mib = Some(4500),
        |s| job(s).size = Size::default(),
        |s| s.offering = "bolt".into(),
        |s| s.runtime = Some("vm".into()),
        |s| s.placement.image = Some("node".into()),
        |s| s.placement.region = Some("eu".into()),
        |s| s.via = Some("proxy.example".into()),
        |s| s.publisher = Some("Someone".into()),
    ];
    assert_eq!(apart.map(summaries), [2; 11]);
    let together: [fn(&mut Sample); 3] =
        [|s| job(s).size.memory_mib = Some(3990), |s| s.vantage = "ci".into(), |s| s.mode = Mode::Burst];
    assert_eq!(together.map(summaries), [1; 3]);
}

async fn a_run_reads_back_and_is_no_start_finding_or_trend(database: Database) {
    let store = database.open().await;
    let run = ProbeRun::starting("acme", &Plan::new(Suite::Job, Mode::Sequential, 2));
    let mut samples = [failed_at_build(), ran(1, 100.5)];
    for sample in &mut samples {
        (sample.run, sample.findings) = (run.id.clone(), vec![Finding::CpuWork { ms: 1.0 }]);
    }
    store.add_run(&run).await.unwrap();
    store.add_samples(&samples).await.unwrap();
    assert_eq!(store.samples_of_run(&run.id).await.unwrap(), samples);
    assert_eq!(store.job_summaries(None).await.unwrap(), summarise(&samples));
    assert_eq!(store.summaries(&Selection::default()).await.unwrap(), []);
    assert_eq!(store.latest_findings().await.unwrap(), []);
    assert_eq!(store.findings_until(Utc::now()).await.unwrap(), []);
    assert!(store.sampled_runs(9).await.unwrap().is_empty());
}

async fn own_runs_pool_over_a_window_and_a_publisher_has_its_newest(database: Database) {
    let store = database.open().await;
    let mut published = [ran(39, 7000.0), ran(40, 2000.0), ran(40, 4000.0)];
    published.iter_mut().for_each(|sample| sample.publisher = Some("Someone".into()));
    let mut from_a_fast_clock = ran(0, 50.0);
    from_a_fast_clock.started_at = Utc::now() + TimeDelta::days(400);
    store.add_samples(&[ran(0, 900.0), ran(20, 100.0), ran(40, 200.0), from_a_fast_clock]).await.unwrap();
    store.add_samples(&published).await.unwrap();
    assert_eq!(times(&store.job_summaries(None).await.unwrap()), [(2, 150.0), (2, 3000.0)]);
    assert_eq!(times(&store.job_summaries(Some(day(39))).await.unwrap()), [(2, 500.0), (1, 7000.0)]);
    store.prune(Utc::now()).await.unwrap();
    assert_eq!(times(&store.job_summaries(None).await.unwrap()), [(2, 3000.0)]);
}

async fn a_refresh_follows_changes_and_reads_nothing_else(database: Database) {
    let (store, replica) = (database.open().await, database.open().await);
    let (mut second, mut elsewhere) = (ran(1, 300.0), ran(0, 900.0));
    (second.run, elsewhere.offering) = ("second".into(), "bolt".into());
    store.add_samples(&[ran(0, 100.0), elsewhere]).await.unwrap();
    let mut kept = JobSummaries::default().refreshed(&replica).await.unwrap();
    database.connect().await.execute("DELETE FROM samples WHERE offering = 'bolt'").await.unwrap();

    store.add_samples(&[second]).await.unwrap();
    assert!(kept.is_behind(replica.samples_revision().await.unwrap()));
    kept = kept.refreshed(&replica).await.unwrap();
    assert_eq!(times(&kept.to_vec()), [(2, 200.0), (1, 900.0)]);
    store.remove_runs(&["second".into()]).await.unwrap();
    kept = kept.refreshed(&replica).await.unwrap();
    assert_eq!(times(&kept.to_vec()), [(1, 100.0), (1, 900.0)]);
    store.prune(Utc::now()).await.unwrap();
    assert_eq!(times(&kept.refreshed(&replica).await.unwrap().to_vec()), [(1, 900.0)]);
}

async fn an_export_has_the_job_and_not_what_a_step_printed(database: Database) {
    let (store, mut out) = (database.open().await, Vec::new());
    store.add_samples(&[failed_at_build(), ran(1, 100.0)]).await.unwrap();
    store.export(&Selection::default(), Format::Csv, &mut out).await.unwrap();
    let csv = String::from_utf8(out).unwrap();
    let lines: Vec<_> = csv.lines().collect();
    assert!(lines[0].ends_with(",job_ms,job_steps,job_failed_step,job_exit_code"), "{csv}");
    assert!(
        lines[1].ends_with(r#",tests,v1,2,4000,,"[{""name"":""clone"",""ms"":10.0}]",build,-1"#),
        "{csv}"
    );
    assert!(lines[2].contains(",tests,v1,2,4000,100,") && !csv.contains("private"), "{csv}");
}
