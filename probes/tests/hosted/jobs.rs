//! Jobs on every stand-in that has a shell.

use std::os::unix::fs::PermissionsExt;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use sanderling_catalog::document::parse;
use sanderling_probes::*;
use sanderling_standins::frame::{self, Fault, Op, StandIn};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use crate::subject::{info, one_start, probe, sandbox_targets};

const SECRET: &str = "made-up 'secret' $HOME 4f9c1e";

fn job(text: &str) -> Job {
    Job::from_node(&parse(text).unwrap(), ".".as_ref(), "test").unwrap()
}

struct Trial {
    standin: StandIn,
    target: Target,
    plan: Plan,
}

impl Trial {
    async fn new(name: &str, job: Job) -> Self {
        Self::with(name, job, frame::Options::default()).await
    }

    async fn with(name: &str, job: Job, options: frame::Options) -> Self {
        let standin =
            StandIn::start_with(sanderling_standins::provider(name).unwrap(), options).await.unwrap();
        let settings =
            Settings::with_variables(standin.env().into_iter().chain([("TOKEN".into(), SECRET.into())]));
        let target = job.target(name, &info(name), &settings).unwrap();
        let mut plan = Plan::of_job(Arc::new(job), Mode::Sequential, 1);
        plan.patience = one_start().patience;
        Self { standin, target, plan }
    }

    async fn run(&self) -> Report {
        let report = probe(&self.target, &self.plan).await;
        assert_eq!((report.unconfirmed, self.standin.leftovers()), (0, vec![]), "{}", self.target.name);
        report
    }

    async fn sample(&self) -> Sample {
        self.run().await.samples.remove(0)
    }

    async fn succeeds(&self) -> JobRun {
        let sample = self.sample().await;
        assert!(sample.ok && sample.job.as_ref().unwrap().total_ms.is_some(), "{sample:?}");
        sample.job.unwrap()
    }

    async fn fails(&self) -> (Vec<StepTime>, StepFailure) {
        let sample = self.sample().await;
        let verdict = (sample.error.as_ref().and_then(|error| error.kind), sample.blame);
        assert_eq!(verdict, (Some(ErrorKind::StepFailed), Some(Blame::Job)), "{sample:?}");
        let run = sample.job.unwrap();
        assert_eq!(run.total_ms, None);
        (run.steps, run.failure.unwrap())
    }

    /// Returns once the job has started, and the first wait for it has been sent.
    async fn until_waiting(&self) {
        let is_wait = |call: &frame::Logged| {
            format!("{}{}", String::from_utf8_lossy(&call.body), call.json).contains("for pause in")
        };
        while !self.standin.log().iter().any(is_wait) {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    }
}

#[tokio::test]
#[ignore = "takes half a minute of CPU and writes gigabytes"]
async fn the_shipped_jobs_pass_on_every_target() {
    for name in sandbox_targets() {
        for job in Job::shipped_names().map(|job| Job::shipped(job).unwrap()) {
            assert_eq!(Trial::new(name, job.clone()).await.succeeds().await.steps.len(), job.steps.len());
        }
    }
}

#[tokio::test]
async fn files_and_variables_arrive_whole_and_a_failing_step_shows_its_output_but_no_secret() {
    let folder = TempDir::new().unwrap();
    let bytes: Vec<u8> = (0..=255).cycle().take(40_000).collect();
    std::fs::create_dir(folder.path().join("it's")).unwrap();
    std::fs::write(folder.path().join("it's/-a $b"), &bytes).unwrap();
    std::fs::write(folder.path().join("check"), "#!/bin/sh\ncat */-a* | sha256sum | grep $1").unwrap();
    std::fs::set_permissions(folder.path().join("check"), PermissionsExt::from_mode(0o755)).unwrap();
    let text = format!(
        r#"
        files: [check, it's]
        env: {{PLAIN: "it's $HOME", PATH: /nowhere}}
        secrets: [TOKEN]
        steps:
          - PATH=/usr/bin:/bin; ./check {} && printf %s "$TOKEN" | sha256sum | grep {}
          - name: last
            run: echo "$PLAIN"; echo "token $TOKEN" >&2; exit 3
          - echo never"#,
        hex::encode(Sha256::digest(&bytes)),
        hex::encode(Sha256::digest(SECRET)),
    );
    let job = Job::from_node(&parse(&text).unwrap(), folder.path(), "test").unwrap();
    join_all(sandbox_targets().map(async |name| {
        let trial = Trial::new(name, job.clone()).await;
        let (steps, failure) = trial.fails().await;
        let expected = StepFailure {
            step: "last".into(),
            exit_code: Some(3),
            output: "it's $HOME\ntoken [redacted]".into(),
        };
        assert_eq!((steps.len(), failure), (1, expected), "{name}");
        let sent = serde_json::to_string(&trial.standin.log()).unwrap();
        assert!(!sent.contains("4f9c1e"), "{name}");
    }))
    .await;
}

#[tokio::test]
async fn a_step_outlasts_the_providers_limit_on_an_exec_and_our_own() {
    let options = frame::Options { longest_exec: Some(Duration::from_secs(10)), ..Default::default() };
    join_all(sandbox_targets().map(async |name| {
        let mut trial = Trial::with(name, job("steps: [sleep 13, 'true']"), options).await;
        trial.plan.patience.step = Duration::from_secs(12);
        let run = trial.succeeds().await;
        assert!(run.steps[0].ms >= 13_000.0, "{name}: {run:?}");
        assert!((run.total_ms.unwrap() - run.steps[0].ms - run.steps[1].ms).abs() < 0.001, "{name}: {run:?}");
    }))
    .await;
}

#[tokio::test]
async fn a_wait_that_fails_is_sent_again_with_a_new_token_or_socket() {
    join_all(["e2b", "daytona", "modal", "codesandbox", "northflank"].map(async |name| {
        let mut trial = Trial::new(name, job("steps: ['sleep 8']")).await;
        trial.plan.patience.step = Duration::from_secs(12);
        let sabotage = async {
            trial.until_waiting().await;
            trial.standin.inject(Op::Exec, Fault::CutStream, 1);
        };
        tokio::join!(trial.succeeds(), sabotage);
    }))
    .await;
}

#[tokio::test]
async fn a_step_that_times_out_or_is_killed_is_the_jobs_fault() {
    for (text, exit_code) in [
        ("timeout: 3s\nsteps: ['true', 'echo so far; sleep 600']", None),
        ("steps: ['true', 'echo so far; kill -9 $$']", Some(137)),
        ("steps: ['true', 'echo so far; kill -9 $PPID']", Some(137)),
    ] {
        let (steps, failure) = Trial::new("e2b", job(text)).await.fails().await;
        assert_eq!((steps.len(), &*failure.step, failure.exit_code), (1, "step-2", exit_code), "{text}");
        assert!(failure.output.starts_with("so far"), "{failure:?}");
    }
}

#[tokio::test]
async fn a_step_that_removes_the_supervisors_folder_is_told_so() {
    let sample =
        Trial::new("e2b", job("steps: ['echo so far; rm -r ../.sanderling-job']")).await.sample().await;
    let message = sample.error.unwrap().message;
    assert!(message.contains("~/.sanderling-job was gone") && !message.contains("memory"), "{message}");
    assert_eq!(sample.job.unwrap().failure.unwrap().output, "(its output could not be read)");
}

#[tokio::test]
async fn at_e2b_a_run_counts_for_the_size_that_e2b_reports() {
    let size = Trial::new("e2b", job("vcpu: 4\nsteps: ['true']")).await.succeeds().await.size;
    assert_eq!(size, Size { vcpu: Some(4.0), memory_mib: Some(512) });
}

#[tokio::test]
async fn output_beyond_any_reply_is_cut_to_its_end_and_is_not_kept_on_disk() {
    // The log is emptied above 64 MiB. Only the last line passes that, so none can be written after the emptying.
    let until_emptied = "while [ -s ../.sanderling-job/0.log ]; do sleep 0.1; done";
    let text = format!("steps:\n- yes | head -c {}; echo y; {until_emptied}; echo end; false", 64 << 20);
    let output = Trial::new("e2b", job(&text)).await.fails().await.1.output;
    assert!(output.starts_with("…y\n") && output.ends_with("y\nend") && output.len() < 2010, "{output}");
}

#[tokio::test]
async fn a_server_that_one_step_starts_is_there_for_the_next() {
    Trial::new("e2b", job("steps: ['sleep 600 & echo $! > pid', 'kill $(cat pid)']")).await.succeeds().await;
}

#[tokio::test]
async fn where_nothing_outlives_an_exec_the_job_runs_within_one() {
    let options = frame::Options { ends_background: true, ..Default::default() };
    let report =
        Trial::with("e2b", job("env: {A: b}\nsteps: ['test $A = b', 'true']"), options).await.run().await;
    assert!(report.samples[0].ok, "{report:?}");
    assert!(report.warnings.iter().any(|warning| warning.contains("fit in one exec")), "{report:?}");
}

#[tokio::test]
async fn a_stop_during_a_step_tears_down_and_blames_nobody_else() {
    let trial = Trial::new("e2b", job("timeout: 1h\nsteps: ['sleep 3600']")).await;
    let (control, ledger) = (Control::default(), Arc::new(MemoryLedger::default()));
    let stop = async {
        trial.until_waiting().await;
        assert_eq!(trial.standin.sandboxes()[0].request["timeout"], 3900);
        let lease = ledger.entries()[0].0.tag.lease_end() - chrono::Utc::now();
        assert!(lease.num_minutes() >= 60, "{lease}");
        control.stop.cancel();
    };
    let (report, ()) = tokio::join!(run(&trial.target, &trial.plan, ledger.clone(), control.clone()), stop);
    let sample = &report.samples[0];
    assert_eq!(sample.error.as_ref().unwrap().kind, Some(ErrorKind::Interrupted));
    assert_eq!((&sample.job.as_ref().unwrap().failure, sample.blame), (&None, Some(Blame::Prober)));
    assert_eq!((report.unconfirmed, trial.standin.leftovers()), (0, vec![]));
}

#[tokio::test]
async fn a_sandbox_that_goes_away_is_no_failure_of_the_job() {
    let mut trial = Trial::new("e2b", job("steps: ['sleep 600']")).await;
    trial.plan.patience.step = Duration::from_secs(6);
    let destroy = async {
        trial.until_waiting().await;
        trial.standin.destroy(&trial.standin.sandboxes()[0].id).unwrap();
    };
    let (sample, ()) = tokio::join!(trial.sample(), destroy);
    assert_eq!(
        (sample.job.unwrap().failure, sample.blame),
        (None, Some(Blame::Provider)),
        "{:?}",
        sample.error
    );
}

#[tokio::test]
async fn a_sandbox_that_modal_ends_for_its_memory_is_the_jobs_fault() {
    let trial = Trial::new("modal", job("steps: ['sleep 600']")).await;
    let kill = async {
        trial.until_waiting().await;
        trial.standin.remember(sanderling_standins::hosted::modal::OUT_OF_MEMORY, true.into());
        trial.standin.destroy(&trial.standin.sandboxes()[0].id).unwrap();
    };
    assert_eq!(tokio::join!(trial.fails(), kill).0.1.exit_code, Some(137));
}

#[tokio::test]
async fn a_template_counts_for_the_size_that_it_has_and_not_the_one_that_the_job_states() {
    let report =
        Trial::new("novita", job("image: base\nvcpu: 1000\nmemory: 1GiB\nsteps: ['true']")).await.run().await;
    assert!(report.samples[0].job.as_ref().unwrap().size.vcpu.unwrap() < 1000.0, "{report:?}");
    assert!(report.warnings.iter().any(|warning| warning.contains("asks for 1000 vCPUs")), "{report:?}");
}

#[tokio::test]
async fn an_image_that_cannot_be_pulled_is_not_the_providers_fault() {
    let provider = answering!(
        sanderling_standins::hosted::e2b::E2B,
        "/v2/sandboxes",
        500,
        r#"{"message": "no such image"}"#
    );
    let standin = StandIn::start(provider).await.unwrap();
    let job = job("image: nod:22\nvcpu: 2\nmemory: 4GiB\nsteps: [a]");
    let target = job.target("e2b", &info("e2b"), &Settings::with_variables(standin.env())).unwrap();
    let mut plan = Plan::of_job(Arc::new(job), Mode::Sequential, 1);
    plan.patience = Patience { teardown: Duration::from_secs(1), ..one_start().patience };
    let report = probe(&target, &plan).await;
    assert_eq!((report.samples[0].blame, report.samples[0].job.is_some()), (Some(Blame::Prober), true));
    assert!(report.warnings.iter().any(|warning| warning.contains("`images: {e2b: NAME}`")), "{report:?}");
}
