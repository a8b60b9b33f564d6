#[path = "../../examples/fill.rs"]
#[expect(dead_code, reason = "the example's `main`")]
mod example;

use chrono::{DateTime, TimeDelta, Utc};
use sanderling_catalog::Operation;
use sanderling_store::measurements::Selection;

use crate::Database;

#[tokio::test]
async fn the_benchmarks_filler_makes_a_store_that_reads_as_a_used_one() {
    let database = Database::sqlite();
    let arguments = [&database.url, "2005", "20"].map(String::from);
    example::fill(&arguments).await.unwrap();
    assert!(example::fill(&arguments).await.is_err(), "it fills only a new store");

    let store = database.open().await;
    let summaries = store.summaries(&Selection::default()).await.unwrap();
    let of = |operation| summaries.iter().filter(move |summary| summary.operation == operation);
    assert_eq!(of(Operation::Start).map(|summary| summary.attempts).sum::<u64>(), 2005);
    assert_eq!([Operation::Start, Operation::Resume].map(|operation| of(operation).count()), [10, 10]);
    let runs = store.runs(None, 999).await.unwrap();
    assert_eq!((runs.len(), store.samples_of_run(&runs[0].id).await.unwrap().len()), (101, 5));
    assert_eq!((Utc::now() - runs[100].started_at).num_days(), 20);
    assert!(Utc::now() - runs[0].started_at < TimeDelta::hours(6));
    assert_eq!(store.targets_used_since(DateTime::UNIX_EPOCH).await.unwrap().len(), 10);
    assert!(store.open_entries().await.unwrap().is_empty());
}
