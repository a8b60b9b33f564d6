//! Summaries of stored samples, one for each operation of each series.
//!
//! A series is the samples that were taken the same way. The view `series_samples` defines it.

mod attempts;
pub(crate) mod changes;
pub(crate) mod percentile;
mod recent;
mod refresh;
mod summarise;

use std::collections::BTreeSet;
use std::future::poll_fn;

use chrono::{DateTime, NaiveDate, TimeDelta, Utc};
use sanderling_advisor::Summary;
use sanderling_catalog::{Mode, Operation, fold};
use sanderling_probes::{Sample, Suite};
use sqlx::{AssertSqlSafe, Row};

use crate::clock::horizon;
use crate::values::{count, millis, variant};
use crate::{Error, Result, Store, samples};
use attempts::Attempts;
pub use refresh::Summaries;

/// Which samples to summarise or export. The default is all of them, in windows of 30 days.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Selection {
    /// How far a summary looks back from its own newest sample. An export has no window.
    pub window_days: u32,
    /// Set by [`Selection::keep_last`].
    short_window: Option<ShortWindow>,
    /// Later samples are left out.
    pub until: Option<DateTime<Utc>>,
    /// Empty for all.
    pub offerings: Vec<String>,
    /// Empty for all. An export has every step of a sample.
    pub operations: Vec<Operation>,
    pub mode: Option<Mode>,
    pub vantage: Option<String>,
    /// A publisher's name, or [`Selection::OWN`].
    pub publisher: Option<String>,
}

/// A window that is the same for every series, however old its newest sample.
#[derive(Clone, Copy, Debug)]
struct ShortWindow {
    minutes: u32,
    after: DateTime<Utc>,
}

impl Default for Selection {
    fn default() -> Self {
        Self {
            window_days: 30,
            short_window: None,
            until: None,
            offerings: Vec::new(),
            operations: Vec::new(),
            mode: None,
            vantage: None,
            publisher: None,
        }
    }
}

impl Selection {
    /// The publisher that stands for this installation's probes.
    pub const OWN: &str = "own";

    /// The last moment of a day in UTC, for [`Selection::until`].
    pub fn end_of(day: NaiveDate) -> DateTime<Utc> {
        day.and_hms_milli_opt(23, 59, 59, 999).unwrap_or_default().and_utc()
    }

    /// Keeps only the samples of the minutes before `now`, or before [`Selection::until`] if that is earlier.
    pub fn keep_last(&mut self, minutes: u32, now: DateTime<Utc>) {
        let end = self.until.map_or(now, |until| until.min(now));
        self.short_window = Some(ShortWindow { minutes, after: end - TimeDelta::minutes(minutes.into()) });
        self.window_days = minutes.div_ceil(24 * 60);
    }

    pub fn window_minutes(&self) -> Option<u32> {
        self.short_window.map(|window| window.minutes)
    }

    /// Whether a summary passes the filters. Its window is not looked at.
    pub fn includes(&self, summary: &Summary) -> bool {
        let publisher = summary.publisher.as_ref().map(|publisher| publisher.name.as_str());
        self.has_operation(summary.operation)
            && self.has_series(&summary.offering, summary.mode.name(), &summary.vantage, publisher)
    }

    pub(crate) fn admits(&self, sample: &Sample) -> bool {
        self.has_series(&sample.offering, sample.mode.as_str(), &sample.vantage, sample.publisher.as_deref())
    }

    fn has_series(&self, offering: &str, mode: &str, vantage: &str, publisher: Option<&str>) -> bool {
        let is = |wanted: &String, name: &str| fold(wanted) == fold(name);
        (self.offerings.is_empty() || self.offerings.iter().any(|wanted| is(wanted, offering)))
            && self.mode.is_none_or(|wanted| wanted.name() == mode)
            && self.vantage.as_ref().is_none_or(|wanted| is(wanted, vantage))
            && self.publisher.as_ref().is_none_or(|wanted| is(wanted, publisher.unwrap_or(Self::OWN)))
    }

    fn has_operation(&self, operation: Operation) -> bool {
        self.operations.is_empty() || self.operations.contains(&operation)
    }

    pub(crate) fn until_millis(&self) -> i64 {
        self.until.map_or(i64::MAX, millis)
    }

    fn window_millis(&self) -> i64 {
        let days = TimeDelta::days(self.window_days.into());
        self.window_minutes().map_or(days, |minutes| TimeDelta::minutes(minutes.into())).num_milliseconds()
    }
}

impl Store {
    /// The summaries, with those that can be compared next to each other and the fastest first.
    /// The cost follows the number of series and what their windows hold, and one window is in memory at a time.
    pub async fn summaries(&self, selection: &Selection) -> Result<Vec<Summary>> {
        Ok(Summaries::new(selection.clone()).refreshed(self).await?.to_vec())
    }

    /// How many of our own samples are dated in the future, and so are in no summary yet.
    pub async fn samples_in_the_future(&self) -> Result<u64> {
        let sql = "SELECT COUNT(*) FROM samples WHERE publisher = '' AND started_at > $1";
        count(sqlx::query_scalar(sql).bind(present()).fetch_one(&self.pool).await?)
    }

    /// Every offering that has samples, in the catalog or not.
    pub async fn sampled_offerings(&self) -> Result<BTreeSet<String>> {
        Ok(self.series().await?.into_iter().map(|(_, example)| example.offering).collect())
    }

    /// Each series' key with one of its samples, found by stepping through the index.
    async fn series(&self) -> Result<Vec<(String, Sample)>> {
        let next = format!(
            "SELECT series, {} FROM series_samples WHERE series > $1 ORDER BY series LIMIT 1",
            *samples::COLUMNS
        );
        let (mut all, mut key) = (Vec::new(), String::new());
        while let Some(row) =
            sqlx::query(AssertSqlSafe(next.as_str())).bind(&key).fetch_optional(&self.pool).await?
        {
            key = row.try_get("series")?;
            all.push((key.clone(), samples::read(&row)?));
        }
        Ok(all)
    }

    async fn example_of(&self, series: &str) -> Result<Option<Sample>> {
        let sql = format!(
            "SELECT {} FROM series_samples WHERE series = $1 ORDER BY suite, started_at LIMIT 1",
            *samples::COLUMNS
        );
        let row = sqlx::query(AssertSqlSafe(sql)).bind(series).fetch_optional(&self.pool).await?;
        row.as_ref().map(samples::read).transpose()
    }

    async fn first_sample_after(&self, series: &str, after: i64) -> Result<Option<i64>> {
        let sql =
            "SELECT MIN(started_at) FROM series_samples WHERE series = $1 AND suite = $2 AND started_at > $3";
        let mut firsts = Vec::new();
        for suite in Suite::ALL {
            let first =
                sqlx::query_scalar::<_, Option<i64>>(sql).bind(series).bind(suite.as_str()).bind(after);
            firsts.extend(first.fetch_one(&self.pool).await?);
        }
        Ok(firsts.into_iter().min())
    }

    async fn summaries_of(
        &self,
        series: &str,
        example: Sample,
        selection: &Selection,
        now: i64,
    ) -> Result<Vec<Summary>> {
        let attempts = self.attempts(series, selection, now).await?;
        let (mode, selection) = (variant(example.mode.as_str().to_owned())?, selection.clone());
        let summarise = move || summarise::series(&example, mode, attempts, &selection);
        tokio::task::spawn_blocking(summarise).await.map_err(failed)
    }

    /// Each suite has its own window, so that daily starts do not push out a rarer lifecycle run. A job's starts are
    /// in the user's image, and count for nothing here.
    async fn attempts(&self, series: &str, selection: &Selection, now: i64) -> Result<Attempts> {
        let mut attempts = Attempts::default();
        for &suite in Suite::ALL.iter().filter(|&&suite| suite != Suite::Job) {
            let of_series = "FROM series_samples WHERE series = $1 AND suite = $2 AND started_at <= $3";
            let sql = format!(
                "SELECT {} {of_series} AND started_at > (SELECT MAX(started_at) {of_series}) - $4 \
                 AND started_at > $5",
                attempts::columns(suite)
            );
            let mut rows = sqlx::query(AssertSqlSafe(sql))
                .bind(series)
                .bind(suite.as_str())
                .bind(selection.until_millis().min(now))
                .bind(selection.window_millis())
                .bind(selection.short_window.map_or(i64::MIN, |window| millis(window.after)))
                .fetch(&self.pool);
            while let Some(row) = poll_fn(|context| rows.as_mut().poll_next(context)).await {
                attempts.add(&row?, suite)?;
                // SQLite's rows can come so fast that the stream never lets another task run.
                tokio::task::coop::consume_budget().await;
            }
        }
        Ok(attempts)
    }
}

/// The latest time that a sample can have, in milliseconds. One that a fast clock dated later would pass for the
/// newest of its series, and push the real ones out of the window.
pub(crate) fn present() -> i64 {
    millis(horizon(Utc::now()))
}

fn in_order(mut summaries: Vec<Summary>) -> Vec<Summary> {
    let median = |summary: &Summary| summary.p50_ms.map_or(f64::INFINITY, |median| median.value);
    summaries.sort_by(|a, b| {
        let by_method = method(a).cmp(&method(b));
        by_method.then(median(a).total_cmp(&median(b))).then_with(|| subject(a).cmp(&subject(b)))
    });
    summaries
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::Statistics(cause.to_string())
}

/// What two summaries must share to be compared. Own probes sort first, and newer probes first.
fn method(summary: &Summary) -> impl Ord {
    (
        summary.publisher.as_ref().map(|publisher| &publisher.name),
        &summary.vantage,
        !summary.counts,
        std::cmp::Reverse(&summary.probe_version),
        summary.operation,
        summary.mode,
        summary.at_once,
        summary.includes_model_call,
    )
}

/// The rest of a series' identity, so that the order does not depend on the database's collation.
fn subject(summary: &Summary) -> impl Ord {
    (&summary.offering, &summary.runtime, &summary.via, &summary.region, &summary.size, &summary.image)
}

/// Whether two summaries time the same operation in the same way, from the same place.
pub fn comparable(a: &Summary, b: &Summary) -> bool {
    method(a) == method(b)
}

/// Whether two summaries can be compared and the intervals of their medians overlap. One whose recent attempts
/// mostly failed ties with none, since failures have no time.
pub fn too_close_to_call(a: &Summary, b: &Summary) -> bool {
    let both_work = !a.newest_run().mostly_failed() && !b.newest_run().mostly_failed();
    both_work && comparable(a, b) && a.p50_ms.zip(b.p50_ms).is_some_and(|(a, b)| a.overlaps(b))
}
