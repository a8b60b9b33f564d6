//! What the store knows of the vantage to use when none is stated.

use crate::values::text;
use crate::{Result, Store};

impl Store {
    /// The one default vantage of a SQLite store, whose users are all on one machine whatever it is called.
    /// `None` for PostgreSQL, which processes anywhere can share.
    pub async fn own_vantage(&self, host: &str) -> Result<Option<String>> {
        if !self.is_sqlite() {
            return Ok(None);
        }
        let settled = sqlx::query_scalar("SELECT name FROM default_vantage WHERE is_settled = 1");
        if let Some(name) = settled.fetch_optional(&self.pool).await? {
            return Ok(Some(name));
        }
        // The host's own series carries on if it has one, and otherwise the one that the upgrade chose.
        let settle = sqlx::query_scalar(
            "INSERT INTO default_vantage (only_row, name, is_settled) VALUES (1, $1, 1)
             ON CONFLICT (only_row) DO UPDATE
             SET name = CASE WHEN is_settled = 0 AND $2 = 1 THEN $1 ELSE name END, is_settled = 1
             RETURNING name",
        );
        let settle = settle.bind(text(host)).bind(i64::from(self.has_run_from(host).await?));
        let mut transaction = self.begin_write().await?;
        let name = settle.fetch_one(&mut *transaction).await?;
        transaction.commit().await?;
        Ok(Some(name))
    }

    /// It can read the whole history, so it is for start-up under a new host name.
    pub async fn has_run_from(&self, vantage: &str) -> Result<bool> {
        let query = sqlx::query("SELECT 1 FROM probe_runs WHERE vantage = $1 LIMIT 1").bind(text(vantage));
        Ok(query.fetch_optional(&self.pool).await?.is_some())
    }
}
