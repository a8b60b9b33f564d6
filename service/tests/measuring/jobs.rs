//! `import starsling`, `jobs` and `/v1/jobs`.

use serde_json::{Value, json};

use crate::support::{Home, eventually, repository, says};

/// A run costs $0.0001 a second.
const ACME: &str = "
name: Acme
vendor: Acme
class: sandbox
summary: A made-up provider.
facts:
  status: live @docs
  managed: yes @docs
  increment: 1s @docs
meters:
  cpu: {name: CPU, counts: vcpu, price: $0.07 per vCPU-hour @docs}
  memory: {name: Memory, counts: memory, price: $0.01 per GiB-hour @docs}
jobs:
  - job: mastra
    version: abc123
    vcpu: 4
    memory: 8GiB
    source: bench
    time: {p50: 100s, low: 90s, high: 110s, runs: 12}
    steps:
      build-core: {p50: 25s, low: 20s, high: 30s, runs: 12}
sources:
  docs: {kind: vendor-docs, publisher: Acme, url: 'https://acme.example/docs', date: 2026-07-01}
  bench: {kind: independent, publisher: StarSling, url: 'https://bench.example', date: 2026-08-19}
";

fn home() -> Home {
    let home = Home::new();
    home.write("catalog/catalog.yaml", "version: '2026.1'");
    home.write("catalog/acme.yaml", ACME);
    home
}

/// Each provider has its vCPUs and the seconds that every step takes.
fn publish(home: &Home, day: &str, providers: &[(&str, u32, u32)]) {
    let provider = |&(id, vcpus, seconds): &(&str, u32, u32)| {
        let metric = |id: String| json!({"metricId": id, "appVersion": "abc123", "samples": [seconds]});
        let steps = ["git_clone", "cold_install", "lint_format", "build_core"];
        let ids = steps
            .map(|step| format!("realworld_mastra_task_{step}"))
            .into_iter()
            .chain(["git_seconds".into()]);
        json!({
            "providerId": id, "validationStatus": "validated", "specMatched": vcpus == 4,
            "observedSpecs": {"vcpus": vcpus, "memoryGb": 8}, "metrics": Vec::from_iter(ids.map(metric)),
        })
    };
    let run = json!({
        "schemaVersion": "5", "runId": day, "generatedAt": format!("{day}T04:00:00Z"),
        "targetSpec": {"vcpus": 4, "memoryGb": 8}, "providers": Vec::from_iter(providers.iter().map(provider)),
    });
    home.write("run.json", run.to_string());
}

fn import(home: &Home, day: &str, providers: &[(&str, u32, u32)]) -> String {
    publish(home, day, providers);
    home.ok(&["import", "starsling", "run.json"])
}

fn jobs(home: &Home, args: &[&str]) -> Value {
    home.json(&[&["jobs", "--catalog", "catalog"], args].concat())
}

/// Each group's offerings and seconds.
fn times(jobs: &Value) -> Value {
    let row = |row: &Value| json!([row["offering"], row["seconds"]["value"]]);
    let group = |group: &Value| Value::from_iter(group["timings"].as_array().unwrap().iter().map(row));
    jobs["jobs"].as_array().unwrap().iter().map(group).collect()
}

#[test]
fn the_catalogs_jobs_are_listed_with_no_store_and_none_is_made() {
    let home = home();
    let text = |name: &[&str]| home.ok(&[&["jobs", "--catalog", "catalog"], name].concat());
    says(&text(&[]), &["mastra abc123 StarSling 4 vCPU, 8 GiB 1 2026-08-19 1", "https://bench.example"]);
    says(&text(&["Mastra"]), &["RUNS TIMED", "acme 100 s 90 s to 110 s 12 $0.01 StarSling 2026-08-19"]);
    says(
        &text(&["mastra@abc/build_core"]),
        &["mastra/build-core, version abc123", "25 s 20 s to 30 s 12 $0.0025"],
    );
    assert!(!home.path(".local").exists());
}

#[test]
fn shipped_and_configured_jobs_are_listed_before_their_first_run() {
    let home = home();
    home.write("tests.yaml", "{name: our-tests, steps: [{name: check, run: make check}]}");
    home.write("sanderling.yaml", "jobs: {nightly: tests.yaml}");
    says(&home.ok(&["jobs", "cpu"]), &["has not been run", "sanderling probe run TARGET --job cpu"]);
    says(&home.ok(&["jobs", "our-tests"]), &["--job nightly", "Steps: check."]);
}

#[test]
#[ignore = "needs ../shared/data/starsling"]
fn every_published_provider_but_tama_is_priced_from_the_catalog() {
    let (home, shared) = (Home::new(), repository().join("../shared/data/starsling"));
    home.ok(&["import", "starsling", shared.to_str().unwrap()]);
    let all = home.json(&["jobs", "better-auth/build"]);
    let rows = all["jobs"].as_array().unwrap().iter().flat_map(|group| group["timings"].as_array().unwrap());
    let unpriced = Vec::from_iter(rows.filter(|row| row["cost"].is_null()).map(|row| &row["offering"]));
    assert_eq!(unpriced, ["tama"]);
}

#[test]
fn a_name_that_is_not_known_gets_a_suggestion() {
    let home = home();
    for (name, hint) in [("mastr", "`mastra`"), ("mastra/build-cor", "`build-core`"), ("mastra@9", "abc123")]
    {
        let refused = home.run(&["jobs", "--catalog", "catalog", name]);
        assert!(refused.code == Some(2) && refused.err.contains(hint), "{refused:?}");
    }
}

#[test]
fn an_import_says_what_it_left_out_and_a_bad_file_imports_nothing() {
    let home = home();
    publish(&home, "2026-08-19", &[("bolt", 4, 10)]);
    home.write("newer.json", r#"{"schemaVersion": "6", "runId": "9"}"#);
    let refused = home.run(&["import", "starsling", "run.json", "newer.json"]);
    assert!(refused.code == Some(2) && refused.err.contains("newer.json"), "{refused:?}");
    let said = home.ok(&["import", "starsling", "run.json"]);
    says(
        &said,
        &["Imported 1 run of mastra", "published by StarSling", "1 other metric, such as git_seconds"],
    );
    let again = home.json(&["import", "starsling", "run.json"]);
    assert_eq!([&again["imported"], &again["duplicates"]], [0, 1]);
    assert_eq!(home.json(&["stats"])["measurements"], json!([]));
    assert_eq!(home.ok(&["export", "--offering", "bolt"]).lines().count(), 2);
}

#[test]
fn timings_are_grouped_by_size_and_a_copy_of_the_catalogs_is_shown_once() {
    let home = home();
    import(&home, "2026-08-19", &[("acme", 4, 26), ("bolt", 4, 10), ("crate", 6, 5)]);
    let on_that_day = json!([[["bolt", 40.0], ["acme", 100.0]], [["crate", 20.0]]]);
    assert_eq!(times(&jobs(&home, &["mastra"])), on_that_day);
    import(&home, "2026-08-25", &[("acme", 4, 9)]);
    assert_eq!(times(&jobs(&home, &["mastra"]))[0], json!([["acme", 36.0], ["bolt", 40.0]]));
    assert_eq!(times(&jobs(&home, &["mastra", "--as-of", "2026-08-20"])), on_that_day);
}

#[test]
fn the_route_matches_the_command_and_follows_the_store() {
    let home = home();
    home.write("sanderling.yaml", "schedules: []");
    let server = home.serve(&["--catalog", "catalog"]);
    let get = |query: &str| server.get(&format!("/v1/jobs{query}")).json();
    import(&home, "2026-08-25", &[("bolt", 4, 10), ("crate", 6, 5)]);
    eventually("the import to show", || get("") == jobs(&home, &[]));
    assert_eq!(get("?name=mastra/build-core"), jobs(&home, &["mastra/build-core"]));
    assert_eq!(times(&get("?name=mastra&as_of=2026-08-20")), json!([[["acme", 100.0]]]));
    assert_eq!(times(&get("?name=mastra&limit=1&after=0")), json!([[["crate", 20.0]]]));
    for query in ["name=nothing", "limit=0", "after=x", "nme=mastra"] {
        assert_eq!(server.get(&format!("/v1/jobs?{query}")).status, 400, "{query}");
    }
}
