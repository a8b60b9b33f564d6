//! The parts of StarSling's files that are used, and their checks. Each schema only added to the one before.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::{Component, PathBuf};

use chrono::{DateTime, Utc};
use sanderling_catalog::document::Problem;
use sanderling_probes::Size;
use serde::Deserialize;
use serde_json::Value;

use super::names::job_and_step;
use crate::import::json::{check_past, problem};

const SCHEMAS: RangeInclusive<u32> = 2..=5;
/// A file with two of these is taken for a run, so that a damaged or newer one is refused and not passed over.
const KEYS_OF_A_RUN: [&str; 4] = ["schemaVersion", "runId", "targetSpec", "providers"];
const LONGEST_NAME: usize = 128;
/// In seconds.
const STEP_TIMES: RangeInclusive<f64> = 0.001..=86_400.0;
/// In vCPUs or GiB.
const SIZES: RangeInclusive<f64> = 0.001..=100_000.0;

pub(super) enum Content {
    Run(Run),
    /// The files that it lists, from its own folder.
    Index(Vec<PathBuf>),
    Other,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Run {
    /// `A+B` joins two runs, and repeats their samples.
    pub run_id: String,
    pub generated_at: DateTime<Utc>,
    target_spec: Spec,
    pub providers: Vec<Provider>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Spec {
    vcpus: Option<f64>,
    memory_gb: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Provider {
    pub provider_id: String,
    pub validation_status: Status,
    spec_matched: Option<bool>,
    #[serde(default)]
    observed_specs: Spec,
    pub metrics: Vec<Metric>,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Status {
    Validated,
    Pending,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Metric {
    pub metric_id: String,
    /// The commit of a real project.
    pub app_version: Option<String>,
    samples: Vec<f64>,
    /// The same samples by sandbox, if there were several.
    #[serde(default)]
    replicates: Vec<Replicate>,
}

#[derive(Deserialize)]
struct Replicate {
    index: u32,
    samples: Vec<f64>,
}

impl Content {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let document: Value = serde_json::from_str(text).map_err(|error| problem("is not JSON", &error))?;
        if KEYS_OF_A_RUN.iter().filter(|key| document.get(**key).is_some()).count() < 2 {
            return match (document.get("schemaVersion"), document["runs"].as_array()) {
                (Some(_), Some(runs)) => {
                    runs.iter().map(listed_file).collect::<Result<_, _>>().map(Self::Index)
                }
                _ => Ok(Self::Other),
            };
        }
        check_schema(&document["schemaVersion"])?;
        let run: Run = serde_json::from_str(text)
            .map_err(|error| problem("cannot be read as a StarSling run", &error))?;
        run.check().map(|()| Self::Run(run))
    }
}

fn listed_file(entry: &Value) -> Result<PathBuf, Problem> {
    let is_inside = |path: &PathBuf| path.components().all(|part| matches!(part, Component::Normal(_)));
    (entry["path"].as_str().map(PathBuf::from).filter(is_inside))
        .ok_or_else(|| Problem::new("each needs a `path` inside the index's folder").under("runs"))
}

fn check_schema(stated: &Value) -> Result<(), Problem> {
    let known = format!("this release reads {} to {}", SCHEMAS.start(), SCHEMAS.end());
    let message = match stated.to_string().trim_matches('"').parse::<u32>() {
        Ok(schema) if SCHEMAS.contains(&schema) => return Ok(()),
        Ok(schema) if schema > *SCHEMAS.end() => {
            format!("schema {schema} is too new: {known}; upgrade Sanderling, or leave this file out")
        }
        _ if stated.is_null() => format!("it is missing; {known}"),
        _ => format!("{stated} is not a known schema; {known}"),
    };
    Err(Problem::new(message).under("schemaVersion"))
}

impl Run {
    fn check(&self) -> Result<(), Problem> {
        check_name(&self.run_id).map_err(|problem| problem.under("runId"))?;
        check_past(self.generated_at).map_err(|problem| problem.under("generatedAt"))?;
        self.target_spec.check().map_err(|problem| problem.under("targetSpec"))?;
        check_each(
            "providers",
            &self.providers,
            |provider| provider.provider_id.to_lowercase(),
            Provider::check,
        )
    }

    /// What a provider's sandboxes had: the run's target, only if the publisher saw that they did.
    pub fn size_at(&self, provider: &Provider) -> Size {
        let spec =
            if provider.spec_matched == Some(true) { self.target_spec } else { provider.observed_specs };
        Size { vcpu: spec.vcpus, memory_mib: spec.memory_gb.map(|gib| (gib * 1024.0).round() as u64) }
    }
}

impl Spec {
    fn check(&self) -> Result<(), Problem> {
        match [self.vcpus, self.memory_gb].into_iter().flatten().find(|amount| !SIZES.contains(amount)) {
            Some(amount) => Err(Problem::new(format!("{amount} is not a number of vCPUs or of GB"))),
            None => Ok(()),
        }
    }
}

impl Provider {
    fn check(&self) -> Result<(), Problem> {
        check_name(&self.provider_id).map_err(|problem| problem.under("providerId"))?;
        self.observed_specs.check().map_err(|problem| problem.under("observedSpecs"))?;
        check_each("metrics", &self.metrics, |metric| metric.metric_id.clone(), Metric::check)
    }
}

impl Metric {
    /// The seconds that it took in each sandbox, by the sandbox's number if there were several.
    pub fn by_sandbox(&self) -> Vec<(Option<u32>, &[f64])> {
        match self.replicates.as_slice() {
            [] => vec![(None, self.samples.as_slice())],
            several => several.iter().map(|one| (Some(one.index), one.samples.as_slice())).collect(),
        }
    }

    fn check(&self) -> Result<(), Problem> {
        if job_and_step(&self.metric_id).is_none() {
            return Ok(());
        }
        check_name(&self.metric_id).map_err(|problem| problem.under("metricId"))?;
        self.app_version
            .as_deref()
            .map_or(Ok(()), check_name)
            .map_err(|problem| problem.under("appVersion"))?;
        check_times(&self.samples)?;
        let number = |replicate: &Replicate| format!("index {}", replicate.index);
        check_each("replicates", &self.replicates, number, |replicate| check_times(&replicate.samples))?;
        let sorted = |mut times: Vec<f64>| {
            times.sort_by(f64::total_cmp);
            times
        };
        let by_sandbox = self.by_sandbox().into_iter().flat_map(|(_, times)| times).copied().collect();
        match sorted(by_sandbox) == sorted(self.samples.clone()) {
            true => Ok(()),
            false => Err(Problem::new("their times are not those in `samples`").under("replicates")),
        }
    }
}

fn check_each<T>(
    list: &str,
    items: &[T],
    key: impl Fn(&T) -> String,
    check: impl Fn(&T) -> Result<(), Problem>,
) -> Result<(), Problem> {
    let mut seen = BTreeSet::new();
    for (index, item) in items.iter().enumerate() {
        let field = format!("{list}[{index}]");
        check(item).map_err(|problem| problem.under(&field))?;
        if let Some(key) = seen.replace(key(item)) {
            return Err(Problem::new(format!("`{key}` is listed twice")).under(&field));
        }
    }
    Ok(())
}

fn check_times(seconds: &[f64]) -> Result<(), Problem> {
    let message = match seconds.iter().find(|time| !STEP_TIMES.contains(*time)) {
        Some(time) => format!("{time} s is not a step's time"),
        None if seconds.is_empty() => "it is empty".to_owned(),
        None => return Ok(()),
    };
    Err(Problem::new(message).under("samples"))
}

fn check_name(name: &str) -> Result<(), Problem> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.+".contains(c);
    match (1..=LONGEST_NAME).contains(&name.len()) && name.chars().all(is_plain) {
        true => Ok(()),
        false => {
            Err(Problem::new(format!("it must be 1 to {LONGEST_NAME} ASCII letters, digits and `-_.+`")))
        }
    }
}
