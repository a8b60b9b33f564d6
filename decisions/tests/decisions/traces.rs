//! Decisions on real usage.

use std::io::Write;

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::{Compression, write::ZlibEncoder};
use sanderling_advisor::{Given, Labels, Session, Trace, recommend};
use sanderling_catalog::File;
use sanderling_decisions::{Error, Limits, Outcome, Recheck, Record, Status, Usage, verify};
use serde_json::{Value, json};

use crate::{TODAY, World, resealed, verify_resealed};

/// 2026-11-01.
const NOVEMBER: i64 = 1_793_491_200_000;
const HOUR: u64 = 3_600_000;
const DAY: u64 = 24 * HOUR;
const QUERY: &str = "include: [alder, cedar]";

/// One session on each day of November.
fn daily(hours: u64) -> Trace {
    let on = |day: u64| Session {
        start: NOVEMBER + (day * DAY).cast_signed(),
        millis: hours * HOUR,
        ..Session::default()
    };
    Vec::from_iter((0..30).map(on)).into()
}

fn try_save(world: &World, query: &str, trace: &Trace) -> Result<Record, Error> {
    world.try_save_on(query, Some(Usage { trace, flags: &[] }), None)
}

fn saved(trace: &Trace) -> Record {
    try_save(&World::made_up(), QUERY, trace).unwrap()
}

fn on_usage(record: &Record, newer: Trace) -> Recheck {
    Recheck::on_usage(record, World::made_up().library.on(TODAY), newer).unwrap()
}

fn texts(recheck: &Recheck) -> Vec<&str> {
    recheck.changes.iter().map(|change| &*change.text).collect()
}

/// A column as the manual defines it.
fn column(values: &[u64]) -> Value {
    let bytes = (0..8).flat_map(|byte| values.iter().map(move |value| value.to_le_bytes()[byte]));
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(&Vec::from_iter(bytes)).unwrap();
    BASE64_STANDARD.encode(packer.finish().unwrap()).into()
}

/// Every field has a value of its own.
fn detailed() -> Trace {
    let session = Session {
        start: NOVEMBER,
        millis: HOUR,
        idle_millis: 60_000.into(),
        kept_millis: 120_000.into(),
        cpu_millis: 180_000.into(),
        micro_vcpus: 2_000_000.into(),
        memory_bytes: (4 << 30).into(),
        peak_memory_bytes: (1 << 30).into(),
        disk_bytes: (8 << 30).into(),
        egress_bytes: 0.into(),
        gpu_count: Some(2),
        gpu: Some(0),
        region: Some(1),
        resumes: false,
        timed_out: true,
        place: 0,
    };
    let resumed = Session { start: NOVEMBER + DAY.cast_signed(), resumes: true, region: Some(0), ..session };
    Trace {
        gpus: vec!["H100".into()],
        regions: vec!["eu".into(), "us".into()],
        ..vec![session, resumed].into()
    }
}

#[test]
fn the_record_alone_gives_the_answer_of_the_trace() {
    let (world, trace) = (World::made_up(), daily(2));
    let record = saved(&trace);
    let direct = recommend(world.library.on(TODAY), &world.query(QUERY), Some(&trace)).unwrap();
    assert_eq!(record.read_answer().unwrap().ranked, direct.ranked);
    let overview = record.overview().unwrap();
    assert_eq!(
        (&*overview.chosen, &*overview.monthly, overview.frozen_sessions),
        ("cedar", "$30.00", Some(30))
    );
    assert_eq!(verify(record.to_file().as_bytes(), None, Limits::NONE).unwrap().status, Outcome::Verified);
    assert_eq!(texts(&world.recheck(&record)), [""; 0]);

    let dearer = world.edited("cedar", "$0.50", "$1.50").recheck(&record);
    assert_eq!(dearer.monthly_now.as_deref(), Some("$90.00"));
}

#[test]
fn a_record_with_a_trace_has_the_second_format_and_a_plain_one_cannot() {
    let (plain, traced) = (json!(World::made_up().save(QUERY, "cedar")), json!(saved(&daily(2))));
    assert_eq!((&plain["format"], plain.get("trace"), &traced["format"]), (&json!(1), None, &json!(2)));
    for (mut record, key, value, why) in [
        (traced.clone(), "format", json!(1), "a record with a trace has format 2"),
        (plain, "format", json!(2), "this has none"),
        (traced, "engine", json!("0.1.0"), "could not freeze a trace"),
    ] {
        record[key] = value;
        let refusal = verify(&resealed(record), None, Limits::NONE).unwrap_err().to_string();
        assert!(refusal.contains(why), "{refusal}");
    }
}

#[test]
fn every_field_is_frozen_as_the_manual_says() {
    let mut record = json!(try_save(&World::made_up(), "", &detailed()).unwrap());
    let both = |value: u64| column(&[value, value]);
    let by_hand = json!({
        "start": column(&[NOVEMBER.cast_unsigned(), DAY]), "millis": both(HOUR), "idle_millis": both(60_001),
        "kept_millis": both(120_001), "cpu_millis": both(180_001), "micro_vcpus": both(2_000_001),
        "memory_bytes": both((4 << 30) + 1), "peak_memory_bytes": both((1 << 30) + 1),
        "disk_bytes": both((8 << 30) + 1), "egress_bytes": both(1), "gpu_count": both(3), "gpu": both(1),
        "region": column(&[2, 1]), "resumes": column(&[0, 1]), "timed_out": both(1),
    });
    for columns in [record["trace"]["columns"].clone(), by_hand] {
        record["trace"]["columns"] = columns;
        let record = Record::read(&resealed(record.clone())).unwrap();
        assert_eq!(on_usage(&record, detailed()).usage_differs, Some(false));
    }
}

#[test]
fn a_record_tells_nothing_of_the_users_file() {
    let labels = || {
        Some(Labels {
            name: "secret heading".into(),
            values: vec!["secret".into()],
            of_sessions: vec![0; 30],
        })
    };
    let mut told = Trace { sandbox_ids: labels(), templates: labels(), labels: labels(), ..daily(2) };
    told.regions = vec!["secret region of no session".into()];
    told.notes.unused_columns = vec!["secret_column".into()];
    told.notes.remarks = vec!["Line 31 of secret.csv is a total.".into()];
    told.sessions.reverse();
    told.sessions.iter_mut().zip(2..).for_each(|(session, line)| session.place = line);
    assert_eq!(saved(&told).to_file(), saved(&daily(2)).to_file());
}

#[test]
fn overlays_are_cut_by_what_the_trace_uses() {
    let mut files = World::made_up().files;
    let terms = "offerings: {alder: {plans: {pro: {fee: $10.50}}}, birch: {meters: {time: {price: $0.7771 per hour}}}}";
    files.overlays = vec![File::new("deal.yaml", terms)];
    // The free plan would serve a workload of short sessions, but not these.
    let record = try_save(&World::of(files), "include: [alder]", &daily(2)).unwrap();
    assert_eq!(record.overview().unwrap().monthly, "$65.50");
    assert!(!record.to_file().contains("0.7771"));
}

#[test]
fn the_grounds_are_the_claims_that_the_trace_uses() {
    let disk = "meters:\n  disk: {counts: disk, price: $0.0917 per GB-month @docs}";
    let world = World::made_up().edited("cedar", "meters:", disk);
    let rests_on_disk = |trace: &Trace| {
        let (_, claims) = try_save(&world, "include: [cedar]", trace)
            .unwrap()
            .grounds(world.library.on(TODAY))
            .unwrap()
            .remove(0);
        claims.iter().any(|claim| claim.value.to_string().contains("0.0917"))
    };
    let mut with_disk = daily(2);
    with_disk.sessions.iter_mut().for_each(|session| session.disk_bytes = 1_000_000_000.into());
    assert_eq!([&daily(2), &with_disk].map(rests_on_disk), [false, true]);

    let mut on_gpus = Trace { gpus: vec!["H100".into()], ..daily(2) };
    on_gpus.sessions.iter_mut().for_each(|session| (session.gpu, session.gpu_count) = (Some(0), Some(1)));
    let record = try_save(&world, "include: [dogwood]", &on_gpus).unwrap();
    assert_eq!(record.overview().unwrap().monthly, "$420.00");
    let (_, claims) = record.grounds(world.library.on(TODAY)).unwrap().remove(0);
    assert!(claims.iter().any(|claim| claim.value.to_string().contains("per GPU-hour")));
}

#[test]
fn a_recheck_on_newer_usage_says_how_it_differs() {
    let record = saved(&daily(2));
    let same = on_usage(&record, daily(2));
    assert_eq!((same.usage_differs, texts(&same)), (Some(false), vec![]));
    assert!(same.summary.ends_with("The usage is the same as the decision's."), "{}", same.summary);

    let mut newer = daily(3);
    newer.sessions.iter_mut().for_each(|session| session.micro_vcpus = 2_000_000.into());
    let longer = on_usage(&record, newer);
    assert_eq!((longer.status, longer.usage_differs), (Status::Holds, Some(true)));
    let period = "30 sessions from 2026-11-01 to 2026-11-30";
    assert_eq!(
        texts(&longer),
        [
            &*format!("The usage differs: it was {period}, and is {period}."),
            "Hours a month: 60 then, 90 now.",
            "Longest session: 2 h then, 3 h now.",
            "Mean length: 2 h then, 3 h now.",
            "Mean vCPUs: not given then, 2 now.",
            "The monthly cost rose 50%: it was $30.00, and is $45.00.",
        ]
    );
    assert_eq!(on_usage(&record, daily(25)).status, Status::Broken);
}

#[test]
fn a_decision_on_a_stated_workload_is_rechecked_on_real_usage() {
    let world = World::made_up();
    let real = on_usage(&world.save("workload: {sessions: 100, duration: 2h}", "cedar"), daily(2));
    assert!(texts(&real)[0].contains("it was a stated workload, and is 30 sessions"), "{:?}", texts(&real));
    assert_eq!(
        (texts(&real)[1], real.monthly_now.as_deref()),
        ("Sessions a month: 100 then, 30 now.", Some("$30.00"))
    );

    // Usage that cannot be billed breaks no decision.
    let record = world.save(QUERY, "cedar");
    assert!(Recheck::on_usage(&record, world.library.on(TODAY), Trace::default()).is_err());
}

#[test]
fn other_sessions_under_a_new_digest_are_not_reproduced() {
    let mut record = json!(saved(&daily(2)));
    record["trace"]["columns"]["millis"] = column(&[HOUR; 30]);
    assert_eq!(verify(record.to_string().as_bytes(), None, Limits::NONE).unwrap().status, Outcome::Edited);
    let result = verify_resealed(&record);
    assert_eq!(result.status, Outcome::NotReproduced);
    assert!(result.differences.contains(&"cedar: bill.total: saved $30.00, computed $15.00".to_owned()));
}

#[test]
fn impossible_sessions_are_refused() {
    let (world, record) = (World::made_up(), json!(saved(&daily(2))));
    let refused = |key: &str, value: Value, why: &str| {
        let mut record = record.clone();
        match key.strip_prefix("columns.") {
            Some(name) => record["trace"]["columns"][name] = value,
            None => record["trace"][key] = value,
        }
        let result = verify_resealed(&record);
        assert!(!result.ok && result.differences[0].contains(why), "{key}: {:?}", result.differences);
        let record = Record::read(&resealed(record)).unwrap();
        assert!(Recheck::of(&record, world.library.on(TODAY)).is_err(), "{key}");
        assert!(record.grounds(world.library.on(TODAY)).is_err(), "{key}");
    };
    for (name, value, why) in [
        ("start", 0, "2000 to 2099"),
        ("start", u64::MAX, "too large"),
        ("millis", u64::MAX, "more than 10 years"),
        ("idle_millis", 2 * HOUR + 2, "idle for longer"),
        ("kept_millis", u64::MAX, "paused for more"),
        ("cpu_millis", u64::MAX, "CPU time"),
        ("micro_vcpus", 1, "vCPUs"),
        ("memory_bytes", u64::MAX, "64 TiB of memory"),
        ("peak_memory_bytes", u64::MAX, "uses more than 64 TiB"),
        ("disk_bytes", u64::MAX, "of disk"),
        ("egress_bytes", u64::MAX, "sends more"),
        ("gpu_count", 60_000, "GPUs"),
        ("gpu", 1, "GPU model that is not listed"),
        ("region", 1, "region that is not listed"),
        ("region", 1 << 20, "too large"),
        ("resumes", 2, "too large"),
        ("colour", 1, "no column `colour`"),
    ] {
        refused(&format!("columns.{name}"), column(&[value; 30]), why);
    }
    let mut yearly = [365 * DAY; 30];
    yearly[0] = NOVEMBER.cast_unsigned();
    refused("columns.start", column(&yearly), "132 calendar months");
    for packed in [column(&[HOUR; 29]), column(&vec![0; 100_000]), json!("not base64!"), json!("AAAA")] {
        refused("columns.millis", packed, "one value for each session");
    }
    refused("columns.millis", json!("A".repeat(3 << 20)), "at most 3 MiB");
    refused("sessions", json!(0), "no sessions");
    refused("sessions", json!(1u64 << 50), "at most 300,000 sessions");
    refused("gpus", json!(vec!["H100"; 257]), "at most 256 GPU models");
    refused("left_out", json!([{"reason": "failed", "count": 1u64 << 50}]), "left out");
    refused("discount", json!(1), "unknown field");
}

#[test]
fn too_much_usage_is_refused_with_the_limit() {
    let refusal = |sessions: Vec<Session>| {
        try_save(&World::made_up(), QUERY, &sessions.into()).err().unwrap().to_string()
    };
    let one = daily(2).sessions[0];
    assert!(refusal(vec![one; 300_001]).contains("at most 300,000 sessions, and this has 300,001"));
    assert!(refusal(vec![Session { millis: 3650 * DAY, ..one }; 6000]).contains("600,000 month ends"));

    let mut state = 1u64;
    let mut noise = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        Given::from((state >> 19) + (1 << 20))
    };
    let varied = (0..130_000).map(|_| Session {
        memory_bytes: noise(),
        peak_memory_bytes: noise(),
        disk_bytes: noise(),
        egress_bytes: noise(),
        ..one
    });
    assert!(refusal(varied.collect()).contains("can pack to at most 3 MiB, which is about"));
}

#[test]
fn sessions_cannot_take_a_record_past_the_size_of_a_request() {
    let padded = |bytes: usize| {
        World::made_up().edited("cedar", "facts:", &format!("# {}\nfacts:", "x".repeat(bytes)))
    };
    let room = (4 << 20) - try_save(&padded(0), QUERY, &daily(2)).unwrap().to_file().len();
    assert_eq!(try_save(&padded(room), QUERY, &daily(2)).unwrap().to_file().len(), 4 << 20);
    let refusal = try_save(&padded(room + 1), QUERY, &daily(2)).err().unwrap().to_string();
    assert!(refusal.contains("the record would be over 4 MiB"), "{refusal}");
}
