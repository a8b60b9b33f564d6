//! The section `jobs`.

use sanderling_catalog::{Catalog, File, Files, diff, review};

use crate::{day, files, today};

const ACME: &str = "\
name: Acme
class: sandbox
facts: {status: live @docs, managed: yes @docs}
runtimes: {vm: {name: VM}, gvisor: {name: gVisor}}
meters:
  cpu: {counts: vcpu, price: $0.05 per vCPU-hour @docs}
sources:
  docs: {kind: vendor-docs, url: 'https://acme.example', read: 2026-12-01}
  bench: {kind: independent, url: 'https://bench.example', date: 2026-08-19}
jobs:
  - job: app
    version: 012e4
    vcpu: 4
    memory: 8GiB
    source: bench
    time: {p50: 156s, low: 150s, high: 160s, runs: 12}
    steps:
      build: {p50: 54.1s, low: 52s, high: 57s, runs: 12}
      lint: {p50: 900ms}
";

const OURS: &str = "\
date: 2027-03-01
offerings:
  acme:
    jobs:
      - {job: App, version: 012e4, runtime: vm, vcpu: 4, memory: 8GiB, time: {p50: 2m}}
";

fn with_overlay(text: &str) -> Files {
    Files { overlays: vec![File::new("ours.yaml", text)], ..files(ACME) }
}

fn problems(files: &Files) -> String {
    let problems = Catalog::load_checked(files, today()).unwrap_err();
    Vec::from_iter(problems.iter().map(ToString::to_string)).join("\n")
}

#[test]
fn a_timing_keeps_its_version_as_text_and_takes_its_defaults() {
    let catalog = Catalog::load_checked(&files(ACME), today()).unwrap();
    let timing = &catalog.offerings[0].jobs[0];
    assert_eq!((&*timing.version, timing.date), ("012e4", Some(day("2026-08-19").into())));
    assert_eq!(timing.time.unwrap().to_string(), "156 s (150 s to 160 s, 12 runs)");
    let steps = Vec::from_iter(timing.steps.iter().map(|(name, time)| format!("{name} {time}")));
    assert_eq!(steps, ["build 54.1 s (52 s to 57 s, 12 runs)", "lint 900 ms (1 run)"]);
    assert_eq!(review(&files(ACME), today(), today()).warnings.len(), 0);
}

#[test]
fn each_mistake_is_named() {
    let twice = "jobs:\n  - {job: App, version: 012e4, runtime: vm, vcpu: 4, memory: 8GB, source: bench, time: {p50: 1s}}";
    let untimed = "jobs:\n  - {job: other, version: 1, vcpu: 4, memory: 8GB, source: bench}";
    for (from, to, expected) in [
        ("job: app", "job: a/b", "line 11: jobs.job: `a/b` cannot hold `/` or `@`"),
        ("job: app", "job: '--'", "needs a letter or a digit"),
        ("012e4", "a@b", "jobs.version: `a@b` cannot hold"),
        ("lint:", "lint/all:", "jobs.steps: `lint/all` cannot hold"),
        ("lint:", "bu.ild:", "`bu.ild` and `build` are the same step"),
        ("vcpu: 4", "vcpu: 0", "must be above zero"),
        ("vcpu: 4", "vcpu: 4\n    runtime: gvisr", "did you mean `gvisor`?"),
        ("vcpu: 4", "vcpu: 4\n    date: 2027-02-01", "jobs: 2027-02-01 is in the future"),
        ("900ms", "0s", "jobs.steps.lint: a time must be above zero"),
        ("900ms", "900", "has no unit"),
        ("900ms", "1s, runs: 0", "`runs` must be at least 1"),
        ("low: 150s", "low: 157s", "jobs.time: `low`, 157 s, is above `p50`, 156 s"),
        ("high: 57s", "high: 54s", "`high`, 54 s, is below `p50`, 54.1 s"),
        ("    source: bench\n", "", "`source` is missing"),
        ("jobs:", twice, "`app@012e4` is given twice"),
        ("jobs:", untimed, "give the job's `time`, or its `steps`"),
    ] {
        let found = problems(&files(&ACME.replace(from, to)));
        assert!(found.contains(expected), "{expected}: {found}");
    }
}

#[test]
fn an_overlay_replaces_the_same_timing_and_adds_any_other() {
    let times = |overlay: &str| {
        let catalog = Catalog::load_checked(&with_overlay(overlay), today()).unwrap();
        Vec::from_iter(catalog.offerings[0].jobs.iter().map(|timing| timing.time.unwrap().p50.to_string()))
    };
    assert_eq!(times(OURS), ["2 min"]);
    for (from, to) in [("runtime: vm", "runtime: gvisor"), ("vcpu: 4", "vcpu: 2"), ("012e4", "2")] {
        assert_eq!(times(&OURS.replace(from, to)), ["156 s", "2 min"]);
    }
    let ahead = with_overlay(&OURS.replace("vcpu: 4", "vcpu: 4, date: 2027-02-01"));
    assert!(problems(&ahead).contains("ours.yaml, line 5: offerings.acme.jobs: 2027-02-01 is in the future"));
}

#[test]
fn the_number_of_timings_is_bounded() {
    let entry = |n| format!("      - {{job: j{n}, version: 1, vcpu: 1, memory: 1GiB, time: {{p50: 1s}}}}\n");
    let many = OURS.to_owned() + &String::from_iter((0..200).map(entry));
    assert!(problems(&with_overlay(&many)).contains("at most 200 timings of jobs"));
}

#[test]
fn a_profile_has_the_timings_made_by_its_day() {
    let catalog = Catalog::load(&files(ACME)).unwrap();
    let count = |on| catalog.offerings[0].profile(day(on)).jobs.len();
    assert_eq!([count("2026-08-18"), count("2026-08-19")], [0, 1]);
}

#[test]
fn a_diff_gives_the_time_that_moved() {
    let changes = |from, to| {
        let [old, new] = [ACME, &ACME.replace(from, to)].map(|text| Catalog::load(&files(text)).unwrap());
        Vec::from_iter(diff::changes(&old, &new, today()).into_iter().map(|change| change.text))
    };
    assert_eq!(
        changes("54.1s", "56s"),
        [
            "a job's timing now reads: app@012e4/build on vm at 4 vCPU and 8 GiB: 56 s (52 s to 57 s, 12 runs), 2026-08-19"
        ]
    );
    assert_eq!(
        changes("      lint: {p50: 900ms}\n", ""),
        ["a job's timing was removed: app@012e4/lint on vm at 4 vCPU and 8 GiB: 900 ms (1 run), 2026-08-19"]
    );
}
