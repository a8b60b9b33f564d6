//! Jobs on a schedule and on request.
#![cfg(target_os = "linux")]

use sanderling_store::RunStatus;
use serde_json::{Value, json};

use crate::api::{answer, client, get, post};
use crate::job_rig::*;
use crate::rig::*;

const BUDGETED: &str =
    "targets: {e2b: {price: {sandbox: $0.01}, budget: {daily: $50}}}\njobs: {tests: job.yaml}";

async fn open_text(server: &Server, path: &str) -> String {
    client()
        .get(format!("{}{path}", server.url))
        .send()
        .await
        .unwrap()
        .error_for_status()
        .unwrap()
        .text()
        .await
        .unwrap()
}

async fn finished(server: &Server, order: Value) -> Value {
    let (status, run) = answer(post(server, order).bearer_auth(TOKEN)).await;
    assert!(matches!(status, 201 | 202), "{run}");
    let path = format!("/{}", run["id"].as_str().unwrap());
    until(async || Some(get(server, &path).await.1).filter(|run| run["status"] != "running")).await
}

#[tokio::test]
async fn a_schedule_runs_its_job_three_times_under_a_name_that_has_the_job() {
    let config = format!("{BUDGETED}\nschedules: [{{target: e2b, every: 3650d, job: tests}}]");
    let rig = JobRig::new(&config, "secrets: [JOB_TOKEN]\nsteps: ['test -n \"$JOB_TOKEN\"']").await;
    let (store, server) = (rig.store().await, rig.serve().await);
    let run = until(async || runs(&store).await.into_iter().find(|run| run.status == RunStatus::Done)).await;
    let schedules: Value = serde_json::from_str(&open_text(&server, "/v1/probe-schedules").await).unwrap();
    server.stop().await;
    assert_eq!(
        (run.schedule.unwrap(), &schedules["schedules"][0]["job"]),
        ("e2b-job-tests-sequential".into(), &json!("tests"))
    );
    let timed = samples(&store).await.into_iter().filter_map(|sample| sample.job?.total_ms);
    assert_eq!((timed.count(), rig.e2b.leftovers().len()), (3, 0));
    assert!(!rig.files().contains(SECRET));
}

#[tokio::test]
async fn the_forecast_follows_each_jobs_timeout_even_while_a_secret_is_unset() {
    let config = "
targets: {e2b: {price: {sandbox: $0.01}, budget: {daily: $0.05}}}
jobs:
  short: {timeout: 5m, steps: [echo]}
  long: {timeout: 55m, steps: [echo]}
  locked: {timeout: 10m, steps: [echo], secrets: [UNSET_TOKEN]}
schedules:
  - {target: e2b, every: 1h, samples: 1, job: short}
  - {target: e2b, every: 1h, samples: 1, job: long}
  - {target: e2b, every: 1h, samples: 1, job: locked}";
    let rig = JobRig::new(config, "").await;
    let listed = rig.json("probe targets", 0).await;
    let e2b = listed["targets"].as_array().unwrap().iter().find(|it| it["target"] == "e2b").unwrap();
    let schedules = e2b["schedules"].as_array().unwrap().iter();
    let foreseen =
        Value::from_iter(schedules.map(|one| json!([one["monthly_cost"], one["blocked"]["reason"]])));
    // 730 runs of 2, 12 and 3 times the five minutes that the stated price is for.
    assert_eq!(foreseen, json!([["14.60", null], ["87.60", "daily-budget"], ["21.90", "not-ready"]]));
    rig.run("probe targets").await.says("730 runs of long a month").says("set UNSET_TOKEN");
    assert!(rig.nothing_was_asked());
}

#[tokio::test]
async fn a_long_job_holds_up_no_other_schedule_and_no_request() {
    let schedules = "[{target: e2b, every: 3650d, job: tests}, {target: e2b, every: 1s, samples: 1}]";
    let rig = JobRig::new(&format!("{BUDGETED}\nschedules: {schedules}"), "steps: [sleep 600]").await;
    let (store, server) = (rig.store().await, rig.serve().await);
    let job = until(async || runs(&store).await.into_iter().find(|run| run.suite.as_str() == "job")).await;
    let later = async || {
        runs(&store)
            .await
            .iter()
            .filter(|run| run.started_at > job.started_at && run.status == RunStatus::Done)
            .count()
    };
    until(async || (later().await >= 3).then_some(())).await;
    assert_eq!(finished(&server, json!({"target": "e2b", "samples": 1})).await["outcome"], "succeeded");
    assert_eq!(store.run(&job.id).await.unwrap().unwrap().status, RunStatus::Running);
    server.stop().await;
    assert!(rig.e2b.leftovers().is_empty());
}

#[tokio::test]
async fn a_request_can_only_name_a_configured_job() {
    let rig = JobRig::new(&format!("{BUDGETED}\nschedules: []"), "steps: [echo]").await;
    let server = rig.serve().await;
    let path = rig.folder.path().join("job.yaml");
    for order in [
        json!({"target": "e2b", "job": "job.yaml"}),
        json!({"target": "e2b", "job": path}),
        json!({"target": "e2b", "job": "cpu"}),
        json!({"target": "e2b", "job": {"steps": ["echo"]}}),
        json!({"target": "e2b", "job": "tests", "steps": ["echo"]}),
        json!({"target": "e2b", "job": "tests", "suite": "start"}),
        json!({"target": "e2b", "suite": "job"}),
        json!({"target": "riza", "job": "tests"}),
    ] {
        assert_eq!(answer(post(&server, order.clone()).bearer_auth(TOKEN)).await.0, 400, "{order}");
    }
    assert_eq!(answer(post(&server, json!({"target": "e2b", "job": "tests"}))).await.0, 401);
    assert_eq!(
        answer(post(&server, json!({"target": "blaxel", "job": "tests"})).bearer_auth(TOKEN)).await.0,
        403
    );
    assert!(rig.nothing_was_asked());
    let run = finished(&server, json!({"target": "e2b", "job": "tests"})).await;
    assert_eq!(
        [&run["suite"], &run["outcome"], &run["succeeded"]],
        [&json!("job"), &json!("succeeded"), &json!(3)]
    );
}

#[tokio::test]
async fn a_failed_steps_output_needs_the_token_and_counts_against_nobody() {
    let rig = JobRig::new(&format!("{BUDGETED}\nschedules: []"), "steps: [echo private-words; exit 1]").await;
    let server = rig.serve().await;
    let run = finished(&server, json!({"target": "e2b", "job": "tests", "samples": 1})).await;
    assert_eq!((&run["outcome"], &run["failed"]), (&json!("job-failed"), &json!(0)));
    assert!(run["samples"][0]["job"]["failure"]["output"].as_str().unwrap().contains("private-words"));

    let one = format!("/v1/probe-runs/{}", run["id"].as_str().unwrap());
    for path in [&one, "/v1/probe-runs", "/probes", "/metrics"] {
        assert!(!open_text(&server, path).await.contains("private-words"), "{path}");
    }
    assert!(open_text(&server, "/probes").await.contains("The job failed"));
    let metrics = open_text(&server, "/metrics").await;
    let counted =
        metrics.lines().filter(|line| line.starts_with("sanderling_probe_") && line.contains("e2b"));
    let counted = counted
        .filter(|line| (line.contains("_total{") || line.contains("_count{")) && !line.ends_with(" 0"));
    let only = r#"sanderling_probe_samples_total{blame="job",outcome="job-failed",target="e2b"} 1"#;
    assert_eq!(Vec::from_iter(counted), [only]);
}
