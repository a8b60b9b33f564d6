//! The immutable catalog and summaries that queries read.

use std::{collections::VecDeque, sync::Arc};

use chrono::{DateTime, NaiveDate, Utc};
use sanderling_advisor::{JobSummary, Knowledge, Library, ProbeTarget, Summary, query::Day};
use sanderling_catalog::{Catalog, Files, Rereadings};
use sanderling_decisions::Finding;
use sanderling_probes::DriverInfo;
use sanderling_store::{
    LatestFinding, Store,
    jobs::JobSummaries,
    measurements::{Selection, Summaries},
};
use tokio::sync::Mutex;

use crate::{
    compute::in_turn,
    deciding::Replays,
    failure::{Failure, Result},
    globals::today,
};

/// How many past days a snapshot caches.
const PAST_DAYS_KEPT: usize = 8;

pub struct Snapshot {
    pub files: Arc<Files>,
    /// As the files have it.
    as_written: Arc<Catalog>,
    /// With what the user's probes and `catalog verify` found.
    pub catalog: Arc<Catalog>,
    pub summaries: Vec<Summary>,
    /// Of the stored runs of jobs. [`Knowledge::jobs`] has the catalog's too.
    pub jobs: Vec<JobSummary>,
    pub findings: Vec<Finding>,
    pub rereadings: Rereadings,
    pub replays: Replays,
    measured: Measured,
    /// When the newest sample, finding or rereading was taken.
    newest: Option<DateTime<Utc>>,
    library: Library,
    /// The past days that were last read, the newest first. It outlasts a refresh.
    past: Arc<Mutex<PastDays>>,
}

type PastDays = VecDeque<(NaiveDate, Arc<Snapshot>)>;

/// The summaries, in the form that can be refreshed.
#[derive(Clone, Default)]
struct Measured {
    operations: Summaries,
    jobs: JobSummaries,
}

impl Snapshot {
    pub fn without_measurements(files: Files) -> Result<Self> {
        let catalog = Arc::new(Catalog::load_checked(&files, today())?);
        Ok(Self::new(Arc::new(files), catalog, Measured::default(), Vec::new(), Rereadings::default()))
    }

    fn new(
        files: Arc<Files>,
        as_written: Arc<Catalog>,
        measured: Measured,
        findings: Vec<Finding>,
        rereadings: Rereadings,
    ) -> Self {
        let (summaries, jobs) = (measured.operations.to_vec(), measured.jobs.to_vec());
        let mut catalog = Arc::clone(&as_written);
        findings
            .iter()
            .filter_map(Finding::observation)
            .for_each(|seen| Arc::make_mut(&mut catalog).observe(seen));
        if !rereadings.is_empty() {
            Arc::make_mut(&mut catalog).reread(&rereadings);
        }
        let target = |driver: &DriverInfo| ProbeTarget {
            name: driver.target.to_owned(),
            offering: if driver.offering.is_empty() { driver.target } else { driver.offering }.to_owned(),
            runtime: driver.runtime.map(str::to_owned),
        };
        let probe_targets = sanderling_probes::drivers().iter().map(target).collect();
        let library = Library::new(Arc::clone(&catalog), &summaries, probe_targets).with_jobs(&jobs);
        Self {
            files,
            as_written,
            catalog,
            summaries,
            jobs,
            findings,
            rereadings,
            replays: Replays::default(),
            measured,
            newest: None,
            library,
            past: Arc::default(),
        }
    }

    pub fn as_written(&self) -> Arc<Catalog> {
        Arc::clone(&self.as_written)
    }

    /// The store's count of changes to its samples when they were read.
    pub fn samples_revision(&self) -> Option<i64> {
        self.measured.operations.revision()
    }

    /// Whether a refresh is due, given the store's revision of its samples.
    pub fn is_behind(&self, revision: i64) -> bool {
        self.measured.operations.is_behind(revision) || self.measured.jobs.is_behind(revision)
    }

    /// The same catalog with the store's measurements as they are now. It reads the series that have changed.
    pub async fn measured_by(&self, store: &Store) -> Result<Self> {
        Ok(Self { past: Arc::clone(&self.past), ..self.refreshed(&self.measured, store).await? })
    }

    /// Takes over another catalog's summaries, so that only what has changed since is read.
    pub fn succeeding(self, earlier: &Self) -> Self {
        Self { measured: earlier.measured.clone(), ..self }
    }

    /// The day that a query asks about, if anything here was measured after it.
    pub fn past_day(&self, as_of: Option<Day>) -> Option<NaiveDate> {
        as_of.map(|day| day.0).filter(|&day| self.newest > Some(Selection::end_of(day)))
    }

    /// The same catalog with the measurements that `stats --as-of` shows, and the findings of that day.
    pub async fn measured_until(&self, day: NaiveDate, store: &Store) -> Result<Self> {
        let mut selection = Selection::default();
        selection.until = Some(Selection::end_of(day));
        let jobs = JobSummaries::until(selection.until);
        self.refreshed(&Measured { operations: Summaries::new(selection), jobs }, store).await
    }

    /// A past day, if it is cached and current. It does not wait while another day is being read.
    pub fn cached(&self, day: NaiveDate) -> Option<Arc<Self>> {
        let past = self.past.try_lock().ok()?;
        let (_, cached) = past.iter().find(|(kept, _)| *kept == day)?;
        (cached.samples_revision() == self.samples_revision()).then(|| Arc::clone(cached))
    }

    /// As [`Snapshot::measured_until`], from the cache if it can. One day is read at a time, so that these
    /// scans cannot take every connection.
    pub async fn cached_until(&self, day: NaiveDate, store: &Store) -> Result<Arc<Self>> {
        let mut past = self.past.lock().await;
        let snapshot = match past.iter().find(|(kept, _)| *kept == day).map(|(_, cached)| cached) {
            Some(cached) if cached.samples_revision() == self.samples_revision() => Arc::clone(cached),
            Some(cached) => Arc::new(in_turn(self.refreshed(&cached.measured, store)).await?),
            None => Arc::new(in_turn(self.measured_until(day, store)).await?),
        };
        past.retain(|(kept, _)| *kept != day);
        past.push_front((day, Arc::clone(&snapshot)));
        past.truncate(PAST_DAYS_KEPT);
        Ok(snapshot)
    }

    async fn refreshed(&self, earlier: &Measured, store: &Store) -> Result<Self> {
        let operations = earlier.operations.refreshed(store).await?;
        let until = operations.selection().until;
        let measured = Measured { operations, jobs: earlier.jobs.refreshed(store).await? };
        let findings = match until {
            Some(end) => store.findings_until(end).await?,
            None => store.latest_findings().await?,
        };
        let recorded = findings.iter().map(as_recorded).collect::<Result<_>>()?;
        let day = until.map_or_else(today, |end| end.date_naive());
        let rereadings = store.rereadings_on(day).await?;
        let reread_at = rereadings.newest_day().map(Selection::end_of);
        let snapshot =
            Self::new(Arc::clone(&self.files), Arc::clone(&self.as_written), measured, recorded, rereadings);
        let times = snapshot.summaries.iter().map(|summary| summary.last_sample);
        let times = times.chain(snapshot.jobs.iter().filter_map(|job| job.last_run));
        let newest = times.chain(findings.iter().map(|finding| finding.found_at)).chain(reread_at).max();
        Ok(Self { newest, ..snapshot })
    }

    /// As [`Snapshot::measured_by`], and the store keeps this revision of the catalog.
    pub async fn served_from(&self, store: &Store) -> Result<Self> {
        store.keep_revision(&self.catalog.revision, &self.files, Utc::now()).await?;
        self.measured_by(store).await
    }

    pub fn knowledge(&self) -> Knowledge<'_> {
        self.knowledge_on(today())
    }

    /// As if it were that day. The measurements are still this snapshot's.
    pub fn knowledge_on(&self, day: NaiveDate) -> Knowledge<'_> {
        self.library.on(day)
    }
}

/// The store's finding and the record's have the same JSON, and neither crate knows the other.
fn as_recorded(latest: &LatestFinding) -> Result<Finding> {
    serde_json::to_value(latest).and_then(serde_json::from_value).map_err(Failure::failed)
}
