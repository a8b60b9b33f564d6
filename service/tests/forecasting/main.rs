//! `forecast` and its route, through the real program, mostly on a made-up catalog.

#[path = "../support/mod.rs"]
mod support;

mod command;
mod route;
mod screen;
mod traces;

use serde_json::Value;
use support::{DAY, Home, Ran, Server, repository};

/// At Acme an hour costs $0.24, and a peak over 50 needs the plan at $100. So the months cost $240, $480, $1,060
/// and $2,020. At Bolt an hour costs $0.48.
const DOUBLING: &str = "\
start: 2027-01
months: 4
workloads:
  agent:
    workload: {sessions: 1000, duration: 1h, vcpu: 2, memory: 4GiB, concurrency: 20}
    growth: 100%
    incumbent: acme
";

/// For the real catalog.
const YEAR_AHEAD: &str = "\
# A forecast. Each entry under workloads is a query, with a few more keys.
start: 2027-01
months: 12
workloads:
  agent:
    workload: {sessions: 80000, duration: 15m, vcpu: 4, memory: 8GiB, concurrency: 90}
    require: {keeps: memory}
    growth: 15%            # a month, from the second month on; the peak grows with it
    incumbent: e2b
    changes: [{from: 2027-04, require: {region: eu}}]
    moving_cost: $20,000
  evals:
    workload: {sessions: 15000, duration: 20m, concurrency: 500}
    incumbent: e2b
offers:
  annual: {offering: e2b, discount: 20%, commit: $60,000, term: 12mo}
";

fn catalog() -> String {
    repository().join("service/tests/forecasting/catalog").display().to_string()
}

/// It holds the forecast as `plan.yaml`.
fn home(forecast: &str) -> Home {
    let home = Home::new();
    home.write("plan.yaml", forecast);
    home
}

fn run(home: &Home, words: &str) -> Ran {
    let catalog = catalog();
    let fixed = ["forecast", "--catalog", &catalog, "--as-of", DAY];
    home.run(&Vec::from_iter(fixed.into_iter().chain(words.split_whitespace())))
}

#[track_caller]
fn printed(home: &Home, words: &str) -> String {
    let ran = run(home, words);
    assert_eq!(ran.code, Some(0), "{words}: {}", ran.err);
    ran.out
}

#[track_caller]
fn json(home: &Home, words: &str) -> Value {
    serde_json::from_str(&printed(home, &format!("{words} --format json"))).unwrap()
}

/// The message for bad input.
#[track_caller]
fn refusal(home: &Home, words: &str) -> String {
    let ran = run(home, words);
    assert_eq!((ran.code, &*ran.out), (Some(2), ""), "{words}: {}", ran.err);
    ran.err
}

fn serve(home: &Home) -> Server {
    home.write("sanderling.yaml", "schedules: []");
    home.serve(&["--catalog", &catalog()])
}

fn route() -> String {
    format!("/v1/forecast?as_of={DAY}")
}
