//! Removing runs, and the findings that stand without them or stood before them.

use chrono::Utc;
use sanderling_probes::{Entry, Finding, Ledger, Limits, Micros, Mode, Plan, Sample, Suite, Tag};
use sanderling_store::measurements::Selection;
use sanderling_store::{LatestFinding, ProbeRun, Removed, RunFilter, Store};

use crate::{Database, at, on_both_engines};

on_both_engines!(
    a_run_goes_with_its_samples_and_findings_and_leaves_the_ledger,
    a_past_day_has_the_findings_of_that_day,
);

/// Stores a run of one sample, which is named after its day, and gives the run's id.
async fn tested(store: &Store, day: &str, via: Option<&str>) -> String {
    let run = ProbeRun::starting("acme", &Plan::new(Suite::Lifecycle, Mode::Sequential, 1));
    let time = at(&format!("2026-{day}T00:00:00Z"));
    let mut sample = Sample::new(day.into(), run.id.clone(), "acme".into(), "lab".into(), time);
    (sample.ok, sample.via) = (true, via.map(String::from));
    sample.findings = vec![Finding::ForkIndependent { holds: true }];
    store.add_run(&run).await.unwrap();
    store.add_samples(&[sample]).await.unwrap();
    run.id
}

fn days(findings: Vec<LatestFinding>) -> Vec<String> {
    findings.into_iter().map(|found| found.sample).collect()
}

async fn a_run_goes_with_its_samples_and_findings_and_leaves_the_ledger(database: Database) {
    let store = database.open().await;
    let (kept, removed) = (tested(&store, "01-01", None).await, tested(&store, "01-02", None).await);
    let mut entry = Entry::new(Tag::new(&store.installation(), Utc::now()), "acme", &removed);
    entry.charge = Micros(250);
    store.open(&[entry], &Limits::default()).await.unwrap();
    let (usage, revision) =
        (store.usage("acme", Utc::now()).await.unwrap(), store.samples_revision().await.unwrap());
    assert_eq!(store.find_runs(RunFilter::IdStartsWith(&removed[..8]), 9).await.unwrap()[0].id, removed);

    assert_eq!(store.remove_runs(&[removed]).await.unwrap(), Removed { samples: 1, findings: 1 });
    let runs = store.find_runs(RunFilter::Target("acme"), u32::MAX).await.unwrap();
    assert_eq!(Vec::from_iter(runs.into_iter().map(|run| run.id)), [kept]);
    assert_eq!(days(store.latest_findings().await.unwrap()), ["01-01"]);
    assert_eq!(store.summaries(&Selection::default()).await.unwrap()[0].attempts, 1);
    assert!(store.samples_revision().await.unwrap() > revision);
    assert_eq!(store.usage("acme", Utc::now()).await.unwrap(), usage);
    assert_eq!(store.open_entries().await.unwrap().len(), 1);
}

async fn a_past_day_has_the_findings_of_that_day(database: Database) {
    let store = database.open().await;
    for (day, via) in [("01-02", None), ("05-01", Some("mock")), ("07-01", None), ("12-01", Some("mock"))] {
        tested(&store, day, via).await;
    }
    let until =
        async |day: &str| days(store.findings_until(at(&format!("2026-{day}T12:00:00Z"))).await.unwrap());
    assert_eq!(until("01-01").await, [""; 0]);
    assert_eq!(until("06-01").await, ["01-02"]);
    assert_eq!(days(store.latest_findings().await.unwrap()), ["07-01"]);
    store.prune(at("2026-08-01T00:00:00Z")).await.unwrap();
    assert_eq!(until("12-31").await, ["07-01"]);
}
