//! Saved decisions, and the alerts that webhook receivers are owed.

use std::collections::HashMap;

use chrono::{DateTime, Utc};

use crate::values::{count, millis, text, time};
use crate::{Result, Store};

/// The state that a subject was seen in, and the message to send if that is news.
#[derive(Clone, Copy, Debug)]
pub struct Alert<'a> {
    pub subject: &'a str,
    pub state: &'a str,
    /// Rises with the freshness of what was seen, so that a slow replica cannot undo a later change.
    pub version: i64,
    pub id: &'a str,
    pub body: &'a str,
}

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

impl Store {
    /// Keeps a decision's record, unless it is already there.
    pub async fn add_decision(&self, digest: &str, saved_at: DateTime<Utc>, record: &str) -> Result<()> {
        let mut transaction = self.begin_write().await?;
        sqlx::query(
            "INSERT INTO decisions (digest, saved_at, record) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
        )
        .bind(digest)
        .bind(millis(saved_at))
        .bind(record)
        .execute(&mut *transaction)
        .await?;
        Ok(transaction.commit().await?)
    }

    /// Newest first.
    pub async fn decision_digests(&self) -> Result<Vec<String>> {
        let sql = "SELECT digest FROM decisions ORDER BY saved_at DESC, digest";
        Ok(sqlx::query_scalar(sql).fetch_all(&self.pool).await?)
    }

    /// The record with this whole digest.
    pub async fn decision(&self, digest: &str) -> Result<Option<String>> {
        let query = sqlx::query_scalar("SELECT record FROM decisions WHERE digest = $1").bind(text(digest));
        Ok(query.fetch_optional(&self.pool).await?)
    }

    /// The last state of each subject that a receiver was told of.
    pub async fn alert_states(&self, receiver: &str) -> Result<HashMap<String, String>> {
        let query = sqlx::query_as("SELECT subject, state FROM alert_states WHERE receiver = $1");
        let rows: Vec<(String, String)> = query.bind(receiver).fetch_all(&self.pool).await?;
        Ok(rows.into_iter().collect())
    }

    /// Queues the alert if it changes its subject's state. Of the replicas that see one change, one queues it.
    pub async fn raise_alert(&self, receiver: &str, alert: Alert<'_>, now: DateTime<Utc>) -> Result<bool> {
        let mut transaction = self.begin_exclusive(&format!("alerts {receiver}")).await?;
        let changed = sqlx::query(
            "INSERT INTO alert_states (receiver, subject, state, version) VALUES ($1, $2, $3, $4)
             ON CONFLICT (receiver, subject) DO UPDATE SET state = excluded.state, version = excluded.version
             WHERE alert_states.state <> excluded.state AND alert_states.version <= excluded.version",
        )
        .bind(receiver)
        .bind(alert.subject)
        .bind(alert.state)
        .bind(alert.version)
        .execute(&mut *transaction)
        .await?;
        let is_news = changed.rows_affected() == 1;
        if is_news {
            sqlx::query(
                "INSERT INTO alert_outbox (receiver, position, id, body, queued_at, due_at, attempts)
                 SELECT $1, COALESCE(MAX(position), 0) + 1, $2, $3, $4, $4, 0 FROM alert_outbox WHERE receiver = $1",
            )
            .bind(receiver)
            .bind(alert.id)
            .bind(alert.body)
            .bind(millis(now))
            .execute(&mut *transaction)
            .await?;
        }
        transaction.commit().await?;
        Ok(is_news)
    }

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
        let Some((id, body, queued_at, _, attempts)) = oldest.filter(|row| row.3 <= millis(now)) else {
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
