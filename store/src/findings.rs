//! The latest result of each claim test. A finding outlasts the pruning of its sample.

use std::collections::BTreeMap;
use std::future::poll_fn;

use chrono::{DateTime, TimeDelta, Utc};
use sanderling_probes::{Finding, Sample, Suite};
use serde::Serialize;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row};

use crate::clock::horizon;
use crate::values::{from_json, millis, text, time, to_json};
use crate::{Result, Store};

/// A finding from the vendor's usual address gives way only to one from elsewhere that is this much newer.
const HEAD_START: TimeDelta = TimeDelta::days(90);

/// The latest result of one claim test on one offering and runtime.
#[derive(Clone, Debug, PartialEq, Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct LatestFinding {
    pub offering: String,
    pub runtime: Option<String>,
    pub found_at: DateTime<Utc>,
    pub vantage: String,
    /// The host that was probed in place of the vendor's usual one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub via: Option<String>,
    /// The id of the sample that it came from.
    pub sample: String,
    #[serde(flatten)]
    pub finding: Finding,
}

/// By offering, runtime and claim.
#[derive(Default)]
struct Latest(BTreeMap<(String, Option<String>, &'static str), LatestFinding>);

impl Latest {
    /// The same choice as [`keep_if_latest`] makes in the database.
    fn keep(&mut self, found: LatestFinding) {
        let standing = |one: &LatestFinding| {
            one.found_at + if one.via.is_none() { HEAD_START } else { TimeDelta::zero() }
        };
        let key = (found.offering.clone(), found.runtime.clone(), found.finding.claim());
        if self.0.get(&key).is_none_or(|kept| standing(&found) > standing(kept)) {
            self.0.insert(key, found);
        }
    }

    /// Reads every sample with findings that count, up to a time in milliseconds.
    async fn keep_from_samples(&mut self, connection: &mut AnyConnection, until: i64) -> Result<()> {
        // The concatenation keeps SQLite off the publishers' index, which holds every sample.
        let sql = "SELECT offering, runtime, started_at AS found_at, vantage, via, id AS sample, findings
                   FROM samples
                   WHERE findings IS NOT NULL AND started_at <= $1 AND publisher || '' = ''
                       AND (via IS NULL OR vouched = 1) AND suite <> 'job'
                   ORDER BY started_at, id";
        let mut rows = sqlx::query(sql).bind(until).fetch(connection);
        while let Some(row) = poll_fn(|context| rows.as_mut().poll_next(context)).await {
            let row = row?;
            for finding in from_json::<Vec<Finding>>(&row.try_get::<String, _>("findings")?)? {
                self.keep(read(&row, finding)?);
            }
            // SQLite's rows can come so fast that the stream never lets another task run.
            tokio::task::coop::consume_budget().await;
        }
        Ok(())
    }
}

impl Store {
    /// The latest finding that counts for each offering, runtime and claim. It changes with
    /// [`Self::samples_revision`]. One that a fast clock dated in the future is passed over.
    pub async fn latest_findings(&self) -> Result<Vec<LatestFinding>> {
        let (kept, horizon) = (self.kept_findings().await?, horizon(Utc::now()));
        match kept.iter().any(|found| found.found_at > horizon) {
            true => self.findings_until(horizon).await,
            false => Ok(kept),
        }
    }

    async fn kept_findings(&self) -> Result<Vec<LatestFinding>> {
        let sql = "SELECT offering, runtime, found_at, vantage, via, sample, finding FROM findings
                   WHERE via IS NULL OR vouched = 1 ORDER BY offering, runtime, claim";
        let rows = sqlx::query(sql).fetch_all(&self.pool).await?;
        rows.iter().map(|row| read(row, from_json(&row.try_get::<String, _>("finding")?)?)).collect()
    }

    /// What [`Self::latest_findings`] was at a time. It reads the lifecycle samples up to then.
    pub async fn findings_until(&self, until: DateTime<Utc>) -> Result<Vec<LatestFinding>> {
        let mut latest = Latest::default();
        for found in self.kept_findings().await?.into_iter().filter(|found| found.found_at <= until) {
            latest.keep(found);
        }
        latest.keep_from_samples(&mut *self.pool.acquire().await?, millis(until)).await?;
        Ok(latest.0.into_values().collect())
    }
}

fn read(row: &AnyRow, finding: Finding) -> Result<LatestFinding> {
    Ok(LatestFinding {
        offering: row.try_get("offering")?,
        runtime: row.try_get::<Option<String>, _>("runtime")?.filter(|runtime| !runtime.is_empty()),
        found_at: time(row.try_get("found_at")?)?,
        vantage: row.try_get("vantage")?,
        via: row.try_get("via")?,
        sample: row.try_get("sample")?,
        finding,
    })
}

/// Keeps what a new sample found, if it is our own, counts and is no run of a job.
pub(crate) async fn add(connection: &mut AnyConnection, sample: &Sample) -> Result<()> {
    let is_evidence = sample.publisher.is_none() && sample.counts() && sample.suite != Suite::Job;
    for finding in sample.findings.iter().filter(|_| is_evidence) {
        let found = LatestFinding {
            offering: sample.offering.clone(),
            runtime: sample.runtime.clone(),
            found_at: sample.started_at,
            vantage: sample.vantage.clone(),
            via: sample.via.clone(),
            sample: sample.id.clone(),
            finding: finding.clone(),
        };
        keep_if_latest(connection, &found).await?;
    }
    Ok(())
}

/// Fills the place of deleted findings from the samples that remain.
pub(crate) async fn restore(connection: &mut AnyConnection) -> Result<()> {
    let mut latest = Latest::default();
    latest.keep_from_samples(connection, millis(horizon(Utc::now()))).await?;
    for found in latest.0.values() {
        keep_if_latest(connection, found).await?;
    }
    Ok(())
}

/// Only findings that count are written. A store of format 1 can hold others, which always give way,
/// as do those dated in the future.
async fn keep_if_latest(connection: &mut AnyConnection, found: &LatestFinding) -> Result<()> {
    sqlx::query(
        "INSERT INTO findings (offering, runtime, claim, found_at, vantage, sample, finding, via, vouched)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, 1)
         ON CONFLICT (offering, runtime, claim) DO UPDATE
         SET found_at = excluded.found_at, vantage = excluded.vantage, sample = excluded.sample,
             finding = excluded.finding, via = excluded.via, vouched = 1
         WHERE (findings.via IS NOT NULL AND findings.vouched = 0) OR findings.found_at > $10
             OR excluded.found_at + CASE WHEN excluded.via IS NULL THEN $9 ELSE 0 END
                 > findings.found_at + CASE WHEN findings.via IS NULL THEN $9 ELSE 0 END",
    )
    .bind(text(&found.offering))
    .bind(text(found.runtime.as_deref().unwrap_or_default()))
    .bind(found.finding.claim())
    .bind(millis(found.found_at))
    .bind(text(&found.vantage))
    .bind(text(&found.sample))
    .bind(to_json(&found.finding)?)
    .bind(found.via.as_deref().map(text))
    .bind(HEAD_START.num_milliseconds())
    .bind(millis(horizon(Utc::now())))
    .execute(connection)
    .await?;
    Ok(())
}
