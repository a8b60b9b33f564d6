//! The messages that webhook receivers are owed.

use chrono::{DateTime, TimeDelta, Utc};

use crate::clock::horizon;
use crate::values::{count, millis, time};
use crate::{Result, Store};

/// A message that the caller may now send.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Delivery {
    pub id: String,
    pub body: String,
    pub queued_at: DateTime<Utc>,
    /// Counting this one.
    pub attempts: u32,
}

impl Delivery {
    /// No message is put off for longer, so one that is due later still was put off by a fast clock.
    pub const LONGEST_DELAY: TimeDelta = TimeDelta::hours(1);
}

impl Store {
    /// A receiver's oldest message, if it is due. Nobody else is given it, or a later one, before `held_until`.
    pub async fn claim_delivery(
        &self,
        receiver: &str,
        now: DateTime<Utc>,
        held_until: DateTime<Utc>,
    ) -> Result<Option<Delivery>> {
        let oldest: Option<(String, String, i64, i64, i64)> = sqlx::query_as(
            "SELECT id, body, queued_at, due_at, attempts FROM alert_outbox WHERE receiver = $1
             ORDER BY position LIMIT 1",
        )
        .bind(receiver)
        .fetch_optional(&self.pool)
        .await?;
        let waiting = millis(now) + 1..=millis(horizon(now) + Delivery::LONGEST_DELAY);
        let Some((id, body, queued_at, _, attempts)) = oldest.filter(|row| !waiting.contains(&row.3)) else {
            return Ok(None);
        };
        let claimed = sqlx::query(
            "UPDATE alert_outbox SET due_at = $4, attempts = attempts + 1
             WHERE receiver = $1 AND id = $2 AND attempts = $3",
        )
        .bind(receiver)
        .bind(&id)
        .bind(attempts)
        .bind(millis(held_until))
        .execute(&self.pool)
        .await?;
        let delivery = Delivery { id, body, queued_at: time(queued_at)?, attempts: count(attempts + 1)? };
        Ok((claimed.rows_affected() == 1).then_some(delivery))
    }

    /// Puts a claimed message off until `retry_at`, or with `None` forgets it.
    pub async fn settle_delivery(
        &self,
        receiver: &str,
        id: &str,
        retry_at: Option<DateTime<Utc>>,
    ) -> Result<()> {
        let sql = match retry_at {
            Some(_) => "UPDATE alert_outbox SET due_at = $3 WHERE receiver = $1 AND id = $2",
            None => "DELETE FROM alert_outbox WHERE receiver = $1 AND id = $2",
        };
        let query = sqlx::query(sql).bind(receiver).bind(id);
        retry_at.into_iter().fold(query, |query, at| query.bind(millis(at))).execute(&self.pool).await?;
        Ok(())
    }
}
