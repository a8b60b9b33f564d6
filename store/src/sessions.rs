//! Browser sessions that were signed out.
//!
//! Rows are never deleted: they are few, and one deleted by a fast clock would bring its session back.

use chrono::{DateTime, Utc};

use crate::values::millis;
use crate::{Result, Store};

impl Store {
    pub async fn end_session(&self, id: &str, expires_at: DateTime<Utc>) -> Result<()> {
        let mut transaction = self.begin_write().await?;
        sqlx::query("INSERT INTO ended_sessions (id, expires_at) VALUES ($1, $2) ON CONFLICT DO NOTHING")
            .bind(id)
            .bind(millis(expires_at))
            .execute(&mut *transaction)
            .await?;
        Ok(transaction.commit().await?)
    }

    /// The ids of the ended sessions that have not expired.
    pub async fn ended_sessions(&self, now: DateTime<Utc>) -> Result<Vec<String>> {
        let query = sqlx::query_scalar("SELECT id FROM ended_sessions WHERE expires_at > $1");
        Ok(query.bind(millis(now)).fetch_all(&self.pool).await?)
    }
}
