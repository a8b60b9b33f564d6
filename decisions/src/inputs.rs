//! What an answer is made from, and how much of it a record keeps.

use std::sync::Arc;

use chrono::NaiveDate;
use sanderling_advisor::{JobSummary, Library, ProbeTarget, Summary};
use sanderling_catalog::{Catalog, File, Files, Rereadings};
use serde_json::Value;

use crate::{Error, Finding, frozen_trace::Usage, overlays};

/// Everything that an answer is made from, other than the query.
#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    pub files: &'a Files,
    pub summaries: &'a [Summary],
    /// Of stored runs.
    pub jobs: &'a [JobSummary],
    pub findings: &'a [Finding],
    pub rereadings: &'a Rereadings,
    pub probe_targets: &'a [ProbeTarget],
    pub today: NaiveDate,
    pub usage: Option<Usage<'a>>,
}

impl Inputs<'_> {
    pub(crate) fn library(self, catalog: impl Into<Arc<Catalog>>) -> Library {
        Library::new(catalog, self.summaries, self.probe_targets.to_vec()).with_jobs(self.jobs)
    }
}

pub fn observed(mut catalog: Catalog, findings: &[Finding], rereadings: &Rereadings) -> Catalog {
    findings.iter().filter_map(Finding::observation).for_each(|seen| catalog.observe(seen));
    catalog.reread(rereadings);
    catalog
}

/// Cuts the overlays down to those without which `answer` would give something else. If there are any, gives the
/// catalog with all of them.
pub fn keep_used_overlays(
    files: &mut Files,
    inputs: Inputs<'_>,
    answer: impl Fn(&Library) -> Result<Value, Error>,
) -> Result<Option<Catalog>, Error> {
    if files.overlays.is_empty() {
        return Ok(None);
    }
    let all = std::mem::take(&mut files.overlays);
    let published = Catalog::load(files).map_err(Error::Invalid)?;
    let catalog_with = |overlays: &[File]| {
        published.trying(overlays).map(|catalog| observed(catalog, inputs.findings, inputs.rereadings))
    };
    let answer_from = |catalog: Catalog| answer(&inputs.library(catalog));
    let whole = catalog_with(&all).map_err(Error::Invalid)?;
    files.overlays = overlays::used(&all, &answer_from(whole.clone())?, |some| {
        answer_from(catalog_with(some).ok()?).ok()
    })?;
    Ok(Some(whole))
}

/// A record is handed to others, who need not learn the author's folders.
pub fn without_folders(files: &Files) -> Files {
    let mut files = files.clone();
    for file in files.index.iter_mut().chain(&mut files.offerings).chain(&mut files.overlays) {
        file.name = file.name.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
    }
    files
}
