//! Fresh timings before stale ones, the recent past before the month, and small samples in their place.

use sanderling_advisor::{
    Answer,
    CheckStatus::{self, Failed, Met, Unproven},
    Estimate, Library, Recent, Summary, recommend,
};
use sanderling_catalog::Mode;

use crate::{
    TODAY, ask, check,
    latency::{probed, start, with_latency},
    query,
};

const HUNDRED: &str = "{of: start, p50: 400ms, p95: 900ms, samples: 100, succeeded: 100, source: bench}";
const STALE: &str = "{of: start, p50: 83ms, samples: 100, succeeded: 100, date: 2026-08-07, source: bench}";

fn burst(figures: &str) -> String {
    format!("{{of: start, mode: burst, at_once: 100, samples: 100, {figures}, source: bench}}")
}

fn around(ms: f64) -> Option<Estimate> {
    Some(Estimate { value: ms, low: ms * 0.9, high: ms * 1.1 })
}

/// The user's own starts, at about 300 ms.
fn own(successes: u64, attempts: u64) -> Summary {
    Summary {
        attempts,
        successes,
        success_rate: Some(Estimate::wilson(successes, attempts)),
        p50_ms: around(300.0).filter(|_| successes >= 5),
        p95_ms: around(350.0).filter(|_| successes >= 20),
        ..probed([0.0; 3])
    }
}

/// A good month that ends in this run.
fn ending_in(successes: u64, attempts: u64, ms: f64) -> Summary {
    let month = own(2000 + successes, 2000 + attempts);
    let recent = Recent {
        last_attempt: month.last_sample,
        attempts,
        successes,
        timed: successes.max(5),
        p50_ms: around(ms),
        p90_ms: None,
        p95_ms: None,
        p99_ms: None,
        health: None,
    };
    Summary { recent: Some(recent), ..month }
}

fn answer(published: &str, summaries: &[Summary], text: &str) -> Answer {
    let catalog = with_latency(published);
    let library = Library::new(catalog.clone(), summaries, vec!["acme".into()]);
    recommend(library.on(TODAY), &query(&catalog, text), None).unwrap()
}

fn status(published: &str, summaries: &[Summary], requirement: &str) -> CheckStatus {
    let (name, _) = requirement.split_once(':').unwrap();
    check(&answer(published, summaries, &format!("require: {{{requirement}}}")), "acme", name).status
}

fn cell(published: &str) -> String {
    ask(&with_latency(published), "").ranked[0].timings[0].brief()
}

#[test]
fn a_fresh_timing_is_shown_with_its_mode_before_a_stale_one() {
    assert_eq!(cell(HUNDRED), "400 ms");
    assert_eq!(cell(STALE), "83 ms, stale");
    assert_eq!(cell(&format!("{STALE}, {}", burst("p50: 1134ms"))), "1,134 ms, burst");
    assert_eq!(cell(&format!("{STALE}, {}", burst("succeeded: 0"))), "0 of 100 started");
    assert_eq!(cell("{of: start, claim: under 1s, source: s}"), "under 1 s, claimed");
}

#[test]
fn a_stale_figure_does_not_prove_what_a_fresh_run_contradicts() {
    let beside = |fresh| format!("{STALE}, {}", burst(fresh));
    assert_eq!(start(STALE, "1s", ""), Met);
    assert_eq!(start(&beside("succeeded: 0"), "1s", ""), Unproven);
    assert_eq!(status(&beside("succeeded: 0"), &[], "success_rate: 90%"), Failed);
    assert_eq!(
        ["50ms", "1s", "5s"].map(|limit| start(&beside("p50: 3s"), limit, "")),
        [Failed, Unproven, Met]
    );
}

#[test]
fn nor_does_it_exclude_a_provider_that_has_since_sped_up() {
    let runs = format!("{}, {}", STALE.replace("83ms", "2s"), burst("p50: 671ms"));
    assert_eq!(["500ms", "1s"].map(|limit| start(&runs, limit, "")), [Unproven, Met]);
}

#[test]
fn the_order_of_equally_good_timings_decides_nothing() {
    let slow = HUNDRED.replace("400ms", "700ms");
    for runs in [format!("{HUNDRED}, {slow}"), format!("{slow}, {HUNDRED}")] {
        assert_eq!((cell(&runs).as_str(), start(&runs, "500ms", "")), ("700 ms", Unproven));
    }
}

#[test]
fn a_small_sample_leaves_a_p95_to_a_large_one() {
    for few in [5, 20, 71] {
        assert_eq!(status(HUNDRED, &[own(few, few)], "start: p95=1s"), Met, "{few}");
        assert_eq!(status(HUNDRED, &[own(few, few)], "start: p95=500ms"), Failed, "{few}");
        assert_eq!(status("", &[own(few, few)], "start: p95=1s"), Unproven, "{few}");
    }
    assert_eq!(status(HUNDRED, &[own(72, 72)], "start: p95=500ms"), Met);
    let twenty = HUNDRED.replace("100", "20");
    assert_eq!([start(&twenty, "p95=1s", ""), start(&twenty, "p95=500ms", "")], [Unproven, Unproven]);
}

#[test]
fn one_failure_excludes_nobody() {
    for attempts in [1, 2, 5, 20] {
        let unlucky = [own(attempts - 1, attempts)];
        assert_eq!(status("", &unlucky, "success_rate: 99.9%"), Unproven, "{attempts}");
        assert_eq!(status(HUNDRED, &unlucky, "success_rate: 95%"), Met, "{attempts}");
        assert_eq!(status(HUNDRED, &unlucky, "start: 1s"), Met, "{attempts}");
    }
}

#[test]
fn the_suggested_probe_is_enough_to_prove_the_check() {
    for (name, wanted) in [("start", "p95=1s"), ("start", "1s"), ("success_rate", "99%")] {
        for workload in ["{}", "{burst: 10}"] {
            let text = format!("workload: {workload}\nrequire: {{{name}: {wanted}}}");
            let probe = check(&answer("", &[], &text), "acme", name).probe.clone().unwrap();
            let samples = probe.rsplit(' ').next().unwrap().parse().unwrap();
            let mut run = own(samples, samples);
            if probe.contains("--mode burst") {
                (run.mode, run.at_once) = (Mode::Burst, Some(samples));
            }
            assert_eq!(check(&answer("", &[run], &text), "acme", name).status, Met, "{probe}");
        }
    }
}

#[test]
fn an_outage_is_not_drowned_by_the_month() {
    let down = [ending_in(0, 15, 300.0)];
    assert_eq!(status(HUNDRED, &down, "start: 1s"), Unproven);
    assert_eq!(status(HUNDRED, &down, "success_rate: 95%"), Failed);
    let shown = &answer(HUNDRED, &down, "").ranked[0];
    assert_eq!(shown.timings[0].brief(), "0 of 15 started");
    assert_eq!(shown.score.criterion("start").unwrap().value, None);

    let blip = [ending_in(9, 10, 300.0)];
    assert_eq!([status("", &blip, "start: 1s"), status("", &blip, "success_rate: 99%")], [Met, Met]);
}

#[test]
fn nor_is_a_slow_day() {
    let slow = [ending_in(24, 24, 8100.0)];
    assert_eq!(["start: 1s", "start: 10s"].map(|limit| status(HUNDRED, &slow, limit)), [Failed, Met]);
    assert_eq!(status(HUNDRED, &slow, "start: p95=10s"), Unproven);
    assert_eq!(status(HUNDRED, &slow, "success_rate: 99%"), Met);
    assert_eq!(answer(HUNDRED, &slow, "").ranked[0].timings[0].brief(), "8,100 ms");
}

#[test]
fn a_published_rate_does_not_hide_own_failures_in_another_mode() {
    let in_a_burst = |successes| [Summary { mode: Mode::Burst, at_once: Some(20), ..own(successes, 20) }];
    for successes in [0, 15] {
        let answer = answer(HUNDRED, &in_a_burst(successes), "require: {success_rate: 95%}");
        let found = check(&answer, "acme", "success_rate");
        assert_eq!(found.status, Unproven);
        assert!(found.offered.starts_with(&format!("{successes} of 20 succeeded")), "{}", found.offered);
    }
    assert_eq!(
        [0, 15].map(|successes| status(HUNDRED, &in_a_burst(successes), "start: 1s")),
        [Unproven, Met]
    );
}

#[test]
fn samples_that_do_not_count_are_no_evidence() {
    let mock = [Summary { via: Some("127.0.0.1".into()), counts: false, ..own(100, 100) }];
    assert_eq!(answer("", &mock, "").ranked[0].timings, []);
}
