//! The order in which a file lists its claims decides no status, and no bound of a bill.

use proptest::{
    prelude::*,
    sample::{select, subsequence},
    test_runner::{Config, RngSeed},
};
use sanderling_advisor::{
    Answer,
    CheckStatus::{Failed, Met, Unproven},
    estimate,
};
use sanderling_catalog::{Catalog, Key, Kind};

use crate::{TODAY, ask, bill, catalog, check, hourly, library, query};

/// Values on both sides of what the queries below ask for.
fn values(key: Key) -> &'static [&'static str] {
    match key.kind() {
        _ if matches!(key, Key::Status | Key::Managed | Key::Place | Key::AddOnFee | Key::AddOnShare) => &[],
        _ if key == Key::Month => &["672h", "720h", "744h"],
        Kind::Support => &["yes", "no", "partial @s (if asked)", "preview"],
        Kind::Isolation => &["container", "gvisor", "microvm"],
        Kind::Words => &["linux, python", "python, go", "windows"],
        Kind::Numbers => &["1", "1, 2, 4", "3, 8"],
        Kind::Number => &["1", "3", "400"],
        Kind::Memory | Kind::Bytes => &["1GiB", "6GiB", "900GiB", "at least 2GiB"],
        Kind::Time => &["45s", "70s", "100s", "9d", "unlimited"],
        Kind::Pace => &["1/m", "10/s", "at most 2/s", "at most 9000/m"],
        Kind::Money => &["$0", "$40", "$900"],
        Kind::Share => &["10%", "60%"],
        _ => &[],
    }
}

/// A piece of an offering's file: its opening line, and the claims that follow in any order.
type Entry = (String, Vec<String>);

fn entry(
    opening: String,
    indent: &'static str,
    values: &[&'static str],
) -> impl Strategy<Value = Entry> + use<> {
    let claim = move |value: &str| {
        format!("{indent}- {value}{}\n", if value.contains(['{', '@']) { "" } else { " @s" })
    };
    let chosen = subsequence(values.to_vec(), 1..=values.len().min(3)).prop_shuffle();
    chosen.prop_map(move |chosen| (opening.clone(), chosen.into_iter().map(claim).collect()))
}

fn entries() -> impl Strategy<Value = Vec<Entry>> {
    let keys: Vec<Key> = Key::ALL.iter().copied().filter(|&key| !values(key).is_empty()).collect();
    let facts = subsequence(keys, 10..40).prop_flat_map(|keys| {
        Vec::from_iter(keys.into_iter().map(|key| entry(format!("  {}:\n", key.name()), "    ", values(key))))
    });
    let term = |opening: &str, values| entry(opening.to_owned(), "      ", values);
    let rest = vec![
        term(
            "gpus: {h100: $2 per GPU-hour @s}\nmeters:\n  cpu:\n    counts: larger-vcpu\n    price:\n",
            &["$0.05 per vCPU-hour", "$0.04 per vCPU-hour", "$30 per vCPU-month"],
        ),
        term(
            "  memory:\n    counts: memory\n    round_up: true\n    price:\n",
            &["$0.01 per GiB-hour", "$7 per GiB-month"],
        ),
        term("    included:\n", &["10 GiB-hours", "90000 GiB-hours"]),
        term("  kept:\n    counts: kept-memory\n    price:\n", &["free", "$0.2 per GiB-month"]),
        entry(
            "latency:\n".to_owned(),
            "  ",
            &[
                "{of: start, p50: 100ms, samples: 900, succeeded: 900, source: bench}",
                "{of: start, p50: 3s, samples: 900, succeeded: 600, source: bench}",
                "{of: start, p50: 990ms, samples: 900, succeeded: 890, source: bench}",
            ],
        ),
    ];
    (facts, rest).prop_map(|(facts, rest)| [facts, rest].concat())
}

fn acme(entries: &[Entry], reorder: impl Fn(&mut [String])) -> Catalog {
    let text = |(opening, claims): &Entry| {
        let mut claims = claims.clone();
        reorder(&mut claims);
        opening.clone() + &claims.concat()
    };
    catalog(&[("acme", &entries.iter().map(text).collect::<String>())])
}

const WORKLOADS: [&str; 4] = [
    "sessions: 9000, duration: 100s, vcpu: 2, memory: 4GiB, concurrency: 50",
    "sessions: 900, duration: 61s, vcpu: 2, disk: 5GiB, gpu: h100, gpu_count: 2, idle: auto, cpu_reserved: 10%",
    "sessions: 90000, duration: 40s, burst: 40/30s, idle: 90s, kept: 3d, retained: 2, gpu: h100, gpu_count: 3",
    "sessions: 2000000, duration: 10s",
];
const REQUIREMENTS: &str = "isolation: gvisor, compliance: [soc2], keeps: memory, retention: 1d, start: 1s, \
    success_rate: 95%, features: [fork, docker], os: linux, sdk: [go], commitment: 80s, self_serve: true";

/// Everything that a buyer would act on.
fn figures(catalog: &Catalog, text: &str) -> impl PartialEq + std::fmt::Debug + use<> {
    let statuses = |answer: &Answer| {
        let of_ranked = answer.ranked.iter().flat_map(|candidate| &candidate.checks);
        let checks = of_ranked.chain(answer.excluded.iter().flat_map(|out| &out.checks));
        std::collections::BTreeMap::from_iter(checks.map(|check| (check.id.clone(), check.status)))
    };
    let answer = ask(catalog, text);
    let quote = estimate(library(catalog).on(TODAY), &query(catalog, text), None).unwrap().bills.remove(0);
    assert!(quote.bill.total.is_none_or(|total| quote.bill.low <= total && Some(total) <= quote.bill.high));
    (statuses(&answer), quote.fits, quote.bill.low, quote.bill.high)
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(7), failure_persistence: None, max_shrink_iters: 200, ..Config::default() })]

    #[test]
    fn the_order_of_claims_never_changes_a_status_or_a_bound(entries in entries(), workload in select(&WORKLOADS[..]), budget in 1..3000u32) {
        let as_listed = acme(&entries, |_| {});
        for requirements in [format!("budget: {budget}"), format!("{REQUIREMENTS}, budget: {budget}")] {
            let text = format!("workload: {{{workload}}}\nrequire: {{{requirements}}}\ninclude: [acme]");
            let expected = figures(&as_listed, &text);
            prop_assert_eq!(&expected, &figures(&acme(&entries, <[_]>::reverse), &text));
            prop_assert_eq!(&expected, &figures(&acme(&entries, |claims| claims.rotate_left(1)), &text));
        }
    }
}

#[test]
fn a_disputed_gpu_count_is_unproven_unless_the_claims_agree_on_it() {
    for counts in ["[\"1 @s\", \"1, 2, 4 @s\"]", "[\"1, 2, 4 @s\", \"1 @s\"]"] {
        let acme = catalog(&[(
            "acme",
            &format!("  gpu: yes @s\n  gpu_counts: {counts}\ngpus: {{h100: $2 per GPU-hour @s}}"),
        )]);
        let asked = |count| format!("workload: {{sessions: 1, duration: 1h, gpu: h100, gpu_count: {count}}}");
        assert_eq!(
            [1, 2, 8].map(|count| check(&ask(&acme, &asked(count)), "acme", "gpu").status),
            [Met, Unproven, Failed]
        );
        assert_eq!(bill(&acme, "acme", &asked(3)).range(), "$6.00 to $8.00");
    }
}

#[test]
fn disputed_vcpu_counts_make_a_range_and_leave_what_they_decide_unproven() {
    for sizes in ["[\"1, 2, 4 @s\", \"1, 8 @s\"]", "[\"1, 8 @s\", \"1, 2, 4 @s\"]"] {
        let meters = "meters: {cpu: {counts: vcpu, price: $1 per vCPU-hour @s}}";
        let acme = catalog(&[("acme", &format!("  vcpu_sizes: {sizes}\n  pool_vcpu: 4 @s\n{meters}"))]);
        let asked =
            |vcpu| format!("workload: {{sessions: 1, duration: 1h, vcpu: {vcpu}}}\nrequire: {{budget: 5}}");
        let statuses =
            |vcpu| ["budget", "concurrency"].map(|id| check(&ask(&acme, &asked(vcpu)), "acme", id).status);
        assert_eq!([1, 2, 8].map(statuses), [[Met; 2], [Unproven; 2], [Failed; 2]]);
        let [sure, disputed] = [1, 2].map(|vcpu| bill(&acme, "acme", &asked(vcpu)));
        assert_eq!((sure.range(), sure.notes.len()), ("$1.00".to_owned(), 0));
        assert_eq!(disputed.range(), "$2.00 to $8.00");
        assert!(disputed.notes[0].starts_with("The choice of vCPU counts is uncertain"));
    }
}

#[test]
fn the_range_of_a_bill_takes_in_an_increment_that_is_neither_the_shortest_nor_the_longest() {
    // 100 s is billed as 100 s, 140 s and 100 s.
    let acme = catalog(&[("acme", &format!("  increment: 50s or 70s or 100s @s\n{}", hourly(36)))]);
    let bill = bill(&acme, "acme", "workload: {sessions: 1, duration: 100s}");
    assert_eq!((bill.range().as_str(), bill.total.unwrap().to_string().as_str()), ("$1.00 to $1.40", "1.00"));
}

#[test]
fn a_bill_with_more_readings_than_can_be_tried_is_unpriced() {
    let meter = |id| format!("  m{id}: {{counts: time, price: $1 per hour @s, increment: 7s or 9s @s}}\n");
    let acme =
        |meters| catalog(&[("acme", &format!("meters:\n{}", (0..meters).map(meter).collect::<String>()))]);
    assert!(bill(&acme(6), "acme", "").high.is_some());
    let bill = bill(&acme(40), "acme", "");
    assert_eq!(bill.range(), "unpriced");
    assert!(bill.unpriced[0].contains("too many of its terms are disputed"));
}

#[test]
fn equally_good_timings_must_agree_on_a_limit() {
    let runs = "latency: [{of: start, p50: 100ms, source: bench}, {of: start, p50: 3s, source: bench}]";
    let acme = catalog(&[("acme", runs)]);
    let status = |limit| check(&ask(&acme, &format!("require: {{start: {limit}}}")), "acme", "start").status;
    assert_eq!(["50ms", "1s", "5s"].map(status), [Failed, Unproven, Met]);
}
