//! StarSling's providers, projects and commits, by our names. These are stored, so a change here needs a migration.

use std::collections::BTreeSet;

use chrono::{DateTime, Datelike, Utc};
use sha2::{Digest, Sha256};

const COMMIT_LENGTH: usize = 12;

/// The year, month and day before which a step found a warm cache that is now wiped, and so did less work.
const EARLIER_METHODS: [((i32, u32, u32), &str); 2] =
    [((2026, 7, 19), "warm build"), ((2026, 7, 29), "warm install")];

/// Each project's steps in the order in which they run, as the catalog's timings have them.
const USUAL_STEPS: [(&str, &[&str]); 3] = [
    (
        "better-auth",
        &[
            "git-clone",
            "cold-install",
            "build",
            "lint-biome",
            "lint-deps-knip",
            "lint-format",
            "lint-spell",
            "lint-types",
            "lint-packages",
            "typecheck",
        ],
    ),
    ("mastra", &["git-clone", "cold-install", "lint-format", "build-core"]),
    ("openclaw", &["git-clone", "cold-install", "lint-extensions", "typecheck", "test-types"]),
];

/// The offering and the runtime that a provider's id stood for.
pub(super) fn offering_and_runtime(provider: &str) -> (&str, Option<&'static str>) {
    match provider {
        // Every run is from before Daytona v2. The ids without a runtime are from before others were added.
        "daytona" | "daytona-vm" => ("daytona", Some("vm")),
        "daytona-container" => ("daytona", Some("container")),
        "modal" | "modal-gvisor" => ("modal", Some("gvisor")),
        "modal-vm" => ("modal", Some("vm")),
        "microsandbox-cloud" => ("microsandbox-cloud", Some("standard")),
        "namespace" => ("namespace", Some("instance")),
        "runcloud" => ("run-cloud", None),
        "vercel" => ("vercel-sandbox", None),
        same => (same, None),
    }
}

/// StarSling buys one of Modal's cores for each CPU that a sandbox sees, and Modal sells a core as two vCPUs.
pub(super) fn vcpus_bought_for_each(offering: &str) -> f64 {
    if offering == "modal" { 2.0 } else { 1.0 }
}

/// `None` for a metric that is not the time of a real project's task.
pub(super) fn job_and_step(metric: &str) -> Option<(String, String)> {
    let (project, task) = metric.strip_prefix("realworld_")?.split_once("_task_")?;
    (!project.is_empty() && !task.is_empty()).then(|| (project.replace('_', "-"), task.replace('_', "-")))
}

fn usual_steps(job: &str) -> &'static [&'static str] {
    USUAL_STEPS.iter().find(|(name, _)| *name == job).map_or(&[], |(_, steps)| steps)
}

/// The files list steps by name. This sorts them as they ran, with any others last.
pub(super) fn place_of(job: &str, step: &str) -> usize {
    usual_steps(job).iter().position(|usual| *usual == step).unwrap_or(usize::MAX)
}

/// The start of the commit. The publisher has changed both a project's steps and its method under one commit, so
/// any but the usual ones add a digest, and their times are never compared with the usual ones.
pub(super) fn version(job: &str, commit: &str, steps: &BTreeSet<String>, at: DateTime<Utc>) -> String {
    let commit: String = commit.chars().take(COMMIT_LENGTH).collect();
    let method = EARLIER_METHODS.iter().find(|(until, _)| (at.year(), at.month(), at.day()) < *until);
    let steps = Vec::from_iter(steps.iter().map(String::as_str));
    let is_usual =
        steps.len() == usual_steps(job).len() && usual_steps(job).iter().all(|step| steps.contains(step));
    if is_usual && method.is_none() {
        return commit;
    }
    let work = format!("{}: {}", method.map_or("", |(_, name)| name), steps.join(" "));
    format!("{commit}-{}", hex::encode(&Sha256::digest(work)[..3]))
}
