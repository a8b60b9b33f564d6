use std::path::{Path, PathBuf};

use sanderling_catalog::Mode;
use sanderling_store::Store;
use sanderling_store::import::Results;
use sanderling_store::measurements::Selection;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{sqlite, summaries};

fn run(timestamp: &str, results: Value) -> String {
    json!({"version": "1.1", "timestamp": timestamp, "results": results}).to_string()
}

/// Its summary is wrong on purpose, since only the iterations count.
fn entry(provider: &str, mode: Option<&str>) -> Value {
    let iterations = [500, 100, 400, 200, 300].map(|ms| json!({"ttiMs": ms}));
    json!({"provider": provider, "mode": mode, "iterations": iterations, "summary": {"ttiMs": {"median": 1}}})
}

fn write(folder: &TempDir, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.path().join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, content).unwrap();
    path
}

async fn import(store: &Store, paths: &[PathBuf]) -> (u64, u64) {
    let done = store.import(Results::computesdk(paths).unwrap()).await.unwrap();
    (done.imported, done.duplicates)
}

#[tokio::test]
async fn results_are_recomputed_credited_and_mapped_to_the_catalog() {
    let (store, folder) = sqlite().await;
    let content = run("2026-04-01T01:00:00Z", json!([entry("vercel", None), entry("elsewhere", None)]));
    assert_eq!(import(&store, &[write(&folder, "a.json", format!("\u{feff}{content}"))]).await, (10, 0));
    let all = summaries(&store).await;
    assert_eq!(all.iter().map(|s| &*s.offering).collect::<Vec<_>>(), ["elsewhere", "vercel-sandbox"]);
    assert_eq!((all[1].mode, all[1].p50_ms.unwrap().value), (Mode::Sequential, 300.0));
    let publisher = all[1].publisher.as_ref().unwrap();
    assert_eq!(
        (&*publisher.name, &*publisher.url),
        ("ComputeSDK", "https://github.com/computesdk/benchmarks")
    );
}

#[tokio::test]
async fn a_run_is_known_by_its_mode_time_and_provider() {
    let (store, folder) = sqlite().await;
    let first = run("2026-04-01T01:00:00Z", json!([entry("e2b", None)]));
    write(&folder, "results/sequential_tti/2026-04-01.json", &first);
    write(&folder, "results/sequential_tti/latest.json", &first);
    let burst = run("2026-04-01T01:00:00Z", json!([entry("e2b", Some("concurrent"))]));
    write(&folder, "results/burst_tti/2026-04-01.json", burst);
    let browser = json!([{"provider": "b", "mode": "browser", "iterations": [{"totalMs": 1}]}]);
    let browser = write(&folder, "results/browser/latest.json", run("2026-04-01T01:00:00Z", browser));
    let results = [folder.path().join("results")];

    let done = store.import(Results::computesdk(&results).unwrap()).await.unwrap();
    assert_eq!((done.imported, done.duplicates, done.files), (10, 5, 3));
    assert_eq!(done.skipped, [browser.display().to_string()]);
    let revision = store.samples_revision().await.unwrap();
    assert_eq!(import(&store, &results).await, (0, 15));
    assert_eq!(store.samples_revision().await.unwrap(), revision);

    let overwritten = run("2026-04-01T09:00:00Z", json!([entry("e2b", None)]));
    write(&folder, "results/sequential_tti/2026-04-01.json", overwritten);
    assert_eq!(import(&store, &results).await, (5, 10));
}

#[tokio::test]
async fn every_spelling_of_a_failure_has_no_latency() {
    let (store, folder) = sqlite().await;
    let zeros = json!({"ttiMs": {"median": 0}});
    let results = json!([
        entry("e2b", Some("concurrent")),
        {"provider": "later", "iterations": [{"error": "Error"}, {"error": "Error"}], "summary": zeros},
        {"provider": "absent", "skipped": true, "skipReason": "Missing: KEY", "iterations": []},
        {"provider": "earlier", "mode": "concurrent", "concurrency": 100, "skipped": true, "iterations": [
            {"ttiMs": 0, "error": "<html>502</html>"},
            {"ttiMs": 0, "error": ""},
            {"ttiMs": 0, "error": "Quota exceeded"},
            {"ttiMs": 0, "error": "exit code 127: sh: node: not found"},
        ]},
    ]);
    assert_eq!(
        import(&store, &[write(&folder, "a.json", run("2026-11-06T13:00:00Z", results))]).await,
        (11, 0)
    );
    let all = summaries(&store).await;
    let rows: Vec<_> =
        all.iter().map(|s| (&*s.offering, s.at_once, s.attempts, s.excused, s.p50_ms.is_some())).collect();
    let expected =
        [("later", Some(2), 2, 0, false), ("e2b", Some(5), 5, 0, true), ("earlier", Some(100), 2, 2, false)];
    assert_eq!(rows, expected);
}

#[tokio::test]
async fn runs_do_not_pool_across_a_change_of_probe() {
    let (store, folder) = sqlite().await;
    let files = ["03-11T23", "03-12T18", "05-01T01", "05-02T01"].map(|time| {
        write(&folder, time, run(&format!("2026-{time}:00:00Z"), json!([entry("e2b", Some("staggered"))])))
    });
    import(&store, &files).await;
    let mut selection = Selection::default();
    selection.window_days = 365;
    let all = store.summaries(&selection).await.unwrap();
    let rows: Vec<_> = all.iter().map(|summary| (&*summary.probe_version, summary.attempts)).collect();
    assert_eq!(rows, [("computesdk-3", 5), ("computesdk-2", 10), ("computesdk-1", 5)]);
}

#[test]
fn a_bad_file_is_named_before_anything_is_stored() {
    let folder = TempDir::new().unwrap();
    let good = run("2026-04-01T01:00:00Z", json!([entry("e2b", None)]));
    for (content, words) in [
        (good[..good.len() / 2].to_owned(), "cut short"),
        ("<html>".to_owned(), "is not JSON"),
        ("[]".to_owned(), "holds no ComputeSDK start times"),
        (good.replace("1.1", "2.0"), "only 1.x is known"),
        (good.replace("2026", "2926"), "is in the future"),
        (good.replace("timestamp", "when"), "missing field `timestamp`"),
        (good.replace("null", "\"warm\""), "unknown variant `warm`"),
        (good.replace("400", "-4"), "results[0].iterations[2]: -4 ms is not a start time"),
        (good.replace("\"ttiMs\":400", ""), "neither `ttiMs` nor `error`"),
        (good.replace("e2b", "\\u001b[2J"), "not a provider's name"),
        (run("2026-04-01T01:00:00Z", json!([entry("e2b", None), entry("E2B", None)])), "listed twice"),
    ] {
        let files = [write(&folder, "good.json", &good), write(&folder, "bad.json", content)];
        let message = Results::computesdk(&files).unwrap_err().to_string();
        assert!(message.contains("bad.json") && message.contains(words), "{message}");
    }
}

#[test]
fn windows_1252_matters_only_in_a_value_that_is_stored() {
    let folder = TempDir::new().unwrap();
    let read = |machine: &str, provider: &str, error: &str| {
        let text = format!(
            r#"{{"timestamp": "2026-04-01T01:00:00Z", "machine": "{machine}",
            "results": [{{"provider": "{provider}",
            "iterations": [{{"ttiMs": 0, "error": "{error}"}}]}}]}}"#
        );
        let file = write(&folder, "a.json", text.chars().map(|c| c as u8).collect::<Vec<_>>());
        Results::computesdk(&[file])
    };
    assert_eq!(
        format!("{:?}", read("Zoë", "e2b", "no").unwrap()),
        format!("{:?}", read("Zoe", "e2b", "no").unwrap())
    );
    for (result, line) in [(read("", "café", "no"), 2), (read("", "e2b", "échec"), 3)] {
        let problem = result.unwrap_err();
        assert!(
            problem.line == Some(line) && problem.message.ends_with("save the file as UTF-8"),
            "{problem}"
        );
    }
}

#[tokio::test]
#[ignore = "needs ../shared/data/computesdk"]
async fn the_publishers_figures_follow_from_the_imported_samples() {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/data/computesdk");
    let files = ["sequential", "staggered", "burst"].map(|mode| shared.join(mode).read_dir().unwrap());
    let mut compared = 0;
    for file in files.into_iter().flatten().map(|file| file.unwrap().path()) {
        let (store, _folder) = sqlite().await;
        import(&store, std::slice::from_ref(&file)).await;
        let all = summaries(&store).await;
        let published: Value = serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap();
        for entry in published["results"].as_array().unwrap() {
            let provider = entry["provider"].as_str().unwrap();
            let ours = all.iter().find(|summary| summary.offering.starts_with(provider)).unwrap();
            let taken = ours.attempts + ours.excused;
            assert_eq!(taken, entry["iterations"].as_array().unwrap().len() as u64);
            if let Some(rate) = entry["successRate"].as_f64() {
                assert_eq!(ours.successes as f64, (rate * taken as f64).round());
            }
            let theirs = |key: &str| entry["summary"]["ttiMs"][key].as_f64();
            let is_trimmed = theirs("max").is_none();
            let mut pairs = Vec::new();
            if !is_trimmed {
                pairs.extend([(ours.p95_ms, theirs("p95")), (ours.p99_ms, theirs("p99"))]);
            } else if ours.successes == 100 {
                pairs.push((ours.p95_ms, theirs("p99")));
            }
            // For an even number the publisher averages the middle two.
            if ours.successes % 2 == 1 {
                pairs.push((ours.p50_ms, theirs("median")));
            }
            for (ours, theirs) in pairs.into_iter().filter_map(|(ours, theirs)| ours.zip(theirs)) {
                assert!((ours.value - theirs).abs() < 0.011, "{provider} in {file:?}: {ours:?}, {theirs}");
                compared += 1;
            }
        }
    }
    assert!(compared > 60, "{compared}");
}
