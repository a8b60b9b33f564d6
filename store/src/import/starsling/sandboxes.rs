//! Regroups a run's metrics, which are by step, into what each sandbox did.

use std::collections::{BTreeMap, BTreeSet};

use sanderling_probes::{Failure, JobRun, Sample, StepTime, Suite};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::file::{Provider, Run, Status};
use super::{PUBLISHER, SOURCE, names, repeats};
use crate::jobs::median;

const VANTAGE: &str = "starsling-ci";
const PROBE_VERSION: &str = "starsling-1";

/// A job's name and its commit.
type Project = (String, String);

/// One project in one sandbox.
struct Sandbox<'a> {
    provider: &'a Provider,
    project: Project,
    /// In seconds. Early runs repeated each step in the same sandbox.
    steps: BTreeMap<String, &'a [f64]>,
}

pub(super) fn samples(run: &Run) -> Vec<Sample> {
    let validated = run.providers.iter().filter(|provider| provider.validation_status == Status::Validated);
    let sandboxes: Vec<_> = validated.flat_map(|provider| sandboxes(run, provider)).collect();
    // A step that failed everywhere has no metric, and is no part of the job.
    let mut steps = BTreeMap::<&Project, BTreeSet<String>>::new();
    for sandbox in &sandboxes {
        steps.entry(&sandbox.project).or_default().extend(sandbox.steps.keys().cloned());
    }
    let (mut samples, mut alike) = (Vec::new(), BTreeMap::<String, u32>::new());
    for sandbox in &sandboxes {
        let digest = sandbox.digest();
        let count = alike.entry(digest.clone()).or_default();
        *count += 1;
        let id = repeats::id(&run.run_id, &format!("{digest}-{count}"));
        samples.push(sandbox.sample(id, run, &steps[&sandbox.project]));
    }
    samples
}

fn sandboxes<'a>(run: &Run, provider: &'a Provider) -> Vec<Sandbox<'a>> {
    let mut all = BTreeMap::<(Project, Option<u32>), BTreeMap<String, &[f64]>>::new();
    for metric in &provider.metrics {
        let Some((job, step)) = names::job_and_step(&metric.metric_id) else { continue };
        // With no commit, it compares only with the same run.
        let commit = metric.app_version.as_ref().unwrap_or(&run.run_id);
        for (number, seconds) in metric.by_sandbox() {
            all.entry(((job.clone(), commit.clone()), number)).or_default().insert(step.clone(), seconds);
        }
    }
    all.into_iter().map(|((project, _), steps)| Sandbox { provider, project, steps }).collect()
}

impl Sandbox<'_> {
    /// Of what it measured, which is the same in every file that has it.
    fn digest(&self) -> String {
        let content = json!([self.provider.provider_id.to_lowercase(), self.project, self.steps]);
        hex::encode(&Sha256::digest(content.to_string())[..8])
    }

    /// `all_steps` are those that any provider has for the project in this run.
    fn sample(&self, id: String, run: &Run, all_steps: &BTreeSet<String>) -> Sample {
        let provider = self.provider.provider_id.to_lowercase();
        let (offering, runtime) = names::offering_and_runtime(&provider);
        let of_run = format!("starsling:{}:{provider}", run.run_id);
        let mut sample = Sample::new(id, of_run, offering.into(), VANTAGE.into(), run.generated_at);
        (sample.publisher, sample.source) = (Some(PUBLISHER.into()), Some(SOURCE.into()));
        (sample.suite, sample.probe_version) = (Suite::Job, PROBE_VERSION.into());
        let size = run.size_at(self.provider);
        (sample.runtime, sample.placement.size) = (runtime.map(String::from), size);
        sample.placement.size.vcpu = size.vcpu.map(|seen| seen * names::vcpus_bought_for_each(offering));

        let missing = all_steps.iter().find(|step| !self.steps.contains_key(*step));
        sample.ok = missing.is_none();
        sample.error = missing.map(|step| Failure {
            phase: None,
            kind: None,
            message: format!("no time was published for {step}"),
        });
        let (job, commit) = &self.project;
        sample.job = Some(JobRun {
            job: job.clone(),
            version: names::version(job, commit, all_steps, run.generated_at),
            size,
            steps: self.step_times(),
            total_ms: sample.ok.then(|| self.total_ms()),
            failure: None,
        });
        sample
    }

    fn step_times(&self) -> Vec<StepTime> {
        let mut times = Vec::new();
        for (name, seconds) in &self.steps {
            times.extend(in_millis(seconds).map(|ms| StepTime { name: name.clone(), ms }));
        }
        times.sort_by_key(|step| names::place_of(&self.project.0, &step.name));
        times
    }

    /// Each step counts once, at its median.
    fn total_ms(&self) -> f64 {
        let medians = self.steps.values().filter_map(|seconds| median(in_millis(seconds).collect()));
        medians.map(|median| median.value).sum()
    }
}

fn in_millis(seconds: &[f64]) -> impl Iterator<Item = f64> {
    seconds.iter().map(|seconds| (seconds * 1000.0).round())
}
