//! The immutable catalog and summaries that queries read.

use std::sync::Arc;

use chrono::Utc;
use sanderling_advisor::{Knowledge, Library, Summary};
use sanderling_catalog::{Catalog, Files, Key, Observation};
use sanderling_probes::{DriverInfo, Finding};
use sanderling_store::{LatestFinding, Store, measurements::Selection};

use crate::{failure::Result, globals::today};

pub struct Snapshot {
    pub files: Arc<Files>,
    /// As the files have it.
    as_written: Arc<Catalog>,
    /// With what the user's probes found.
    pub catalog: Arc<Catalog>,
    pub summaries: Vec<Summary>,
    pub findings: Vec<LatestFinding>,
    /// The store's count of changes to its samples when they were read.
    pub samples_revision: Option<i64>,
    library: Library,
}

impl Snapshot {
    pub fn without_measurements(files: Files) -> Result<Self> {
        let catalog = Arc::new(Catalog::load(&files)?);
        Ok(Self::new(Arc::new(files), catalog, Vec::new(), Vec::new()))
    }

    /// The same catalog with other measurements.
    pub fn with_measurements(&self, summaries: Vec<Summary>, findings: Vec<LatestFinding>) -> Self {
        Self::new(Arc::clone(&self.files), Arc::clone(&self.as_written), summaries, findings)
    }

    fn new(
        files: Arc<Files>,
        as_written: Arc<Catalog>,
        summaries: Vec<Summary>,
        findings: Vec<LatestFinding>,
    ) -> Self {
        let mut catalog = Arc::clone(&as_written);
        findings.iter().filter_map(observation).for_each(|seen| Arc::make_mut(&mut catalog).observe(seen));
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
        let (summaries, findings) =
            (store.summaries(&Selection::default()).await?, store.latest_findings().await?);
        Ok(Self { samples_revision, ..self.with_measurements(summaries, findings) })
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

fn observation(latest: &LatestFinding) -> Option<Observation> {
    let (key, holds, note) = match &latest.finding {
        Finding::PauseKeepsFiles { holds } => (Key::KeepsDisk, *holds, "tested with a file across pauses"),
        Finding::PauseKeepsMemory { holds } => {
            (Key::KeepsMemory, *holds, "tested with a running process across pauses")
        }
        Finding::ForkIndependent { holds } => (Key::Fork, *holds, "tested for independence from its parent"),
        Finding::EgressBlocked { holds } => (Key::EgressBlock, *holds, "tested against your canary"),
        Finding::Size { holds, .. } => (Key::SizeDelivered, (*holds)?, "read from inside the sandbox"),
        _ => return None,
    };
    Some(Observation {
        offering: latest.offering.clone(),
        runtime: latest.runtime.clone(),
        key,
        holds,
        day: latest.found_at.date_naive(),
        vantage: latest.vantage.clone(),
        note: Some(latest.via.as_ref().map_or_else(|| note.to_owned(), |host| format!("{note}, via {host}"))),
    })
}
