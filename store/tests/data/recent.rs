//! What a summary says of the end of its series.

use chrono::TimeDelta;
use sanderling_advisor::{Setback, Summary};
use sanderling_probes::{Blame, Phase, Sample};

use crate::{day, failed, sqlite, started, summaries};

/// The starts after 200 good ones of 100 ms, each `None` a failure, a minute apart and in runs of this size.
async fn after_a_good_month(starts: &[Option<f64>], run_size: usize) -> Summary {
    let month = (0..200).map(|n| started(n / 10, 100.0));
    let latest = starts.iter().enumerate().map(|(index, ms)| {
        let mut sample = started(25, ms.unwrap_or_default());
        sample.run = format!("run {}", index / run_size);
        sample.started_at += TimeDelta::minutes(index as i64);
        if ms.is_some() { sample } else { failed(sample, Phase::FirstExec, Blame::Provider) }
    });
    summary_of(month.chain(latest).collect()).await
}

async fn summary_of(samples: Vec<Sample>) -> Summary {
    let (store, _folder) = sqlite().await;
    store.add_samples(&samples).await.unwrap();
    summaries(&store).await.remove(0)
}

#[tokio::test]
async fn failures_in_a_row_show_however_they_fall_into_runs() {
    let starts = [&[Some(100.0); 45][..], &[None; 15]].concat();
    for run_size in [1, 7, 15, 60] {
        let summary = after_a_good_month(&starts, run_size).await;
        let run = summary.newest_run();
        assert_eq!((summary.setback(), run.successes, run.attempts), (Some(Setback::Failures), 0, 15));
    }
}

#[tokio::test]
async fn a_slow_day_shows_however_it_falls_into_runs() {
    for run_size in [1, 3, 6] {
        let summary = after_a_good_month(&[Some(2700.0); 6], run_size).await;
        assert_eq!(summary.setback(), Some(Setback::Slower { usual_ms: 100.0 }));
        assert_eq!(summary.recent.unwrap().p50_ms.unwrap().value, 2700.0);
    }
}

#[tokio::test]
async fn a_blip_is_no_setback_and_a_good_run_ends_one() {
    for bad in [None, Some(2700.0)] {
        let blip = [&[Some(100.0); 9][..], &[bad]].concat();
        for run_size in [1, 10] {
            assert_eq!(after_a_good_month(&blip, run_size).await.setback(), None);
        }
        let recovered = [&[bad; 15][..], &[Some(100.0); 5]].concat();
        assert_eq!(after_a_good_month(&recovered, 15).await.setback(), None);
    }
}

#[tokio::test]
async fn three_good_starts_do_not_end_an_outage() {
    let starts = [&[None; 12][..], &[Some(100.0); 3]].concat();
    assert_eq!(after_a_good_month(&starts, 12).await.setback(), Some(Setback::Failures));
}

#[tokio::test]
async fn excused_failures_do_not_make_old_figures_new() {
    let summary =
        summary_of(vec![started(0, 100.0), failed(started(9, 0.0), Phase::Create, Blame::Account)]).await;
    assert_eq!((summary.last_sample, summary.recent.unwrap().last_attempt), (day(9), day(0)));
}
