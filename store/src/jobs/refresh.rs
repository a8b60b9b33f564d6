//! Summaries of jobs that are kept up to date by reading only the series that changed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use chrono::{DateTime, TimeDelta, Utc};
use sanderling_advisor::JobSummary;
use sanderling_probes::Sample;
use sqlx::AssertSqlSafe;

use super::SERIES_PREFIX;
use super::summarise::{in_order, summarise};
use crate::clock::horizon;
use crate::values::millis;
use crate::{Result, Store, samples};

/// How far a summary of our own runs looks back from its newest.
const WINDOW: TimeDelta = TimeDelta::days(30);

/// By series. Clones share them.
#[derive(Clone, Default)]
pub struct JobSummaries {
    until: Option<DateTime<Utc>>,
    /// [`Store::samples_revision`] when they were read.
    revision: Option<i64>,
    by_series: BTreeMap<String, Arc<[JobSummary]>>,
    /// For each series with runs dated in the future, the time of the first, in milliseconds.
    upcoming: BTreeMap<String, i64>,
}

impl JobSummaries {
    /// None have been read yet. Later runs will be left out.
    pub fn until(until: Option<DateTime<Utc>>) -> Self {
        Self { until, ..Self::default() }
    }

    /// Whether a refresh is due, given the store's revision.
    pub fn is_behind(&self, revision: i64) -> bool {
        self.revision != Some(revision) || self.arrived_by(millis(horizon(Utc::now()))).next().is_some()
    }

    pub fn to_vec(&self) -> Vec<JobSummary> {
        in_order(self.by_series.values().flat_map(|summaries| summaries.iter().cloned()).collect())
    }

    /// These summaries as they are now.
    pub async fn refreshed(&self, store: &Store) -> Result<Self> {
        // Read first, so that runs which arrive meanwhile cause another refresh.
        let (revision, now) = (store.samples_revision().await?, millis(horizon(Utc::now())));
        let (mut next, changed) = match self.revision {
            // The revision falls only when the store has been restored from a backup.
            Some(known) if known <= revision => {
                let changed = store.series_changed_since(known).await?.into_iter();
                let of_jobs = changed.filter(|series| series.starts_with(SERIES_PREFIX));
                (self.clone(), of_jobs.chain(self.arrived_by(now).cloned()).collect())
            }
            _ => (Self::until(self.until), store.job_series().await?),
        };
        next.revision = Some(revision);
        let until = self.until.map_or(now, |until| millis(until).min(now));
        for series in changed {
            match store.first_job_run_after(&series, now).await? {
                Some(at) => next.upcoming.insert(series.clone(), at),
                None => next.upcoming.remove(&series),
            };
            let runs = store.latest_job_runs(&series, until).await?;
            next.by_series.insert(series, summarise(&runs).into());
        }
        Ok(next)
    }

    /// The series with a run that is no longer in the future.
    fn arrived_by(&self, now: i64) -> impl Iterator<Item = &String> {
        self.upcoming.iter().filter(move |(_, at)| **at <= now).map(|(series, _)| series)
    }
}

impl Store {
    /// Found by stepping through the index.
    async fn job_series(&self) -> Result<BTreeSet<String>> {
        let sql = "SELECT job_series FROM samples WHERE job_series > $1 ORDER BY job_series LIMIT 1";
        let (mut all, mut last) = (BTreeSet::new(), String::new());
        while let Some(next) = sqlx::query_scalar(sql).bind(&last).fetch_optional(&self.pool).await? {
            last = next;
            all.insert(last.clone());
        }
        Ok(all)
    }

    async fn first_job_run_after(&self, series: &str, after: i64) -> Result<Option<i64>> {
        let sql = "SELECT MIN(started_at) FROM samples WHERE job_series = $1 AND started_at > $2";
        Ok(sqlx::query_scalar(sql).bind(series).bind(after).fetch_one(&self.pool).await?)
    }

    /// Our own window, or a publisher's newest run, whose sandboxes all have the same time.
    async fn latest_job_runs(&self, series: &str, until: i64) -> Result<Vec<Sample>> {
        let sql = "SELECT started_at, publisher FROM samples WHERE job_series = $1 AND started_at <= $2
                   ORDER BY started_at DESC LIMIT 1";
        let newest = sqlx::query_as::<_, (i64, String)>(sql).bind(series).bind(until);
        let Some((newest, publisher)) = newest.fetch_optional(&self.pool).await? else {
            return Ok(Vec::new());
        };
        let span = if publisher.is_empty() { WINDOW.num_milliseconds() } else { 1 };
        let sql = format!(
            "SELECT {} FROM samples WHERE job_series = $1 AND started_at > $2 AND started_at <= $3",
            *samples::COLUMNS
        );
        let query = sqlx::query(AssertSqlSafe(sql)).bind(series).bind(newest - span).bind(newest);
        query.fetch_all(&self.pool).await?.iter().map(samples::read).collect()
    }
}
