//! Summaries of jobs, kept up to date.

use std::collections::BTreeSet;

use chrono::{DateTime, TimeDelta, Utc};
use sanderling_advisor::JobSummary;
use sanderling_probes::Sample;
use sqlx::AssertSqlSafe;

use super::SERIES_PREFIX;
use super::summarise::{in_order, summarise};
use crate::by_series::BySeries;
use crate::measurements::present;
use crate::values::millis;
use crate::{Result, Store, samples};

/// How far a summary of our own runs looks back from its newest.
const WINDOW: TimeDelta = TimeDelta::days(30);

#[derive(Clone, Default)]
pub struct JobSummaries {
    until: Option<DateTime<Utc>>,
    by_series: BySeries<JobSummary>,
}

impl JobSummaries {
    /// None have been read yet. Later runs will be left out.
    pub fn until(until: Option<DateTime<Utc>>) -> Self {
        Self { until, ..Self::default() }
    }

    /// Whether a refresh is due, given the store's revision.
    pub fn is_behind(&self, revision: i64) -> bool {
        self.by_series.is_behind(revision, present())
    }

    pub fn to_vec(&self) -> Vec<JobSummary> {
        in_order(self.by_series.to_vec())
    }

    /// These summaries as they are now.
    pub async fn refreshed(&self, store: &Store) -> Result<Self> {
        let now = present();
        let (mut by_series, changed) = self.by_series.begin_refresh(store, now).await?;
        let changed = match changed {
            Some(changed) => changed.into_iter().filter(|series| series.starts_with(SERIES_PREFIX)).collect(),
            None => store.job_series().await?,
        };
        let until = self.until.map_or(now, |until| millis(until).min(now));
        for series in changed {
            let upcoming = store.first_job_run_after(&series, now).await?;
            let runs = store.latest_job_runs(&series, until).await?;
            by_series.set(series, summarise(&runs), upcoming);
        }
        Ok(Self { until: self.until, by_series })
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
