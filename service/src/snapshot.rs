//! The immutable catalog and summaries that queries read.

use std::sync::Arc;

use chrono::Utc;
use sanderling_advisor::{Knowledge, Library, Summary};
use sanderling_catalog::{Catalog, Files};
use sanderling_decisions::Finding;
use sanderling_probes::DriverInfo;
use sanderling_store::{LatestFinding, Store, measurements::Selection};

use crate::{
    failure::{Failure, Result},
    globals::today,
};

pub struct Snapshot {
    pub files: Arc<Files>,
    /// As the files have it.
    as_written: Arc<Catalog>,
    /// With what the user's probes found.
    pub catalog: Arc<Catalog>,
    pub summaries: Vec<Summary>,
    pub findings: Vec<Finding>,
    /// The store's count of changes to its samples when they were read.
    pub samples_revision: Option<i64>,
    library: Library,
}

impl Snapshot {
    pub fn without_measurements(files: Files) -> Result<Self> {
        let catalog = Arc::new(Catalog::load(&files)?);
        Ok(Self::new(Arc::new(files), catalog, Vec::new(), Vec::new()))
    }

    fn new(
        files: Arc<Files>,
        as_written: Arc<Catalog>,
        summaries: Vec<Summary>,
        findings: Vec<Finding>,
    ) -> Self {
        let mut catalog = Arc::clone(&as_written);
        findings
            .iter()
            .filter_map(Finding::observation)
            .for_each(|seen| Arc::make_mut(&mut catalog).observe(seen));
        let target = |driver: &DriverInfo| {
            driver
                .runtime
                .map_or_else(|| driver.target.to_owned(), |runtime| format!("{}/{runtime}", driver.target))
        };
        let probe_targets = sanderling_probes::drivers().iter().map(target).collect();
        let library = Library::new(Arc::clone(&catalog), &summaries, probe_targets);
        Self { files, as_written, catalog, summaries, findings, samples_revision: None, library }
    }

    /// The same catalog with the store's measurements as they are now.
    pub async fn measured_by(&self, store: &Store) -> Result<Self> {
        // Read first, so that samples which arrive meanwhile cause another refresh.
        let samples_revision = Some(store.samples_revision().await?);
        let summaries = store.summaries(&Selection::default()).await?;
        let findings = store.latest_findings().await?.iter().map(as_recorded).collect::<Result<_>>()?;
        let measured = Self::new(Arc::clone(&self.files), Arc::clone(&self.as_written), summaries, findings);
        Ok(Self { samples_revision, ..measured })
    }

    /// As [`Snapshot::measured_by`], and the store keeps this revision of the catalog.
    pub async fn served_from(&self, store: &Store) -> Result<Self> {
        store.keep_revision(&self.catalog.revision, &self.files, Utc::now()).await?;
        self.measured_by(store).await
    }

    pub fn knowledge(&self) -> Knowledge<'_> {
        self.library.on(today())
    }
}

/// The store's finding and the record's have the same JSON, and neither crate knows the other.
fn as_recorded(latest: &LatestFinding) -> Result<Finding> {
    serde_json::to_value(latest).and_then(serde_json::from_value).map_err(Failure::failed)
}
