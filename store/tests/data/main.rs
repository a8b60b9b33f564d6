//! Summaries, import and export.

mod export;
mod import;
mod recent;
mod refresh;
mod starsling;
mod status;
mod summaries;

use chrono::{DateTime, TimeDelta, Utc};
use sanderling_advisor::Summary;
use sanderling_probes::{Blame, Failure, Phase, Sample};
use sanderling_store::Store;
use sanderling_store::measurements::Selection;
use tempfile::TempDir;

async fn sqlite() -> (Store, TempDir) {
    let folder = TempDir::new().unwrap();
    let store = Store::open(&format!("sqlite://{}/store.db", folder.path().display())).await.unwrap();
    (store, folder)
}

async fn summaries(store: &Store) -> Vec<Summary> {
    store.summaries(&Selection::default()).await.unwrap()
}

fn at(text: &str) -> DateTime<Utc> {
    text.parse().unwrap()
}

fn day(day: i64) -> DateTime<Utc> {
    at("2026-01-01T00:00:00Z") + TimeDelta::days(day)
}

/// A start of `acme` that succeeded.
fn started(on: i64, ms: f64) -> Sample {
    let id = uuid::Uuid::new_v4().to_string();
    let mut sample = Sample::new(id, "run".into(), "acme".into(), "here".into(), day(on));
    (sample.ok, sample.tti_ms) = (true, Some(ms));
    sample
}

fn failed(mut sample: Sample, phase: Phase, blame: Blame) -> Sample {
    (sample.ok, sample.tti_ms, sample.blame) = (false, None, Some(blame));
    sample.error = Some(Failure { phase: Some(phase), kind: None, message: "it broke".into() });
    sample
}
