//! `stats`, `import`, `export` and `/v1/measurements`, through the real program.

mod jobs;
#[path = "../support/mod.rs"]
mod support;

use serde_json::{Value, json};
use support::{Home, eventually, repository, says};

/// Writes a result file in which each provider's ten starts take 10 ms more each time.
fn publish(home: &Home, name: &str, day: &str, fastest: &[(&str, u32)]) {
    let entry = |&(provider, fastest): &(&str, u32)| {
        let iterations: Vec<Value> = (0..10).map(|step| json!({"ttiMs": fastest + 10 * step})).collect();
        json!({"provider": provider, "iterations": iterations})
    };
    let results: Vec<Value> = fastest.iter().map(entry).collect();
    let run = json!({"version": "1.1", "timestamp": format!("{day}T01:00:00Z"), "results": results});
    home.write(name, run.to_string());
}

fn measured() -> Home {
    let home = Home::new();
    publish(&home, "results/a.json", "2026-04-20", &[("e2b", 100), ("vercel", 120), ("elsewhere", 2000)]);
    publish(&home, "results/b.json", "2026-04-01", &[("elsewhere", 1000)]);
    home.ok(&["import", "computesdk", "results"]);
    home
}

fn column(stats: &Value, pointer: &str) -> Value {
    stats["measurements"].as_array().unwrap().iter().map(|row| row.pointer(pointer).cloned()).collect()
}

#[test]
fn an_empty_store_says_how_to_get_samples() {
    let home = Home::new();
    assert!(home.ok(&["stats"]).contains("sanderling probe run local"));
    assert_eq!(home.json(&["stats"])["measurements"], json!([]));
    assert_eq!(home.ok(&["export"]).lines().count(), 1);
}

#[test]
fn importing_twice_counts_duplicates_and_a_bad_file_imports_nothing() {
    let home = Home::new();
    publish(&home, "good.json", "2026-04-20", &[("e2b", 100)]);
    home.write("bad.json", "{\"results\": [");
    let refused = home.run(&["import", "computesdk", "good.json", "bad.json"]);
    assert_eq!(refused.code, Some(2));
    assert!(refused.err.contains("bad.json"), "{}", refused.err);
    for expected in [[10, 0], [0, 10]] {
        let done = home.json(&["import", "computesdk", "good.json"]);
        assert_eq!([&done["imported"], &done["duplicates"]].map(|count| count.as_u64().unwrap()), expected);
    }
}

#[test]
fn stats_credit_the_publisher_and_name_ties() {
    let home = measured();
    let text = home.ok(&["stats"]);
    assert!(text.contains("Published by ComputeSDK (https://github.com/computesdk/benchmarks)"), "{text}");
    assert!(text.contains("Too close to call on start: e2b against vercel-sandbox."), "{text}");
    let row = text.lines().find(|line| line.trim().starts_with("e2b")).unwrap();
    assert_eq!(
        row.split_whitespace().collect::<Vec<_>>().join(" "),
        "e2b start 140 110 to 180 180 - - 10/10 0 - 2026-04-20"
    );
    assert_eq!(column(&home.json(&["stats"]), "/too_close_to"), json!([["vercel-sandbox"], ["e2b"], []]));
}

#[test]
fn stats_take_filters_and_a_window() {
    let home = measured();
    let median = |args: &[&str]| {
        column(&home.json(&[&["stats", "--offering", "Elsewhere"], args].concat()), "/p50_ms/value")
    };
    assert_eq!(median(&[]), json!([1090.0]));
    assert_eq!(median(&["--window", "1 week"]), json!([2040.0]));
    assert_eq!(median(&["--as-of", "2026-04-01"]), json!([1040.0]));
    for filter in [["--publisher", "own"], ["--mode", "burst"], ["--operation", "exec"], ["--vantage", "x"]] {
        assert_eq!(median(&filter), json!([]));
    }
    assert!(home.ok(&["stats", "--offering", "modal"]).contains("has samples of e2b, elsewhere and"));
    let mistyped = home.run(&["stats", "--offering", "elswhere"]);
    assert!(mistyped.code == Some(2) && mistyped.err.contains("did you mean `elsewhere`?"), "{mistyped:?}");
    says(&home.ok(&["stats", "--window", "5"]), &["Each row covers the 5 days"]);
    for window in ["90s", "0m", "1.5", "36501"] {
        assert_eq!(home.run(&["stats", "--window", window]).code, Some(2), "{window}");
    }
}

#[test]
fn a_window_in_minutes_ends_now() {
    let home = measured();
    says(&home.ok(&["stats", "--window", "15m"]), &["No samples of the last 15 minutes match"]);
    for (name, minutes_ago) in [("earlier.json", 200), ("later.json", 60)] {
        let results = json!([{"provider": "e2b", "iterations": [{"ttiMs": 100}]}]);
        let at = chrono::Utc::now() - chrono::TimeDelta::minutes(minutes_ago);
        home.write(name, json!({"version": "1.1", "timestamp": at, "results": results}).to_string());
        home.ok(&["import", "computesdk", name]);
    }
    let within = |window: &str| home.json(&["stats", "--window", window]);
    let attempts = ["15m", "3h", "300m"].map(|window| column(&within(window), "/attempts"));
    assert_eq!(attempts, [json!([]), json!([1]), json!([2])]);
    assert_eq!([&within("3h")["window_minutes"], &within("3h")["window_days"]], [180, 1]);
    assert_eq!(within("24h"), within("1"));
    says(&home.ok(&["stats", "--window", "3h"]), &["Each row covers the last 3 hours"]);
    assert_eq!(home.json(&["stats", "--window", "23.5h", "--as-of", "2026-04-20"])["total"], 3);

    home.write("sanderling.yaml", "schedules: []");
    assert_eq!(home.serve(&[]).get("/v1/measurements?window=3h").json(), within("3h"));
}

#[test]
fn the_route_matches_the_command_and_follows_the_store() {
    let home = measured();
    home.write("sanderling.yaml", "schedules: []");
    let server = home.serve(&[]);
    let get = |query: &str| server.get(&format!("/v1/measurements{query}")).json();
    assert_eq!(get(""), home.json(&["stats"]));
    assert_eq!(
        get("?window=7&offering=elsewhere"),
        home.json(&["stats", "--window=7", "--offering=elsewhere"])
    );
    assert_eq!(column(&get("?offering=e2b&operation=start,exec"), "/offering"), json!(["e2b"]));

    let page = get("?limit=1&offset=1");
    assert_eq!((&page["total"], &page["next_offset"]), (&json!(3), &json!(2)));
    assert_eq!(column(&page, "/too_close_to"), json!([["e2b"]]));
    assert_eq!(get("?offset=18446744073709551615")["measurements"], json!([]));
    for query in ["limit=0", "offset=-1", "window=0", "operation=boot", "offering=nobody", "windw=7"] {
        assert_eq!(server.get(&format!("/v1/measurements?{query}")).status, 400, "{query}");
    }

    publish(&home, "new.json", "2026-04-21", &[("modal", 1)]);
    home.ok(&["import", "computesdk", "new.json"]);
    eventually("the import to show", || get("")["measurements"][0]["offering"] == "modal");
}

#[test]
fn an_export_goes_to_a_file_or_standard_output_and_never_over_the_store() {
    let home = measured();
    let csv = home.ok(&["export", "--offering", "e2b"]);
    assert_eq!(csv.lines().count(), 11);
    home.write("e2b.csv", "earlier");
    assert_eq!(home.ok(&["export", "--offering", "e2b", "--out", "e2b.csv"]), "");
    assert_eq!(std::fs::read_to_string(home.path("e2b.csv")).unwrap(), csv);
    home.ok(&["export", "--out", "all.parquet"]);
    assert!(std::fs::read(home.path("all.parquet")).unwrap().ends_with(b"PAR1"));

    let nowhere = home.run(&["export", "--out", "missing/all.csv"]);
    assert!(nowhere.code == Some(1) && nowhere.err.contains("missing/all.csv"), "{nowhere:?}");
    home.ok(&["stats", "--database", "sqlite://store.db"]);
    assert_eq!(home.run(&["export", "--database", "sqlite://store.db", "--out", "store.db"]).code, Some(2));
}

#[test]
fn the_example_traces_are_billed() {
    let home = Home::new();
    for name in ["sessions.csv", "spreadsheet.csv"] {
        let trace = repository().join("examples/traces").join(name);
        let args =
            ["estimate", "--offering", "e2b", "--as-of", support::DAY, "--trace", trace.to_str().unwrap()];
        let usage: f64 = home.json(&args)["bills"][0]["usage"].as_str().unwrap().parse().unwrap();
        assert!(usage > 0.0, "{name}");
    }
}

#[test]
fn a_damaged_parquet_file_gets_one_plain_error() {
    let mut bytes = std::fs::read(repository().join("usage/tests/traces/fixtures/typed.parquet")).unwrap();
    bytes[154] ^= 0xff;
    let home = Home::new();
    home.write("trace.parquet", bytes);
    let ran = home.run(&["estimate", "--trace", "trace.parquet"]);
    let error = "error: trace.parquet: this Parquet file cannot be read: it is damaged\n";
    assert_eq!((ran.code, &*ran.err), (Some(2), error));
}
