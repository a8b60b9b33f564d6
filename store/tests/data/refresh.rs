//! Refreshing reads only the series that changed, and gives what reading all of them would.

use chrono::{TimeDelta, Utc};
use sanderling_probes::Sample;
use sanderling_store::measurements::Summaries;
use sqlx::{AnyConnection, Connection, Executor};

use crate::{sqlite, started, summaries};

fn of(offering: &str, run: &str) -> Sample {
    let mut sample = started(0, 100.0);
    (sample.offering, sample.run) = (offering.into(), run.into());
    sample
}

fn attempts(summaries: &Summaries) -> Vec<(String, u64)> {
    summaries.to_vec().into_iter().map(|summary| (summary.offering, summary.attempts)).collect()
}

#[tokio::test]
async fn a_refresh_follows_additions_and_removals() {
    let (store, _folder) = sqlite().await;
    let mut kept = Summaries::default();
    for (added, removed) in [
        (vec![of("acme", "1"), of("bolt", "2")], None),
        (vec![of("acme", "3"), of("crate", "3")], None),
        (vec![], Some("2")),
        (vec![of("bolt", "4")], Some("3")),
    ] {
        store.add_samples(&added).await.unwrap();
        store.remove_runs(&Vec::from_iter(removed.map(String::from))).await.unwrap();
        let revision = store.samples_revision().await.unwrap();
        assert!(kept.is_behind(revision));
        kept = kept.refreshed(&store).await.unwrap();
        assert!(!kept.is_behind(revision));
        assert_eq!(kept.to_vec(), summaries(&store).await);
    }
    assert_eq!(attempts(&kept), [("acme".into(), 1), ("bolt".into(), 1)]);
    store.prune(Utc::now()).await.unwrap();
    assert_eq!(attempts(&kept.refreshed(&store).await.unwrap()), []);
}

#[tokio::test]
async fn a_refresh_does_not_read_a_series_that_did_not_change() {
    let (store, folder) = sqlite().await;
    store.add_samples(&[of("acme", "1"), of("bolt", "1")]).await.unwrap();
    let before = Summaries::default().refreshed(&store).await.unwrap();

    let url = format!("sqlite://{}/store.db", folder.path().display());
    let mut behind_its_back = AnyConnection::connect(&url).await.unwrap();
    behind_its_back.execute("DELETE FROM samples WHERE offering = 'bolt'").await.unwrap();
    store.add_samples(&[of("acme", "2")]).await.unwrap();
    assert_eq!(attempts(&before.refreshed(&store).await.unwrap()), [("acme".into(), 2), ("bolt".into(), 1)]);
}

#[tokio::test]
async fn samples_from_a_fast_clock_do_not_hide_real_ones() {
    let (store, _folder) = sqlite().await;
    let dated = |ahead: TimeDelta, ms| {
        let mut sample = started(0, ms);
        sample.started_at = Utc::now() + ahead;
        sample
    };
    let real: Vec<_> = (-3..2).map(|minutes| dated(TimeDelta::minutes(minutes), 100.0)).collect();
    store.add_samples(&real).await.unwrap();
    let before = summaries(&store).await;
    assert_eq!(before[0].attempts, 5);

    store.add_samples(&[3, 400].map(|days| dated(TimeDelta::days(days), 900.0))).await.unwrap();
    assert_eq!(summaries(&store).await, before);
    assert_eq!(store.samples_in_the_future().await.unwrap(), 2);
}
