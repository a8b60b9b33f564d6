//! How far the clock can be trusted. It may be wrong by years, and be corrected at any moment.

use std::time::Duration;

use chrono::{DateTime, TimeDelta, Utc};

use crate::values::{millis, time};
use crate::{Result, Store};

/// How far replicas' clocks may differ.
const SKEW: TimeDelta = TimeDelta::minutes(5);

/// How often a service calls [`Store::mark_uptime`].
pub const MARK_UPTIME_EVERY: Duration = Duration::from_secs(5 * 60);
/// Marks that are further apart have a stop or a jump of the clock between them.
const LONGEST_STEP: TimeDelta = TimeDelta::minutes(15);

/// Anything dated after this was written while the clock was fast.
pub(crate) fn horizon(now: DateTime<Utc>) -> DateTime<Utc> {
    now + SKEW
}

impl Store {
    /// Records that a service is running.
    pub async fn mark_uptime(&self, now: DateTime<Utc>) -> Result<()> {
        let mut transaction = self.begin_exclusive("uptime").await?;
        let (position, ended_at): (i64, i64) =
            sqlx::query_as("SELECT position, ended_at FROM uptime ORDER BY position DESC LIMIT 1")
                .fetch_one(&mut *transaction)
                .await?;
        let sql = match (-SKEW..=LONGEST_STEP).contains(&(now - time(ended_at)?)) {
            true => "UPDATE uptime SET ended_at = $2 WHERE position = $1 AND ended_at < $2",
            false => "INSERT INTO uptime (position, began_at, ended_at) VALUES ($1 + 1, $2, $2)",
        };
        sqlx::query(sql).bind(position).bind(millis(now)).execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// A time before which everything is surely `age` old. A stop cannot be told from a jump of the clock, so
    /// neither counts towards the age.
    pub async fn surely_ago(&self, age: TimeDelta, now: DateTime<Utc>) -> Result<DateTime<Utc>> {
        let spans: Vec<(i64, i64)> =
            sqlx::query_as("SELECT began_at, ended_at FROM uptime ORDER BY position DESC")
                .fetch_all(&self.pool)
                .await?;
        let mut left = age.num_milliseconds();
        let mut before = millis(now).saturating_sub(left);
        for (began_at, ended_at) in spans {
            before = before.min(ended_at.saturating_sub(left));
            left -= ended_at - began_at;
            if left <= 0 {
                break;
            }
        }
        time(before.max(0))
    }
}
