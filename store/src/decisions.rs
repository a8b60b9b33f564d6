//! Saved decisions, and the alerts that webhook receivers are owed.

use std::collections::HashMap;

use chrono::{DateTime, Utc};

use crate::values::{millis, text};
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
             WHERE alert_states.state <> excluded.state
                 AND (alert_states.version <= excluded.version OR alert_states.version > $5)",
        )
        .bind(receiver)
        .bind(alert.subject)
        .bind(alert.state)
        .bind(alert.version)
        // A version that is a time may be from a clock that was fast.
        .bind(millis(crate::clock::horizon(now)))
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
}
