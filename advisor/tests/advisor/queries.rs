use sanderling_advisor::{
    Query,
    query::{parameters, tree_from_parameters},
};

use crate::{FROZEN, ask, query};

fn from_flags(pairs: &[(&str, &str)]) -> Result<Query, String> {
    tree_from_parameters(pairs.iter().copied())
        .and_then(|tree| Query::read([tree], &FROZEN))
        .map_err(|problem| problem.to_string())
}

#[test]
fn flags_say_the_same_as_a_file() {
    let file = "workload: {cpu_busy: 15%, burst: {size: 1000, within: 30s}, host: {cost: 90}}
require: {deployment: byoc, resume: {p50: 500ms}, start: {p50: 1s, p95: 2s}, compliance: [soc2, hipaa, gdpr], budget: 3000}
prefer: {region: eu, features: [fork]}
weights: {cost: 3, start: 1}
as_of: 2026-06-01";
    let flags = [
        ("cpu-busy", "15 %"),
        ("burst", "1,000/30s"),
        ("host_cost", "$90"),
        ("byoc", ""),
        ("resume-under", "0.5s"),
        ("start", "1s"),
        ("start-p95", "2s"),
        ("compliance", "SOC 2, HIPAA"),
        ("require.compliance", "dpa"),
        ("budget", "$3,000"),
        ("prefer", "region=eu"),
        ("prefer-features", "fork"),
        ("weights", "cost=3"),
        ("weights.start", "1"),
        ("as_of", "1 June 2026"),
        ("gpu", ""),
    ];
    assert_eq!(from_flags(&flags), Ok(query(&FROZEN, file)));
}

#[test]
fn no_two_parameters_share_a_name() {
    let mut names: Vec<&str> = parameters().iter().map(|parameter| parameter.name.as_str()).collect();
    names.sort_unstable();
    assert!(names.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn the_query_in_an_answer_reads_back_as_itself() {
    let asked = query(
        &FROZEN,
        "preset: coding-agent\nworkload: {idle: auto, disk: 1.5GB, kept: 36h, vcpu: 0.125}\nrequire: {budget: 12.3450, residency: [logs]}",
    );
    assert_eq!(query(&FROZEN, &serde_json::to_string(&asked).unwrap()), asked);
    let answer = ask(&FROZEN, "preset: coding-agent\nincumbent: e2b");
    assert_eq!(
        serde_json::from_str::<sanderling_advisor::Answer>(&serde_json::to_string(&answer).unwrap()).unwrap(),
        answer
    );
}

#[test]
fn a_mistake_names_the_field_the_line_and_the_fix() {
    for (text, expected) in [
        (
            "workload:\n  sesions: 5",
            "line 2: workload.sesions: unknown key `sesions`; did you mean `sessions`?",
        ),
        ("workload:\n  budget: 5", "it belongs at `require.budget`"),
        ("sessions: 5", "it belongs at `workload.sessions`"),
        (
            "workload:\n  vcpu: 2\n  gpu: H10O",
            "line 3: workload.gpu: `H10O` is not a known GPU; did you mean `H100`?",
        ),
        ("workload:\n  memory: 4096", "line 2: workload.memory: `4096` has no unit"),
        ("workload:\n  cpu_busy: 15", "line 2: workload.cpu_busy: `15` is ambiguous"),
        ("workload: {duration: 0s}", "must be more than zero"),
        ("workload: {sessions: 1e14}", "more than the most supported"),
        ("workload: {duration: 1h, longest: 1m}", "workload.longest"),
        (
            "require:\n  features: [fork, dokcer]",
            "line 2: require.features: `dokcer` is not a known feature; did you mean `docker`?",
        ),
        ("require: {region: atlantis}", "not a known place or region"),
        ("require: {start: {p42: 1s}}", "require.start.p42"),
        ("weights: {cots: 1}", "did you mean `cost`?"),
        ("weights: {cost: 0}", "above zero"),
        ("incumbent: daytonna", "did you mean `daytona`?"),
        ("\npreset: gpus", "line 2: preset: `gpus` is not a preset; did you mean `gpu`?"),
        ("as_of: 01/02/2026", "year first"),
    ] {
        let message = Query::parse(text, &FROZEN).unwrap_err().to_string();
        assert!(message.contains(expected), "{text}: {message}");
    }
    assert!(from_flags(&[("budgte", "5")]).unwrap_err().contains("did you mean `budget`?"));
    assert!(from_flags(&[("byoc", ""), ("deployment", "managed")]).unwrap_err().contains("given twice"));
}

#[test]
fn the_defaults_are_listed() {
    let load = |text| {
        let answer = ask(&FROZEN, text);
        (
            answer.load.sessions,
            answer.load.peak_concurrency,
            answer.assumptions.iter().any(|assumed| assumed.field == "concurrency"),
        )
    };
    assert_eq!(load(""), (10_000, 7, true));
    assert_eq!(load("workload: {gpu: any}"), (1_000, 8, true));
    assert_eq!(load("workload: {sessions: 5}"), (5, 1, true));
    assert_eq!(load("workload: {sessions: 73000, duration: 1h}"), (73_000, 200, true));
    assert_eq!(load("workload: {concurrency: 7}"), (10_000, 7, false));
    assert_eq!(load("workload: {sessions: 74400, duration: 1h, concurrency: 7}"), (74_400, 100, true));
}

#[test]
fn the_largest_queries_do_not_overflow() {
    let huge = "workload: {sessions: 1e10, duration: 3650d, idle: 3650d, kept: 3650d, vcpu: 4096, memory: 64TiB, disk: 1024TiB, egress: 1024TiB,
  snapshots: 1024TiB, volume: 1024TiB, calls: 1e7, always_on: 1e7, retained: 1e10, gpu: any, gpu_count: 1024, concurrency: 1e10, burst: 1e10/1ms,
  cloud_bill: 1e15, host: {cost: 1e15, vcpu: 0.001, memory: 1MiB}}\nincumbent: modal";
    let tiny = "workload: {sessions: 1e10, duration: 0.000001ms, vcpu: 0.001, memory: 1MiB, concurrency: 1e10, cpu_busy: 0%}";
    for workload in [huge, tiny] {
        for deployment in ["managed", "byoc", "self-hosted"] {
            let text = format!("{workload}\nrequire: {{deployment: {deployment}, budget: 1e15}}");
            let answer = ask(&FROZEN, &text);
            assert_eq!(answer.ranked.len() + answer.excluded.len(), FROZEN.offerings.len());
            let bills = sanderling_advisor::estimate(
                crate::library(&FROZEN).on(crate::TODAY),
                &query(&FROZEN, &text),
                None,
            )
            .unwrap()
            .bills;
            assert!(bills.iter().all(|quote| !quote.bill.low.0.is_sign_negative()));
        }
    }
}
