//! Reads published benchmark results into the store.
//!
//! Every file is read and checked before any is stored, so a bad one leaves nothing half imported.

mod computesdk;
mod excuses;
mod json;
mod starsling;

use std::path::PathBuf;

use sanderling_catalog::document::Problem;
use serde::Serialize;

use crate::{Result, Store};
pub use starsling::{ImportedJobs, StarSlingRuns};

/// Result files that have been checked and are ready to store.
#[derive(Debug)]
pub struct Results {
    runs: Vec<computesdk::Run>,
    skipped: Vec<String>,
}

/// What an import did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Imported {
    /// Samples that were new.
    pub imported: u64,
    /// Samples that the store or an earlier file already had.
    pub duplicates: u64,
    pub files: usize,
    /// JSON files in a folder that hold no results.
    pub skipped: Vec<String>,
    pub publisher: &'static str,
    pub source: &'static str,
}

impl Results {
    /// Reads ComputeSDK's result files, and those anywhere inside folders.
    pub fn computesdk(paths: &[PathBuf]) -> Result<Self, Problem> {
        let mut results = Self { runs: Vec::new(), skipped: Vec::new() };
        for path in paths {
            let before = results.runs.len();
            for file in json::files_at(path)? {
                match json::read(&file, |text| computesdk::Run::read(text, &file))? {
                    Some(run) => results.runs.push(run),
                    None => results.skipped.push(file.display().to_string()),
                }
            }
            if results.runs.len() == before {
                let message = "holds no ComputeSDK start times; they are in results/*_tti of its repository";
                return Err(Problem::new(message).in_file(path.display().to_string()));
            }
        }
        Ok(results)
    }
}

impl Store {
    /// Stores each file in a transaction of its own, so that running probes never wait long.
    /// Importing again finishes an import that was interrupted.
    pub async fn import(&self, results: Results) -> Result<Imported> {
        let (mut imported, mut duplicates) = (0, 0);
        for run in &results.runs {
            let samples = run.samples();
            let added = self.add_samples(&samples).await?;
            imported += added;
            duplicates += samples.len() as u64 - added;
        }
        Ok(Imported {
            imported,
            duplicates,
            files: results.runs.len(),
            skipped: results.skipped,
            publisher: computesdk::PUBLISHER,
            source: computesdk::SOURCE,
        })
    }
}
