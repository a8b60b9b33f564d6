//! Saved decisions, and the alerts that webhook receivers are owed.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use sqlx::AnyConnection;

use crate::values::{millis, text, time};
use crate::{Result, Store, documents};

/// With its digest after it, the subject of a decision's alerts.
pub const DECISION_SUBJECT: &str = "decision/";

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SavedDecision {
    pub digest: String,
    pub retired_at: Option<DateTime<Utc>>,
}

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

/// False of a decision that is retired or deleted. The write locks its row, so neither can happen before the commit.
async fn lock_if_watched(connection: &mut AnyConnection, digest: &str) -> Result<bool> {
    let lock = sqlx::query("UPDATE decisions SET retired_at = NULL WHERE digest = $1 AND retired_at IS NULL");
    Ok(lock.bind(digest).execute(connection).await?.rows_affected() == 1)
}

async fn forget_alerts(connection: &mut AnyConnection, digest: &str) -> Result<()> {
    let states = sqlx::query("DELETE FROM alert_states WHERE subject = $1");
    states.bind(format!("{DECISION_SUBJECT}{digest}")).execute(&mut *connection).await?;
    // A message names its decision only in its JSON, where the quotes of anyone's own words are escaped.
    let queued = sqlx::query("DELETE FROM alert_outbox WHERE body LIKE $1");
    queued.bind(format!(r#"%"digest":"{digest}"%"#)).execute(connection).await?;
    Ok(())
}

impl Store {
    /// Keeps a decision's record, unless it is already there or the same `request` saved a decision that is not
    /// retired. Gives the digest of the decision that the store holds.
    pub async fn add_decision(
        &self,
        digest: &str,
        saved_at: DateTime<Utc>,
        record: &str,
        request: Option<&str>,
    ) -> Result<String> {
        let mut transaction = self.begin_documents().await?;
        let known = sqlx::query_scalar("SELECT digest FROM decisions WHERE digest = $1 OR request = $2");
        if let Some(known) = known.bind(digest).bind(request).fetch_optional(&mut *transaction).await? {
            transaction.commit().await?;
            return Ok(known);
        }
        let document = documents::add(&mut transaction, record).await?;
        sqlx::query("INSERT INTO decisions (digest, saved_at, document, request) VALUES ($1, $2, $3, $4)")
            .bind(digest)
            .bind(millis(saved_at))
            .bind(document)
            .bind(request)
            .execute(&mut *transaction)
            .await?;
        transaction.commit().await?;
        Ok(digest.to_owned())
    }

    /// True if this `request` saved a decision that is not retired.
    pub async fn has_requested_decision(&self, request: &str) -> Result<bool> {
        let known = sqlx::query("SELECT 1 FROM decisions WHERE request = $1").bind(request);
        Ok(known.fetch_optional(&self.pool).await?.is_some())
    }

    /// Newest first.
    pub async fn decisions(&self) -> Result<Vec<SavedDecision>> {
        let sql = "SELECT digest, retired_at FROM decisions ORDER BY saved_at DESC, digest";
        let rows: Vec<(String, Option<i64>)> = sqlx::query_as(sql).fetch_all(&self.pool).await?;
        rows.into_iter()
            .map(|(digest, at)| Ok(SavedDecision { digest, retired_at: at.map(time).transpose()? }))
            .collect()
    }

    /// The record with this whole digest, byte for byte as it was added.
    pub async fn decision(&self, digest: &str) -> Result<Option<String>> {
        let query = sqlx::query_scalar("SELECT document FROM decisions WHERE digest = $1").bind(text(digest));
        let Some(id) = query.fetch_optional(&self.pool).await? else { return Ok(None) };
        self.document(id).await
    }

    /// Keeps a decision and ends its alerts. Gives when it was first retired, or `None` if it is not there.
    pub async fn retire_decision(&self, digest: &str, now: DateTime<Utc>) -> Result<Option<DateTime<Utc>>> {
        let mut transaction = self.begin_write().await?;
        let retire = sqlx::query_scalar(
            "UPDATE decisions SET retired_at = COALESCE(retired_at, $2), request = NULL WHERE digest = $1
             RETURNING retired_at",
        );
        let at = retire.bind(digest).bind(millis(now)).fetch_all(&mut *transaction).await?.pop();
        forget_alerts(&mut transaction, digest).await?;
        transaction.commit().await?;
        at.map(time).transpose()
    }

    /// Removes a decision, its alerts, and the files that nothing else holds.
    pub async fn delete_decision(&self, digest: &str) -> Result<()> {
        let mut transaction = self.begin_documents().await?;
        let delete = sqlx::query_scalar("DELETE FROM decisions WHERE digest = $1 RETURNING document");
        if let Some(document) = delete.bind(digest).fetch_all(&mut *transaction).await?.pop() {
            documents::remove(&mut transaction, document).await?;
        }
        forget_alerts(&mut transaction, digest).await?;
        Ok(transaction.commit().await?)
    }

    /// The last state of each subject that a receiver was told of.
    pub async fn alert_states(&self, receiver: &str) -> Result<HashMap<String, String>> {
        let query = sqlx::query_as("SELECT subject, state FROM alert_states WHERE receiver = $1");
        let rows: Vec<(String, String)> = query.bind(receiver).fetch_all(&self.pool).await?;
        Ok(rows.into_iter().collect())
    }

    /// Records a subject's first state with no message, so that its next state is news.
    pub async fn note_first_state(
        &self,
        receiver: &str,
        subject: &str,
        state: &str,
        version: i64,
    ) -> Result<()> {
        let sql = "INSERT INTO alert_states (receiver, subject, state, version) VALUES ($1, $2, $3, $4)
                   ON CONFLICT (receiver, subject) DO NOTHING";
        sqlx::query(sql).bind(receiver).bind(subject).bind(state).bind(version).execute(&self.pool).await?;
        Ok(())
    }

    /// Queues the alert if it changes its subject's state. Of the replicas that see one change, one queues it.
    pub async fn raise_alert(&self, receiver: &str, alert: Alert<'_>, now: DateTime<Utc>) -> Result<bool> {
        let mut transaction = self.begin_exclusive(&format!("alerts {receiver}")).await?;
        if let Some(digest) = alert.subject.strip_prefix(DECISION_SUBJECT)
            && !lock_if_watched(&mut transaction, digest).await?
        {
            return Ok(false);
        }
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
