//! Importing StarSling's runs.

use std::path::{Path, PathBuf};

use sanderling_advisor::JobSummary;
use sanderling_store::import::{ImportedJobs, StarSlingRuns};
use sanderling_store::{Store, export::Format, measurements::Selection};
use serde_json::{Value, json};

use crate::{at, sqlite, summaries};

const COMMIT: &str = "0123456789abcdef";

fn metric(step: &str, samples: &[f64]) -> Value {
    json!({"metricId": format!("realworld_my_app_task_{step}"), "appVersion": COMMIT, "samples": samples})
}

fn replicated(step: &str, sandboxes: &[(u32, &[f64])]) -> Value {
    let mut metric = metric(step, &sandboxes.iter().flat_map(|one| one.1).copied().collect::<Vec<_>>());
    metric["replicates"] = sandboxes.iter().map(|one| json!({"index": one.0, "samples": one.1})).collect();
    metric
}

fn provider(id: &str, metrics: &[Value]) -> Value {
    json!({
        "providerId": id, "validationStatus": "validated", "specMatched": true, "metrics": metrics,
        "observedSpecs": {"vcpus": 4, "memoryGb": 7.75},
    })
}

fn run(id: &str, day: u32, providers: &[Value]) -> Value {
    json!({
        "schemaVersion": "3", "runId": id, "generatedAt": format!("2026-07-{day:02}T12:00:00Z"),
        "targetSpec": {"vcpus": 4, "memoryGb": 8}, "providers": providers,
    })
}

fn one_step(id: &str, day: u32, seconds: f64) -> Value {
    run(id, day, &[provider("acme", &[metric("build", &[seconds])])])
}

fn write(folder: &Path, name: &str, content: impl ToString) -> PathBuf {
    let path = folder.join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, content.to_string()).unwrap();
    path
}

async fn import(store: &Store, paths: &[PathBuf]) -> ImportedJobs {
    store.import_starsling(StarSlingRuns::read(paths).unwrap()).await.unwrap()
}

/// Imports each run by itself, and gives the summaries, the export and how many samples were new.
async fn imported(runs: &[&Value]) -> (Vec<JobSummary>, String, u64) {
    let ((store, folder), mut new, mut csv) = (sqlite().await, 0, Vec::new());
    for run in runs {
        new += import(&store, &[write(folder.path(), "run.json", run)]).await.samples.imported;
    }
    assert_eq!(summaries(&store).await, []);
    store.export(&Selection::default(), Format::Csv, &mut csv).await.unwrap();
    (store.job_summaries(None).await.unwrap(), String::from_utf8(csv).unwrap(), new)
}

fn seconds(summary: &JobSummary) -> Option<[f64; 3]> {
    summary.time_ms.map(|time| [time.value, time.low, time.high].map(|ms| ms / 1000.0))
}

#[tokio::test]
async fn a_whole_is_the_sum_within_a_sandbox_that_has_every_step() {
    let build = replicated("build", &[(0, &[10.0]), (1, &[20.0, 90.0, 30.0]), (2, &[1.0])]);
    let whole = provider("acme", &[build, replicated("cold_install", &[(1, &[2.0]), (0, &[5.0])])]);
    let partial = provider("bolt", &[metric("build", &[3.0])]);
    let pending = json!({"providerId": "crate", "validationStatus": "pending", "metrics": []});
    let (all, ..) = imported(&[&run("1", 1, &[partial, whole, pending])]).await;
    let [acme, bolt] = &all[..] else { panic!("{all:?}") };
    assert_eq!((&*acme.job, acme.successes, seconds(acme)), ("my-app", 2, Some([23.5, 15.0, 32.0])));
    let steps: Vec<_> = acme.steps.iter().map(|step| (&*step.name, step.runs, step.time_ms.value)).collect();
    assert_eq!(steps, [("build", 5, 20_000.0), ("cold-install", 2, 3500.0)]);
    assert_eq!((seconds(bolt), bolt.steps.len(), &bolt.version), (None, 1, &acme.version));
    assert_eq!([acme.provider_failures, bolt.provider_failures, bolt.job_failures], [0; 3]);
    assert_eq!(acme.publisher.as_ref().unwrap().name, "StarSling");
}

#[tokio::test]
async fn the_newest_run_stands_and_another_commit_or_set_of_steps_is_another_version() {
    let mut other_commit = one_step("3", 3, 30.0);
    other_commit["providers"][0]["metrics"][0]["appVersion"] = json!("fedcba");
    let more_steps = run("4", 4, &[provider("acme", &[metric("build", &[15.0]), metric("test", &[25.0])])]);
    let (all, ..) =
        imported(&[&one_step("2", 2, 20.0), &one_step("1", 1, 10.0), &other_commit, &more_steps]).await;
    let mut times: Vec<_> = all.iter().map(|summary| seconds(summary).unwrap()[0]).collect();
    times.sort_by(f64::total_cmp);
    assert_eq!(times, [20.0, 30.0, 40.0]);
    assert_eq!(all.iter().filter(|summary| summary.version.starts_with("0123456789ab-")).count(), 2);
}

#[tokio::test]
async fn only_the_catalogs_steps_and_method_have_the_commit_as_their_version() {
    let on = |day: u32| {
        let steps = ["git_clone", "cold_install", "lint_format", "build_core"];
        let metrics = steps.map(|step| {
            json!({"metricId": format!("realworld_mastra_task_{step}"), "appVersion": COMMIT, "samples": [day]})
        });
        run(&day.to_string(), day, &[provider("acme", &metrics)])
    };
    let (all, ..) = imported(&[&on(18), &on(19), &on(28), &on(29)]).await;
    let [usual, earlier @ ..] = &all[..] else { panic!("{all:?}") };
    assert_eq!((&*usual.version, seconds(usual), earlier.len()), ("0123456789ab", Some([116.0; 3]), 2));
    assert_eq!([&usual.steps[0].name, &usual.steps[3].name], ["git-clone", "build-core"]);
}

#[tokio::test]
async fn a_joined_run_counts_once_in_any_order() {
    let (first, second) = (one_step("1", 1, 10.0), one_step("2", 2, 20.0));
    let joined = run("1+2", 3, &[provider("acme", &[replicated("build", &[(0, &[10.0]), (1, &[20.0])])])]);
    let expected = imported(&[&first, &second]).await;
    assert_eq!((expected.0[0].last_run, expected.2), (Some(at("2026-07-02T12:00:00Z")), 2));
    for order in [[&first, &second, &joined], [&joined, &second, &first], [&second, &joined, &first]] {
        assert_eq!(imported(&order).await, expected);
    }
    assert_eq!(imported(&[&joined, &joined]).await.2, 2);
    assert_eq!(imported(&[&joined, &first]).await, imported(&[&first, &joined]).await);
}

#[tokio::test]
async fn equal_times_in_other_sandboxes_or_runs_are_no_repeats() {
    let twice = run("1", 1, &[provider("acme", &[replicated("build", &[(0, &[10.0]), (1, &[10.0])])])]);
    assert_eq!(imported(&[&twice, &one_step("2", 2, 10.0)]).await.2, 3);
}

#[tokio::test]
async fn a_size_that_did_not_match_is_the_observed_one_or_unknown() {
    let mut providers = ["a", "b", "c"].map(|id| provider(id, &[metric("build", &[1.0])]));
    for provider in &mut providers[1..] {
        provider["specMatched"] = json!(false);
    }
    providers[1]["observedSpecs"] = json!({"vcpus": 6, "memoryGb": 16});
    providers[2]["observedSpecs"] = json!({});
    let (all, ..) = imported(&[&run("1", 1, &providers)]).await;
    let size = |one: &JobSummary| Some(format!("{}, {}", one.vcpu?, one.memory?));
    assert_eq!(
        all.iter().map(size).collect::<Vec<_>>(),
        [None, Some("4, 8 GiB".into()), Some("6, 16 GiB".into())]
    );
}

#[tokio::test]
async fn providers_get_the_catalogs_names() {
    for (id, offering, runtime) in [
        ("daytona", "daytona", Some("vm")),
        ("daytona-container", "daytona", Some("container")),
        ("modal", "modal", Some("gvisor")),
        ("modal-vm", "modal", Some("vm")),
        ("runcloud", "run-cloud", None),
        ("tama", "tama", None),
    ] {
        let (all, ..) = imported(&[&run("1", 1, &[provider(id, &[metric("build", &[1.0])])])]).await;
        assert_eq!((&*all[0].offering, all[0].runtime.as_deref()), (offering, runtime));
    }
}

#[tokio::test]
async fn the_repository_the_dataset_and_the_index_give_the_same_runs() {
    let (store, folder) = sqlite().await;
    let root = folder.path().join("clone");
    let synthetic = json!({"metricId": "stream_type_add", "samples": [0]});
    write(&root, "tsconfig.json", "// not JSON");
    write(&root, "data/dataset/runs/1.json", one_step("1", 1, 10.0));
    write(&root, "data/dataset/runs/2.json", run("2", 2, &[provider("acme", &[synthetic])]));
    let listed = json!({"schemaVersion": "1", "runs": [{"path": "runs/1.json"}, {"path": "runs/2.json"}]});
    let index = write(&root, "data/dataset/index.json", listed);
    for (path, new) in [(index, 1), (root.join("data/dataset"), 0), (root, 0)] {
        let done = import(&store, &[path]).await;
        assert_eq!((done.samples.files, done.samples.imported, done.samples.duplicates), (2, new, 1 - new));
        assert_eq!(json!([done.jobs, done.other_metrics]), json!([["my-app"], ["stream_type_add"]]));
    }
}

#[test]
fn a_bad_file_is_named_with_its_fault() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |content: Value| {
        let message =
            StarSlingRuns::read(&[write(folder.path(), "bad.json", content)]).unwrap_err().to_string();
        assert!(message.contains("bad.json"), "{message}");
        message
    };
    let good = run("1", 1, &[provider("acme", &[replicated("build", &[(0, &[1.0]), (1, &[2.0])])])]);
    for (pointer, value, expected) in [
        ("/schemaVersion", json!("6"), "schema 6 is too new"),
        ("/schemaVersion", json!(1), "1 is not a known schema"),
        ("/generatedAt", json!("2999-01-01T00:00:00Z"), "in the future"),
        ("/targetSpec/vcpus", json!(0), "0 is not a number of vCPUs"),
        ("/providers", json!({}), "cannot be read as a StarSling run"),
        ("/providers", json!([provider("a", &[]), provider("A", &[])]), "`a` is listed twice"),
        ("/providers/0/providerId", json!("a\nb"), "providers[0].providerId"),
        ("/providers/0/metrics/0/samples/0", json!(-1), "-1 s is not a step's time"),
        ("/providers/0/metrics/0/samples/0", json!(3), "not those in `samples`"),
        ("/providers/0/metrics/0/replicates/1/index", json!(0), "`index 0` is listed twice"),
    ] {
        let mut bad = good.clone();
        *bad.pointer_mut(pointer).unwrap() = value;
        let message = refusal(bad);
        assert!(message.contains(expected), "{message}");
    }
    assert!(refusal(json!({"results": []})).contains("holds no StarSling runs"));
    assert!(
        refusal(json!({"schemaVersion": "1", "runs": [{"path": "../1.json"}]})).contains("inside the index")
    );
}

#[tokio::test]
#[ignore = "needs ../shared/data/starsling"]
async fn the_publishers_medians_follow_from_the_imported_runs() {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/data/starsling");
    let files = shared.read_dir().unwrap().map(|file| file.unwrap().path());
    let mut schemas = Vec::new();
    for file in files.filter(|file| file.extension().is_some_and(|ending| ending == "json")) {
        let published: Value = serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap();
        let (all, ..) = imported(&[&published]).await;
        let mut ours = Vec::new();
        for (summary, step) in all.iter().flat_map(|one| one.steps.iter().map(move |step| (one, step))) {
            let id = format!("realworld_{}_task_{}", summary.job, step.name).replace('-', "_");
            ours.push((id, step.runs, (step.time_ms.value * 2.0).round() as u64));
        }
        let mut theirs = Vec::new();
        for metric in published["providers"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|one| one["metrics"].as_array().unwrap())
        {
            let (id, stated) = (metric["metricId"].as_str().unwrap(), &metric["aggregates"]);
            let half_millis = (stated["p50"].as_f64().unwrap() * 2000.0).round() as u64;
            theirs.extend(
                id.starts_with("realworld_")
                    .then(|| (id.to_owned(), stated["n"].as_u64().unwrap(), half_millis)),
            );
        }
        ours.sort();
        theirs.sort();
        assert!(!ours.is_empty() && ours == theirs, "{}", file.display());
        schemas.push(published["schemaVersion"].as_str().unwrap().to_owned());
    }
    schemas.sort();
    assert_eq!(schemas, ["2", "3", "4", "5"]);
}
