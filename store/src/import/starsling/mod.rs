//! StarSling's benchmark runs. Its timings of real projects become runs of jobs, one for each sandbox.

mod file;
mod names;
mod repeats;
mod sandboxes;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use sanderling_catalog::document::Problem;
use sanderling_probes::Sample;
use serde::Serialize;

use super::{Imported, json};
use crate::{Result, Store};
use file::{Content, Run};

const PUBLISHER: &str = "StarSling";
const SOURCE: &str = "https://github.com/starslingdev/hpc-sandbox-benchmarks";
/// Where the repository keeps its runs.
const DATASET: &str = "data/dataset";

/// Files that have been checked and are ready to store.
#[derive(Debug, Default)]
pub struct StarSlingRuns {
    by_file: Vec<Vec<Sample>>,
    skipped: Vec<String>,
    other_metrics: BTreeSet<String>,
}

/// What an import of jobs did. A sample is one sandbox's run of one job.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ImportedJobs {
    #[serde(flatten)]
    pub samples: Imported,
    /// All that the files time.
    pub jobs: BTreeSet<String>,
    /// The metrics that were left out, since they are not timings of real projects.
    pub other_metrics: BTreeSet<String>,
}

impl StarSlingRuns {
    /// Reads runs, those anywhere inside folders, and those that an index lists.
    pub fn read(paths: &[PathBuf]) -> Result<Self, Problem> {
        let mut runs = Self::default();
        for path in paths {
            let before = runs.by_file.len();
            // The rest of the repository has JSON with comments.
            let dataset = Some(path.join(DATASET)).filter(|dataset| dataset.is_dir());
            for file in json::files_at(dataset.as_deref().unwrap_or(path))? {
                match json::read(&file, Content::parse)? {
                    Content::Run(run) => runs.add(&run),
                    Content::Index(listed) if file == *path => runs.add_listed(&file, &listed)?,
                    // Its runs are in the same folder.
                    Content::Index(_) => {}
                    Content::Other => runs.skipped.push(file.display().to_string()),
                }
            }
            if runs.by_file.len() == before {
                let message =
                    format!("holds no StarSling runs; they are in {DATASET}/runs of its repository");
                return Err(Problem::new(message).in_file(path.display().to_string()));
            }
        }
        Ok(runs)
    }

    fn add_listed(&mut self, index: &Path, listed: &[PathBuf]) -> Result<(), Problem> {
        for file in listed.iter().map(|file| index.with_file_name(file)) {
            let Content::Run(run) = json::read(&file, Content::parse)? else {
                let message = format!("is not a StarSling run, though {} lists it", index.display());
                return Err(Problem::new(message).in_file(file.display().to_string()));
            };
            self.add(&run);
        }
        Ok(())
    }

    fn add(&mut self, run: &Run) {
        let metrics = run.providers.iter().flat_map(|provider| &provider.metrics);
        let others = metrics.filter(|metric| names::job_and_step(&metric.metric_id).is_none());
        self.other_metrics.extend(others.map(|metric| metric.metric_id.clone()));
        self.by_file.push(sandboxes::samples(run));
    }
}

impl Store {
    /// As [`Store::import`].
    pub async fn import_starsling(&self, runs: StarSlingRuns) -> Result<ImportedJobs> {
        let mut imported = 0;
        for samples in &runs.by_file {
            imported += self.add_unless_repeated(samples).await?;
        }
        let all = || runs.by_file.iter().flatten();
        Ok(ImportedJobs {
            jobs: all().filter_map(|sample| Some(sample.job.as_ref()?.job.clone())).collect(),
            samples: Imported {
                imported,
                duplicates: all().count() as u64 - imported,
                files: runs.by_file.len(),
                skipped: runs.skipped,
                publisher: PUBLISHER,
                source: SOURCE,
            },
            other_metrics: runs.other_metrics,
        })
    }
}
