//! States from stored samples, and their agreement with the `failing` concern.

use chrono::{DateTime, TimeDelta, Utc};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use sanderling_advisor::status::State::{self, Degraded, Down, Unknown, Up};
use sanderling_advisor::status::{Series, Status};
use sanderling_advisor::{ConcernKind, Library, Query, Summary, recommend};
use sanderling_catalog::{Catalog, File, Files};
use sanderling_probes::{Blame, Mode, Phase, Sample, Suite};
use sanderling_store::Store;
use sanderling_store::measurements::{Selection, too_close_to_call};

use crate::{day, failed, sqlite, started, summaries};

const RUN_SIZES: [usize; 5] = [1, 3, 5, 10, 20];

fn minute(minute: usize) -> DateTime<Utc> {
    day(0) + TimeDelta::minutes(minute as i64)
}

/// A run a minute, with its samples a second apart: `.` is a start, `s` a slow one, `x` the provider's failure and
/// `-` our own.
fn history(marks: &str, run_size: usize) -> Vec<Sample> {
    let sample = |(index, mark): (usize, char)| {
        let mut sample = started(0, if mark == 's' { 2000.0 } else { 300.0 });
        sample.run = format!("run {}", index / run_size);
        sample.started_at = minute(index / run_size) + TimeDelta::seconds((index % run_size) as i64);
        match mark {
            'x' => failed(sample, Phase::Create, Blame::Provider),
            '-' => failed(sample, Phase::Create, Blame::Account),
            _ => sample,
        }
    };
    marks.chars().enumerate().map(sample).collect()
}

fn changed(mut samples: Vec<Sample>, change: impl Fn(&mut Sample)) -> Vec<Sample> {
    samples.iter_mut().for_each(change);
    samples
}

async fn stored(samples: &[Sample]) -> Vec<Summary> {
    let (store, _folder) = sqlite().await;
    store.add_samples(samples).await.unwrap();
    summaries(&store).await
}

async fn summaries_at(store: &Store, now: DateTime<Utc>) -> Vec<Summary> {
    let mut selection = Selection::default();
    selection.until = Some(now);
    store.summaries(&selection).await.unwrap()
}

fn status(summaries: &[Summary], now: DateTime<Utc>) -> (State, Option<DateTime<Utc>>) {
    let series = Vec::from_iter(summaries.iter().filter_map(|summary| Series::of(summary, None)));
    let status = Status::of(&series, now);
    (status.state, status.since)
}

/// After 60 good starts, each change that a poll after every sample sees: the sample's number from 1, the state,
/// and the number of the sample that `since` names.
async fn changes(marks: &str, run_size: usize) -> Vec<(usize, State, usize)> {
    changes_in(&history(&format!("{}{marks}", ".".repeat(60)), run_size)).await
}

async fn changes_in(samples: &[Sample]) -> Vec<(usize, State, usize)> {
    let (store, _folder) = sqlite().await;
    store.add_samples(samples).await.unwrap();
    let (mut seen, mut last) = (Vec::new(), (Up, Some(minute(0))));
    for (sample, number) in samples[60..].iter().zip(1..) {
        let now = status(&summaries_at(&store, sample.started_at).await, sample.started_at);
        if now != last {
            let since = samples[60..].iter().position(|sample| Some(sample.started_at) == now.1);
            seen.push((number, now.0, since.map_or(0, |index| index + 1)));
        }
        last = now;
    }
    seen
}

#[tokio::test]
async fn one_failure_or_one_slow_start_changes_nothing() {
    for run_size in RUN_SIZES {
        for marks in ["x.........s.........", "..x................s", "s...x...", "--.--."] {
            assert_eq!(changes(marks, run_size).await, [], "{marks} in runs of {run_size}");
        }
    }
}

#[tokio::test]
async fn an_outage_shows_at_its_third_failure_and_ends_with_a_good_run() {
    for (run_size, to_recover) in RUN_SIZES.into_iter().zip([5, 3, 5, 5, 5]) {
        let marks = format!("{}......x......", "x".repeat(60));
        assert_eq!(changes(&marks, run_size).await, [(3, Down, 1), (60 + to_recover, Up, 61)], "{run_size}");
    }
    assert_eq!(changes("xxx....", 1).await, [(3, Down, 1), (6, Up, 4)]);
    assert_eq!(changes("xxxxxxxx..xx.xxx", 1).await, [(3, Down, 1)]);
}

#[tokio::test]
async fn scattered_failures_are_one_spell_of_degraded() {
    let marks = format!("{}..........", "x..x......x...".repeat(4));
    assert_eq!(changes(&marks, 1).await, [(11, Degraded, 1), (63, Up, 54)]);
    let in_runs = changes(&format!("{}.....", "x..x...x..x....x....".repeat(3)), 20).await;
    assert_eq!(in_runs, [(5, Degraded, 1), (65, Up, 61)]);
}

#[tokio::test]
async fn a_slowdown_does_not_become_the_norm() {
    for run_size in [1, 20] {
        let marks = format!("{}...", "s".repeat(100));
        assert_eq!(changes(&marks, run_size).await, [(5, Degraded, 1), (103, Up, 101)]);
    }
    let stalled = changed(history("..........sssss", 1), |sample| sample.stalled_ms = Some(1800.0));
    assert_eq!(status(&stored(&stalled).await, minute(15)).0, Up);
}

#[tokio::test]
async fn a_burst_is_judged_whole() {
    let bursts = |marks: &str| {
        let samples = history(&format!("{}{marks}", ".".repeat(60)), 10);
        changed(samples, |sample| (sample.mode, sample.concurrency) = (Mode::Burst, 10))
    };
    let seen = changes_in(&bursts("xxx..............xxxxxxxxxxxxx..........")).await;
    assert_eq!(seen, [(10, Degraded, 1), (26, Down, 21), (40, Up, 31)]);
}

fn in_bursts(marks: &str, size: u32) -> Vec<Sample> {
    changed(history(marks, size as usize), |sample| (sample.mode, sample.concurrency) = (Mode::Burst, size))
}

#[tokio::test]
async fn a_first_burst_is_judged_whole_too() {
    let whole = format!("xxx{}", ".".repeat(17));
    for (marks, state) in [("xxx", Unknown), (&whole, Degraded), ("xxxxxxxxxxx", Down)] {
        assert_eq!(status(&stored(&in_bursts(marks, 20)).await, minute(1)).0, state, "{marks}");
    }
}

#[tokio::test]
async fn a_recovery_ends_the_same_outage_in_a_series_that_has_not_run_since() {
    let after_a_failed_burst = async |marks: &str| {
        let later = changed(history(marks, 5), |sample| sample.started_at += TimeDelta::minutes(1));
        status(&stored(&[in_bursts("xxxxx", 5), later].concat()).await, minute(3))
    };
    assert_eq!(after_a_failed_burst("xxxxx.....").await, (Up, Some(minute(2))));
    // Single starts that never failed do not show that bursts work.
    assert_eq!(after_a_failed_burst("..........").await.0, Degraded);
}

#[tokio::test]
async fn one_that_is_down_is_not_too_close_to_call() {
    for (marks, is_close) in [("..........x", true), ("..........xxx", false)] {
        let other = changed(history(marks, 1), |sample| sample.offering = "other".into());
        let mut all = stored(&[history("..........", 1), other].concat()).await;
        all.retain(Summary::is_of_own_starts);
        assert_eq!([too_close_to_call(&all[0], &all[1]), too_close_to_call(&all[1], &all[0])], [is_close; 2]);
    }
}

#[tokio::test]
async fn old_data_is_unknown_and_our_own_failures_do_not_refresh_it() {
    let summaries = stored(&history("..........----------", 1)).await;
    assert_eq!(status(&summaries, minute(14)), (Up, Some(minute(0))));
    assert_eq!(status(&summaries, minute(19)), (Unknown, Some(minute(14))));
    let hourly = Series::of(&summaries[0], Some(TimeDelta::hours(1))).unwrap();
    let weekly = Series::of(&summaries[0], Some(TimeDelta::weeks(1))).unwrap();
    assert_eq!([hourly.current_until, weekly.current_until], [minute(9 + 180), minute(9 + 36 * 60)]);

    let resumed = stored(&history("..........----------.", 1)).await;
    assert_eq!(status(&resumed, minute(20)), (Up, Some(minute(20))));
    assert_eq!(status(&stored(&history("xx", 1)).await, minute(2)), (Unknown, None));
}

#[tokio::test]
async fn since_does_not_follow_the_edge_of_the_window() {
    let daily = Vec::from_iter((0..40).map(|on| started(on, 300.0)));
    // The first run had no period yet, and so had lapsed before the second.
    assert_eq!(status(&stored(&daily[..20]).await, day(19)), (Up, Some(day(1))));
    assert_eq!(status(&stored(&daily).await, day(39)), (Up, None));
}

#[tokio::test]
async fn published_samples_and_jobs_set_no_state() {
    let published = changed(history("xxxxx", 5), |sample| sample.publisher = Some("Bench".into()));
    let jobs = changed(history("xxxxx", 5), |sample| sample.suite = Suite::Job);
    assert_eq!(status(&stored(&[published, jobs].concat()).await, minute(1)), (Unknown, None));
}

#[tokio::test]
async fn the_current_series_decide_together() {
    let with = async |here: &str, there: &str, change: fn(&mut Sample), now: usize| {
        let samples = [history(here, 1), changed(history(there, 1), change)].concat();
        status(&stored(&samples).await, minute(now))
    };
    let elsewhere: fn(&mut Sample) = |sample| sample.vantage = "there".into();
    assert_eq!(with("......", "...xxx", elsewhere, 5).await, (Degraded, Some(minute(3))));
    assert_eq!(with("..xxxx", "...xxx", elsewhere, 5).await, (Down, Some(minute(3))));
    assert_eq!(with("............", "...xxx", elsewhere, 11).await, (Up, Some(minute(10))));

    // Starts in another mode say nothing of an outage that began after them.
    let staggered: fn(&mut Sample) = |sample| sample.mode = Mode::Staggered;
    assert_eq!(with("...xxx", ".", staggered, 5).await, (Down, Some(minute(3))));
    assert_eq!(with("...xxx", "......", staggered, 5).await, (Degraded, Some(minute(3))));
}

/// Spells of health, flakiness and outage, which begin in the hour before midnight, since the concern goes by days.
fn random_series(random: &mut StdRng, vantage: &str, mode: Mode) -> Vec<Sample> {
    let mut marks = String::new();
    for _ in 0..random.random_range(1..6) {
        let failing = [0.0, 0.0, 0.1, 0.3, 0.6, 1.0][random.random_range(0..6)];
        let working = ['.', '.', '.', 's', '-'][random.random_range(0..5)];
        for _ in 0..random.random_range(1..25) {
            marks.push(if random.random_bool(failing) { 'x' } else { working });
        }
    }
    let run_size = RUN_SIZES[random.random_range(0..RUN_SIZES.len())];
    let begins = TimeDelta::minutes(24 * 60 - random.random_range(0..8));
    changed(history(&marks, run_size), |sample| {
        (sample.vantage, sample.mode, sample.concurrency) = (vantage.into(), mode, run_size as u32);
        sample.started_at += begins;
    })
}

#[tokio::test]
async fn status_and_the_failing_concern_never_disagree() {
    let offering = "name: Acme\nvendor: Acme\nclass: sandbox
sources: {s: {kind: vendor-docs, publisher: Acme, url: 'https://a.example', date: 2025-12-01}}
facts: {status: live @s, managed: yes @s}";
    let files = Files { offerings: vec![File::new("acme.yaml", offering)], ..Files::default() };
    let catalog = Catalog::load(&files).unwrap();
    let queries = ["", "workload: {burst: 10}"].map(|text| Query::parse(text, &catalog).unwrap());
    let failing = |summaries: &[Summary], now: DateTime<Utc>| {
        let library = Library::new(catalog.clone(), summaries, Vec::new());
        queries.each_ref().map(|query| {
            let answer = recommend(library.on(now.date_naive()), query, None).unwrap();
            answer.ranked[0].concerns.iter().any(|concern| concern.kind == ConcernKind::Failing)
        })
    };

    let mut states = Vec::new();
    for seed in 0..60 {
        let (mut random, mut samples) = (StdRng::seed_from_u64(seed), Vec::new());
        for (vantage, mode) in [("a", Mode::Sequential), ("a", Mode::Burst), ("b", Mode::Staggered)] {
            if samples.is_empty() && vantage == "b" || random.random_bool(0.5) {
                samples.extend(random_series(&mut random, vantage, mode));
            }
        }
        let (store, _folder) = sqlite().await;
        store.add_samples(&samples).await.unwrap();
        for _ in 0..15 {
            let now = samples[random.random_range(0..samples.len())].started_at;
            let all = summaries_at(&store, now).await;
            let series = Vec::from_iter(all.iter().filter_map(|summary| Series::of(summary, None)));
            let Status { state, since, current, .. } = Status::of(&series, now);
            match state {
                Down => assert_eq!(failing(&all, now), [true; 2], "seed {seed} at {now}"),
                Up => {
                    let its_own = Vec::from_iter(current.iter().map(|series| series.summary.clone()));
                    assert_eq!(failing(&its_own, now), [false; 2], "seed {seed} at {now}");
                }
                Degraded | Unknown => {}
            }
            assert!(since <= Some(now) && (since.is_some() || state == Unknown), "seed {seed} at {now}");
            states.push(state);
        }
    }
    for state in [Up, Degraded, Down] {
        assert!(states.iter().filter(|&&seen| seen == state).count() >= 50, "too few cases of {state:?}");
    }
}
