//! Retention.

use std::time::Duration;

use chrono::{DateTime, TimeDelta, Utc};

use crate::measurements::changes::Changes;
use crate::values::millis;
use crate::{Result, Store};

/// Rows deleted in one transaction.
const BATCH: u32 = 500;

/// Longer than the longest sleep of a writer that is waiting for SQLite's lock.
pub(crate) const BETWEEN_BATCHES: Duration = Duration::from_millis(120);

/// Closed ledger entries are this month's spend, so they stay at least this long.
const SPEND_KEPT: TimeDelta = TimeDelta::days(32);

// Each takes a time, the size of a batch and perhaps a target. The order makes PostgreSQL use an index.
const OLD_SAMPLES: &str =
    "SELECT id FROM samples WHERE publisher = '' AND started_at < $1 ORDER BY started_at LIMIT $2";
const OLD_RUNS: &str = "DELETE FROM probe_runs WHERE id IN (
    SELECT id FROM probe_runs WHERE started_at < $1 ORDER BY started_at LIMIT $2)";
const OLD_ENTRIES: &str = "DELETE FROM ledger WHERE tag IN (
    SELECT tag FROM ledger WHERE target = $3 AND closed_at < $1 ORDER BY closed_at LIMIT $2)";

impl Store {
    /// Deletes our own samples, runs and closed ledger entries from before a time, in small batches
    /// between which others can write, and gives how many rows went. Open entries, published
    /// samples and the latest findings stay.
    pub async fn prune(&self, before: DateTime<Utc>) -> Result<u64> {
        let mut pruned = self.prune_samples(before).await?;
        pruned += self.delete_in_batches(OLD_RUNS, before, None).await?;
        let before = before.min(self.surely_ago(SPEND_KEPT, Utc::now()).await?);
        for target in self.targets_used_since(DateTime::UNIX_EPOCH).await? {
            pruned += self.delete_in_batches(OLD_ENTRIES, before, Some(&target)).await?;
        }
        Ok(pruned)
    }

    async fn prune_samples(&self, before: DateTime<Utc>) -> Result<u64> {
        let mut pruned = 0;
        loop {
            let mut transaction = self.begin_write().await?;
            let query = sqlx::query_scalar(OLD_SAMPLES).bind(millis(before)).bind(i64::from(BATCH));
            let ids: Vec<String> = query.fetch_all(&mut *transaction).await?;
            if !ids.is_empty() {
                let mut changes = Changes::default();
                pruned += changes.delete(&mut transaction, &ids).await?;
                changes.publish(&mut transaction).await?;
            }
            transaction.commit().await?;
            if ids.len() < BATCH as usize {
                return Ok(pruned);
            }
            tokio::time::sleep(BETWEEN_BATCHES).await;
        }
    }

    async fn delete_in_batches(
        &self,
        sql: &'static str,
        before: DateTime<Utc>,
        target: Option<&str>,
    ) -> Result<u64> {
        let mut pruned = 0;
        loop {
            let mut transaction = self.begin_write().await?;
            let query = sqlx::query(sql).bind(millis(before)).bind(i64::from(BATCH));
            let query = target.into_iter().fold(query, |query, target| query.bind(target));
            let deleted = query.execute(&mut *transaction).await?.rows_affected();
            transaction.commit().await?;
            pruned += deleted;
            if deleted < BATCH.into() {
                return Ok(pruned);
            }
            tokio::time::sleep(BETWEEN_BATCHES).await;
        }
    }
}
