//! Retention.

use std::time::Duration;

use chrono::{DateTime, TimeDelta, Utc};
use sqlx::AssertSqlSafe;

use crate::ledger::WITH_TARGETS;
use crate::values::millis;
use crate::{Result, Store, samples};

/// Rows deleted in one transaction.
const BATCH: u64 = 500;

/// Closed ledger entries are this month's spend, so they stay at least this long.
const SPEND_KEPT: TimeDelta = TimeDelta::days(32);

impl Store {
    /// Deletes our own samples, runs and closed ledger entries from before a time, in small batches
    /// between which others can write, and gives how many rows went. Open entries, published
    /// samples and the latest findings stay.
    pub async fn prune(&self, before: DateTime<Utc>) -> Result<u64> {
        let mut pruned = 0;
        let closed = format!("target IN ({WITH_TARGETS} SELECT name FROM targets) AND closed_at < $1");
        for (table, key, old, before) in [
            ("samples", "id", "publisher = '' AND started_at < $1", before),
            ("probe_runs", "id", "started_at < $1", before),
            ("ledger", "tag", &closed, before.min(Utc::now() - SPEND_KEPT)),
        ] {
            let sql = format!(
                "DELETE FROM {table} WHERE {key} IN (SELECT {key} FROM {table} WHERE {old} LIMIT {BATCH})"
            );
            loop {
                let mut transaction = self.begin_write().await?;
                let query = sqlx::query(AssertSqlSafe(sql.as_str())).bind(millis(before));
                let deleted = query.execute(&mut *transaction).await?.rows_affected();
                if deleted > 0 && table == "samples" {
                    samples::mark_changed(&mut transaction).await?;
                }
                transaction.commit().await?;
                pruned += deleted;
                if deleted < BATCH {
                    break;
                }
                // Longer than the longest sleep of a writer that is waiting for SQLite's lock.
                tokio::time::sleep(Duration::from_millis(120)).await;
            }
        }
        Ok(pruned)
    }
}
