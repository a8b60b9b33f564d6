use chrono::{TimeDelta, Utc};
use sanderling_probes::*;

use crate::{Database, at, on_both_engines};

on_both_engines!(
    every_field_reads_back,
    storing_twice_keeps_one_and_only_a_change_moves_the_revision,
    the_latest_finding_wins_whatever_the_order_of_arrival,
    a_finding_from_another_address_replaces_only_a_stale_one,
    pruning_spares_what_is_recent_published_or_still_open,
);

fn sample(id: &str, time: &str) -> Sample {
    Sample::new(id.into(), "run".into(), "acme".into(), "lab".into(), at(time))
}

async fn every_field_reads_back(database: Database) {
    let bare = sample("bare", "2026-01-01T00:00:00Z");
    let mut full = sample("full", "2026-01-01T00:00:01.234Z");
    (full.publisher, full.source) = (Some("O'Brien".into()), Some("https://example.org/é".into()));
    (full.runtime, full.model) = (Some("vm".into()), Some("small".into()));
    (full.suite, full.mode, full.concurrency) = (Suite::Lifecycle, Mode::Burst, 100);
    (full.via, full.stalled_ms) = (Some("proxy.example".into()), Some(7.25));
    full.vouched = true;
    let size = Size { vcpu: Some(0.125), memory_mib: Some(512) };
    full.placement = Placement {
        region: Some("eu".into()),
        image: Some("base".into()),
        size,
        connection: Connection::New,
    };
    (full.ok, full.tti_ms, full.resumed_from) = (true, Some(123.456), Some(Keeps::Disk));
    full.phases_ms = Phase::timed().zip(1..).map(|(phase, n)| (phase, f64::from(n) + 0.5)).collect();
    (full.unsupported, full.findings) = (vec![Phase::Egress], vec![Finding::CpuWork { ms: 0.1 }]);
    full.tokens = Tokens { input: 3, output: 4 };
    let mut failed = sample("failed", "2026-01-01T00:00:02Z");
    failed.blame = Some(Blame::Account);
    failed.error = Some(Failure {
        phase: Some(Phase::FirstExec),
        kind: Some(ErrorKind::NoCredit),
        message: "a\0b".into(),
    });

    let store = database.open().await;
    // One at a time, so that a statement prepared with nulls is used again with values.
    for sample in [&bare, &full, &failed] {
        store.add_samples(std::slice::from_ref(sample)).await.unwrap();
    }
    failed.error.as_mut().unwrap().message = "a\u{fffd}b".into();
    assert_eq!(store.samples_of_run("run").await.unwrap(), [bare, full, failed]);
}

async fn storing_twice_keeps_one_and_only_a_change_moves_the_revision(database: Database) {
    let (store, replica) = (database.open().await, database.open().await);
    let samples: Vec<_> = (0..50).map(|n| sample(&(n % 45).to_string(), "2026-01-01T00:00:00Z")).collect();
    let empty = replica.samples_revision().await.unwrap();
    assert_eq!(store.add_samples(&samples).await.unwrap(), 45);
    let filled = replica.samples_revision().await.unwrap();
    assert_eq!(store.add_samples(&samples).await.unwrap(), 0);
    assert!(empty < filled && filled == replica.samples_revision().await.unwrap());
}

async fn the_latest_finding_wins_whatever_the_order_of_arrival(database: Database) {
    let store = database.open().await;
    for (id, day, runtime, holds) in
        [("a", 2, None, true), ("b", 3, None, false), ("c", 1, None, true), ("d", 1, Some("vm"), true)]
    {
        let mut sample = sample(id, &format!("2026-01-0{day}T00:00:00Z"));
        (sample.runtime, sample.findings) =
            (runtime.map(String::from), vec![Finding::PauseKeepsMemory { holds }]);
        store.write(&[Note::Sample(sample.into())]).await.unwrap();
    }
    store.prune(Utc::now()).await.unwrap();
    let latest = store.latest_findings().await.unwrap();
    assert_eq!(latest.iter().map(|found| &*found.sample).collect::<Vec<_>>(), ["b", "d"]);
    assert_eq!(
        (&latest[0].finding, latest[0].found_at),
        (&Finding::PauseKeepsMemory { holds: false }, at("2026-01-03T00:00:00Z"))
    );
    assert_eq!((&*latest[1].vantage, latest[1].runtime.as_deref()), ("lab", Some("vm")));
}

async fn a_finding_from_another_address_replaces_only_a_stale_one(database: Database) {
    let store = database.open().await;
    for (day, via, kept) in [
        ("01-02", Some("mock"), "01-02"),
        ("01-01", None, "01-01"),
        ("03-01", Some("mock"), "01-01"),
        ("05-01", Some("mock"), "05-01"),
    ] {
        let mut sample = sample(day, &format!("2026-{day}T00:00:00Z"));
        sample.vouched = true;
        (sample.via, sample.findings) =
            (via.map(String::from), vec![Finding::ForkIndependent { holds: true }]);
        store.add_samples(&[sample]).await.unwrap();
        assert_eq!(store.latest_findings().await.unwrap()[0].sample, kept);
    }
}

async fn pruning_spares_what_is_recent_published_or_still_open(database: Database) {
    let store = database.open().await;
    let mut samples: Vec<_> = (0..1100).map(|n| sample(&n.to_string(), "2020-01-01T00:00:00Z")).collect();
    samples[0].publisher = Some("someone".into());
    samples[1].started_at = Utc::now();
    store.add_samples(&samples).await.unwrap();
    let [open, old, this_month] = [400, 400, 20].map(|days| {
        let mut entry = Entry::new(Tag::new(&store.installation(), Utc::now()), "acme", "run");
        entry.opened_at -= TimeDelta::days(days);
        entry
    });
    store.open(&[open.clone(), old.clone(), this_month.clone()], &Limits::default()).await.unwrap();
    let close =
        |entry: &Entry| Note::Closed { tag: entry.tag.clone(), at: entry.opened_at, outcome: Outcome::Gone };
    store.write(&[close(&old), close(&this_month)]).await.unwrap();

    let revision = store.samples_revision().await.unwrap();
    assert_eq!(store.prune(Utc::now() - TimeDelta::days(1)).await.unwrap(), 1098 + 1);
    assert_eq!(store.samples_revision().await.unwrap(), revision + 3, "one transaction for each batch");
    assert_eq!(store.samples_of_run("run").await.unwrap().len(), 2);
    for (entry, closed) in [(open, Some(false)), (old, None), (this_month, Some(true))] {
        assert_eq!(store.is_closed(&entry.tag).await, Ok(closed));
    }
}
