//! `probe run --job`.
#![cfg(target_os = "linux")]

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::job_rig::*;
use crate::rig::*;

const COUNTED: &str = "targets: {e2b: {offering: e2b, vcpu: 2, memory: 4GiB}, blaxel: {offering: blaxel}}";
const TWO_STEPS: &str =
    "name: ours\nsteps: [{name: first, run: echo 1 > one}, {name: second, run: grep 1 one}]";

fn dollars(amount: &Value) -> f64 {
    amount.as_str().unwrap().parse().unwrap()
}

#[tokio::test]
async fn a_job_on_two_targets_ends_with_one_table_and_a_command_that_uses_it() {
    let rig = JobRig::new(COUNTED, TWO_STEPS).await;
    let ran = rig.run("probe run e2b blaxel --job job.yaml").await.expect(0);
    assert!(ran.stderr.starts_with("Probing 2 targets. Together they can cost at most $"), "{}", ran.stderr);
    for name in ["e2b", "blaxel"] {
        let row = ran.stdout.lines().find(|line| line.starts_with(&format!("  {name} "))).unwrap();
        assert!(
            ["2 vCPU, 4 GiB", " to ", "3 of 3", "$0.", "first "].iter().all(|part| row.contains(part)),
            "{row}"
        );
    }
    assert_eq!((ran.stdout.matches("TARGET").count(), ran.stdout.matches("sizes differ").count()), (1, 0));
    assert!(ran.stdout.ends_with("  sanderling recommend --job ours\n"), "{}", ran.stdout);
    ran.says("blaxel: run 3 of 3: ");
    assert!(rig.e2b.leftovers().is_empty() && rig.blaxel.leftovers().is_empty());
    rig.run("recommend --job ours").await.expect(0).says("ours");
    rig.run("probe runs").await.expect(0).says("job ours@");
}

#[tokio::test]
async fn the_json_has_each_time_with_its_cost_and_says_when_sizes_differ() {
    let rig = JobRig::new(&COUNTED.replace("vcpu: 2", "vcpu: 4"), TWO_STEPS).await;
    let printed = rig.run("probe run e2b blaxel --job job.yaml --format json").await.expect(0).json();
    assert_eq!((&printed["job"]["name"], &printed["sizes_compare"]), (&json!("ours"), &json!(false)));
    let (run, timing) = (&printed["runs"][0], &printed["runs"][0]["timings"][0]);
    let totals =
        run["samples"].as_array().unwrap().iter().map(|sample| sample["job"]["total_ms"].as_f64().unwrap());
    let mut totals = Vec::from_iter(totals);
    totals.sort_by(f64::total_cmp);
    assert_eq!(timing["time_ms"], json!({"low": totals[0], "value": totals[1], "high": totals[2]}));
    assert_eq!((&run["target"], &timing["steps"][1]["name"]), (&json!("e2b"), &json!("second")));
    assert!(
        dollars(&timing["cost_a_run"]) > 0.0
            && dollars(&timing["cost_a_run"]) < dollars(&run["worst_case"]) / 3.0
    );
    rig.run("probe run e2b blaxel --job job.yaml --samples 1").await.expect(0).says("The sizes differ");
}

#[tokio::test]
async fn a_failed_step_is_the_jobs_fault_and_its_output_is_shown_once_without_the_secret() {
    let job = r#"
secrets: [JOB_TOKEN]
steps:
  - {name: fine, run: 'test ${#JOB_TOKEN} = 28'}
  - {name: broken, run: 'printf "\033]0;title\007token $JOB_TOKEN\nlast words\n"; exit 7'}"#;
    let rig = JobRig::new(COUNTED, job).await;
    let ran = rig.run("probe run e2b blaxel --job job.yaml --samples 2").await.expect(3);
    assert_eq!(ran.stdout.matches("  | last words\n").count(), 1, "{}", ran.stdout);
    assert!(!ran.stdout.contains(['\u{1b}', '\u{7}']) && !ran.stdout.contains("blamed on"));
    let ran = ran.says("In 2 runs on blaxel and 2 runs on e2b, the step broken").says("the job's fault");
    let mut seen = ran.stdout + &ran.stderr;
    for line in [
        "probe run e2b blaxel --job job.yaml --samples 1 --trace-http --format json",
        "probe runs --format json",
        "jobs --format json",
        "export",
    ] {
        let ran = rig.run(line).await;
        assert!(line != "export" || ran.stdout.contains("broken") && !ran.stdout.contains("last words"));
        seen += &(ran.stdout + &ran.stderr);
    }
    assert!(seen.contains("token [redacted]") && !seen.contains(SECRET));
    assert!(rig.files().contains("last words") && !rig.files().contains(SECRET));
    let listed = &rig.json("probe runs", 0).await["runs"][0];
    assert_eq!(
        [&listed["outcome"], &listed["failed"], &listed["job_failed"]],
        [&json!("job-failed"), &json!(0), &json!(1)]
    );
}

#[tokio::test]
async fn the_reservation_follows_the_jobs_timeout_and_size() {
    let rig = JobRig::new("targets: {blaxel: {budget: {daily: $0}}}", "").await;
    let mut reserved = Vec::new();
    for job in ["timeout: 5m", "timeout: 15m", "timeout: 5m\nvcpu: 4\nmemory: 8GiB"] {
        rig.write("job.yaml", &format!("{job}\nsteps: [echo]"));
        let ran = rig.run("probe run blaxel --job job.yaml --samples 1 --format json").await.expect(1);
        reserved.push(dollars(&ran.says("the daily budget of $0.00").json()["worst_case"]));
    }
    assert!(rig.blaxel.history().is_empty());
    assert!(reserved[1..].iter().all(|larger| (larger / reserved[0] - 2.0).abs() < 0.01), "{reserved:?}");

    rig.configure(&format!("targets: {{blaxel: {{budget: {{daily: {:.6}}}}}}}", reserved[0] * 1.5));
    rig.run("probe run blaxel --job job.yaml --samples 1").await.expect(1).says("does not cover");
    rig.write("job.yaml", "timeout: 5m\nsteps: [echo]");
    rig.run("probe run blaxel --job job.yaml --samples 1").await.expect(0);
}

#[tokio::test]
async fn an_edited_job_does_not_pool_with_the_old() {
    let rig = JobRig::new(COUNTED, "").await;
    for job in
        [TWO_STEPS, &format!("# Only a comment.\n{TWO_STEPS}"), &TWO_STEPS.replace("grep 1", "grep -x 1")]
    {
        rig.write("job.yaml", job);
        rig.run("probe run e2b --job job.yaml --samples 1").await.expect(0);
    }
    let mut summaries = rig.store().await.job_summaries(None).await.unwrap();
    summaries.sort_by_key(|summary| summary.last_run);
    assert!(
        summaries.iter().map(|summary| (&*summary.job, summary.successes)).eq([("ours", 2), ("ours", 1)])
    );
}

#[tokio::test]
async fn a_name_is_a_file_then_a_configured_job_then_a_shipped_one() {
    let rig = JobRig::new("", "").await;
    let name_of = async |config: &str| {
        // With no budget nothing runs, and the job is still named.
        rig.write("etc/config.yaml", &format!("targets: {{e2b: {{budget: {{daily: $0}}}}}}\n{config}"));
        rig.json("probe run e2b --job cpu --config etc/config.yaml", 1).await["job"]["name"].clone()
    };
    assert_eq!(name_of("").await, "cpu");
    rig.write("etc/beside.yaml", "steps: [echo]");
    assert_eq!(name_of("jobs: {cpu: beside.yaml}").await, "beside");
    rig.write("cpu", TWO_STEPS);
    assert_eq!(name_of("jobs: {cpu: beside.yaml}").await, "ours");

    rig.write("etc/beside.yaml", "steps: [echo]\ntimeout: 0s");
    rig.run("probe targets --config etc/config.yaml")
        .await
        .expect(2)
        .says("etc/beside.yaml, line 2: timeout");
}

#[tokio::test]
async fn a_version_picks_among_the_jobs_of_one_name_and_an_unknown_one_spends_nothing() {
    let config = "targets: {e2b: {budget: {daily: $0}}}\njobs: {nightly: job.yaml}";
    let rig = JobRig::new(config, TWO_STEPS).await;
    let chosen = async |job: &str| {
        let ran = rig.run(&format!("probe run e2b --job {job} --format json")).await.expect(1);
        let version = ran.json()["job"]["version"].as_str().unwrap().to_owned();
        (version, ran.stderr.contains("A built-in job is also named cpu."))
    };
    let (shipped, configured) = (chosen("cpu").await, chosen("nightly").await);
    rig.write("cpu.yml", "steps: [echo]");
    let own = chosen("cpu").await;
    assert!(own.0 != shipped.0 && own.1 && !shipped.1);
    assert_eq!(chosen(&format!("cpu@{}", own.0)).await, own);
    assert_eq!(chosen(&format!("cpu@{}", &shipped.0[..4])).await, shipped);
    assert_eq!(chosen("ours").await, configured);
    assert_eq!(chosen(&format!("ours@{}", configured.0)).await, configured);
    rig.run("probe run e2b --job cpu@000000").await.expect(2).says("pass that job's file");

    rig.configure("jobs: {a: job.yaml, b: {name: ours, steps: [echo]}}");
    rig.run("probe run e2b --job ours").await.expect(2).says("choose `a` or `b`");
    rig.configure("jobs: {a: {steps: [! grep x file]}}");
    rig.run("probe run e2b --job a").await.expect(2).says("put it in quotes");
    assert!(rig.e2b.history().is_empty());
}

#[tokio::test]
async fn the_closing_command_has_the_version_where_other_work_has_the_name() {
    let rig = JobRig::new(COUNTED, "").await;
    for (job, is_published, has_version) in [
        ("name: better-auth\nsteps: [echo]", true, true),
        ("steps: [echo]", false, false),
        ("steps: [echo edited]", false, true),
    ] {
        rig.write("job.yaml", job);
        let ran = rig.run("probe run e2b --job job.yaml --samples 1 --format json").await.expect(0);
        assert_eq!(ran.stderr.contains("A published job is also named better-auth."), is_published);
        let printed = ran.json();
        let command = printed["next_command"].as_str().unwrap();
        assert_eq!(command.ends_with(printed["job"]["version"].as_str().unwrap()), has_version, "{command}");
        rig.run(command.trim_start_matches("sanderling ")).await.expect(0);
    }
}

#[tokio::test]
async fn a_budget_that_is_too_small_for_every_run_says_how_many_it_allows() {
    let config = "targets: {e2b: {price: {sandbox: $0.20}, budget: {daily: $1}}}";
    let rig = JobRig::new(config, "timeout: 5m\nsteps: [echo]").await;
    for allowed in ["allows 2 of the 3.", "allows 0 of the 3."] {
        rig.run("probe run e2b --job job.yaml").await.says("Each run reserves $0.40,").says(allowed);
        assert_eq!(rig.e2b.history().len(), 2);
    }
}

#[tokio::test]
async fn a_mistake_about_a_job_is_named_and_nothing_is_made() {
    let rig = JobRig::new(COUNTED, TWO_STEPS).await;
    rig.write("secret.yaml", "secrets: [UNSET_TOKEN]\nsteps: [echo]");
    rig.write("typo.yaml", "steps: [echo]\nimgae: node");
    rig.write("image.yaml", "steps: [echo]\nimage: node");
    for (line, status, words) in [
        ("e2b --suite job", 2, "needs --job"),
        ("e2b --job job.yaml --suite start", 2, "leave out --suite"),
        ("e2b --job job.yaml --suite lifecycle", 2, "leave out --suite"),
        ("e2b --job dsik", 2, "`disk`"),
        ("e2b --job absent.yaml", 2, "no file or job `absent.yaml`"),
        ("e2b job.yaml", 2, "`--job job.yaml`"),
        ("e2b --job typo.yaml", 2, "typo.yaml, line 2"),
        ("e2b riza --job job.yaml", 2, "riza cannot run the job ours"),
        ("e2b local --job image.yaml", 2, "not the image node"),
        ("e2b blaxel --job secret.yaml", 1, "set UNSET_TOKEN"),
    ] {
        let ran = rig.run(&format!("probe run {line}")).await.expect(status);
        assert_eq!(ran.stderr.matches(words).count(), 1, "{line}: {}", ran.stderr);
    }
    assert!(rig.nothing_was_asked());
}

#[tokio::test]
async fn hosted_targets_run_side_by_side_and_an_interrupt_tears_all_down() {
    let rig = JobRig::new(COUNTED, "steps: [sleep 600]").await;
    let child = rig.command("probe run e2b blaxel --job job.yaml").spawn().unwrap();
    until(async || (rig.e2b.leftovers().len() + rig.blaxel.leftovers().len() == 2).then_some(())).await;
    signal(&child, Signal::INT);
    finish(child).await.expect(1).says("of e2b stopped: interrupted").says("of blaxel stopped: interrupted");
    assert!([&rig.e2b, &rig.blaxel].iter().all(|one| one.leftovers().is_empty() && one.history().len() == 1));
}

#[tokio::test]
#[ignore = "needs python3"]
async fn a_command_target_runs_a_job_alone_and_its_cost_stays_unknown() {
    let rig = JobRig::new("", &format!("secrets: [JOB_TOKEN]\n{TWO_STEPS}")).await;
    rig.configure_with_acme("e2b: {offering: e2b}");
    let ran = rig.run("probe run acme e2b --job job.yaml --samples 1 --trace-http").await.expect(0);
    let row = ran.stdout.lines().find(|line| line.starts_with("  acme ")).unwrap();
    assert!(row.contains("1 of 1") && row.contains("unknown") && !row.contains('$'), "{row}");
    assert!(!(ran.stdout + &ran.stderr + &rig.files()).contains(SECRET));
    let runs = runs(&rig.store().await).await;
    assert!(runs[0].target == "e2b" && runs[0].finished_at.unwrap() <= runs[1].started_at);
}

#[tokio::test]
#[ignore = "needs bubblewrap, util-linux and user namespaces"]
async fn local_targets_never_overlap_and_have_no_price() {
    let rig = JobRig::new("", TWO_STEPS).await;
    let ran = rig.run("probe run bubblewrap unshare --job job.yaml --samples 1").await.expect(0);
    assert!(ran.stdout.matches("your host").count() == 2 && !ran.stdout.contains('$'), "{}", ran.stdout);
    let runs = runs(&rig.store().await).await;
    assert!(runs[0].finished_at.unwrap() <= runs[1].started_at);

    rig.write("job.yaml", &format!("image: node\nimages: {{local: default}}\n{TWO_STEPS}"));
    rig.run("probe run local --job job.yaml --samples 1").await.expect(0);
    rig.run("probe run local gvisor bubblewrap unshare")
        .await
        .expect(2)
        .says("which `local` stands for here");
}
