use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use sanderling_advisor::{Estimate, Summary};
use sanderling_catalog::Operation;
use sanderling_probes::{Blame, Keeps, Mode, Phase, Sample, Suite};
use sanderling_store::Store;
use sanderling_store::export::Format;
use sanderling_store::measurements::{Selection, too_close_to_call};
use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor, Row};

use crate::{day, failed, sqlite, started, summaries};

async fn summarise(samples: impl IntoIterator<Item = Sample>) -> Vec<Summary> {
    let (store, _folder) = sqlite().await;
    store.add_samples(&samples.into_iter().collect::<Vec<_>>()).await.unwrap();
    summaries(&store).await
}

/// Starts that took 1, 2, ... `count` ms, so that a value is its rank.
async fn ranks(count: u32) -> Summary {
    summarise((1..=count).rev().map(|ms| started(0, ms.into()))).await.remove(0)
}

fn estimate(value: f64, low: f64, high: f64) -> Option<Estimate> {
    Some(Estimate { value, low, high })
}

fn of(summaries: &[Summary], operation: Operation) -> Option<&Summary> {
    summaries.iter().find(|summary| summary.operation == operation)
}

fn median(summary: &Summary) -> f64 {
    summary.p50_ms.unwrap().value
}

fn lifecycle(on: i64, keeps: Option<Keeps>) -> Sample {
    let mut sample = started(on, 30.0);
    (sample.suite, sample.resumed_from) = (Suite::Lifecycle, keeps);
    sample.phases_ms.extend([(Phase::Create, 20.0), (Phase::FirstExec, 10.0), (Phase::WarmExec, 4.0)]);
    if keeps.is_some() {
        sample.phases_ms.extend([(Phase::Pause, 50.0), (Phase::Resume, 60.0), (Phase::SecondResume, 1.0)]);
    }
    sample
}

#[tokio::test]
async fn percentiles_are_nearest_rank_with_binomial_intervals() {
    let hundred = ranks(100).await;
    assert_eq!(hundred.p50_ms, estimate(50.0, 40.0, 61.0));
    assert_eq!(hundred.p90_ms, estimate(90.0, 84.0, 96.0));
    assert_eq!(hundred.p95_ms, estimate(95.0, 90.0, 100.0));
    assert_eq!(hundred.p99_ms, estimate(99.0, 97.0, 100.0));
    assert_eq!(ranks(10).await.p50_ms, estimate(5.0, 2.0, 9.0));
    assert_eq!(ranks(5).await.p50_ms, estimate(3.0, 1.0, 5.0));
    assert_eq!(ranks(2000).await.p50_ms, estimate(1000.0, 956.0, 1045.0));
}

#[tokio::test]
async fn the_probers_stalls_lower_the_start_of_an_interval_and_nothing_else() {
    let stalled = |ms| {
        let mut sample = started(0, 100.0 + f64::from(ms));
        sample.stalled_ms = Some(30.0);
        sample.phases_ms.extend([(Phase::Create, 20.0), (Phase::Destroy, 50.0)]);
        sample
    };
    let summaries = summarise((1..=100).map(stalled)).await;
    let start = of(&summaries, Operation::Start).unwrap();
    assert_eq!([start.p50_ms, start.p95_ms], [estimate(150.0, 110.0, 161.0), estimate(195.0, 160.0, 200.0)]);
    assert_eq!(of(&summaries, Operation::Create).unwrap().p50_ms, estimate(20.0, 0.0, 20.0));
    assert_eq!(of(&summaries, Operation::Destroy).unwrap().p50_ms, estimate(50.0, 50.0, 50.0));
}

#[tokio::test]
async fn a_percentile_with_too_few_samples_is_withheld() {
    for (count, shown) in [(4, 0), (5, 1), (9, 1), (10, 2), (19, 2), (20, 3), (99, 3)] {
        let summary = ranks(count).await;
        let all = [summary.p50_ms, summary.p90_ms, summary.p95_ms, summary.p99_ms];
        assert_eq!(all.iter().flatten().count(), shown, "{count} samples");
    }
}

#[tokio::test]
async fn the_interval_holds_the_true_median_of_a_skewed_distribution() {
    let mut random = StdRng::seed_from_u64(1);
    let samples = (0..100 * 20).map(|index| {
        let mut sample = started(0, 100.0 / (1.0 - random.random_range(0.0..0.999_999)));
        sample.vantage = (index % 100).to_string();
        sample
    });
    let summaries = summarise(samples).await;
    let holding = summaries.iter().filter_map(|s| s.p50_ms).filter(|m| (m.low..=m.high).contains(&200.0));
    assert!((90..100).contains(&holding.count()));
}

#[tokio::test]
async fn only_the_providers_failures_count_and_none_has_a_latency() {
    let failures = [Blame::Provider, Blame::Provider, Blame::Account, Blame::Prober]
        .map(|blame| failed(started(0, 0.0), Phase::Create, blame));
    let summaries = summarise((1..=8).map(|ms| started(0, ms.into())).chain(failures)).await;
    let [summary] = &summaries[..] else { panic!("{summaries:?}") };
    assert_eq!((summary.attempts, summary.successes, summary.excused), (10, 8, 2));
    assert_eq!(summary.p50_ms, estimate(4.0, 1.0, 8.0));
    let rate = summary.success_rate.unwrap();
    assert_eq!(
        [rate.value, rate.low, rate.high].map(|share| (share * 1e4).round()),
        [8000.0, 4902.0, 9433.0]
    );

    let excused = summarise([failed(started(0, 0.0), Phase::Create, Blame::Account)]).await;
    assert_eq!((excused[0].attempts, excused[0].success_rate), (0, None));
}

#[tokio::test]
async fn a_later_failure_leaves_the_earlier_steps_their_timings() {
    let broken = (0..5).map(|_| failed(lifecycle(0, None), Phase::SecondResume, Blame::Provider));
    let summaries = summarise(broken.chain([lifecycle(0, Some(Keeps::Disk))])).await;
    let start = of(&summaries, Operation::Start).unwrap();
    assert_eq!((start.attempts, start.successes, median(start)), (6, 6, 30.0));
    assert_eq!(median(of(&summaries, Operation::Exec).unwrap()), 4.0);
    let resume = of(&summaries, Operation::ResumeDisk).unwrap();
    assert_eq!((resume.attempts, resume.successes), (6, 1));
    assert_eq!(of(&summaries, Operation::Resume), None);
}

#[tokio::test]
async fn a_resume_is_named_by_what_survived() {
    for (keeps, expected) in [
        (Keeps::Memory, [Some(60.0), None]),
        (Keeps::Disk, [None, Some(60.0)]),
        (Keeps::Nothing, [None, None]),
    ] {
        let summaries = summarise((0..5).map(|_| lifecycle(0, Some(keeps)))).await;
        assert_eq!(
            [Operation::Resume, Operation::ResumeDisk].map(|op| of(&summaries, op).map(median)),
            expected
        );
    }
}

#[tokio::test]
async fn samples_taken_differently_never_pool() {
    let changes: [fn(&mut Sample); 16] = [
        |_| {},
        |s| s.offering = "other".into(),
        |s| s.runtime = Some("gvisor".into()),
        |s| s.mode = Mode::Staggered,
        |s| (s.mode, s.concurrency) = (Mode::Burst, 10),
        |s| (s.mode, s.concurrency) = (Mode::Burst, 100),
        |s| s.publisher = Some("Someone".into()),
        |s| s.vantage = "there".into(),
        |s| s.placement.region = Some("eu".into()),
        |s| s.placement.size.vcpu = Some(0.5),
        |s| s.placement.size.memory_mib = Some(4096),
        |s| s.via = Some("127.0.0.1".into()),
        |s| (s.via, s.vouched) = (Some("127.0.0.1".into()), true),
        |s| s.placement.image = Some("node:22".into()),
        |s| s.probe_version = "2".into(),
        |s| s.model = Some("a-model".into()),
    ];
    let samples = changes.iter().flat_map(|change| {
        let mut pair = [started(0, 1.0), started(1, 1.0)];
        pair.iter_mut().for_each(change);
        pair
    });
    let summaries = summarise(samples).await;
    assert_eq!(summaries.iter().map(|summary| summary.attempts).collect::<Vec<_>>(), [2; 16]);
    let mut sizes: Vec<_> = summaries.iter().filter_map(|summary| summary.size.as_deref()).collect();
    sizes.sort();
    assert_eq!(sizes, ["0.5 vCPU", "4 GiB"]);
    assert_eq!(summaries.iter().filter_map(|summary| summary.at_once).collect::<Vec<_>>(), [10, 100]);
}

#[tokio::test]
async fn a_window_ends_at_its_own_newest_sample() {
    let (store, _folder) = sqlite().await;
    let five = |on, ms| (0..5).map(move |_| started(on, ms));
    let samples = five(70, 900.0).chain(five(71, 100.0)).chain(five(100, 150.0));
    let samples: Vec<_> = samples.chain([lifecycle(0, Some(Keeps::Memory))]).collect();
    store.add_samples(&samples).await.unwrap();

    let all = summaries(&store).await;
    let start = of(&all, Operation::Start).unwrap();
    assert_eq!((start.attempts, start.first_sample, start.last_sample), (10, day(71), day(100)));
    assert_eq!(start.trend, Some(1.5));
    assert_eq!(of(&all, Operation::Resume).unwrap().last_sample, day(0));

    let mut selection = Selection::default();
    (selection.until, selection.window_days) = (Some(day(99)), 1);
    selection.operations = vec![Operation::Start];
    let earlier = store.summaries(&selection).await.unwrap();
    assert_eq!((earlier.len(), median(&earlier[0]), earlier[0].trend), (1, 100.0, None));
    selection.window_days = u32::MAX;
    assert_eq!(store.summaries(&selection).await.unwrap()[0].attempts, 11);
}

#[tokio::test]
async fn overlapping_medians_from_one_vantage_are_too_close_to_call() {
    let series = |offering: &'static str, vantage: &'static str, from: u32| {
        (from..from + 10).map(move |ms| {
            let mut sample = started(0, ms.into());
            (sample.offering, sample.vantage) = (offering.into(), vantage.into());
            sample
        })
    };
    let all = [("slow", "a", 500), ("near", "a", 103), ("fast", "a", 100), ("fast", "b", 100)];
    let all = summarise(all.into_iter().flat_map(|(name, vantage, from)| series(name, vantage, from))).await;
    assert_eq!(all.iter().map(|s| &*s.offering).collect::<Vec<_>>(), ["fast", "near", "slow", "fast"]);
    assert_eq!([1, 2, 3].map(|other| too_close_to_call(&all[0], &all[other])), [true, false, false]);
}

#[tokio::test]
async fn the_view_of_series_is_served_by_its_index() {
    let (_store, folder) = sqlite().await;
    let url = format!("sqlite://{}/store.db", folder.path().display());
    let plan = "EXPLAIN QUERY PLAN SELECT ok FROM series_samples WHERE series > '' ORDER BY series LIMIT 1";
    let plan = sqlx::query(plan).fetch_one(&mut AnyConnection::connect(&url).await.unwrap()).await.unwrap();
    assert!(plan.get::<String, _>("detail").starts_with("SEARCH samples USING INDEX samples_by_series"));
}

#[tokio::test]
#[ignore = "needs PostgreSQL at SANDERLING_TEST_POSTGRES"]
async fn postgres_gives_the_same_summaries_and_export_as_sqlite() {
    let (sqlite, _folder) = sqlite().await;
    let server = std::env::var("SANDERLING_TEST_POSTGRES").expect("SANDERLING_TEST_POSTGRES is not set");
    let name = format!("test_{}", uuid::Uuid::new_v4().simple());
    let mut admin = AnyConnection::connect(&format!("{server}/postgres")).await.unwrap();
    admin.execute(AssertSqlSafe(format!("CREATE DATABASE {name}"))).await.unwrap();
    let postgres = Store::open(&format!("{server}/{name}")).await.unwrap();

    let mut random = StdRng::seed_from_u64(2);
    let mut sample = |index: i64| {
        let mut sample = match random.random_range(0..4) {
            0 => lifecycle(index / 10, Some(Keeps::Memory)),
            1 => failed(lifecycle(index / 10, None), Phase::Resume, Blame::Provider),
            _ => started(index / 10, random.random_range(1.0..900.0)),
        };
        sample.id = format!("{index:04}");
        sample.placement.size.vcpu = random.random_bool(0.5).then_some(2.0);
        (sample.mode, sample.concurrency) =
            [(Mode::Sequential, 1), (Mode::Burst, 10)][random.random_range(0..2)];
        sample
    };
    let samples: Vec<_> = (0..600).map(&mut sample).collect();
    let mut results = Vec::new();
    for store in [sqlite, postgres] {
        store.add_samples(&samples).await.unwrap();
        let mut csv = Vec::new();
        store.export(&Selection::default(), Format::Csv, &mut csv).await.unwrap();
        results.push((summaries(&store).await, csv));
    }
    assert_eq!(results[0].0.len(), 4 * 5);
    assert_eq!(results[0], results[1]);
}
